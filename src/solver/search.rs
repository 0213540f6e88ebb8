//! Depth-first branch and bound on the total number of guesses.
//!
//! This file is the algorithm, and decides every result. What to try first is in [`order`], and
//! decides only the speed.
//!
//! A function that takes a `cutoff` returns the exact cost if that is below the cutoff, and
//! otherwise a lower bound that is at least the cutoff.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, OpenBucket, Step, mirror};
use super::key;
use super::memo::Memo;
use super::node::Node;
use super::order::{self, Tuning};
use super::table::Table;
use crate::budget::{Progress, Stopped};
use crate::game::{Position, Word};
use crate::in_order::in_order;
use crate::matrix::{Partition, Seen};

pub(super) type Searched<T> = Result<T, Stopped>;

/// Reusable space for trying one guess after another.
#[derive(Default)]
pub(super) struct Scratch {
    pub partition: Partition,
    open: Vec<OpenBucket>,
    seen: Seen,
}

/// One call's search, on what its solver has learnt so far.
pub(super) struct Search<'a> {
    pub memo: &'a Memo,
    pub tuning: Tuning,
    pub positions: &'a AtomicU64,
    pub progress: &'a dyn Progress,
}

impl Search<'_> {
    pub fn spend(&self, work: usize) -> Searched<()> {
        self.progress.spend(work as u64)
    }

    pub fn table<'w>(&self, position: &Position<'w>, others: &[usize]) -> Searched<Table<'w>> {
        let answers = position.answers().len();
        self.spend((answers + others.len()) * (50 + answers / 4))?;
        Ok(Table::new(position, others))
    }

    /// The exact cost of a position that has no table yet. `others` gives the guesses for one.
    pub fn cost(&self, position: &Position, others: impl FnOnce() -> Vec<usize>) -> Searched<Cost> {
        let (key, n) = (key::of_position(position), position.answers().len());
        let bound = Bound::by_size(n, position.guesses_left());
        if let Bound::Exact(cost) = self.memo.get(key).map_or(bound, |known| bound.and(known)) {
            return Ok(cost);
        }
        // Most small positions are settled by their own answers, whose table costs almost nothing.
        let seen = &mut Seen::default();
        if let Bound::Exact(cost) = self.table(position, &[])?.root().bound_by_answers(seen) {
            return Ok(cost);
        }
        let table = self.table(position, &others())?;
        let cost = match table.root().bound_by_counting(NO_STRATEGY, self.tuning, seen) {
            Bound::Exact(cost) => cost,
            bound => self.search(table.root(), bound.cost(), NO_STRATEGY)?,
        };
        self.memo.put(key, n, Bound::Exact(cost));
        Ok(cost)
    }

    /// The cost of `node`, which is known to be at least `least`: that of its best guess.
    fn search(&self, node: Node, least: Cost, cutoff: Cost) -> Searched<Cost> {
        self.positions.fetch_add(1, Relaxed);
        let n = node.rows.len();
        let leaders = order::leading_scores(n, mirror(n, least)).max(mirror(n, cutoff));
        let best = self.try_scores(node, [leaders, u32::MAX], least, cutoff)?;
        if best <= least || mirror(n, best) >= leaders {
            return Ok(best);
        }
        self.try_scores(node, [mirror(n, best), leaders], least, best)
    }

    /// The cost of the best guess whose score is above the first of `scores` and at most the last.
    fn try_scores(
        &self,
        node: Node,
        scores: [u32; 2],
        least: Cost,
        cutoff: Cost,
    ) -> Searched<Cost> {
        let n = node.rows.len();
        self.spend(node.work_to_count())?;
        let mut scratch = Scratch::default();
        let mut guesses = node.guesses_scoring(scores, &mut scratch.seen);
        if self.tuning.wants_a_table(node, guesses.len()) {
            let table = self.table(&node.position(), &node.other_guesses())?;
            return self.try_scores(table.root(), scores, least, cutoff);
        }
        self.tuning.sort_guesses(node, &mut guesses, &mut scratch.partition);

        let best = AtomicU32::new(cutoff);
        let try_guess = |scratch: &mut Scratch, &(column, score): &(usize, u32)| {
            let (at_least, cutoff) = (mirror(n, score), best.load(Relaxed));
            if least.max(at_least) < cutoff {
                node.measure(column, &mut scratch.partition);
                let cost =
                    self.cost_of_guess(node, node.guess(column), at_least, scratch, cutoff)?;
                best.fetch_min(cost, Relaxed);
            }
            Ok(())
        };
        // The first guess goes alone, so that the others start from its cost.
        if let Some((first, rest)) = guesses.split_first() {
            try_guess(&mut scratch, first)?;
            in_order(rest, n >= self.tuning.large && !self.progress.is_counted(), try_guess)?;
        }
        Ok(best.into_inner())
    }

    /// The cost of playing `guess`, whose buckets are measured in `scratch` and whose score bounds
    /// it to at least `total`.
    ///
    /// Each step raises the bound of every bucket, at more expense than the step before. Nearly
    /// all guesses reach the cutoff before any bucket has to be searched.
    pub fn cost_of_guess(
        &self,
        node: Node,
        guess: &Word,
        mut total: Cost,
        Scratch { partition, open, seen }: &mut Scratch,
        cutoff: Cost,
    ) -> Searched<Cost> {
        self.spend(node.work_to_split())?;
        let largest = partition.sizes.iter().copied().max().unwrap_or(0);
        if Bound::by_size(largest.into(), node.guesses_left.after_a_guess()).cost() == NO_STRATEGY {
            return Ok(NO_STRATEGY);
        }
        partition.group(node.rows, 3);
        open.clear();
        open.extend(partition.groups.iter().cloned().map(OpenBucket::new));

        for &step in order::steps(node, cutoff) {
            order::sort_buckets(open, step, node, cutoff);
            for bucket in open.iter_mut().filter(|bucket| !bucket.bound.is_exact()) {
                let others = total - bucket.bound.cost();
                let room = if cutoff < NO_STRATEGY { cutoff - others } else { cutoff };
                let rows = &partition.rows[bucket.rows.clone()];
                node.with_child(guess, rows, |child| self.raise(step, child, bucket, room, seen))?;
                total = (others + bucket.bound.cost()).min(NO_STRATEGY);
                if total >= cutoff {
                    return Ok(total);
                }
            }
        }
        Ok(total)
    }

    /// Takes one step on a bucket, whose bound is below `cutoff`.
    fn raise(
        &self,
        step: Step,
        node: Node,
        OpenBucket { key, bound, .. }: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Searched<()> {
        let (n, before) = (node.rows.len(), *bound);
        if step == Step::Recall {
            let is_small = n <= self.tuning.small;
            *bound = before.and(if is_small {
                node.bound_by_answers(seen)
            } else {
                node.bound_by_table()
            });
            if !bound.is_exact() {
                *key = node.key();
                *bound = self.memo.get(*key).map_or(*bound, |known| known.and(*bound));
            }
            return Ok(());
        }
        if let Bound::Rough(_) = before {
            self.spend(node.work_to_count())?;
            *bound = node.bound_by_counting(cutoff, self.tuning, seen).and(before);
        }
        if let (Step::Solve, Bound::Counted(least)) = (step, *bound)
            && least < cutoff
        {
            let cost = self.search(node, least, cutoff)?;
            let is_exact = cost < cutoff || cost == NO_STRATEGY;
            *bound = if is_exact { Bound::Exact(cost) } else { Bound::Counted(cost) };
        }
        if *bound != before && step != Step::Settle {
            self.memo.put(*key, n, *bound);
        }
        Ok(())
    }
}
