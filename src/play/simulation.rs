//! How one strategy did over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::Strategy;
use crate::game::{Limit, STANDARD_GUESSES, Word};
use crate::phrase::spaced;

/// How one strategy did.
#[derive(Clone, Debug, Serialize)]
pub struct Simulation {
    /// The strategy.
    pub strategy: Strategy,
    /// Its first guess.
    pub opener: Word,
    /// How many games were played.
    pub games: usize,
    /// The guesses that they took between them, each game counting once.
    pub total_guesses: usize,
    /// How many took each number of guesses.
    pub distribution: BTreeMap<usize, usize>,
    /// The guesses that a game takes.
    pub average_guesses: f64,
    /// The chance of winning within four guesses.
    pub won_in_four: f64,
    /// The chance of winning within six.
    pub won_in_six: f64,
    /// The five answers that took the most guesses. Those of several boards have spaces between them.
    pub hardest: Vec<String>,
    /// What a reader must know to interpret it.
    pub notes: Vec<String>,
    /// How many games were not won within the limit.
    pub lost: usize,
    /// Whether the average and the chances follow the answers' weights.
    pub weighted: bool,
    /// The opener, with any words that were always played after it.
    pub opening: Vec<Word>,
    /// How many boards a game has.
    pub boards: usize,
    /// That of the average, if the games are a random sample.
    pub standard_error: Option<f64>,
    /// Each game, in the order of the answers or the days.
    #[serde(skip)]
    pub played: Vec<Played>,
}

/// One game, as one strategy played it.
#[derive(Clone, Debug)]
pub struct Played {
    /// The secret of each board.
    pub answers: Vec<Word>,
    /// Its day, if it was a real one.
    pub day: Option<Date>,
    /// Whether it was found in the end, which it is unless it is no allowed word.
    pub is_found: bool,
    /// How many guesses were played.
    pub guesses: usize,
    /// Those guesses, with spaces between them.
    pub words: String,
}

impl Played {
    pub(super) fn new(answers: Vec<Word>, guesses: &[&Word]) -> Self {
        Self {
            is_found: answers.iter().all(|answer| guesses.contains(&answer)),
            answers,
            day: None,
            guesses: guesses.len(),
            words: spaced(guesses),
        }
    }

    fn is_won_within(&self, limit: Limit) -> bool {
        self.is_found && limit.allows(self.guesses)
    }
}

impl Simulation {
    /// `weights` has one for each game.
    pub(super) fn new(
        strategy: Strategy,
        opening: Vec<Word>,
        played: Vec<Played>,
        weights: Option<Vec<u64>>,
        limit: Limit,
        notes: Vec<String>,
    ) -> Self {
        let sum = |value: &dyn Fn(&Played) -> usize| {
            let weight = |game: usize| weights.as_ref().map_or(1, |weights| weights[game]);
            played
                .iter()
                .enumerate()
                .map(|(index, game)| weight(index) * value(game) as u64)
                .sum::<u64>()
        };
        let mean = |value: &dyn Fn(&Played) -> usize| sum(value) as f64 / sum(&|_| 1).max(1) as f64;
        let won_in = |guesses| mean(&|game| game.is_won_within(Limit::Guesses(guesses)).into());
        let mut distribution = BTreeMap::new();
        played.iter().for_each(|game| *distribution.entry(game.guesses).or_default() += 1);
        let mut hardest = Vec::from_iter(&played);
        hardest.sort_by_cached_key(|game| Reverse(game.guesses));
        Self {
            strategy,
            opener: opening[0].clone(),
            games: played.len(),
            total_guesses: played.iter().map(|game| game.guesses).sum(),
            distribution,
            average_guesses: mean(&|game| game.guesses),
            won_in_four: won_in(4),
            won_in_six: won_in(STANDARD_GUESSES),
            hardest: hardest.iter().take(5).map(|game| spaced(&game.answers)).collect(),
            notes,
            lost: played.iter().filter(|game| !game.is_won_within(limit)).count(),
            weighted: weights.is_some(),
            opening,
            boards: 1,
            standard_error: None,
            played,
        }
    }

    pub(super) fn error_of_sample(&self) -> Option<f64> {
        let apart = self.played.iter().map(|game| game.guesses as f64 - self.average_guesses);
        let (squares, games) = (apart.map(|apart| apart * apart).sum::<f64>(), self.games as f64);
        (self.games > 1).then(|| (squares / (games - 1.0) / games).sqrt())
    }
}
