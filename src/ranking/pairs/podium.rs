//! The best pairs found so far, shared by all threads.

use std::sync::{Mutex, MutexGuard};

use super::Pairs;

/// A pair's loss, and its words' places in the order that breaks ties. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub loss: u64,
    places: [u32; 2],
}

impl Entry {
    pub fn new(loss: u64, one: u32, other: u32) -> Self {
        Self { loss, places: [one.min(other), one.max(other)] }
    }
}

pub(super) struct Podium {
    top: usize,
    state: Mutex<State>,
}

struct State {
    entries: Vec<Entry>,
    /// Nothing after this can make the result.
    last: Entry,
    /// How many entries the last trim left.
    trimmed: usize,
}

impl Podium {
    pub fn new(top: usize) -> Self {
        let last = Entry::new(u64::MAX, u32::MAX, u32::MAX);
        Self { top, state: Mutex::new(State { entries: Vec::new(), last, trimmed: 0 }) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic holds this lock")
    }

    pub fn last(&self) -> Entry {
        self.state().last
    }

    /// Adds an entry, and returns [`last`](Self::last).
    pub fn offer(&self, entry: Entry) -> Entry {
        let mut state = self.state();
        state.entries.push(entry);
        if state.entries.len() > state.trimmed + state.trimmed / 8 {
            self.trim(&mut state);
        }
        state.last
    }

    /// Keeps one tie more than the result can hold, which shows whether any were cut.
    fn trim(&self, state: &mut State) {
        let State { entries, last, trimmed } = state;
        entries.sort();
        if let Some(&Entry { loss, .. }) = entries.get(self.top - 1) {
            let cut = entries.get(self.top + Pairs::MOST_TIES).copied().unwrap_or(*last);
            *last = Entry::new(loss, u32::MAX, u32::MAX).min(cut);
            entries.retain(|entry| entry <= last);
        }
        *trimmed = entries.len();
    }

    /// The places of each pair's words, best pair first, and whether ties were cut.
    pub fn finish(self) -> (Vec<[u32; 2]>, bool) {
        let mut state = self.state();
        self.trim(&mut state);
        let most = self.top.saturating_add(Pairs::MOST_TIES);
        (
            state.entries.iter().take(most).map(|entry| entry.places).collect(),
            state.entries.len() > most,
        )
    }
}
