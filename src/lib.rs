//! Ranks Wordle openers, solves the game exactly, and helps with a game in progress.
//!
//! ```
//! use wordlab::{BuiltIn, Lists, Measure, rank_openers};
//!
//! let lists = Lists::built_in(BuiltIn::Classic)?;
//! let ranking = rank_openers(&lists, &());
//! let best = ranking.best_first(Measure::Entropy)[0];
//! assert_eq!(lists[best].as_str(), "soare");
//! println!("{:.3} bits", ranking.scores(best).split.entropy_bits);
//! # Ok::<(), wordlab::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Load word lists | [`Lists::load`], [`Lists::built_in`], [`Lists::from_words`] |
//! | Get the matrix of codes | [`Matrix`] |
//! | Rank openers, pairs and fixed sequences | [`rank_openers`], [`rank_pairs`], [`score_sequence`] |
//! | Find exact totals and whole strategies | [`Solver`] |
//! | Advise on a game, or judge one | [`Game`], [`review`] |
//! | Play every answer | [`simulate`] |
//!
//! The library prints nothing: long calls report through [`Progress`]. Work runs on rayon's current
//! thread pool, and no result depends on the number of threads or on the CPU.

mod error;
mod game;
mod in_order;
mod lists;
mod matrix;
mod memory;
mod play;
mod progress;
mod ranking;
mod solver;
#[cfg(test)]
mod testing;

pub use error::{Error, Result};
pub use game::{Alphabet, Clue, HardMode, Pattern, STANDARD_GUESSES, Tile, Word};
pub use lists::{BuiltIn, ListOptions, Lists, Origin};
pub use matrix::{Code, Matrix};
pub use ndarray;
pub use play::{
    Advice, Basis, Game, Simulation, SimulationOptions, Strategy, Suggestion, Turn, review,
    simulate,
};
pub use progress::Progress;
pub use ranking::{
    Bucket, Change, LetterShares, Measure, Ranking, Scores, Split, Standing, buckets_of, changes,
    letter_shares, rank_additions, rank_openers, score_sequence, score_word, shared_ranks,
};
pub use ranking::{Pair, Pairs, rank_pairs};
pub use solver::{Obstacle, Position, Rules, Solved, Solver, Tree};
