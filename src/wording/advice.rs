//! Advice in words.

use serde::Serialize;

use super::{qualifier, quick_wins};
use crate::game::{Limit, Word};
use crate::phrase::percent;
use crate::play::{Advice, Status, Suggestion};
use crate::solver::Figure;

/// What advice comes to.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// What it is for: `Best guesses, with 4 left`.
    pub heading: String,
    /// How far it can be trusted: `exactly optimal if the secret is a listed answer`.
    pub standing: String,
    /// What the top guess does for a goal other than the average, as in [`quick_wins`].
    pub goal: Option<String>,
    /// The top guess.
    pub best: Option<Pick>,
    /// The best familiar word.
    pub familiar: Option<Pick>,
    /// On one board, the best word that may be the answer.
    pub answer: Option<Pick>,
}

/// The best guess of some kind.
#[derive(Clone, Debug, Serialize)]
pub struct Pick {
    /// The guess.
    pub word: Word,
    /// `2.351 guesses (0.108 more than the best)`, if the advice is in guesses.
    pub cost: Option<String>,
}

impl Status {
    /// Its advice in words.
    pub fn verdict(&self) -> Verdict {
        let advice = &self.advice;
        let is_weighted = self.weighted && !advice.over_other_words;
        Verdict {
            heading: match (self.clues.len(), self.guesses_left) {
                (0, _) => "Best openers".into(),
                (_, Limit::Guesses(0)) => "No guesses are left; to play on".into(),
                (_, Limit::Guesses(left)) => format!("Best guesses, with {left} left"),
                (_, Limit::Unlimited) => "Best guesses".into(),
            },
            standing: self.standing() + if is_weighted { "; figures are weighted" } else { "" },
            goal: self.goal.guesses().and_then(|guesses| match guesses {
                0 => Some("is played for the average, since it is too late for the goal".into()),
                _ => quick_wins(advice.figure, self.clues.len() + guesses, self.for_the_average),
            }),
            best: advice.suggestions.first().map(|best| advice.pick(best)),
            familiar: self.best_familiar.as_ref().map(|best| advice.pick(best)),
            answer: self.best_answer.as_ref().map(|best| advice.pick(best)),
        }
    }

    fn standing(&self) -> String {
        let among = match (&self.boards[..], self.advice.over_other_words) {
            ([_], true) => " among the other words, favouring common ones",
            ([only], _) if only.other_words.is_empty() && only.answers.len() == 1 => {
                return "only one allowed word fits".into();
            }
            ([only], _) if !only.other_words.is_empty() => " if the secret is a listed answer",
            ([_, _, ..], false) => " if the secrets are listed answers",
            _ => "",
        };
        let best = if self.advice.is_best_chance { "best chance" } else { "best chance found" };
        match (self.advice.figure, self.advice.win_chance.unwrap_or(0.0)) {
            (Figure::Exact(_) | Figure::Within { is_exact: true, .. }, _) => {
                format!("exactly optimal{among}")
            }
            (Figure::Within { .. }, _) => {
                format!("the best strategies found{among}, not proven best")
            }
            (Figure::Estimate(_), chance) if chance > 0.0 => {
                format!(
                    "no strategy was found that is sure to win; the {best} is {}{among}",
                    percent(chance)
                )
            }
            (Figure::AtMost(_), _) => {
                format!("the best strategies found{among}; perfect play takes at most this")
            }
            (Figure::Estimate(_), _) => {
                "an estimate, from the sizes of the groups that each leaves".into()
            }
            (Figure::CanLose, _) if self.advice.win_chance.is_none() => {
                format!("no strategy is sure to win{among}; these are the best by an estimate")
            }
            (Figure::CanLose, 0.0) => {
                format!("too few guesses are left to win{among}; play on with these")
            }
            (Figure::CanLose, chance @ ..1.0) => {
                format!("no strategy is sure to win; the {best} is {}{among}", percent(chance))
            }
            (Figure::CanLose, _) => format!("by the chance of winning in time{among}"),
        }
    }
}

impl Advice {
    /// How it was found: as [`Figure::method`], but `best-chance` where it can lose.
    pub fn method(&self) -> &'static str {
        if self.win_chance.is_some() || self.figure == Figure::CanLose {
            "best-chance"
        } else {
            self.figure.method()
        }
    }

    fn pick(&self, guess: &Suggestion) -> Pick {
        let least = self.suggestions.first().and_then(Suggestion::expected_guesses);
        let qualifier = qualifier(guess.figure);
        let cost = match (guess.expected_guesses(), least) {
            (Some(own), _) if let Some(won) = guess.figure.won_within() => {
                Some(format!("{} in time for the goal, {own:.3} guesses", percent(won)))
            }
            (Some(own), Some(least)) if own > least => {
                Some(format!("{qualifier}{own:.3} guesses ({:.3} more than the best)", own - least))
            }
            (Some(own), _) => Some(format!("{qualifier}{own:.3} guesses")),
            (None, Some(_)) => Some("which is not shown to always win in time".into()),
            (None, None) => None,
        };
        Pick { word: guess.word.clone(), cost }
    }
}

impl Suggestion {
    /// The average of its figure.
    pub fn expected_guesses(&self) -> Option<f64> {
        self.figure.average()
    }
}
