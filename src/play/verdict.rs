//! Advice in the words that the command and the app share.

use serde::Serialize;

use super::{Advice, Basis, BoardsStatus, Status, Suggestion};
use crate::game::{Limit, Word};
use crate::phrase::percent;

/// What advice comes to.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// What it is for: `Best guesses, with 4 left`.
    pub heading: String,
    /// How far it can be trusted: `exactly optimal if the secret is a listed answer`.
    pub standing: String,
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
        let (advice, others) = (&self.advice, self.other_words.len());
        let among = match (advice.over_other_words, others) {
            (true, _) => " among the other words, favouring common ones",
            (false, 0) => "",
            (false, _) => " if the secret is a listed answer",
        };
        let how = match advice.basis {
            Basis::Exact if self.answers.len() == 1 && others == 0 => {
                "only one allowed word fits".into()
            }
            basis => method(basis, among),
        };
        let is_weighted = self.weighted && !advice.over_other_words;
        let qualifier = |is_exact| if is_exact { "" } else { "at most " };
        Verdict {
            heading: heading(self.clues.len(), self.guesses_left),
            standing: how + if is_weighted { "; figures are weighted" } else { "" },
            best: pick(advice.suggestions.first(), advice, qualifier(advice.basis == Basis::Exact)),
            familiar: pick(self.best_familiar.as_ref(), advice, qualifier(self.both_are_exact)),
            answer: pick(self.best_answer.as_ref(), advice, qualifier(self.both_are_exact)),
        }
    }
}

impl BoardsStatus {
    /// Its advice in words.
    pub fn verdict(&self) -> Verdict {
        let advice = &self.advice;
        let among = if advice.over_other_words { "" } else { " if the secrets are listed answers" };
        let qualifier = if advice.basis == Basis::Exact { "" } else { "about " };
        Verdict {
            heading: heading(self.clues.len(), self.guesses_left),
            standing: method(advice.basis, among),
            best: pick(advice.suggestions.first(), advice, qualifier),
            familiar: pick(self.best_familiar.as_ref(), advice, qualifier),
            answer: None,
        }
    }
}

fn pick(guess: Option<&Suggestion>, advice: &Advice, qualifier: &str) -> Option<Pick> {
    let least = advice.suggestions.first().and_then(|first| first.expected_guesses);
    let cost = match (guess?.expected_guesses, least) {
        (Some(own), Some(least)) if own > least => {
            Some(format!("{qualifier}{own:.3} guesses ({:.3} more than the best)", own - least))
        }
        (Some(own), _) => Some(format!("{qualifier}{own:.3} guesses")),
        (None, Some(_)) => Some("which is not shown to always win in time".into()),
        (None, None) => None,
    };
    Some(Pick { word: guess?.word.clone(), cost })
}

fn heading(played: usize, guesses_left: Limit) -> String {
    match (played, guesses_left) {
        (0, _) => "Best openers".into(),
        (_, Limit::Guesses(left @ 1..)) => format!("Best guesses, with {left} left"),
        (_, Limit::Unlimited) => "Best guesses".into(),
        _ => "No guesses are left; to play on".into(),
    }
}

fn method(basis: Basis, among: &str) -> String {
    match basis {
        Basis::Exact => format!("exactly optimal{among}"),
        Basis::BestChance(0.0) => {
            format!("too few guesses are left to win{among}; play on with these")
        }
        Basis::BestChance(chance) if chance < 1.0 => {
            format!("no strategy is sure to win; the best chance is {}{among}", percent(chance))
        }
        Basis::BestChance(_) => format!("by the chance of winning in time{among}"),
        Basis::AtMost => {
            format!("the best strategies found{among}; perfect play takes at most this")
        }
        Basis::Entropy => format!("best by entropy{among} (an estimate)"),
        Basis::Estimate => "an estimate, from the sizes of the groups that each leaves".into(),
    }
}
