//! The search cut short: a real strategy, soon, that may not be the best.
//!
//! It is the same search, except that each position tries only its most promising guesses. They count
//! only once some strategy is known, so the search widens where it fails, and gives up only
//! when it has tried every guess. Its costs are no bounds, so it keeps a memo of its own.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Search;
use super::bound::{Cost, NO_STRATEGY};
use super::key::Key;
use super::memo::Memo;
use super::node::{Candidate, Node};
use crate::budget::Progress;
use crate::solver::Solver;
use crate::threads::locked;

/// Each thread has such a memo, beside the exact one.
const MEMORY: u64 = 128 << 20;

/// One thread's cut search, and what it has found.
pub struct Cut {
    width: usize,
    pub memo: Memo,
    /// The cheapest guess found at each position that was searched.
    choices: Mutex<HashMap<Key, (Cost, usize)>>,
}

impl Cut {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), memo: Memo::new(MEMORY), choices: Mutex::default() }
    }

    pub fn search<'a>(&'a self, solver: &'a Solver, progress: &'a dyn Progress) -> Search<'a> {
        Search { solver, cut: Some(self), progress }
    }

    pub fn choice(&self, position: Key) -> Option<usize> {
        locked(&self.choices).get(&position).map(|&(_, guess)| guess)
    }
}

/// How many more guesses one position may try. An exact search never runs out.
pub struct Tries<'a> {
    cut: Option<&'a Cut>,
    left: AtomicUsize,
}

impl<'a> Tries<'a> {
    pub fn new(cut: Option<&'a Cut>) -> Self {
        Self { cut, left: cut.map_or(usize::MAX, |cut| cut.width).into() }
    }

    pub fn are_used_up(&self) -> bool {
        self.left.load(Relaxed) == 0
    }

    /// Roughly how many of `guesses` will be tried, allowing for nine in ten to have no strategy.
    pub fn of(&self, guesses: &[Candidate]) -> usize {
        guesses.len().min(self.left.load(Relaxed).saturating_mul(10))
    }

    /// Takes note that the guess in `column` came to `cost`, against `cutoff`.
    pub fn count(&self, node: Node, column: usize, cost: Cost, cutoff: Cost) {
        let Some(cut) = self.cut else { return };
        if cost < cutoff {
            let (found, mut choices) =
                ((cost, node.table.lineup.guesses[column]), locked(&cut.choices));
            let choice = choices.entry(node.key()).or_insert(found);
            *choice = found.min(*choice);
        }
        if cost.min(cutoff) < NO_STRATEGY {
            self.left.fetch_sub(1, Relaxed);
        }
    }
}
