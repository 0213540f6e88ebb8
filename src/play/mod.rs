//! Playing: advice on a game in progress, reviews, scorecards and whole strategies.

mod advice;
mod averages;
mod boards;
mod conflict;
mod draw;
mod game;
mod merit;
mod problems;
mod review;
mod reviews;
mod scorecard;
mod simulate;
mod simulation;
mod status;
mod strategy;
mod verdict;
mod wording;

pub use advice::{Advice, Basis, Suggestion};
pub use averages::{Averages, Outcome};
pub use boards::{Board, Boards, BoardsStatus};
pub use draw::simulate_boards;
pub use game::Game;
pub use problems::{Flaw, StrategyProblem};
pub use review::{GameRecord, Review, Turn, review, review_each};
pub use reviews::{CostlyTurn, Reviews, review_games};
pub use scorecard::{HardPlay, LikelyPattern, PerfectPlay, Placing, Rival, Scorecard, SecondGuess};
pub use simulate::{SimulationOptions, replay_days, simulate};
pub use simulation::{Played, Simulation};
pub use status::Status;
pub use strategy::Strategy;
pub use verdict::{Pick, Verdict};
