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
//! | Make word lists | [`Lists`]; from files, `Lists::load` |
//! | Weight the answers by what has been played | [`History`], [`Lists::on_day`] |
//! | Get the matrix of codes | [`Matrix`] |
//! | Rank openers, pairs and triples, or score one opening | [`rank_openers`], [`rank_openings`], [`Opening`] |
//! | Find exact totals and whole strategies | [`Solver`]; for many guesses, [`Job`] |
//! | See whether a list can always be won | [`audit`] |
//! | Advise on a game, or judge one | [`Game`], [`review`], [`Scorecard`] |
//! | Advise on several boards at once | [`Boards`] |
//! | Play every answer, real days, or random games on several boards | [`simulate`], [`replay_days`], [`simulate_boards`] |
//! | Watch, limit or cancel any of that | [`Progress`], [`Budget`] |
//!
//! The library prints nothing. Work runs on rayon's current thread pool, and no result depends on
//! the number of threads or on the CPU.
//!
//! | Feature | Adds |
//! |---|---|
//! | None | The core, which uses no files, clock or terminal, and compiles for WebAssembly |
//! | `reader` | `Lists::load`: lists from files as people save them |
//! | `report` | `report`: results as CSV, JSON and a web page |
//! | `binary-formats` | In `report`, the workbook and NumPy's format |
//! | `system` | Refusing jobs by the free memory, and the variable `WORDLAB_SIMD` |
//! | `cli`, the default | All of those, and the `wordlab` command |

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod budget;
mod error;
mod game;
mod lists;
mod matrix;
mod memory;
mod openings;
pub mod phrase;
mod play;
mod podium;
mod ranking;
#[cfg(feature = "reader")]
mod reader;
#[cfg(feature = "report")]
pub mod report;
mod solver;
#[cfg(test)]
mod testing;
mod threads;

pub use budget::{Budget, Progress, Stopped};
pub use error::{Conflict, Correction, Error, Fault, Problem, Result, WordFault};
pub use game::{
    Alphabet, Bucket, Clue, HardMode, Limit, Mode, Pattern, Position, Round, Rules,
    STANDARD_GUESSES, Tile, Tiles, Tiling, Vocabulary, Word,
};
pub use jiff::civil::Date;
pub use lists::{BuiltIn, History, Kinds, Lists, Origin, Share};
pub use matrix::{Code, Matrix};
pub use ndarray;
pub use openings::{
    Opening, OpeningKind, OpeningOptions, Openings, RankedOpening, Step, rank_openings,
};
pub use play::{
    Advice, Averages, Basis, Board, Boards, BoardsStatus, CostlyTurn, Game, HardPlay,
    LikelyPattern, Outcome, PerfectPlay, Pick, Placing, Played, Review, Reviews, Rival, Scorecard,
    SecondGuess, Simulation, SimulationOptions, Status, Strategy, Suggestion, Turn, Verdict,
    replay_days, review, review_each, review_games, simulate, simulate_boards,
};
pub use play::{Flaw, GameRecord, StrategyProblem};
pub use ranking::{
    LetterShares, Measure, Ranking, Scores, Split, Value, letter_shares, rank_openers, score_word,
    shared_ranks,
};
#[cfg(feature = "reader")]
pub use reader::{ListOptions, read_date};
pub use solver::{
    Audit, Costs, Goal, Job, Method, Obstacle, Solution, Solved, SolvedOpener, SolvedTable, Solver,
    Tree, audit,
};
