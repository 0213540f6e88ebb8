//! A game in progress, as a player wants to see it.

use serde::Serialize;

use super::{Advice, Basis, Game, Suggestion};
use crate::budget::Progress;
use crate::game::{Clue, Limit, Word};

/// All that a player wants to know about a game in progress.
#[derive(Clone, Debug, Serialize)]
pub struct Status {
    /// The clues so far.
    pub clues: Vec<Clue>,
    /// As [`Game::is_won`].
    pub won: bool,
    /// How many guesses remain.
    pub guesses_left: Limit,
    /// As [`Game::answers`].
    pub answers: Vec<Word>,
    /// As [`Game::other_words`].
    pub other_words: Vec<Word>,
    /// Whether the advice counts the words by their weights.
    pub weighted: bool,
    /// What to play next.
    #[serde(flatten)]
    pub advice: Advice,
    /// The best [familiar](crate::Lists::is_familiar) word. It has `expected_guesses` if a strategy from it
    /// always wins, and those are exact if `both_are_exact`.
    pub best_familiar: Option<Suggestion>,
    /// The best word that may be the answer, likewise.
    pub best_answer: Option<Suggestion>,
    /// Whether both of those are proven best of their kind.
    pub both_are_exact: bool,
    /// What the player may have mistyped.
    pub notes: Vec<String>,
}

impl Game<'_> {
    /// The words that fit, and up to `count` guesses to play.
    pub fn status(&self, count: usize, progress: &dyn Progress) -> Status {
        let (lists, judge) = (self.lists, &self.judge(progress));
        let count = if self.is_won() { 0 } else { count };
        let advice = self.advise_by(judge, count, |_| true);
        let mut is_exact = advice.basis == Basis::Exact;
        let mut best_of = |is_wanted: &dyn Fn(usize) -> bool| {
            advice.suggestions.iter().find(|best| is_wanted(best.guess)).cloned().or_else(|| {
                let advice = self.advise_by(judge, count.min(1), is_wanted);
                is_exact &= advice.basis == Basis::Exact
                    || advice.suggestions.iter().all(|best| best.expected_guesses.is_none());
                advice.suggestions.into_iter().find(|best| is_wanted(best.guess))
            })
        };
        let best_familiar = best_of(&|guess| lists.is_familiar(guess));
        let best_answer = best_of(&|guess| judge.position.can_win(guess));
        Status {
            clues: self.clues().into(),
            won: self.is_won(),
            guesses_left: self.position.guesses_left(),
            answers: lists.spell(&self.answers()),
            other_words: lists.spell(&self.other_words()),
            weighted: judge.position.is_weighted(),
            advice,
            best_familiar,
            best_answer,
            both_are_exact: is_exact,
            notes: self.notes(),
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let unknown = self.clues().iter().filter(|clue| self.lists.find(&clue.guess).is_none());
        let unknown =
            unknown.map(|clue| format!("{} is not an allowed word; is it mistyped?", clue.guess));
        let mode = self.position.mode().name();
        unknown.chain(self.illegal.iter().map(|word| format!("{word} broke {mode} mode"))).collect()
    }
}
