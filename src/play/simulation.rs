//! How one strategy did over many games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::{Game, Note, Secrets, SimulationOptions, Strategy};
use crate::game::{Limit, STANDARD_GUESSES, Word};
use crate::lists::Lists;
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
    /// The chance of winning within the guesses of the goal, if that is not the average.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won_within: Option<f64>,
    /// The five answers that took the most guesses. Those of several boards have spaces between them.
    pub hardest: Vec<String>,
    /// What a reader must know to interpret it.
    pub notes: Vec<Note>,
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
    pub(super) fn new(answers: Vec<Word>, game: &Game) -> Self {
        let guesses = Vec::from_iter(game.rounds().iter().map(|round| &round.guess));
        Self {
            answers,
            day: None,
            is_found: game.is_won(),
            guesses: guesses.len(),
            words: spaced(&guesses),
        }
    }

    fn is_won_within(&self, limit: Limit) -> bool {
        self.is_found && limit.allows(self.guesses)
    }
}

impl Simulation {
    pub(super) fn new(
        lists: &Lists,
        strategy: Strategy,
        options: &SimulationOptions,
        opening: Vec<Word>,
        played: Vec<Played>,
        notes: Vec<Note>,
    ) -> Self {
        // Drawn secrets have been weighted by the draw, and real days need no weights.
        let weights = lists.weights().filter(|_| matches!(options.secrets, Secrets::EveryAnswer));
        let weight = |game: &Played| {
            weights.and_then(|weights| Some(weights[lists.find(&game.answers[0])?]))
        };
        let weighed = Vec::from_iter(played.iter().map(|game| (weight(game).unwrap_or(1), game)));
        let sum = |value: &dyn Fn(&Played) -> usize| {
            weighed.iter().map(|&(weight, game)| weight * value(game) as u64).sum::<u64>()
        };
        let mean = |value: &dyn Fn(&Played) -> usize| sum(value) as f64 / sum(&|_| 1).max(1) as f64;
        let won_in = |guesses| mean(&|game| game.is_won_within(Limit::Guesses(guesses)).into());
        let mut distribution = BTreeMap::new();
        played.iter().for_each(|game| *distribution.entry(game.guesses).or_default() += 1);
        let mut hardest = Vec::from_iter(&played);
        hardest.sort_by_key(|game| Reverse(game.guesses));
        let average_guesses = mean(&|game| game.guesses);
        let drawn =
            if let Secrets::Drawn { boards, .. } = options.secrets { Some(boards) } else { None };
        Self {
            strategy,
            opener: opening[0].clone(),
            games: played.len(),
            total_guesses: played.iter().map(|game| game.guesses).sum(),
            distribution,
            average_guesses,
            won_in_four: won_in(4),
            won_in_six: won_in(STANDARD_GUESSES),
            won_within: options.rules.goal.guesses().map(won_in),
            hardest: hardest.iter().take(5).map(|game| spaced(&game.answers)).collect(),
            notes,
            lost: played.iter().filter(|game| !game.is_won_within(options.rules.limit)).count(),
            weighted: weights.is_some() || drawn.is_some() && lists.is_weighted(),
            opening,
            boards: drawn.unwrap_or(1),
            standard_error: drawn.and_then(|_| standard_error(&played, average_guesses)),
            played,
        }
    }
}

fn standard_error(sample: &[Played], average: f64) -> Option<f64> {
    let apart = sample.iter().map(|game| game.guesses as f64 - average);
    let (squares, games) = (apart.map(|apart| apart * apart).sum::<f64>(), sample.len() as f64);
    (sample.len() > 1).then(|| (squares / (games - 1.0) / games).sqrt())
}
