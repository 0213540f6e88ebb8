//! Where no strategy always wins: the one that loses the least weight of answers.

use super::Search;
use super::bound::{Cost, NO_STRATEGY};
use super::node::Node;
use super::table::Table;
use crate::budget::Progress;
use crate::error::Result;
use crate::game::Position;
use crate::matrix::{Partition, Seen};
use crate::solver::Solver;

impl Solver {
    /// The most weight that can be won, with useful guesses that win that much. The position has an
    /// answer and two guesses left.
    pub(crate) fn best_chance(
        &self,
        position: &Position,
        progress: &dyn Progress,
    ) -> Result<(u64, Vec<usize>)> {
        let search = &self.search(progress);
        let table = Table::pruned(self, position, &self.other_guesses(position), progress)?;
        let (mut least, mut best) = (position.weight(), Vec::new());
        let mut partition = Partition::default();
        for (column, &guess) in table.lineup.guesses.iter().enumerate() {
            let lost = lost_after(search, table.root(), column, &mut partition, least + 1)?;
            if lost < least {
                (least, best) = (lost, Vec::new());
            }
            if lost == least {
                best.push(guess);
            }
        }
        Ok((position.weight() - least, best))
    }
}

/// Exact below `cutoff`, and otherwise at least `cutoff`.
fn lost(search: &Search, node: Node, mut cutoff: Cost) -> Result<Cost> {
    search.spend(node.work_to_count())?;
    let mut seen = Seen::default();
    if node.is_last_chance() {
        // The last guess wins the heaviest answer of each bucket.
        node.with_count(true, |count| {
            count.below(cutoff, &mut |column, loss| {
                cutoff =
                    cutoff.min(if count.is_exact() { loss } else { count.loss(column, &mut seen) });
                cutoff
            })
        });
        return Ok(cutoff);
    }
    let mut guesses = node.candidates(0..NO_STRATEGY, &mut seen);
    search.spend(20 * guesses.len())?;
    guesses.sort_by_key(|&(_, least)| least);
    let mut partition = Partition::default();
    for (column, _) in guesses {
        if cutoff > 0 {
            cutoff = cutoff.min(lost_after(search, node, column, &mut partition, cutoff)?);
        }
    }
    Ok(cutoff)
}

fn lost_after(
    search: &Search,
    node: Node,
    column: usize,
    partition: &mut Partition,
    cutoff: Cost,
) -> Result<Cost> {
    search.spend(node.work_to_split())?;
    // Guessing its answers in turn wins any bucket that is no larger than the guesses left.
    node.measure(column, partition, node.guesses_left.at_most(usize::MAX));
    if node.is_last_chance() {
        return Ok(node.weight - partition.kept);
    }
    // A guess that leaves one bucket only wastes a turn.
    if partition.buckets == 1 && node.rows.len() > 1 {
        return Ok(cutoff);
    }
    partition.largest_first();
    partition.gather(node.rows);
    let mut sum = 0;
    for (rows, part) in partition.gathered().zip(&partition.parts) {
        if sum < cutoff {
            let room = cutoff - sum;
            sum += node.with_child(node.guess(column), rows, part.weight, |child| {
                lost(search, child, room)
            })?;
        }
    }
    Ok(sum)
}
