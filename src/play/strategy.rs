//! Ways of choosing a guess.

use serde::Serialize;

use crate::game::Position;
use crate::lists::Lists;
use crate::ranking::{Measure, Scorer, Tally};

/// A way of playing. Among equals, each takes a word that can win, then the first in code point order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    /// Any word that fits.
    Random,
    /// The commonest word that fits.
    Frequency,
    /// The word that fits with the best tile score.
    TileScore,
    /// The guess with the highest entropy.
    Entropy,
    /// The guess with the lowest expected remaining.
    ExpectedRemaining,
    /// The guess with the smallest worst case.
    WorstCase,
    /// Perfect play, or where that is too much work, the best strategy that there is time to find.
    Optimal,
    /// The top guess for several boards. It is exact only once few combinations remain.
    Advice,
}

impl Strategy {
    /// Every strategy for one board.
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Frequency,
        Self::TileScore,
        Self::Entropy,
        Self::ExpectedRemaining,
        Self::WorstCase,
        Self::Optimal,
    ];

    /// Its name as an argument, and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Frequency => "frequency",
            Self::TileScore => Measure::TileScore.name(),
            Self::Entropy => Measure::Entropy.name(),
            Self::ExpectedRemaining => Measure::ExpectedRemaining.name(),
            Self::WorstCase => Measure::WorstCase.name(),
            Self::Optimal => "optimal",
            Self::Advice => "advice",
        }
    }

    /// Its guess at a position that has answers. `None` for those that have to search.
    pub(super) fn choose(self, lists: &Lists, position: &Position, seed: u64) -> Option<usize> {
        let answers = position.answers();
        let highest = |value: &dyn Fn(usize) -> f64| {
            answers.iter().copied().min_by_key(|&answer| std::cmp::Reverse(value(answer).to_bits()))
        };
        match self {
            _ if answers.len() == 1 => Some(answers[0]),
            // The choice depends on the position, so games may be played in any order.
            Self::Random => {
                let random = |seed| fastrand::Rng::with_seed(seed);
                let seed = answers.iter().fold(seed, |seed, &a| random(seed).u64(..) ^ a as u64);
                Some(answers[random(seed).u64(..answers.len() as u64) as usize])
            }
            Self::Frequency => highest(&|answer| lists.commonness()[answer]),
            Self::TileScore => {
                let tally = Tally::new(position);
                highest(&|answer| tally.tile_score(&lists[answer], position.weight_of(&[answer])))
            }
            Self::Entropy => by_measure(position, Measure::Entropy),
            Self::ExpectedRemaining => by_measure(position, Measure::ExpectedRemaining),
            Self::WorstCase => by_measure(position, Measure::WorstCase),
            Self::Optimal | Self::Advice => None,
        }
    }
}

/// The best legal guess by a measure of its buckets.
fn by_measure(position: &Position, measure: Measure) -> Option<usize> {
    let (words, answers) = (position.words(), position.answers());
    // Small positions can usually be settled at once, and the smallest nearly always. Where an answer
    // weighs next to nothing, a guess that does not settle them may tie.
    if answers.len() <= 24 && answers.iter().all(|&answer| position.chance(&[answer]) > 1e-9) {
        let all = (0..words.guesses().len()).take_while(|_| answers.len() <= 8);
        let mut guesses =
            answers.iter().copied().chain(all.filter(|&g| position.allows(&words[g])));
        if let Some(guess) = guesses.find(|&guess| position.is_settled_by(&words[guess])) {
            return Some(guess);
        }
    }
    let guesses = position.legal_guesses();
    let splits = Scorer::new(position).splits(&guesses, &());
    splits.iter().zip(guesses).min_by_key(|(split, _)| split.sort_key(measure)).map(|(_, g)| g)
}
