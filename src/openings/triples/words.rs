//! The words to make triples of, with their letters.

use crate::budget::Stopped;
use crate::game::{Place, Word};
use crate::openings::contest::Contest;
use crate::openings::leaders::Entry;
use crate::openings::prefix::Rows;
use crate::openings::triples::letters::{LetterSet, Letters};

/// The words that compete, in the order of their sets of letters, and after them any that was given.
/// Here a word's number is its place in this order.
pub(super) struct WordsByLetters<'a> {
    pub contest: Contest<'a>,
    pub rows: Rows<'a>,
    pub letters: Letters,
    pub all: Vec<&'a Word>,
    pub sets: Vec<LetterSet>,
    /// Only those that compete have one.
    pub places: Vec<Place>,
}

impl<'a> WordsByLetters<'a> {
    pub fn new(contest: Contest<'a>, rows: Rows<'a>) -> Result<Self, Stopped> {
        let Contest { lists, with, progress, .. } = contest;
        let letters = Letters::new(lists, &rows.loss, contest.words.len(), progress)?;
        let mut guesses = contest.words.to_vec();
        guesses.sort_by_key(|&guess| letters.of(&lists[guess]));
        let places = guesses.iter().map(|&guess| contest.start.place(guess)).collect();
        let all = Vec::from_iter(guesses.iter().map(|&guess| &lists[guess]).chain(with));
        let sets = all.iter().map(|word| letters.of(word)).collect();
        Ok(Self { contest, rows, letters, all, sets, places })
    }

    /// How many words compete.
    pub fn len(&self) -> u32 {
        self.places.len() as u32
    }

    /// The word that was given, if any.
    pub fn given(&self) -> Option<u32> {
        self.contest.with.map(|_| self.len())
    }

    pub fn set(&self, words: &[u32]) -> LetterSet {
        words.iter().fold(0, |set, &word| set | self.sets[word as usize])
    }

    pub fn entry(&self, triple: [u32; 3]) -> Entry {
        Entry::new(triple.iter().filter_map(|&word| self.places.get(word as usize).copied()))
    }
}
