//! Playing: advice on a game in progress, reviews of finished ones, and whole strategies.

mod advice;
mod conflict;
mod game;
mod review;
mod simulate;
mod strategy;

pub use advice::{Advice, Basis, Suggestion};
pub use game::Game;
pub use review::{Turn, review};
pub use simulate::{Simulation, SimulationOptions, simulate};
pub use strategy::Strategy;
