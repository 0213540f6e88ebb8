//! Playing: advice on a game in progress, reviews, scorecards and whole strategies.

mod advice;
mod conflict;
mod game;
mod merit;
mod review;
mod scorecard;
mod simulate;
mod strategy;

pub use advice::{Advice, Basis, Suggestion};
pub use game::{Game, Status};
pub use review::{Review, Turn, review};
pub use scorecard::{HardPlay, LikelyPattern, PerfectPlay, Placing, Rival, Scorecard, SecondGuess};
pub use simulate::{Played, Simulation, SimulationOptions, simulate};
pub use strategy::Strategy;
