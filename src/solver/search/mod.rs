//! Depth-first branch and bound on the weighted total of guesses, at the prices of the position's goal.
//!
//! | File | Says |
//! |---|---|
//! | This one | A position costs what its best guess does |
//! | [`guess`] | A guess costs its turn, and what each of its buckets does |
//! | [`bound`], [`node`], [`witness`], [`family`], [`settle`] | What a bucket must cost at least, or exactly |
//! | [`lost`], [`lost_sets`] | Which positions and guesses cannot win in time |
//! | [`useful`] | Which guesses need no trying |
//! | [`memo`], [`key`], [`table`], [`lineup`] | What is kept |
//! | [`order`] | What to try first, which decides only the speed |
//! | [`cut`] | How to give up the proof, for a strategy sooner |
//! | [`opening`], [`proof`], [`pair`], on a [`root`] | The ways in |
//!
//! A function that takes a `cutoff` returns the exact cost if that is below the cutoff, and otherwise a lower
//! bound that is at least the cutoff.

pub mod bound;
pub mod cut;
pub mod family;
pub mod guess;
pub mod key;
pub mod lineup;
mod lost;
mod lost_sets;
pub mod memo;
pub mod node;
pub mod opening;
pub mod order;
pub mod pair;
pub mod proof;
pub mod root;
pub mod settle;
pub mod table;
pub mod useful;
mod witness;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bound::{Bound, Cost, NO_STRATEGY};
use cut::{Cut, Tries};
use guess::Scratch;
use key::Key;
use lost_sets::LostSet;
use memo::Memo;
use node::{Candidate, Node};
use table::Table;

use crate::budget::Progress;
use crate::error::Result;
use crate::game::Position;
use crate::matrix::Seen;
use crate::solver::Solver;
use crate::threads::{in_order, locked};

/// One call's search, on what its solver has learnt so far.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub solver: &'a Solver,
    pub cut: Option<&'a Cut>,
    pub progress: &'a dyn Progress,
}

impl<'a> Search<'a> {
    /// The exact cost of a position that has no table yet.
    pub fn cost(&self, position: &Position<'a>) -> Result<Cost> {
        if let Some((_, cost)) = settle::by_an_answer(position) {
            return Ok(cost);
        }
        let key = key::of_position(position);
        if let Some(Bound::Exact(cost)) = self.recall(key) {
            return Ok(cost);
        }
        let table = Table::new(self.solver, position, self.progress)?;
        let node = table.root();
        let cost =
            match node.bound_by_counting(NO_STRATEGY, self.solver.tuning, &mut Seen::default()) {
                Bound::Exact(cost) => cost,
                _ if self.memo().lost_sets.condemn(node) => NO_STRATEGY,
                bound => self.cost_of_node(node, bound.cost(), NO_STRATEGY)?,
            };
        self.remember(key, node.rows.len(), Bound::Exact(cost))?;
        Ok(cost)
    }

    /// Whether a position that has no table yet has no strategy.
    pub fn is_lost(&self, position: &Position<'a>) -> Result<bool> {
        if let Some((_, cost)) = settle::by_an_answer(position) {
            return Ok(cost == NO_STRATEGY);
        }
        let key = key::of_position(position);
        match [key, key::of_verdict(key)].map(|key| self.recall(key)) {
            [Some(Bound::Exact(cost)), _] | [_, Some(Bound::Exact(cost))] => {
                Ok(cost == NO_STRATEGY)
            }
            _ => self.cannot_win(Table::new(self.solver, position, self.progress)?.root()),
        }
    }

    /// The cost of `node`, which is known to be at least `least`: that of its best guess. A guess whose bound
    /// is no lower than the best so far needs no trying.
    fn cost_of_node(&self, node: Node, least: Cost, cutoff: Cost) -> Result<Cost> {
        self.solver.positions.fetch_add(1, Relaxed);
        let tries = &Tries::new(self.cut);
        let leaders = order::leading_bounds(node, least).min(cutoff);
        let best = self.best_within(0..leaders, node, least, cutoff, tries)?;
        if best <= leaders || tries.are_used_up() {
            return Ok(best);
        }
        self.best_within(leaders..best, node, least, best, tries)
    }

    /// The cost of the best guess whose bound is within `bounds`, on the table that suits so many guesses.
    fn best_within(
        &self,
        bounds: Range<Cost>,
        node: Node,
        least: Cost,
        cutoff: Cost,
        tries: &Tries,
    ) -> Result<Cost> {
        self.spend(node.work_to_count())?;
        let (tuning, mut scratch) = (self.solver.tuning, Scratch::default());
        let mut guesses = node.candidates(bounds.clone(), &mut scratch.seen);
        self.spend(10 * guesses.len())?;
        let is_learning = guesses.len() >= tuning.learning
            && node.guesses_left.allows(3)
            && !node.has_guesses_to_spare();
        let mut open = is_learning.then(|| node.legal());
        if let Some(open) = &mut open {
            self.rule_out_known_losers(node, open)?;
            guesses.retain(|&(column, _)| open.has(column));
        }
        let are_leaders = bounds.start == 0;
        let has_failed = !are_leaders && cutoff == NO_STRATEGY;
        if tuning.wants_a_table(node, if has_failed { guesses.len() } else { tries.of(&guesses) }) {
            let table =
                Table::pruned(self.solver, &node.position(), &node.other_guesses(), self.progress)?;
            return self.best_within(bounds, table.root(), least, cutoff, tries);
        }
        tuning.sort_guesses(node, &mut guesses, are_leaders, &mut scratch.partition);

        let (best, open) = (AtomicU64::new(cutoff), open.map(Mutex::new));
        let try_guess = |scratch: &mut Scratch, &(column, bound): &Candidate| -> Result<()> {
            let cutoff = best.load(Relaxed);
            let is_open = || open.as_ref().is_none_or(|open| locked(open).has(column));
            if least.max(bound) >= cutoff || tries.are_used_up() || !is_open() {
                return Ok(());
            }
            let Some(cost) = self.cost_of_column(node, column, scratch, cutoff)? else {
                return Ok(());
            };
            best.fetch_min(cost, Relaxed);
            tries.count(node, column, cost, cutoff);
            if let (NO_STRATEGY, Some(open)) = (cost, &open) {
                let rule_out = &mut |set: &LostSet| set.rule_out(node, &mut locked(open));
                self.learn_if_it_loses(node, column, &mut scratch.partition, rule_out)?;
            }
            Ok(())
        };
        // The first guess goes alone, so that the others start from its cost.
        if let Some((first, rest)) = guesses.split_first() {
            try_guess(&mut scratch, first)?;
            in_order(rest, node.rows.len() >= tuning.large && self.is_parallel(), try_guess)?;
        }
        Ok(best.into_inner())
    }

    /// `None` for a guess that leaves one bucket, and so only wastes a turn.
    fn cost_of_column(
        &self,
        node: Node,
        column: usize,
        scratch: &mut Scratch,
        cutoff: Cost,
    ) -> Result<Option<Cost>> {
        node.measure(column, &mut scratch.partition, 3);
        if scratch.partition.buckets == 1 {
            return Ok(None);
        }
        let own = node.own_weight(column).unwrap_or(0);
        self.cost_of_guess(node, node.guess(column), own, scratch, cutoff).map(Some)
    }

    fn memo(&self) -> &'a Memo {
        self.cut.map_or(&self.solver.memo, |cut| &cut.memo)
    }

    fn recall(&self, key: Key) -> Option<Bound> {
        self.memo().get(key)
    }

    fn remember(&self, key: Key, size: usize, bound: Bound) -> Result<()> {
        match self.cut {
            Some(cut) => cut.memo.put(key, size, |known| Ok(known.or_higher(bound))),
            None => self.solver.memo.put(key, size, |known| known.and(bound)),
        }
    }

    /// The amounts of work throughout the search are nanoseconds, as measured on the classic lists.
    pub fn spend(&self, work: usize) -> Result<()> {
        Ok(self.progress.spend(work as u64)?)
    }

    pub fn is_parallel(&self) -> bool {
        self.cut.is_none() && !self.progress.is_counted()
    }
}
