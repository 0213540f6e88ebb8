//! Ranks Wordle openers, solves the game exactly, and helps with a game in progress.
//!
//! Put some [`Lists`] in a [`Lab`], and ask it. Every cost is a [`Figure`], which says how sure it is.
//!
//! ```
//! use wordlab::{BuiltIn, Effort, Figure, Game, Lab, Lists, Rules};
//!
//! let lab = Lab::new(Lists::built_in(BuiltIn::Classic)?);
//! let start = lab.start(Rules::default());
//! let crane = lab.cost(&start, &[lab.word("crane")?], Effort::Prompt, &())?;
//! assert_eq!(crane, Figure::Exact(7930.0 / 2315.0));
//!
//! let game = Game::new(&lab, Rules::default(), &[lab.clue("salet:bbbbb")?])?;
//! assert_eq!(lab.advise(&game, 1, &())?.suggestions[0].word.as_str(), "courd");
//! # Ok::<(), wordlab::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Make word lists, and weight them | [`Lists`]; from files, `Lists::load`; by what has been played, [`Lists::on_day`] |
//! | Find what an opening costs, and which guesses are best | [`Lab::cost`], [`Lab::strategy`], [`Lab::best`] |
//! | Advise on a game, or judge one | [`Lab::status`], [`Lab::review`], [`Lab::scorecard`] |
//! | Play every answer, real days, or random games on several boards | [`Lab::simulate`] |
//! | Rank openers, pairs and triples | [`ranking::rank_openers`], [`Lab::rank_openings`] |
//! | Do a long proof in parts, or see whether a list can always be won | [`Lab::job`], [`Lab::audit`] |
//! | Get the matrix of codes | [`matrix::Matrix`] |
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

pub mod budget;
pub mod error;
pub mod game;
pub mod lab;
pub mod lists;
pub mod matrix;
mod memory;
pub mod openings;
pub mod phrase;
pub mod play;
mod podium;
pub mod ranking;
#[cfg(feature = "reader")]
pub mod reader;
#[cfg(feature = "report")]
pub mod report;
pub mod solver;
#[cfg(test)]
mod testing;
mod threads;
pub mod wording;

pub use budget::{Budget, Progress};
pub use error::{Error, Result};
pub use game::{Clue, Mode, Position, Rules, Word};
pub use lab::{Effort, Lab};
pub use lists::{BuiltIn, Lists};
pub use play::Game;
pub use solver::{Figure, Solver};
