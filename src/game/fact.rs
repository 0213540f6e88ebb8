//! Facts: the yes-or-no questions that a guess asks.
//!
//! `error` asks ten: is there an E first, an R second, and so on; and is there at least one E, at
//! least one R, two Rs, three Rs, one O? The greens answer the first kind, and the number of
//! coloured copies of each letter answers the second. So two answers give a guess the same
//! pattern exactly when they agree on all of that guess's facts.

use super::{Letter, MAX_LENGTH};

/// "This letter is at that position", or "the word has at least so many of this letter".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fact(u32);

const PER_LETTER: usize = 2 * MAX_LENGTH;

impl Fact {
    pub fn at(letter: Letter, position: usize) -> Self {
        Self((usize::from(letter) * PER_LETTER + position) as u32)
    }

    pub fn copies(letter: Letter, at_least: u8) -> Self {
        Self::at(letter, MAX_LENGTH + usize::from(at_least) - 1)
    }

    /// One more than the largest [`index`](Self::index) in an alphabet of this size.
    pub fn count(letters: usize) -> usize {
        letters * PER_LETTER
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn letter(self) -> Letter {
        (self.index() / PER_LETTER) as Letter
    }

    pub fn position(self) -> Option<usize> {
        Some(self.index() % PER_LETTER).filter(|&slot| slot < MAX_LENGTH)
    }

    /// A fact that every word with this one has too: one copy fewer, or for a place, one copy.
    pub fn implied(self) -> Option<Self> {
        match (self.position(), self.least_copies() as u8) {
            (Some(_), _) => Some(Self::copies(self.letter(), 1)),
            (None, 1) => None,
            (None, copies) => Some(Self::copies(self.letter(), copies - 1)),
        }
    }

    pub fn least_copies(self) -> usize {
        (self.index() % PER_LETTER).saturating_sub(MAX_LENGTH) + 1
    }
}
