//! What a ranking comes to: the word to open with, and what other words cost beside it.

use serde::Serialize;

use super::{Criterion, Openers};
use crate::game::Word;
use crate::phrase::{counted, thousands};
use crate::ranking::Measure;

/// Openers that many players use. Lists that lack them simply show none.
const POPULAR: [&str; 10] =
    ["adieu", "audio", "stare", "raise", "crane", "slate", "arise", "irate", "house", "great"];
const POPULAR_HIGHLIGHTS: usize = 5;
/// The N that is suggested for `--exact N`.
const A_FEW: usize = 100;

/// The one word to open with.
#[derive(Clone, Debug, Serialize)]
pub struct Recommendation<'a> {
    #[serde(skip)]
    pub(super) guess: usize,
    /// The opener.
    pub word: &'a Word,
    /// Whether it is proven to need the fewest guesses. Otherwise it leaves the fewest answers.
    pub proven: bool,
    /// Why, in a sentence that follows the word.
    pub reason: String,
}

/// An opener worth a mention, in one mode.
#[derive(Clone, Debug, Serialize)]
pub struct Highlight<'a> {
    #[serde(skip)]
    pub(super) guess: usize,
    /// `best`, `best familiar`, `worst` or `popular`.
    pub role: &'static str,
    /// Whether the figures are for hard mode.
    pub hard: bool,
    /// The opener.
    pub word: &'a Word,
    /// `None` if no strategy always wins.
    pub average_guesses: Option<f64>,
    /// As [`Costs::extra_a_year`](crate::lab::Costs::extra_a_year).
    pub extra_guesses_a_year: Option<f64>,
}

/// The openers that have one role.
pub struct Highlights<'a> {
    /// As [`Highlight::role`].
    pub role: &'static str,
    /// In normal and in hard mode, where solved.
    pub modes: [Option<Highlight<'a>>; 2],
}

impl<'a> Openers<'a> {
    /// The best opener in guesses, or where that is not solved, in answers left.
    pub fn recommendation(&self) -> Recommendation<'a> {
        let proven = !self.ranked(Criterion::Guesses).is_empty();
        let by = if proven { Criterion::Guesses } else { Measure::ExpectedRemaining.into() };
        let (guess, field) = (self.ranked(by)[0], counted(self.order.len(), "opener"));
        let value = self.value(guess, by).short();
        let standing = match self.tied_with(guess, by) {
            _ if self.order.len() == 1 => "and it is the only opener".into(),
            tied if tied == self.order.len() => format!("as do all {field}"),
            1 => format!("the fewest of {field}"),
            tied => format!("the fewest of {field}, in a tie of {}", thousands(tied)),
        };
        let answers = counted(self.lists.answers().len(), "answer");
        let reason = match proven {
            true => format!("Perfect play then takes {value} guesses a game, {standing}."),
            false => format!("It leaves {value} of {answers} on average, {standing}."),
        };
        Recommendation { guess, word: &self.lists[guess], proven, reason }
    }

    /// The best, the best familiar, the worst and some popular openers, as far as they are solved.
    pub fn highlights(&self) -> Vec<Highlights<'a>> {
        let row = |role, pick: &dyn Fn(Criterion) -> Option<usize>| {
            let modes = Criterion::EXACT.map(|by| {
                let costs = self.costs(by);
                let guess = pick(by).filter(|&guess| costs.can_lose(guess).is_some())?;
                Some(Highlight {
                    guess,
                    role,
                    hard: by == Criterion::HardGuesses,
                    word: &self.lists[guess],
                    average_guesses: costs.average(guess),
                    extra_guesses_a_year: costs.extra_a_year(guess),
                })
            });
            modes.iter().any(Option::is_some).then_some(Highlights { role, modes })
        };
        let has_obscure = self.order.iter().any(|&guess| !self.lists.is_familiar(guess));
        let leading = [
            row("best", &|by| self.ranked(by).first().copied()),
            row("best familiar", &|by| self.costs(by).best_familiar().filter(|_| has_obscure)),
            row("worst", &|by| self.worst_by(by)),
        ];
        let popular = self.popular().filter_map(|guess| row("popular", &|_| Some(guess)));
        leading.into_iter().flatten().chain(popular.take(POPULAR_HIGHLIGHTS)).collect()
    }

    /// The popular words that are among the openers.
    pub(super) fn popular(&self) -> impl Iterator<Item = usize> {
        let find = |word| self.lists.guesses().binary_search_by_key(word, Word::as_str).ok();
        POPULAR.iter().filter_map(find).filter(|&guess| self.ranking.has(guess))
    }

    /// How many openers have no strategy that always wins, if any.
    pub fn losers(&self) -> Option<String> {
        let counts = self.costs.iter().zip(["normal", "hard"]).filter(|(c, _)| c.can_lose > 0);
        let counts = Vec::from_iter(counts.map(|(costs, mode)| {
            let at_least = if costs.is_complete { "" } else { "at least " };
            format!("{at_least}{} in {mode} mode", counted(costs.can_lose, "opener"))
        }));
        let counts = (!counts.is_empty()).then(|| counts.join(" and "))?;
        Some(format!("Even perfect play can lose after {counts}."))
    }

    /// What `--exact` would add and roughly how long it would take, unless everything is solved.
    pub fn unsolved(&self) -> Option<String> {
        if self.costs.iter().all(|costs| costs.is_complete) {
            return None;
        }
        let [a_few, all] = self.seconds_to_solve().map(roughly);
        let proven = self.costs.iter().map(|costs| costs.best_first().len()).min().unwrap_or(0);
        let state = match proven {
            0 if self.costs.iter().all(|costs| costs.solved == 0) => "Not solved in guesses",
            0 => "Partly solved",
            1 => "Solved for the best opener",
            _ => &format!("Solved for the best {}", thousands(proven)),
        };
        let a_few = match proven < A_FEW && self.order.len() > A_FEW {
            true => format!("--exact {A_FEW} proves the best {A_FEW} ({a_few}), "),
            false => String::new(),
        };
        Some(format!("{state}: {a_few}--exact solves every opener ({all})."))
    }

    /// On two cores and for both modes: for the best few, and for every opener. It scales the times of
    /// the classic lists by the pairs of answers that the best opener leaves together.
    fn seconds_to_solve(&self) -> [f64; 2] {
        let (guess, _) = self.best_and_worst(Measure::ExpectedRemaining);
        let left = self.ranking.scores(guess).split.expected_remaining;
        let pairs = left * self.lists.answers().len() as f64;
        let scale = (pairs / 140_000.0).powf(1.4) * self.lists.guesses().len() as f64 / 13_000.0;
        let share = self.order.len() as f64 / 13_000.0;
        [20.0 * scale * share.max(0.3), 1200.0 * scale * share]
    }
}

fn roughly(seconds: f64) -> String {
    let about = |count: f64, unit| {
        let step = 10_f64.powf(count.log10().floor());
        format!("roughly {}", counted(((count / step).round() * step) as usize, unit))
    };
    match seconds {
        ..10.0 => "seconds".into(),
        ..60.0 => "under a minute".into(),
        ..3600.0 => about(seconds / 60.0, "minute"),
        ..172_800.0 => about(seconds / 3600.0, "hour"),
        _ => "days".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::roughly;

    #[test]
    fn a_rough_time_has_one_digit() {
        assert_eq!(
            [0.0, 30.0, 61.0, 1380.0, 9500.0, 1e9].map(roughly),
            [
                "seconds",
                "under a minute",
                "roughly 1 minute",
                "roughly 20 minutes",
                "roughly 3 hours",
                "days"
            ]
        );
    }
}
