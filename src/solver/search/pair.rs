//! Perfect play after any two fixed words, for a search that tries millions of them.
//!
//! In normal mode two words act as one guess with finer buckets that takes two turns. So the search
//! bounds and solves a pair just as it does a guess, on one table for them all.

use super::Search;
use super::bound::{Cost, NO_STRATEGY};
use super::guess::Scratch;
use super::node::Node;
use super::table::Table;
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Position, Word};
use crate::solver::Solver;

pub struct PairSearch<'a> {
    search: Search<'a>,
    table: Table<'a>,
}

/// Reusable space for one pair after another.
#[derive(Default)]
pub struct PairSpace(Scratch);

impl PairSpace {
    /// Input: each answer's label under both words together, the heaviest answer first.
    pub fn labels(&mut self) -> &mut Vec<u16> {
        &mut self.0.partition.labels
    }
}

impl<'a> PairSearch<'a> {
    /// The position is in normal mode, with at least three guesses left.
    pub fn new(
        solver: &'a Solver,
        position: &Position<'a>,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        solver.check(position, position.answers().len(), 1)?;
        Ok(Self { search: solver.search(progress), table: Table::new(solver, position, progress)? })
    }

    /// The total of the pair in `space`, if it has one below `cutoff`. Its labels are below `labels`, its
    /// words win answers of the weights `own` in turn, and `either` is one of them.
    pub fn total(
        &self,
        either: &Word,
        own: [Cost; 2],
        labels: u32,
        PairSpace(scratch): &mut PairSpace,
        cutoff: Cost,
    ) -> Result<Option<Cost>> {
        let root = self.table.root();
        scratch.partition.measure(labels, root.rows, self.table.weights.as_deref(), 3);
        let node = Node { guesses_left: root.guesses_left.after_a_guess(), ..root };
        let second_turn = root.weight - own[0];
        let room = cutoff.saturating_sub(second_turn).min(NO_STRATEGY);
        let cost = self.search.cost_of_guess(node, either, own[0] + own[1], scratch, room)?;
        Ok((cost < room).then_some(cost + second_turn))
    }
}
