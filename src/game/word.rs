//! A word: its letters for the game, and its spelling for people.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Fact;

pub(crate) const MIN_LENGTH: usize = 2;
pub(crate) const MAX_LENGTH: usize = 11;

/// A letter's number in its [`Alphabet`](super::Alphabet).
pub(crate) type Letter = u16;

/// A word of 2 to 11 letters, made by [`Alphabet::word`](super::Alphabet::word) or
/// [`Lists::word`](crate::Lists::word). Two words are equal when the game cannot tell them apart.
#[derive(Clone, Debug)]
pub struct Word {
    spelling: Box<str>,
    letters: [Letter; MAX_LENGTH],
    /// For each position, how many earlier positions hold the same letter.
    earlier_copies: [u8; MAX_LENGTH],
    /// Where each letter ends in the spelling.
    ends: [u8; MAX_LENGTH],
    length: u8,
    has_repeats: bool,
}

impl Word {
    pub(super) fn new(spelling: String, letters: &[Letter], ends: [u8; MAX_LENGTH]) -> Self {
        let mut word = Self {
            spelling: spelling.into(),
            letters: [0; MAX_LENGTH],
            earlier_copies: [0; MAX_LENGTH],
            ends,
            length: letters.len() as u8,
            has_repeats: false,
        };
        for (position, &letter) in letters.iter().enumerate() {
            let earlier = letters[..position].iter().filter(|&&l| l == letter).count();
            word.letters[position] = letter;
            word.earlier_copies[position] = earlier as u8;
            word.has_repeats |= earlier > 0;
        }
        word
    }

    /// The spelling, in lower case.
    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    /// The number of letters.
    pub fn length(&self) -> usize {
        self.length.into()
    }

    /// Each letter as it is spelled.
    pub fn spelled_letters(&self) -> impl Iterator<Item = &str> {
        let ends = self.ends[..self.length()].iter().map(|&end| usize::from(end));
        [0].into_iter().chain(ends.clone()).zip(ends).map(|(start, end)| &self.spelling[start..end])
    }

    pub(crate) fn letters(&self) -> &[Letter] {
        &self.letters[..self.length()]
    }

    pub(crate) fn earlier_copies(&self, position: usize) -> u8 {
        self.earlier_copies[position]
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.has_repeats
    }

    /// Everything that is true of this word: two facts a letter.
    pub(crate) fn facts(&self) -> impl Iterator<Item = Fact> {
        let tiles = self.letters().iter().zip(&self.earlier_copies).enumerate();
        tiles.flat_map(|(position, (&letter, &earlier))| {
            [Fact::at(letter, position), Fact::copies(letter, earlier + 1)]
        })
    }

    pub(crate) fn has_all(&self, facts: &[Fact]) -> bool {
        facts.iter().all(|&fact| self.has(fact))
    }

    pub(crate) fn has(&self, fact: Fact) -> bool {
        match (fact.position(), fact.letter()) {
            (Some(position), letter) => self.letters().get(position) == Some(&letter),
            (None, letter) => {
                self.letters().iter().filter(|&&l| l == letter).count() >= fact.least_copies()
            }
        }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.letters() == other.letters()
    }
}

impl Eq for Word {}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
