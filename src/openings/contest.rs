//! What a ranking of openings is asked for.

use crate::budget::Progress;
use crate::game::{Limit, Position, Rules, Word};
use crate::lists::Lists;
use crate::ranking::Measure;

/// Which openings are ranked, and by what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    /// Two words, by one of [`Measure::OF_BUCKETS`].
    Pairs(Measure),
    /// Two words, by their exact total. Those that cannot always win are left out.
    PairsByGuesses,
    /// Three words, by expected remaining.
    Triples,
}

impl OpeningKind {
    /// How many words each has.
    pub fn words(self) -> usize {
        if self == Self::Triples { 3 } else { 2 }
    }

    /// What one is called.
    pub fn noun(self) -> &'static str {
        if self == Self::Triples { "triple" } else { "pair" }
    }

    /// What they are ranked by, unless that is their total.
    pub fn measure(self) -> Option<Measure> {
        match self {
            Self::Pairs(measure) => Some(measure),
            Self::PairsByGuesses => None,
            Self::Triples => Some(Measure::ExpectedRemaining),
        }
    }
}

/// How openings are ranked.
#[derive(Clone, Debug)]
pub struct OpeningOptions {
    /// How many to find, beside any that tie with the last. 100 by default.
    pub top: usize,
    /// A word that they all start with. It need not be listed.
    pub with: Option<Word>,
    /// The guesses that a whole game allows, in normal mode. It matters only to totals.
    pub limit: Limit,
    /// Tries only the promising ones. That proves nothing, but is far quicker.
    pub best_found: bool,
}

impl Default for OpeningOptions {
    fn default() -> Self {
        Self { top: 100, with: None, limit: Rules::default().limit, best_found: false }
    }
}

/// One ranking's task. Each search offers openings to the leaders, and returns whether it has
/// offered or ruled out them all.
#[derive(Clone, Copy)]
pub(super) struct Contest<'a> {
    pub lists: &'a Lists,
    pub start: &'a Position<'a>,
    pub kind: OpeningKind,
    /// The guesses that compete, ascending. `with` is none of them.
    pub words: &'a [usize],
    pub with: Option<&'a Word>,
    pub best_found: bool,
    pub progress: &'a dyn Progress,
}

impl<'a> Contest<'a> {
    /// How many openings there are.
    pub fn openings(self) -> u64 {
        let (words, chosen) = (self.words.len() as u64, self.kind.words() - self.with.iter().len());
        (0..chosen as u64).fold(1, |ways, i| ways * words.saturating_sub(i) / (i + 1))
    }

    /// The weight of a word that can win.
    pub fn own_weight(self, guess: usize) -> Option<u64> {
        self.lists.is_answer(guess).then(|| self.start.weight_of_answer(guess))
    }
}
