//! The best pairs found so far, shared by all threads.

use std::sync::{Mutex, MutexGuard};

use super::{Pair, Pairs};

/// A word's place in the order that breaks ties: whether it is no answer, then its index.
type Place = (bool, usize);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Less is better.
    pub key: u64,
    /// Ascending.
    pub places: [Place; 2],
    pub pair: Pair,
}

impl Entry {
    fn order(&self) -> (u64, [Place; 2]) {
        (self.key, self.places)
    }
}

pub(super) struct Podium {
    top: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    entries: Vec<Entry>,
    last: Option<Entry>,
    /// How many entries the last trim left.
    trimmed: usize,
}

impl Podium {
    pub fn new(top: usize) -> Self {
        Self { top, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic holds this lock")
    }

    /// Once the top is full: an entry that every pair of the result comes before or equals.
    pub fn last(&self) -> Option<Entry> {
        self.state().last
    }

    /// Adds an entry, and returns [`last`](Self::last).
    pub fn offer(&self, entry: Entry) -> Option<Entry> {
        let mut state = self.state();
        state.entries.push(entry);
        if state.entries.len() > state.trimmed + state.trimmed / 8 {
            self.trim(&mut state);
        }
        state.last
    }

    /// Keeps one tie more than the result can hold, which shows whether any were cut.
    fn trim(&self, State { entries, last, trimmed }: &mut State) {
        entries.sort_by_key(Entry::order);
        if let Some(&entry) = entries.get(self.top - 1) {
            let with_every_tie = Entry { places: [(true, usize::MAX); 2], ..entry };
            let cut = entries.get(self.top + Pairs::MOST_TIES).copied();
            *last = cut.into_iter().chain([with_every_tie]).min_by_key(Entry::order);
            entries.retain(|entry| last.is_some_and(|last| entry.order() <= last.order()));
        }
        *trimmed = entries.len();
    }

    pub fn finish(self) -> Pairs {
        let mut state = self.state();
        self.trim(&mut state);
        let most = self.top.saturating_add(Pairs::MOST_TIES);
        let best = state.entries.iter().take(most).map(|entry| entry.pair).collect();
        Pairs { best, ties_were_cut: state.entries.len() > most }
    }
}
