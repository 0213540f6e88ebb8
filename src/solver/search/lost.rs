//! Can a position be won at all? That is far less work than its cost: the first guess that wins settles it, and each
//! that loses teaches a [lost set](super::lost_sets), which rules out many more.

use super::bound::{Bound, NO_STRATEGY};
use super::lineup::ColumnSet;
use super::lost_sets::LostSet;
use super::node::Node;
use super::{Search, key, order};
use crate::error::Result;
use crate::game::Limit;
use crate::matrix::Partition;

impl Search<'_> {
    pub fn cannot_win(&self, node: Node) -> Result<bool> {
        if node.has_guesses_to_spare() {
            return Ok(false);
        }
        if !node.guesses_left.allows(3) {
            self.spend(200 + node.work_to_count())?;
            return Ok(!node.is_last_chance() || !node.can_be_told_apart());
        }
        let key = key::of_verdict(node.key());
        if let Some(verdict) = self.recall(key) {
            return Ok(verdict.cost() == NO_STRATEGY);
        }
        let is_lost = self.memo().lost_sets.condemn(node) || self.every_guess_loses(node)?;
        self.remember(key, node.rows.len(), Bound::Exact(if is_lost { NO_STRATEGY } else { 0 }))?;
        Ok(is_lost)
    }

    fn every_guess_loses(&self, node: Node) -> Result<bool> {
        let (mut open, mut partition) = (node.legal(), Partition::default());
        self.rule_out_known_losers(node, &mut open)?;
        while let Some(column) = node.finest(&open) {
            self.spend(node.work_to_count())?;
            if !self.learn_if_it_loses(node, column, &mut partition, &mut |set| {
                set.rule_out(node, &mut open)
            })? {
                return Ok(false);
            }
            open.remove(column);
        }
        Ok(true)
    }

    pub fn rule_out_known_losers(&self, node: Node, open: &mut ColumnSet) -> Result<()> {
        let sets = self.memo().lost_sets.rule_out(node, open);
        self.spend(20 * node.rows.len() + sets * (100 + node.table.columns.blocks()))
    }

    /// Whether the guess in `column` loses. If so, the set that it loses by is kept, and shown to `use_set`.
    pub fn learn_if_it_loses(
        &self,
        node: Node,
        column: usize,
        partition: &mut Partition,
        use_set: &mut dyn FnMut(&LostSet),
    ) -> Result<bool> {
        self.spend(node.work_to_split())?;
        node.measure(column, partition, node.guesses_left.at_most(usize::MAX));
        // A small bucket is the quickest to decide, and to cut down.
        partition.parts.sort_unstable_by_key(|part| part.size);
        partition.gather(node.rows);
        for (rows, part) in partition.gathered().zip(&partition.parts) {
            let core = |child: Node| self.cannot_win(child)?.then(|| self.core(child)).transpose();
            if let Some(set) = node.with_child(node.guess(column), rows, part.weight, core)? {
                use_set(&set);
                self.memo().lost_sets.add(set);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is left of a lost `node` when answers, and then terms of its rule, are dropped while it stays lost.
    fn core(&self, node: Node) -> Result<LostSet> {
        // With more guesses left, each trial costs more than the smaller set would ever save.
        if node.guesses_left > Limit::Guesses(3) {
            return Ok(LostSet::of(node));
        }
        self.spend(1000 + 10 * node.rows.len() * node.rows.len().min(256))?;
        let (mut rows, mut untried) = (node.rows.to_vec(), order::most_typical_first(node));
        let mut at_once = untried.len();
        while !untried.is_empty() && !node.guesses_left.allows(rows.len() - 1) {
            at_once = at_once.min(untried.len().div_ceil(2));
            let (others, dropped) = untried.split_at(untried.len() - at_once);
            let fewer = Vec::from_iter(rows.iter().copied().filter(|row| !dropped.contains(row)));
            if self.cannot_win(Node { rows: &fewer, ..node })? {
                rows = fewer;
            } else if at_once > 1 {
                at_once /= 2;
                continue;
            }
            untried.truncate(others.len());
        }
        let (node, mut rule) = (Node { rows: &rows, ..node }, node.rule.clone());
        // The table has no columns for the guesses that its own rule forbids.
        for term in
            node.rule.terms().rev().filter(|&term| !node.table.position.rule().has_term(term))
        {
            let weaker = rule.without(term);
            if self.cannot_win(Node { rule: &weaker, ..node })? {
                rule = weaker;
            }
        }
        Ok(LostSet::of(Node { rule: &rule, ..node }))
    }
}
