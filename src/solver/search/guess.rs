//! The cost of one guess: a bound on each of its buckets, raised step by step.
//!
//! Each step costs more than the one before, and is taken on every bucket before the next. Nearly all guesses
//! reach the cutoff before any bucket has to be searched.

use super::bound::{Bound, Cost, NO_STRATEGY, least_with_score, score_of};
use super::key::Key;
use super::node::Node;
use super::witness::Witnesses;
use super::{Search, order};
use crate::budget::{Budget, unless_stopped};
use crate::error::Result;
use crate::game::{Limit, Word};
use crate::matrix::{Partition, Seen};

/// The ways to raise a bucket's bound, cheapest first.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    /// Compare it with similar buckets that have been counted.
    Compare,
    /// Try its own answers, and ask the memo.
    Recall,
    /// Count the buckets of every guess.
    Count,
    /// Look for a lost set within it.
    Probe,
    /// Search it, unless that takes long.
    Try,
    /// Search it.
    Solve,
    /// Count without the memo, where that is final and seldom asked twice.
    Settle,
}

/// A bucket of three or more answers, whose cost takes work to find.
pub struct OpenBucket {
    /// Its index among the parts of its partition.
    pub part: usize,
    pub size: usize,
    key: Key,
    bound: Bound,
}

/// Reusable space for trying one guess after another at one node.
#[derive(Default)]
pub struct Scratch {
    pub partition: Partition,
    pub seen: Seen,
    open: Vec<OpenBucket>,
    witnesses: Witnesses,
}

impl Scratch {
    /// Gives each open bucket its first bound, and returns what those add to the guess's own.
    fn open_buckets(&mut self, node: Node) -> Cost {
        // No guess keeps more of a bucket than the table's best keeps of all its rows.
        let most_kept = node.table.most_kept.first().copied().unwrap_or(node.weight);
        self.partition.largest_first();
        self.open.clear();
        let (goal, mut added) = (node.goal.after_a_guess(), 0);
        for (index, part) in self.partition.parts.iter().enumerate() {
            let loss = part.weight.saturating_sub(most_kept);
            let bound = goal.bound(part.weight, loss, part.heaviest);
            added += loss * goal.of_loss();
            let (size, bound) = (part.size.into(), Bound::Rough(bound));
            self.open.push(OpenBucket { part: index, size, key: 0, bound });
        }
        added
    }
}

impl Search<'_> {
    /// The cost of playing `guess`, whose buckets of three or more are measured in `scratch`, and which wins an
    /// answer of weight `own`.
    pub fn cost_of_guess(
        &self,
        node: Node,
        guess: &Word,
        own: Cost,
        scratch: &mut Scratch,
        cutoff: Cost,
    ) -> Result<Cost> {
        self.spend(node.work_to_split())?;
        let is_too_late = match node.guesses_left {
            Limit::Guesses(0) => true,
            Limit::Guesses(1) => own < node.weight || node.rows.len() > 1,
            Limit::Guesses(2) => scratch.partition.buckets < node.rows.len(),
            _ => false,
        };
        let mut total = node.goal.bound(node.weight, node.weight - scratch.partition.kept, own);
        if is_too_late || total >= cutoff {
            return Ok(if is_too_late { NO_STRATEGY } else { total });
        }
        total += scratch.open_buckets(node);
        for &step in order::steps(node, cutoff) {
            if total < cutoff {
                total = self.take_step(step, node, guess, scratch, total, cutoff)?;
            }
        }
        Ok(total)
    }

    /// Takes `step` on each open bucket, until the guess's `total` reaches the cutoff.
    fn take_step(
        &self,
        step: Step,
        node: Node,
        guess: &Word,
        Scratch { partition, open, seen, witnesses }: &mut Scratch,
        mut total: Cost,
        cutoff: Cost,
    ) -> Result<Cost> {
        let goal = node.goal.after_a_guess();
        order::sort_buckets(open, step, node, cutoff);
        if step == Step::Recall || step == Step::Settle {
            partition.gather(node.rows);
        }
        for bucket in open.iter_mut().filter(|bucket| !bucket.bound.is_exact()) {
            let (part, others) = (partition.parts[bucket.part], total - bucket.bound.cost());
            let has_witnesses = self.solver.tuning.wants_witnesses(node, &part, cutoff);
            if step != Step::Compare {
                let room = if cutoff < NO_STRATEGY { cutoff - others } else { cutoff };
                let raise = |child: Node| self.raise(step, child, bucket, room, seen);
                let counted =
                    node.with_child(guess, &partition.rows[part.range()], part.weight, raise)?;
                if let Some(least) = counted.filter(|_| has_witnesses) {
                    witnesses.add(
                        node,
                        guess,
                        partition,
                        &part,
                        score_of(goal, part.weight, least),
                    );
                }
            } else if !has_witnesses {
                break;
            } else if let Some(score) = witnesses.most_score(node, guess, partition, &part) {
                bucket.bound = bucket.bound.and(Bound::Rough(least_with_score(
                    goal,
                    part.weight,
                    part.heaviest,
                    score,
                )))?;
            }
            total = (others + bucket.bound.cost()).min(NO_STRATEGY);
            if total >= cutoff {
                break;
            }
        }
        Ok(total)
    }

    /// Takes one step on a bucket, whose bound is below `cutoff`. If it counts the bucket, it returns the bound
    /// from that alone, which can serve as a witness.
    fn raise(
        &self,
        step: Step,
        node: Node,
        bucket: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Result<Option<Cost>> {
        match step {
            Step::Recall => return self.recall_bucket(node, bucket, seen).map(|()| None),
            Step::Try => return self.solve_if_quick(node, bucket, cutoff, seen),
            _ => {}
        }
        let before = bucket.bound;
        let counted = self.count(node, bucket, cutoff, seen)?;
        bucket.bound = match (step, bucket.bound) {
            (_, Bound::Exact(cost)) => Bound::Exact(cost),
            (Step::Probe, _) if self.memo().lost_sets.condemn(node) => Bound::Exact(NO_STRATEGY),
            (Step::Solve, Bound::Counted(least)) if least < cutoff => {
                Bound::of_search(self.cost_of_node(node, least, cutoff)?, cutoff)
            }
            (_, bound) => bound,
        };
        if bucket.bound != before && step != Step::Settle {
            self.remember(bucket.key, node.rows.len(), bucket.bound)?;
        }
        Ok(counted)
    }

    fn recall_bucket(&self, node: Node, bucket: &mut OpenBucket, seen: &mut Seen) -> Result<()> {
        if node.rows.len() <= self.solver.tuning.small {
            bucket.bound = bucket.bound.and(node.bound_by_answers(seen))?;
        }
        if !bucket.bound.is_exact() {
            bucket.key = node.key();
            if let Some(known) = self.recall(bucket.key) {
                bucket.bound = known.and(bucket.bound)?;
            }
        }
        Ok(())
    }

    /// Counts the bucket, unless that has been done.
    fn count(
        &self,
        node: Node,
        bucket: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Result<Option<Cost>> {
        let (Bound::Rough(_), tuning) = (bucket.bound, self.solver.tuning) else { return Ok(None) };
        self.spend(node.work_to_count())?;
        // A witness is worth counting in full.
        let cutoff = if node.rows.len() >= tuning.witness { NO_STRATEGY } else { cutoff };
        let found = node.bound_by_counting(cutoff, tuning, seen);
        bucket.bound = found.and(bucket.bound)?;
        Ok(Some(found.cost()))
    }

    fn solve_if_quick(
        &self,
        node: Node,
        bucket: &mut OpenBucket,
        cutoff: Cost,
        seen: &mut Seen,
    ) -> Result<Option<Cost>> {
        let work = self.solver.tuning.patience * (node.rows.len() as u64).pow(2);
        let hasty = Search { progress: &Budget::roughly(work, self.progress), ..*self };
        let counted = unless_stopped(hasty.raise(Step::Solve, node, bucket, cutoff, seen))?;
        self.spend(0).map(|()| counted.flatten())
    }
}
