//! What a ranking comes to: the word to open with, and what other words cost beside it.

use serde::Serialize;

use super::{Criterion, Openers};
use crate::game::Word;
use crate::lab::Costs;
use crate::phrase::{counted, percent, thousands};
use crate::ranking::{Measure, worst_first};
use crate::solver::Figure;
use crate::wording::fields::fields;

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
    /// Whether it is proven to need the fewest guesses.
    pub proven: bool,
    /// Why, in a sentence that follows the word.
    pub reason: String,
}

/// An opener worth a mention, in one mode.
#[derive(Clone, Debug)]
pub struct Highlight<'a> {
    pub(super) guess: usize,
    /// `best`, `best familiar`, `worst` or `popular`.
    pub role: &'static str,
    /// Whether the figures are for hard mode.
    pub hard: bool,
    /// The opener.
    pub word: &'a Word,
    /// What it costs.
    pub figure: Figure,
    /// As [`Costs::extra_a_year`](crate::lab::Costs::extra_a_year).
    pub extra_guesses_a_year: Option<f64>,
}

fields!(it: Highlight<'_> {
    "role" => it.role,
    "hard" => it.hard,
    "word" => it.word,
    "average_guesses" => it.figure.average(),
    "extra_guesses_a_year" => it.extra_guesses_a_year,
    "method" => it.figure.method(),
});

/// The openers that have one role.
pub struct Highlights<'a> {
    /// As [`Highlight::role`].
    pub role: &'static str,
    /// In normal and in hard mode, where searched.
    pub modes: [Option<Highlight<'a>>; 2],
}

impl<'a> Openers<'a> {
    /// The best opener in guesses that is known, and how sure that is.
    pub fn recommendation(&self) -> Recommendation<'a> {
        let (costs, all) = (&self.costs[0], counted(self.order.len(), "opener"));
        let (guess, proven) = (costs.best_first()[0], !costs.proven_first().is_empty());
        let searched = costs.count(|figure| !matches!(figure, Figure::Estimate(_)));
        let tied =
            costs.best_first().iter().take_while(|&&other| costs.rank(other) == Some(1)).count();
        let among = match searched == self.order.len()
            || proven
            || !costs.figure(guess).is_some_and(Figure::has_a_strategy)
        {
            true => all.clone(),
            false => format!("the {} searched", counted(searched, "opener")),
        };
        let standing = match tied {
            _ if self.order.len() == 1 => "and it is the only opener".into(),
            tied if tied == self.order.len() => format!("as do all {all}"),
            1 => format!("the fewest of {among}"),
            tied => format!("the fewest of {among}, in a tie of {}", thousands(tied)),
        };
        let doubt = if proven { "" } else { " It is not proven best." };
        let reason = match (costs.figure(guess), costs.win_chance.map(percent)) {
            (_, Some(chance)) if costs.is_complete && costs.is_best_chance => {
                format!("No opener always wins in time, and it has the best chance: {chance}.")
            }
            (_, Some(chance)) => {
                format!(
                    "No opener was found that always wins in time, and it has the best chance found: {chance}."
                )
            }
            (Some(Figure::Exact(average)), _) => {
                format!("Perfect play then takes {average:.3} guesses a game, {standing}.{doubt}")
            }
            (Some(Figure::AtMost(average)), _) => format!(
                "Perfect play then takes at most {average:.3} guesses a game, {standing}.{doubt}"
            ),
            (Some(Figure::Estimate(average)), _) => format!(
                "It takes about {average:.2} guesses a game, {standing}. That is an estimate, which no search has checked."
            ),
            _ => format!(
                "It has the lowest estimate in guesses, but it can lose, as can the other {} that were searched.",
                thousands(searched - 1)
            ),
        };
        Recommendation { guess, word: &self.lists[guess], proven, reason }
    }

    /// The worst opener in guesses that is not known to lose, unless it ties with the best. In hard mode, only once
    /// every opener is solved.
    pub(super) fn worst_in_guesses(&self, by: Criterion) -> Option<usize> {
        let costs = self.costs(by);
        let ranked = &costs.best_first()[..costs.count(|figure| figure != Figure::CanLose)];
        let worst = worst_first(ranked, |guess| costs.rank(guess)).next()?;
        (costs.rank(worst) > Some(1) && (by == Criterion::Guesses || costs.is_complete))
            .then_some(worst)
    }

    /// The best, the best familiar, the worst and some popular openers.
    pub fn highlights(&self) -> Vec<Highlights<'a>> {
        let row = |role, pick: &dyn Fn(Criterion) -> Option<usize>| {
            let modes = Criterion::EXACT.map(|by| {
                let (costs, guess) = (self.costs(by), pick(by)?);
                Some(Highlight {
                    guess,
                    role,
                    hard: by == Criterion::HardGuesses,
                    word: &self.lists[guess],
                    figure: costs.figure(guess)?,
                    extra_guesses_a_year: costs.extra_a_year(guess),
                })
            });
            modes.iter().any(Option::is_some).then_some(Highlights { role, modes })
        };
        let has_obscure = self.order.iter().any(|&guess| !self.lists.is_familiar(guess));
        let best = |by| {
            self.costs(by)
                .best_first()
                .first()
                .copied()
                .filter(|&guess| self.costs(by).rank(guess).is_some())
        };
        let leading = [
            row("best", &best),
            row("best familiar", &|by| self.costs(by).best_familiar.filter(|_| has_obscure)),
            row("worst", &|by| self.worst_in_guesses(by)),
        ];
        let popular = self.popular.iter().filter_map(|&guess| row("popular", &|_| Some(guess)));
        leading.into_iter().flatten().chain(popular.take(POPULAR_HIGHLIGHTS)).collect()
    }

    /// How many openers have no strategy that always wins, a sentence a mode.
    pub fn losers(&self) -> Option<String> {
        let sentences = self.costs.iter().zip(["normal", "hard"]).filter_map(|(costs, mode)| {
            let losers @ 1.. = costs.count(|figure| figure == Figure::CanLose) else { return None };
            let searched = costs.count(|figure| !matches!(figure, Figure::Estimate(_)));
            let of = match costs.is_complete {
                true => format!("the {}", counted(searched, "opener")),
                false => format!("the {} searched", counted(searched, "opener")),
            };
            Some(format!(
                "In {mode} mode, {} of {of} can lose even with perfect play.",
                thousands(losers)
            ))
        });
        sentences.reduce(|normal, hard| format!("{normal} {hard}"))
    }

    /// How much is solved, what `--exact` would add and roughly how long that would take, unless everything is solved.
    pub fn unsolved(&self) -> Option<String> {
        let solved = |costs: &Costs| thousands(costs.count(Figure::is_proven));
        let state = match &self.costs {
            [normal, hard] if normal.is_complete && hard.is_complete => return None,
            [normal, hard] if normal.is_complete => {
                format!("Openers solved in hard mode: {}", solved(hard))
            }
            [normal, _] => {
                format!("Openers solved exactly: {}; the rest are estimates", solved(normal))
            }
        };
        let [a_few, all] = self.seconds_to_solve().map(roughly);
        let proven = self.costs.iter().map(|costs| costs.proven_first().len()).min().unwrap_or(0);
        let a_few = match proven < A_FEW && self.order.len() > A_FEW {
            true => format!("--exact {A_FEW} proves the best {A_FEW} ({a_few}), and "),
            false => String::new(),
        };
        Some(format!("{state}. {a_few}--exact solves every opener ({all})."))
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
