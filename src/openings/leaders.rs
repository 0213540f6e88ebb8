//! The best openings so far, and what it takes to join them.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::game::{Place, Word};
use crate::matrix::RowBuffer;
use crate::openings::contest::{Contest, OpeningKind};
use crate::phrase::spaced;
use crate::podium::Podium;
use crate::ranking::{Measure, Scorer, Split, Value};

/// The competing words of an opening, in the order that breaks ties between words. Compared in turn,
/// they break ties between openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Entry([u32; 3]);

const NO_WORD: u32 = u32::MAX;

impl Entry {
    pub fn new(places: impl IntoIterator<Item = Place>) -> Self {
        let mut places = places.into_iter();
        let mut sorted = [(); 3].map(|()| places.next().map_or(NO_WORD, |place| place.0));
        sorted.sort_unstable();
        Self(sorted)
    }

    pub fn places(self) -> impl Iterator<Item = Place> {
        self.0.into_iter().filter(|&place| place != NO_WORD).map(Place)
    }

    pub fn guesses(self) -> impl Iterator<Item = usize> {
        self.places().map(Place::guess)
    }
}

/// An opening with its score, of which less is better: a [`Split::sort_key`], or a total.
pub(super) type Scored = (u64, Entry, Split);

/// The last opening of a full top, which any other must beat or tie with.
#[derive(Clone, Copy)]
pub(super) struct LastPlace {
    pub score: u64,
    pub split: Split,
    /// Once there is no room for more ties, the one that a further tie must come before.
    pub last_tie: Option<Entry>,
}

impl LastPlace {
    pub fn may_tie(&self, entry: Entry) -> bool {
        self.last_tie.is_none_or(|last| entry <= last)
    }
}

/// Threads may share it, and offering an opening twice does no harm.
pub(super) struct Leaders<'a> {
    contest: Contest<'a>,
    pub top: usize,
    podium: Podium<u64, Entry, Split>,
    alone: Scorer<'a>,
    /// By guess, once it is needed. Many openings share their words.
    entropy_keys: Vec<OnceLock<u64>>,
}

impl<'a> Leaders<'a> {
    pub fn new(contest: Contest<'a>, top: usize, most_ties: usize) -> Self {
        let podium = Podium::with_most_ties(top, most_ties);
        let entropy_keys = vec![OnceLock::new(); contest.lists.guesses().len()];
        Self { contest, top, podium, alone: Scorer::new(contest.start), entropy_keys }
    }

    /// For a step on the way to a result, which needs no more ties than show what a tie must beat.
    pub fn shortlist(contest: Contest<'a>, top: usize) -> Self {
        Self::new(contest, top, 1)
    }

    pub fn entry(&self, guesses: &[usize]) -> Entry {
        let lists = self.contest.lists;
        Entry::new(guesses.iter().map(|&guess| Place::new(guess, lists.is_answer(guess))))
    }

    pub fn last(&self) -> Option<LastPlace> {
        self.podium.last().map(|(score, last_tie, split)| LastPlace { score, split, last_tie })
    }

    pub fn offer(&self, (score, entry, split): Scored) {
        if self.podium.offer(score, entry, split) {
            let Contest { kind, start, progress, .. } = self.contest;
            let value = match kind.measure() {
                Some(by) => by.typed(split.value(by)),
                None => Value::of_total(start, score),
            };
            progress.best_so_far(&format!("{}, {value}", spaced(&self.words(entry))));
        }
    }

    /// Best first.
    pub fn best(&self) -> Vec<Scored> {
        self.podium.standing()
    }

    /// In the order of play. The buckets are the same in any order, so the likeliest winner costs the
    /// fewest guesses first. That aside, a word with more entropy of its own goes before another.
    pub fn words(&self, entry: Entry) -> Vec<&'a Word> {
        let Contest { lists, kind, with, .. } = self.contest;
        let wins_first = !matches!(kind, OpeningKind::Pairs(_));
        let entropy_key = |guess: usize| {
            let split = || self.alone.split(&lists[guess], &mut RowBuffer::default());
            *self.entropy_keys[guess].get_or_init(|| split().sort_key(Measure::Entropy))
        };
        let mut guesses = Vec::from_iter(entry.guesses());
        guesses.sort_by_key(|&guess| {
            (
                Reverse(self.contest.own_weight(guess).filter(|_| wins_first)),
                entropy_key(guess),
                guess,
            )
        });
        with.into_iter().chain(guesses.into_iter().map(|guess| &lists[guess])).collect()
    }
}
