//! Keeping the best N, with any that tie with the last.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

/// Items in order of their score `S`, least first, and among equals of their place `P`. Threads may
/// share it.
pub(crate) struct Podium<S, P, T = ()> {
    top: usize,
    most_ties: usize,
    /// The top, and those past it that tie with its last.
    entries: Mutex<[BTreeMap<(S, P), T>; 2]>,
}

impl<S: Ord + Copy, P: Ord + Copy, T: Clone> Podium<S, P, T> {
    pub fn new(top: usize) -> Self {
        Self::with_most_ties(top, usize::MAX)
    }

    pub fn with_most_ties(top: usize, most_ties: usize) -> Self {
        Self { top, most_ties, entries: Mutex::default() }
    }

    fn entries(&self) -> MutexGuard<'_, [BTreeMap<(S, P), T>; 2]> {
        self.entries.lock().expect("no panic holds this lock")
    }

    /// Returns whether the item leads.
    pub fn offer(&self, score: S, place: P, item: T) -> bool {
        let [top, ties] = &mut *self.entries();
        let last = |entries: &BTreeMap<(S, P), T>| entries.last_key_value().map(|(key, _)| key.0);
        if top.len() == self.top && Some(score) > last(top) {
            return false;
        }
        let leads = top.first_key_value().is_none_or(|(first, _)| score < first.0);
        top.insert((score, place), item);
        if top.len() > self.top {
            ties.extend(top.pop_last());
        }
        while last(ties) > last(top) || ties.len() > self.most_ties {
            ties.pop_last();
        }
        leads
    }

    pub fn first(&self) -> Option<(S, P)> {
        self.entries()[0].first_key_value().map(|(&key, _)| key)
    }

    /// Once the top is full: the score to beat or equal; once the ties are full too, the place that
    /// a further tie must come before; and an item with that score.
    pub fn last(&self) -> Option<(S, Option<P>, T)> {
        let [top, ties] = &*self.entries();
        let (key, item) = top.last_key_value().filter(|_| top.len() == self.top)?;
        let last_tie = ties.last_key_value().filter(|_| ties.len() == self.most_ties);
        Some((key.0, last_tie.map(|(key, _)| key.1), item.clone()))
    }

    /// Best first, so far.
    pub fn standing(&self) -> Vec<(S, P, T)> {
        let entries = self.entries();
        entries
            .iter()
            .flatten()
            .map(|(&(score, place), item)| (score, place, item.clone()))
            .collect()
    }
}
