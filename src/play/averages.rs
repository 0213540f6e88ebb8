//! A player's averages, from what is kept of each game.

use serde::{Deserialize, Serialize};

use super::Review;
use crate::solver::Figure;

/// The most runs that [`Averages::over_time`] gives, and the step in their length.
const RUNS: usize = 8;
const RUN_STEP: usize = 5;

/// All that averages need of a [`Review`], so that a game is judged only once. The app stores these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The guesses that it counts as: for a lost game, the limit plus one.
    pub guesses: usize,
    /// Whether the last one won, in time.
    pub won: bool,
    /// The guesses that the choices cost against the best ones.
    pub cost: f64,
    /// The luck of each turn that has any.
    pub luck: Vec<f64>,
    /// Whether `cost` comes from exhaustive search.
    pub is_exact: bool,
}

impl Review {
    /// What it adds to a player's [`Averages`].
    pub fn outcome(&self) -> Outcome {
        let turns = || self.turns.iter();
        Outcome {
            guesses: self.counts_as,
            won: self.won,
            cost: turns().filter_map(|turn| turn.cost.average()).fold(0.0, |sum, cost| sum + cost),
            luck: turns().filter_map(|turn| turn.luck).collect(),
            is_exact: turns().all(|turn| turn.cost.is_exact()),
        }
    }
}

/// How some games went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Averages {
    /// How many there were.
    pub games: usize,
    /// How many were not won in time.
    pub lost: usize,
    /// The guesses that a game took.
    pub guesses: f64,
    /// Skill: the guesses that a game's choices cost against the best ones.
    pub cost: Figure,
    /// The luck of a turn.
    pub luck: Option<f64>,
}

impl Averages {
    /// Over all of `games`.
    pub fn of(games: &[Outcome]) -> Self {
        let mean = |value: fn(&Outcome) -> f64| {
            games.iter().fold(0.0, |sum, game| sum + value(game)) / games.len().max(1) as f64
        };
        let figure =
            if games.iter().all(|game| game.is_exact) { Figure::Exact } else { Figure::Estimate };
        let luck = Vec::from_iter(games.iter().flat_map(|game| &game.luck).copied());
        Self {
            games: games.len(),
            lost: games.iter().filter(|game| !game.won).count(),
            guesses: mean(|game| game.guesses as f64),
            cost: figure(mean(|game| game.cost)),
            luck: (!luck.is_empty()).then(|| luck.iter().sum::<f64>() / luck.len() as f64),
        }
    }

    /// Over a few runs of `games` in their order, all of one round length but the last.
    pub fn over_time(games: &[Outcome]) -> Vec<Self> {
        let length = games.len().div_ceil(RUNS).max(1).next_multiple_of(RUN_STEP);
        games.chunks(length).map(Self::of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(guesses: usize, luck: &[f64]) -> Outcome {
        Outcome { guesses, won: guesses <= 6, cost: 0.5, luck: luck.into(), is_exact: guesses < 7 }
    }

    #[test]
    fn luck_is_averaged_over_turns_and_the_rest_over_games() {
        assert_eq!(
            Averages::of(&[game(2, &[1.0]), game(7, &[0.0, 0.0, 0.0])]),
            Averages {
                games: 2,
                lost: 1,
                guesses: 4.5,
                cost: Figure::Estimate(0.5),
                luck: Some(0.25)
            }
        );
    }

    #[test]
    fn any_record_falls_into_a_few_round_runs() {
        let runs = |games| {
            let runs = Averages::over_time(&vec![game(3, &[]); games]);
            Vec::from_iter(runs.iter().map(|run| run.games))
        };
        assert_eq!(runs(0), [0; 0]);
        assert_eq!(runs(12), [5, 5, 2]);
        assert_eq!(runs(365), [50, 50, 50, 50, 50, 50, 50, 15]);
    }
}
