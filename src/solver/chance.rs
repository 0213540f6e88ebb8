//! Where no strategy always wins: the one that loses the fewest answers.

use std::cmp::Reverse;

use super::node::Node;
use super::partition::Partition;
use super::search::{Search, Searched};
use crate::Position;
use crate::matrix::{Seen, count_buckets};

impl Search<'_> {
    /// The fewest answers that must be lost, and useful guesses that lose no more. The position has
    /// an answer, and at least two guesses left.
    pub fn fewest_losses(&self, position: &Position) -> Searched<(u32, Vec<usize>)> {
        let table = self.table(position, &position.other_guesses(self.lists))?;
        let rows = table.all_rows();
        let node = Node::new(&table, &rows, position);
        let (mut fewest, mut best) = (rows.len() as u32, Vec::new());
        let mut partition = Partition::default();
        for column in 0..table.guesses.len() {
            let losses = self.losses_after(node, column, &mut partition, fewest + 1)?;
            if losses < fewest {
                (fewest, best) = (losses, Vec::new());
            }
            if losses == fewest {
                best.push(table.guesses[column]);
            }
        }
        Ok((fewest, best))
    }

    /// Exact below `cutoff`, and otherwise at least `cutoff`.
    fn losses(&self, node: Node, mut cutoff: u32) -> Searched<u32> {
        let n = node.rows.len() as u32;
        self.spend(node.rows.len() * node.table.guesses.len() / 25)?;
        if node.guesses_left == 2 {
            // The last guess wins one answer of each bucket.
            let mut most = n.saturating_sub(cutoff).max(1);
            count_buckets(
                &node.table.columns,
                node.rows,
                &node.table.legal(node.hard),
                most,
                &mut |_, buckets| {
                    most = buckets;
                    most
                },
            );
            return Ok(n - most);
        }
        let mut guesses = node.guesses_scoring(1, u32::MAX, &mut Seen::default());
        self.spend(20 * guesses.len())?;
        guesses.sort_by_key(|&(_, score)| Reverse(score));
        let mut partition = Partition::default();
        for (column, _) in guesses {
            if cutoff > 0 {
                cutoff = cutoff.min(self.losses_after(node, column, &mut partition, cutoff)?);
            }
        }
        Ok(cutoff)
    }

    fn losses_after(
        &self,
        node: Node,
        column: usize,
        partition: &mut Partition,
        cutoff: u32,
    ) -> Searched<u32> {
        self.spend(100 + 10 * node.rows.len())?;
        node.measure(column, partition);
        if node.guesses_left == 2 {
            return Ok(partition.sizes.iter().map(|&size| u32::from(size.saturating_sub(1))).sum());
        }
        partition.group(node.rows);
        let guess = &self.lists[node.table.guesses[column]];
        let mut losses = 0;
        // Guessing its answers in turn wins any bucket that is no larger than the guesses left.
        for bucket in partition.open.iter().filter(|bucket| bucket.rows.len() >= node.guesses_left)
        {
            if losses < cutoff {
                let rows = &partition.rows[bucket.rows.clone()];
                losses += node.with_child(self.lists, guess, rows, |child| {
                    self.losses(child, cutoff - losses)
                })?;
            }
        }
        Ok(losses)
    }
}
