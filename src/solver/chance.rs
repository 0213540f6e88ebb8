//! Where no strategy always wins: the one that loses the fewest answers.

use std::cmp::Reverse;

use super::Solver;
use super::node::Node;
use super::search::{Search, Searched};
use crate::budget::Progress;
use crate::game::Position;
use crate::matrix::{Partition, Seen};

impl Solver<'_> {
    /// The most answers that can be won, with useful guesses that win that many. The position has
    /// an answer and a guess left.
    pub(crate) fn best_chance(
        &self,
        position: &Position,
        progress: &dyn Progress,
    ) -> Searched<(usize, Vec<usize>)> {
        if !position.guesses_left().allows(2) {
            return Ok((1, position.answers().to_vec()));
        }
        let search = &self.search(progress);
        let table = search.table(position, &position.other_guesses())?;
        let (mut fewest, mut best) = (table.rows.len() as u32, Vec::new());
        let mut partition = Partition::default();
        for (column, &guess) in table.guesses.iter().enumerate() {
            let losses = losses_after(search, table.root(), column, &mut partition, fewest + 1)?;
            if losses < fewest {
                (fewest, best) = (losses, Vec::new());
            }
            if losses == fewest {
                best.push(guess);
            }
        }
        Ok((table.rows.len() - fewest as usize, best))
    }
}

/// Exact below `cutoff`, and otherwise at least `cutoff`.
fn losses(search: &Search, node: Node, mut cutoff: u32) -> Searched<u32> {
    let n = node.rows.len() as u32;
    search.spend(node.work_to_count())?;
    if node.is_last_chance() {
        // The last guess wins one answer of each bucket.
        let mut most = n.saturating_sub(cutoff).max(1);
        node.count_buckets(most, &mut |_, buckets| {
            most = buckets;
            most
        });
        return Ok(n - most);
    }
    let mut guesses = node.guesses_scoring([1, u32::MAX], &mut Seen::default());
    search.spend(20 * guesses.len())?;
    guesses.sort_by_key(|&(_, score)| Reverse(score));
    let mut partition = Partition::default();
    for (column, _) in guesses {
        if cutoff > 0 {
            cutoff = cutoff.min(losses_after(search, node, column, &mut partition, cutoff)?);
        }
    }
    Ok(cutoff)
}

fn losses_after(
    search: &Search,
    node: Node,
    column: usize,
    partition: &mut Partition,
    cutoff: u32,
) -> Searched<u32> {
    search.spend(node.work_to_split())?;
    node.measure(column, partition);
    if node.is_last_chance() {
        return Ok(partition.sizes.iter().map(|&size| u32::from(size.saturating_sub(1))).sum());
    }
    // Guessing its answers in turn wins any bucket that is no larger than the guesses left.
    partition.group(node.rows, node.guesses_left.at_most(usize::MAX));
    let mut lost = 0;
    for rows in partition.grouped() {
        if lost < cutoff {
            let room = cutoff - lost;
            lost +=
                node.with_child(node.guess(column), rows, |child| losses(search, child, room))?;
        }
    }
    Ok(lost)
}
