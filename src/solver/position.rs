//! A game's rules, and where it stands.

use crate::{Clue, HardMode, Lists, Pattern, STANDARD_GUESSES, Word, buckets_of};

/// The rules of a game. The default is normal mode with six guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Whether guesses must obey [`HardMode`].
    pub hard: bool,
    /// How many guesses the whole game allows.
    pub max_guesses: usize,
}

impl Default for Rules {
    fn default() -> Self {
        Self { hard: false, max_guesses: STANDARD_GUESSES }
    }
}

/// All that matters about a game so far.
#[derive(Clone, Debug)]
pub struct Position {
    /// The indices of the words that may still be the secret, ascending.
    pub answers: Vec<usize>,
    /// What the next guess must satisfy, in hard mode.
    pub hard: Option<HardMode>,
    /// How many guesses remain.
    pub guesses_left: usize,
}

impl Position {
    /// The position that `clues` lead to. It has no answers if none fits.
    pub fn new(lists: &Lists, rules: Rules, clues: &[Clue]) -> Self {
        let start = Self {
            answers: lists.answers().to_vec(),
            hard: rules.hard.then(HardMode::default),
            guesses_left: rules.max_guesses,
        };
        clues.iter().fold(start, |position, clue| position.after(lists, clue))
    }

    /// The position one clue later.
    pub fn after(&self, lists: &Lists, clue: &Clue) -> Self {
        let fitting = self.answers.iter().copied().filter(|&answer| clue.fits(&lists[answer]));
        self.next(&clue.guess, clue.pattern, fitting.collect())
    }

    /// The position after each pattern that `guess` can get, other than a win; largest first.
    pub fn outcomes(&self, lists: &Lists, guess: &Word) -> Vec<(Pattern, Self)> {
        let buckets = buckets_of(lists, std::slice::from_ref(guess), &self.answers).into_iter();
        let outcomes = buckets.map(|b| (b.patterns[0], self.next(guess, b.patterns[0], b.answers)));
        outcomes.filter(|(pattern, _)| !pattern.is_win()).collect()
    }

    fn next(&self, guess: &Word, pattern: Pattern, answers: Vec<usize>) -> Self {
        Self {
            answers,
            hard: self.hard.map(|hard| hard.after(guess, pattern)),
            guesses_left: self.guesses_left.saturating_sub(1),
        }
    }

    /// Whether the rules let `guess` be played now.
    pub fn allows(&self, guess: &Word) -> bool {
        self.hard.as_ref().is_none_or(|hard| hard.allows(guess))
    }

    /// Whether the guess at this index may be the secret.
    pub fn can_win(&self, guess: usize) -> bool {
        self.answers.binary_search(&guess).is_ok()
    }

    /// The guesses that may be played now, in the order that breaks ties: those that can win, then
    /// the rest.
    pub fn legal_guesses(&self, lists: &Lists) -> Vec<usize> {
        [&self.answers[..], &self.other_guesses(lists)].concat()
    }

    /// The guesses that may be played now but cannot win.
    pub(super) fn other_guesses(&self, lists: &Lists) -> Vec<usize> {
        let mut answers = self.answers.iter().peekable();
        let others =
            (0..lists.guesses().len()).filter(|guess| answers.next_if_eq(&guess).is_none());
        others.filter(|&guess| self.allows(&lists[guess])).collect()
    }
}
