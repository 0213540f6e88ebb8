//! Playing: advice on a game in progress, reviews, scorecards and whole strategies. Each is a question for a
//! [`Lab`](crate::Lab).

mod advice;
mod averages;
mod board;
mod conflict;
mod game;
mod note;
mod player;
mod problems;
mod review;
mod reviews;
mod scorecard;
mod simulate;
mod simulation;
mod status;
mod strategy;

pub use advice::{Advice, Suggestion};
pub use averages::{Averages, Outcome};
pub use board::Board;
pub use game::Game;
pub use note::Note;
pub use problems::{Flaw, StrategyProblem};
pub use review::{GameRecord, Review, Turn};
pub use reviews::{CostlyTurn, Reviews};
pub use scorecard::{HardPlay, LikelyPattern, PerfectPlay, Placing, Rival, Scorecard, SecondGuess};
pub use simulate::{Secrets, SimulationOptions};
pub use simulation::{Played, Simulation};
pub use status::{Fitting, Status};
pub use strategy::Strategy;
