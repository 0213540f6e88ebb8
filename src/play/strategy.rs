//! Ways of choosing a guess.

use crate::matrix::RowBuffer;
use crate::ranking::{Scorer, Tally};
use crate::{Lists, Measure, Position};

/// A way of playing. Among equals, each takes a word that can win, then the first in code point order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Perfect play after the opener.
    Optimal,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::Frequency,
        Self::TileScore,
        Self::Entropy,
        Self::ExpectedRemaining,
        Self::WorstCase,
        Self::Optimal,
    ];

    /// The name that `--strategy` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Frequency => "frequency",
            Self::TileScore => Measure::TileScore.name(),
            Self::Entropy => Measure::Entropy.name(),
            Self::ExpectedRemaining => Measure::ExpectedRemaining.name(),
            Self::WorstCase => Measure::WorstCase.name(),
            Self::Optimal => "optimal",
        }
    }
}

/// A position as a player sees it, with a method for each way of choosing one guess at a time.
pub(super) struct Chooser<'a> {
    pub lists: &'a Lists,
    /// It has at least one answer.
    pub position: &'a Position,
    pub weights: Option<&'a [u64]>,
}

impl Chooser<'_> {
    /// The choice depends on the position, so games may be played in any order.
    pub fn at_random(&self, seed: u64) -> usize {
        let answers = &self.position.answers;
        let seed =
            answers.iter().fold(seed, |seed, &a| fastrand::Rng::with_seed(seed).u64(..) ^ a as u64);
        answers[fastrand::Rng::with_seed(seed).u64(..answers.len() as u64) as usize]
    }

    pub fn commonest(&self) -> usize {
        let commonness = self.lists.commonness();
        self.best_answer(|answer| commonness[answer])
    }

    pub fn by_tile_score(&self) -> usize {
        let tally = Tally::new(self.lists, &self.position.answers, self.weights);
        self.best_answer(|answer| {
            tally.tile_score(&self.lists[answer], self.weights.map_or(1, |w| w[answer]))
        })
    }

    fn best_answer(&self, value: impl Fn(usize) -> f64) -> usize {
        let highest = self.position.answers.iter().min_by_key(|&&answer| !value(answer).to_bits());
        *highest.expect("the position has an answer")
    }

    /// The best legal guess by a measure of its buckets.
    pub fn by_measure(&self, measure: Measure) -> usize {
        let (lists, answers) = (self.lists, &self.position.answers);
        let scorer = Scorer::new(lists, answers, self.weights);
        // Nothing beats telling every answer apart, so small positions seldom need a full search.
        if answers.len() <= 24 && self.weights.is_none() {
            let mut buffer = RowBuffer::default();
            let mut is_perfect =
                |guess: &usize| scorer.split(&lists[*guess], &mut buffer).worst_case == 1;
            if let Some(guess) = answers.iter().copied().find(&mut is_perfect) {
                return guess;
            }
            let legal =
                (0..lists.guesses().len()).filter(|&guess| self.position.allows(&lists[guess]));
            if let Some(guess) = legal.take_while(|_| answers.len() <= 8).find(is_perfect) {
                return guess;
            }
        }
        let scored = self.scored(&scorer, measure);
        scored.into_iter().min_by_key(|&(key, _)| key).expect("the answers are legal").1
    }

    /// Each legal guess with a key that sorts the best first, in the order that breaks ties.
    pub fn scored(&self, scorer: &Scorer, measure: Measure) -> Vec<(u64, usize)> {
        let guesses = self.position.legal_guesses(self.lists);
        scorer
            .splits(&guesses, &())
            .iter()
            .map(|split| split.sort_key(measure))
            .zip(guesses)
            .collect()
    }
}
