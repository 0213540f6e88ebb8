//! The search cut short: a real strategy, soon, that may not be the best.
//!
//! It is the same search, except that each position tries only its most promising guesses. They count
//! only once some strategy is known, so the search widens where it fails, and gives up only
//! when it has tried every guess. Its costs are no bounds, so it keeps a memo of its own.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use super::bound::{Bound, Cost, NO_STRATEGY};
use super::key::Key;
use super::memo::Memo;
use super::root::sum_over_buckets;
use super::search::Search;
use super::tree::{Tree, grow, grow_opening};
use super::{Solver, settle};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Position, Word};
use crate::matrix::Seen;
use crate::threads::map_in_order;

const MEMORY: u64 = 128 << 20;

/// One thread's cut search, and what it has found.
pub(super) struct Cut {
    pub width: usize,
    memo: Memo,
    /// The cheapest guess found at each position that was searched.
    choices: Mutex<HashMap<Key, (Cost, usize)>>,
}

impl Cut {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), memo: Memo::new(MEMORY), choices: Mutex::default() }
    }

    pub fn search<'a>(&'a self, solver: &'a Solver, progress: &'a dyn Progress) -> Search<'a> {
        Search { memo: &self.memo, cut: Some(self), ..solver.search(progress) }
    }

    fn choices(&self) -> MutexGuard<'_, HashMap<Key, (Cost, usize)>> {
        self.choices.lock().expect("no panic holds this lock")
    }

    pub fn choose(&self, position: Key, cost: Cost, guess: usize) {
        let mut choices = self.choices();
        let choice = choices.entry(position).or_insert((cost, guess));
        *choice = (cost, guess).min(*choice);
    }

    pub fn choice(&self, position: Key) -> Option<usize> {
        self.choices().get(&position).map(|&(_, guess)| guess)
    }
}

impl Solver<'_> {
    /// A strategy that starts with `guess` and then tries only `width` guesses at each position, with
    /// its total. It has been replayed, so the exact total is at most that.
    ///
    /// `None` is a proof that no strategy always wins: the search widens wherever it fails.
    pub fn strategy(
        &self,
        position: &Position,
        guess: &Word,
        width: usize,
        progress: &dyn Progress,
    ) -> Result<Option<(Tree, u64)>> {
        self.opening_strategy(position, std::slice::from_ref(guess), width, progress)
    }

    /// The same for an opening, played as in [`opening_total`](Self::opening_total).
    pub fn opening_strategy(
        &self,
        position: &Position,
        opening: &[Word],
        width: usize,
        progress: &dyn Progress,
    ) -> Result<Option<(Tree, u64)>> {
        position.check_opening(opening)?;
        self.strategy_even_if_illegal(position, opening, width, progress)
    }

    pub(crate) fn strategy_even_if_illegal(
        &self,
        position: &Position,
        opening: &[Word],
        width: usize,
        progress: &dyn Progress,
    ) -> Result<Option<(Tree, u64)>> {
        self.check_buckets(position, &opening[0])?;
        // Each bucket has a search to itself, so that the threads cannot affect what it finds.
        let (search, by_first_answer) = (&self.search(progress), Mutex::new(HashMap::new()));
        let branches = || by_first_answer.lock().expect("no panic holds this lock");
        let total = sum_over_buckets(search, position, opening, &|bucket| {
            let cut = Cut::new(width);
            let search = cut.search(self, progress);
            let cost = search.cost(&bucket.next)?;
            if cost < NO_STRATEGY {
                let tree = grow(&search, &bucket.next)?;
                branches().insert(bucket.next.answers()[0], tree);
            }
            Ok(cost)
        });
        if total? == NO_STRATEGY {
            return Ok(None);
        }
        let branch = |end: &Position| Ok(branches().remove(&end.answers()[0]).flatten());
        let tree = grow_opening(search, position, opening, &branch)?;
        let total = tree.replay(position)?;
        Ok(Some((tree, total)))
    }

    /// A proven lower bound on the total of `guess`, which takes one count for each of its buckets.
    pub fn at_least(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<u64> {
        position.check(guess)?;
        self.check_buckets(position, guess)?;
        let search = self.search(progress);
        let bounds = map_in_order(&position.outcomes(guess), progress, |bucket| {
            let known = self.memo.get(super::key::of_position(&bucket.next));
            Ok(match (settle::by_an_answer(&bucket.next), known) {
                (Some((_, cost)), _) | (_, Some(Bound::Exact(cost))) => cost,
                _ => {
                    let table = search.table(&bucket.next)?;
                    table
                        .root()
                        .bound_by_counting(NO_STRATEGY, self.tuning, &mut Seen::default())
                        .cost()
                }
            })
        });
        let add = |sum: Cost, bound: Result<Cost>| Ok((sum + bound?).min(NO_STRATEGY));
        bounds.into_iter().try_fold(position.weight(), add)
    }
}
