//! The lists compiled into the binary.

use super::{Named, parse};
use crate::error::Result;
use crate::game::{Alphabet, Word};

/// A pair of lists that needs no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BuiltIn {
    /// The original game: 12,972 guesses and 2,315 answers.
    #[default]
    Classic,
    /// The New York Times' game: 14,855 guesses and 2,357 answers.
    Nyt,
    /// The same guesses, and every plausible answer. The editor's 2,309 are four times as likely as
    /// the others.
    Today,
}

/// How much likelier a word is on the editor's list than off it, before any history is known.
pub(super) const EDITOR_S_WEIGHT: f64 = 4.0;

impl BuiltIn {
    /// Every built-in pair of lists.
    pub const ALL: [Self; 3] = [Self::Classic, Self::Nyt, Self::Today];

    /// Its short name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Nyt => "nyt",
            Self::Today => "today",
        }
    }

    pub(crate) fn guesses(self, alphabet: &Alphabet) -> Result<Named> {
        let text = match self {
            Self::Classic => include_str!("../../data/classic/guesses.txt"),
            Self::Nyt | Self::Today => include_str!("../../data/nyt/guesses.txt"),
        };
        self.named(text, alphabet)
    }

    pub(crate) fn answers(self, alphabet: &Alphabet) -> Result<Named> {
        let text = match self {
            Self::Classic => include_str!("../../data/classic/answers.txt"),
            Self::Nyt => include_str!("../../data/nyt/answers.txt"),
            Self::Today => concat!(
                include_str!("../../data/nyt/answers.txt"),
                include_str!("../../data/today/outsiders.txt")
            ),
        };
        self.named(text, alphabet)
    }

    /// The answers that are not on the editor's list.
    pub(super) fn outsiders(self, alphabet: &Alphabet) -> Result<Vec<Word>> {
        let text =
            if self == Self::Today { include_str!("../../data/today/outsiders.txt") } else { "" };
        parse(alphabet, text.split_ascii_whitespace())
    }

    fn named(self, text: &str, alphabet: &Alphabet) -> Result<Named> {
        Ok((format!("built-in {}", self.name()), parse(alphabet, text.split_ascii_whitespace())?))
    }
}

/// English words, with how often each is used. The credits at the top hold no such pair.
pub(super) fn commonness(alphabet: &Alphabet) -> Vec<(Word, f64)> {
    let pairs = include_str!("../../data/commonness.txt").lines().filter_map(|l| l.split_once(' '));
    pairs
        .filter_map(|(word, uses)| Some((alphabet.parse(word).ok()?, uses.parse().ok()?)))
        .collect()
}
