//! Depth-first branch and bound on the total number of guesses.
//!
//! A function that takes a `cutoff` returns the exact cost if that is below the cutoff, and
//! otherwise a lower bound that is at least the cutoff.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, estimate, mirror};
use super::key;
use super::memo::Memo;
use super::node::Node;
use super::partition::{OpenBucket, Partition};
use super::table::Table;
use crate::in_order::in_order;
use crate::matrix::Seen;
use crate::{Lists, Position, Word};

// These sizes, in answers, affect only speed.
/// Up to here, trying a bucket's own answers is quicker than asking the memo.
const SMALL: usize = 12;
/// From here, a position is worth ordering with care and sharing among threads.
const LARGE: usize = 32;
/// Guesses to try × answers, from which a position is worth a table of its own.
const WORTH_A_TABLE: usize = 8000;

/// The search has used up the work that it was allowed.
pub(super) struct OutOfWork;

pub(super) type Searched<T> = Result<T, OutOfWork>;

/// The ways to raise a bucket's bound, cheapest first.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Try its own answers, and ask the memo.
    Recall,
    /// Count the buckets of every guess.
    Count,
    /// Search it.
    Solve,
    /// Count without the memo, where that is final and seldom asked twice.
    Settle,
}

/// Reusable space for trying one guess after another.
#[derive(Default)]
pub(super) struct Scratch {
    pub partition: Partition,
    seen: Seen,
}

pub(super) struct Search<'a> {
    pub lists: &'a Lists,
    memo: Memo,
    /// With a limit, the search keeps to one thread so that it always stops at the same point.
    work_limit: Option<u64>,
    work: AtomicU64,
    pub positions: AtomicU64,
    estimates: Vec<f32>,
}

impl<'a> Search<'a> {
    pub fn new(lists: &'a Lists, memo_bytes: u64, work_limit: Option<u64>) -> Self {
        let estimates = (0..256).map(estimate).collect();
        Self {
            lists,
            memo: Memo::new(memo_bytes),
            work_limit,
            work: 0.into(),
            positions: 0.into(),
            estimates,
        }
    }

    pub fn is_parallel(&self) -> bool {
        self.work_limit.is_none()
    }

    /// Counts work, in units of very roughly a nanosecond.
    pub fn spend(&self, work: usize) -> Searched<()> {
        match self.work_limit {
            Some(limit) if self.work.fetch_add(work as u64, Relaxed) + work as u64 > limit => {
                Err(OutOfWork)
            }
            _ => Ok(()),
        }
    }

    pub fn table(&self, position: &Position, others: &[usize]) -> Searched<Table> {
        self.spend((position.answers.len() + others.len()) * (50 + position.answers.len() / 4))?;
        Ok(Table::new(self.lists, position, others))
    }

    /// The exact cost of a position that has no table yet.
    pub fn cost(&self, position: &Position) -> Searched<Cost> {
        self.cost_with(position, || position.other_guesses(self.lists))
    }

    /// Like [`cost`](Self::cost), where `others` gives guesses as a [`Table`] takes them.
    pub fn cost_with(
        &self,
        position: &Position,
        others: impl FnOnce() -> Vec<usize>,
    ) -> Searched<Cost> {
        let (answers, n) = (&position.answers, position.answers.len());
        let key = key::of_position(
            answers.iter().map(|&a| key::of_answer(a)),
            position.hard.as_ref(),
            position.guesses_left,
        );
        let bound = Bound::by_size(n, position.guesses_left);
        if let Bound::Exact(cost) = self.memo.get(key).map_or(bound, |known| bound.and(known)) {
            return Ok(cost);
        }
        // Most small positions are settled by their own answers, whose table costs almost nothing.
        let table = self.table(position, &[])?;
        let (rows, seen) = (table.all_rows(), &mut Seen::default());
        if let Bound::Exact(cost) = Node::new(&table, &rows, position).bound_by_answers(seen) {
            return Ok(cost);
        }

        let table = self.table(position, &others())?;
        let node = Node::new(&table, &rows, position);
        let cost = match node.bound_by_counting(NO_STRATEGY, seen) {
            Bound::Exact(cost) => cost,
            bound => self.search(node, bound.cost(), NO_STRATEGY)?,
        };
        self.memo.put(key, n, Bound::Exact(cost));
        Ok(cost)
    }

    /// The cost of `node`, which is known to be at least `least`.
    fn search(&self, node: Node, least: Cost, cutoff: Cost) -> Searched<Cost> {
        self.positions.fetch_add(1, Relaxed);
        let n = node.rows.len();
        // The few guesses with the most buckets usually include the best, and its cost then leaves
        // far fewer of the rest in question.
        let few = mirror(n, least).saturating_sub(1 + n as u32 / 32).max(mirror(n, cutoff));
        let best = self.try_scores(node, few, u32::MAX, least, cutoff)?;
        if best <= least || mirror(n, best) >= few {
            return Ok(best);
        }
        self.try_scores(node, mirror(n, best), few, least, best)
    }

    /// The cost of the best guess whose score is above `floor` and at most `ceiling`.
    fn try_scores(
        &self,
        node: Node,
        floor: u32,
        ceiling: u32,
        least: Cost,
        cutoff: Cost,
    ) -> Searched<Cost> {
        let (n, table) = (node.rows.len(), node.table);
        self.spend(n * table.guesses.len() / 25)?;
        let mut scratch = Scratch::default();
        let mut guesses = node.guesses_scoring(floor, ceiling, &mut scratch.seen);

        // A table of its own is narrower and stays in cache, which repays building it if there is
        // enough left to try.
        if guesses.len() * n > WORTH_A_TABLE && 5 * n < 3 * table.answers.len() {
            let position = node.position();
            let table = self.table(&position, &node.other_guesses())?;
            let rows = table.all_rows();
            return self.try_scores(
                Node::new(&table, &rows, &position),
                floor,
                ceiling,
                least,
                cutoff,
            );
        }

        if n >= LARGE {
            let Scratch { partition, .. } = &mut scratch;
            guesses.sort_by_cached_key(|&(column, _)| {
                node.measure(column, partition);
                self.estimate(partition, node.can_win(column)).to_bits()
            });
        } else {
            guesses.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        }

        let best = AtomicU32::new(cutoff);
        let try_guess = |scratch: &mut Scratch, &(column, score): &(usize, u32)| {
            let cutoff = best.load(Relaxed);
            if least.max(mirror(n, score)) < cutoff {
                node.measure(column, &mut scratch.partition);
                let guess = &self.lists[table.guesses[column]];
                let cost = self.cost_of_guess(node, guess, mirror(n, score), scratch, cutoff)?;
                if cost < cutoff {
                    best.fetch_min(cost, Relaxed);
                }
            }
            Ok(())
        };
        // The first guess goes alone, so that the others start from its cost.
        if let Some((first, rest)) = guesses.split_first() {
            try_guess(&mut scratch, first)?;
            in_order(rest, self.is_parallel() && n >= LARGE, try_guess)?;
        }
        Ok(best.into_inner())
    }

    /// Roughly what the measured buckets cost, for putting guesses in order.
    pub fn estimate(&self, partition: &Partition, can_win: bool) -> f32 {
        let of = |size: u16| {
            self.estimates.get(usize::from(size)).copied().unwrap_or_else(|| estimate(size.into()))
        };
        partition.sizes.iter().map(|&size| of(size)).sum::<f32>() - f32::from(can_win)
    }

    /// The cost of playing `guess`, whose buckets are measured in `scratch` and whose score bounds
    /// it to at least `least`.
    ///
    /// Each step raises the bound of every bucket, at more expense than the step before. Nearly
    /// all guesses reach the cutoff before any bucket has to be searched.
    pub fn cost_of_guess(
        &self,
        node: Node,
        guess: &Word,
        least: Cost,
        scratch: &mut Scratch,
        cutoff: Cost,
    ) -> Searched<Cost> {
        let Scratch { partition, seen } = scratch;
        self.spend(100 + 10 * node.rows.len())?;
        let largest = partition.sizes.iter().copied().max().unwrap_or(0);
        if Bound::by_size(largest.into(), node.guesses_left - 1).cost() == NO_STRATEGY {
            return Ok(NO_STRATEGY);
        }
        partition.group(node.rows);
        let Partition { open, rows, .. } = partition;

        let has_cutoff = cutoff < NO_STRATEGY;
        // With two guesses to follow, counting settles a bucket, and the largest usually fails.
        let is_last_chance = node.guesses_left == 3;
        let steps: &[_] = if is_last_chance && !has_cutoff {
            &[Step::Settle]
        } else {
            &[Step::Recall, Step::Count, Step::Solve]
        };
        // A bucket of about this size says the most for the work that it takes.
        let ideal = node.table.columns.patterns[0] as usize * 2 / 3;
        let from_ideal = |size: usize| 256 * size.max(ideal) / size.min(ideal).max(1);

        let mut total = least;
        for &step in steps {
            match step {
                Step::Recall | Step::Settle => {}
                // Small buckets are cheap to solve, and leave the large ones less room.
                Step::Solve if has_cutoff || node.hard.is_some() => {
                    open.sort_by_key(|bucket| bucket.rows.len())
                }
                _ => open.sort_by_key(|bucket| from_ideal(bucket.rows.len())),
            }
            for bucket in open.iter_mut().filter(|bucket| !matches!(bucket.bound, Bound::Exact(_)))
            {
                let others = total - bucket.bound.cost();
                let room = if has_cutoff { cutoff - others } else { cutoff };
                let rows = &rows[bucket.rows.clone()];
                node.with_child(self.lists, guess, rows, |child| {
                    self.raise(step, child, bucket, room, seen)
                })?;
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
        bucket: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Searched<()> {
        let (n, before) = (node.rows.len(), bucket.bound);
        if step == Step::Recall {
            bucket.bound = before.and(if n <= SMALL {
                node.bound_by_answers(seen)
            } else {
                node.bound_by_table()
            });
            if !matches!(bucket.bound, Bound::Exact(_)) {
                bucket.key = node.key();
                bucket.bound =
                    self.memo.get(bucket.key).map_or(bucket.bound, |known| known.and(bucket.bound));
            }
            return Ok(());
        }
        if let Bound::Rough(_) = bucket.bound {
            self.spend(n * node.table.guesses.len() / 25)?;
            bucket.bound = node.bound_by_counting(cutoff, seen).and(before);
        }
        if let (Step::Solve, Bound::Counted(least)) = (step, bucket.bound)
            && least < cutoff
        {
            let cost = self.search(node, least, cutoff)?;
            let is_exact = cost < cutoff || cost == NO_STRATEGY;
            bucket.bound = if is_exact { Bound::Exact(cost) } else { Bound::Counted(cost) };
        }
        if bucket.bound != before && step != Step::Settle {
            self.memo.put(bucket.key, n, bucket.bound);
        }
        Ok(())
    }
}
