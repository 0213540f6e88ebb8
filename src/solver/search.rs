//! Depth-first branch and bound on the weighted total of guesses.
//!
//! This file is the algorithm, and decides every exact result. What to try first is in [`order`], and
//! decides only the speed.
//!
//! A function that takes a `cutoff` returns the exact cost if that is below the cutoff, and
//! otherwise a lower bound that is at least the cutoff.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, OpenBucket, Step, least_after, mirror};
use super::cut::Cut;
use super::key::{self, Key};
use super::memo::Memo;
use super::node::{Candidate, Node};
use super::order::{self, Tuning};
use super::table::Table;
use super::witness::Witnesses;
use super::{Solver, family, settle};
use crate::budget::{Budget, Progress, unless_stopped};
use crate::error::Result;
use crate::game::{Limit, Mode, Position, Word};
use crate::matrix::{Partition, Seen};
use crate::threads::in_order;

/// Reusable space for trying one guess after another at one node.
#[derive(Default)]
pub(super) struct Scratch {
    pub partition: Partition,
    pub seen: Seen,
    open: Vec<OpenBucket>,
    witnesses: Witnesses,
}

/// One call's search, on what its solver has learnt so far.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub solver: &'a Solver<'a>,
    pub memo: &'a Memo,
    pub cut: Option<&'a Cut>,
    pub tuning: Tuning,
    pub progress: &'a dyn Progress,
}

impl<'a> Search<'a> {
    pub fn spend(&self, work: usize) -> Result<()> {
        Ok(self.progress.spend(work as u64)?)
    }

    fn remember(&self, key: Key, size: usize, bound: Bound) -> Result<()> {
        self.memo.put(key, size, |known| match self.cut {
            Some(_) => Ok(known.or_higher(bound)),
            None => known.and(bound),
        })
    }

    pub fn is_parallel(&self) -> bool {
        self.cut.is_none() && !self.progress.is_counted()
    }

    /// A table with every guess that the position needs.
    pub fn table(&self, position: &Position<'a>) -> Result<Table<'a>> {
        let (n, Solver { all, words, .. }) = (position.answers().len(), self.solver);
        // Strict mode leaves too few guesses legal for a column each.
        let is_wide = n < self.tuning.narrow && position.mode() != Mode::Strict;
        match self.solver.labeller().filter(|_| is_wide) {
            Some(labeller) => {
                self.spend(n * words.guesses().len() / 25)?;
                Ok(Table::wide(position, labeller, all))
            }
            None => self.narrow_table(position, &self.solver.other_guesses(position)),
        }
    }

    pub fn narrow_table<'w>(&self, position: &Position<'w>, others: &[usize]) -> Result<Table<'w>> {
        let n = position.answers().len();
        self.spend((n + others.len()) * (50 + n / 4))?;
        Ok(Table::narrow(position, self.solver.labeller(), others))
    }

    /// The exact cost of a position that has no table yet.
    pub fn cost(&self, position: &Position<'a>) -> Result<Cost> {
        if let Some((_, cost)) = settle::by_an_answer(position) {
            return Ok(cost);
        }
        let (key, n) = (key::of_position(position), position.answers().len());
        if let Some(Bound::Exact(cost)) = self.memo.get(key) {
            return Ok(cost);
        }
        let table = self.table(position)?;
        let cost =
            match table.root().bound_by_counting(NO_STRATEGY, self.tuning, &mut Seen::default()) {
                Bound::Exact(cost) => cost,
                _ if self.has_a_lost_family(table.root())? => NO_STRATEGY,
                bound => self.search(table.root(), bound.cost(), NO_STRATEGY)?,
            };
        self.remember(key, n, Bound::Exact(cost))?;
        Ok(cost)
    }

    /// Whether it has no strategy. A cut search shows that as surely as an exact one, so the two share it
    /// in the exact memo.
    pub fn is_lost(&self, position: &Position<'a>) -> Result<bool> {
        let key = key::of_position(position);
        if let Some(Bound::Exact(cost)) = self.solver.memo.get(key) {
            return Ok(cost == NO_STRATEGY);
        }
        let is_lost = self.cost(position)? == NO_STRATEGY;
        if is_lost {
            let exact = self.solver.search(self.progress);
            exact.remember(key, position.answers().len(), Bound::Exact(NO_STRATEGY))?;
        }
        Ok(is_lost)
    }

    /// The cost of `node`, which is known to be at least `least`: that of its best guess.
    fn search(&self, node: Node, least: Cost, cutoff: Cost) -> Result<Cost> {
        self.solver.positions.fetch_add(1, Relaxed);
        let tries = &AtomicUsize::new(self.cut.map_or(usize::MAX, |cut| cut.width));
        let leaders = order::leading_bounds(node, least).min(cutoff);
        let best = self.try_bounds(node, [0, leaders], least, cutoff, tries)?;
        if best <= leaders || tries.load(Relaxed) == 0 {
            return Ok(best);
        }
        self.try_bounds(node, [leaders, best], least, best, tries)
    }

    fn has_a_lost_family(&self, node: Node) -> Result<bool> {
        let Some(rows) = family::suspect(node) else { return Ok(false) };
        let weight = rows.iter().map(|&row| node.table.weight(row)).sum();
        let (family, mut alone) = (Node { rows: &rows, weight, ..node }, OpenBucket::UNKNOWN);
        for step in [Step::Recall, Step::Solve] {
            if !alone.bound.is_exact() {
                self.raise(step, family, &mut alone, NO_STRATEGY, &mut Seen::default())?;
            }
        }
        Ok(alone.bound.cost() == NO_STRATEGY)
    }

    /// The cost of the best guess whose bound is at least the first of `bounds` and below the last.
    /// Only so many `tries` are left, counting from the first strategy found.
    fn try_bounds(
        &self,
        node: Node,
        bounds: [Cost; 2],
        least: Cost,
        cutoff: Cost,
        tries: &AtomicUsize,
    ) -> Result<Cost> {
        self.spend(node.work_to_count())?;
        let mut scratch = Scratch::default();
        let mut guesses = node.candidates(bounds, &mut scratch.seen);
        self.spend(10 * guesses.len())?;
        let is_widening = bounds[0] > 0 && cutoff == NO_STRATEGY;
        let to_try = if is_widening {
            guesses.len()
        } else {
            guesses.len().min(tries.load(Relaxed).saturating_mul(10))
        };
        if self.tuning.wants_a_table(node, to_try) {
            let table = self.narrow_table(&node.position(), &node.other_guesses())?;
            return self.try_bounds(table.root(), bounds, least, cutoff, tries);
        }
        self.tuning.sort_guesses(node, &mut guesses, bounds[0] == 0, &mut scratch.partition);

        let best = AtomicU64::new(cutoff);
        let try_guess = |scratch: &mut Scratch, &(column, at_least): &Candidate| -> Result<()> {
            let cutoff = best.load(Relaxed);
            if least.max(at_least) >= cutoff || tries.load(Relaxed) == 0 {
                return Ok(());
            }
            node.measure(column, &mut scratch.partition, 3);
            // A guess that leaves one bucket only wastes a turn.
            if scratch.partition.buckets == 1 {
                return Ok(());
            }
            let own = node.own_weight(column).unwrap_or(0);
            let cost = self.cost_of_guess(node, node.guess(column), own, scratch, cutoff)?;
            if cost < cutoff {
                best.fetch_min(cost, Relaxed);
                self.cut
                    .inspect(|cut| cut.choose(node.key(), cost, node.table.field.guesses[column]));
            }
            if cost.min(cutoff) < NO_STRATEGY && self.cut.is_some() {
                tries.fetch_sub(1, Relaxed);
            }
            Ok(())
        };
        // The first guess goes alone, so that the others start from its cost.
        if let Some((first, rest)) = guesses.split_first() {
            try_guess(&mut scratch, first)?;
            in_order(rest, node.rows.len() >= self.tuning.large && self.is_parallel(), try_guess)?;
        }
        Ok(best.into_inner())
    }

    /// The cost of playing `guess`, whose buckets of three or more are measured in `scratch`, and
    /// which wins an answer of weight `own`.
    ///
    /// Each step raises the bound of every bucket, at more expense than the step before. Nearly
    /// all guesses reach the cutoff before any bucket has to be searched.
    pub fn cost_of_guess(
        &self,
        node: Node,
        guess: &Word,
        own: Cost,
        scratch: &mut Scratch,
        cutoff: Cost,
    ) -> Result<Cost> {
        self.spend(node.work_to_split())?;
        let Scratch { partition, open, seen, witnesses } = scratch;
        let mut total = least_after(node.weight, node.weight - partition.kept, own);
        match node.guesses_left {
            Limit::Guesses(0) => return Ok(NO_STRATEGY),
            Limit::Guesses(1) if own < node.weight || node.rows.len() > 1 => {
                return Ok(NO_STRATEGY);
            }
            Limit::Guesses(2) if partition.buckets < node.rows.len() => return Ok(NO_STRATEGY),
            _ if total >= cutoff => return Ok(total),
            _ => {}
        }
        // No guess keeps more of a bucket than the table's best keeps of all its rows.
        let most_kept = node.table.most_kept.first().copied().unwrap_or(node.weight);
        partition.largest_first();
        open.clear();
        for (index, part) in partition.parts.iter().enumerate() {
            let bucket =
                OpenBucket::new(index, part, mirror(part.weight, most_kept + part.heaviest));
            total += bucket.bound.cost() - Bound::least(part.weight, part.heaviest);
            open.push(bucket);
        }

        for &step in order::steps(node, cutoff) {
            if total >= cutoff {
                break;
            }
            order::sort_buckets(open, step, node, cutoff);
            if step == Step::Recall || step == Step::Settle {
                partition.gather(node.rows);
            }
            for bucket in open.iter_mut().filter(|bucket| !bucket.bound.is_exact()) {
                let (part, others) = (partition.parts[bucket.part], total - bucket.bound.cost());
                let has_witnesses = self.tuning.wants_witnesses(node, &part, cutoff);
                if step == Step::Compare {
                    if !has_witnesses {
                        break;
                    }
                    if let Some(score) = witnesses.most_score(node, guess, partition, &part) {
                        bucket.bound =
                            bucket.bound.and(Bound::Rough(mirror(part.weight, score)))?;
                    }
                } else {
                    let room = if cutoff < NO_STRATEGY { cutoff - others } else { cutoff };
                    node.with_child(guess, &partition.rows[part.range()], part.weight, |child| {
                        if let Some(least) =
                            self.raise(step, child, bucket, room, seen)?.filter(|_| has_witnesses)
                        {
                            witnesses.add(
                                node,
                                guess,
                                partition,
                                &part,
                                mirror(part.weight, least),
                            );
                        }
                        Result::<()>::Ok(())
                    })?;
                }
                total = (others + bucket.bound.cost()).min(NO_STRATEGY);
                if total >= cutoff {
                    break;
                }
            }
        }
        Ok(total)
    }

    /// Takes one step on a bucket, whose bound is below `cutoff`. If it counts the bucket,
    /// it returns the bound from that alone.
    fn raise(
        &self,
        step: Step,
        node: Node,
        bucket: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Result<Option<Cost>> {
        let (n, before, mut counted) = (node.rows.len(), bucket.bound, None);
        if step == Step::Try {
            let progress = &Budget::roughly((self.tuning.patience * n * n) as u64, self.progress);
            let tried = Search { progress, ..*self }.raise(Step::Solve, node, bucket, cutoff, seen);
            return self.spend(0).and(unless_stopped(tried).map(Option::flatten));
        }
        let OpenBucket { key, bound, .. } = bucket;
        if step == Step::Recall {
            if n <= self.tuning.small {
                *bound = before.and(node.bound_by_answers(seen))?;
            }
            if !bound.is_exact() {
                *key = node.key();
                *bound = self.memo.get(*key).map_or(Ok(*bound), |known| known.and(*bound))?;
            }
            return Ok(None);
        }
        if let Bound::Rough(_) = before {
            self.spend(node.work_to_count())?;
            // A witness is worth counting in full.
            let cutoff = if n >= self.tuning.witness { NO_STRATEGY } else { cutoff };
            let found = node.bound_by_counting(cutoff, self.tuning, seen);
            (*bound, counted) = (found.and(before)?, Some(found.cost()));
        }
        if step == Step::Probe && !bound.is_exact() && self.has_a_lost_family(node)? {
            *bound = Bound::Exact(NO_STRATEGY);
        }
        if let (Step::Solve, Bound::Counted(least)) = (step, *bound)
            && least < cutoff
        {
            let cost = self.search(node, least, cutoff)?;
            let is_exact = cost < cutoff || cost == NO_STRATEGY;
            *bound = if is_exact { Bound::Exact(cost) } else { Bound::Counted(cost) };
        }
        if *bound != before && step != Step::Settle {
            self.remember(*key, n, *bound)?;
        }
        Ok(counted)
    }
}
