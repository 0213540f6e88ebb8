//! Playing: advice on a game in progress, reviews, scorecards and whole strategies.

mod advice;
mod averages;
mod conflict;
mod game;
mod merit;
mod review;
mod reviews;
mod scorecard;
mod simulate;
mod simulation;
mod status;
mod strategy;
mod wording;

pub use advice::{Advice, Basis, Suggestion};
pub use averages::{Averages, Outcome};
pub use game::Game;
pub use review::{Review, Turn, review, review_each};
pub use reviews::{CostlyTurn, Reviews, review_games};
pub use scorecard::{HardPlay, LikelyPattern, PerfectPlay, Placing, Rival, Scorecard, SecondGuess};
pub use simulate::{SimulationOptions, replay_days, simulate};
pub use simulation::{Played, Simulation};
pub use status::Status;
pub use strategy::Strategy;
