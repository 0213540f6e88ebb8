//! The screen for patterns and for guesses: it simply counts the answers that share a bucket with an
//! earlier one, for a vector of partners at a time.

use crate::budget::Stopped;
use crate::matrix::{Columns, LANES, Partition, add_losses};
use crate::openings::pairs::words::RankedWords;
use crate::threads::try_map;

pub(in crate::openings::pairs) struct ByLanes {
    /// The words in order, a tile at a time, so that making them can be stopped.
    tiles: Vec<Columns>,
    words: usize,
}

impl ByLanes {
    pub fn new(words: &RankedWords) -> Result<Self, Stopped> {
        let all = Vec::from_iter(0..words.len());
        let tiles = Vec::from_iter(all.chunks(Columns::A_TILE));
        let work = Columns::A_TILE * words.rows.len();
        let turn = |tile: &&[usize]| Columns::turned(&words.by_word, tile);
        Ok(Self { tiles: try_map(&tiles, words.contest.progress, work, turn)?, words: words.len() })
    }

    /// Each word after `first`, whose `buckets` these are, with at most the weight of those answers.
    /// Without `weights`, each has 1.
    pub fn losses(
        &self,
        first: usize,
        buckets: &Partition,
        weights: Option<&[u64]>,
    ) -> impl Iterator<Item = (usize, u32)> {
        let mut losses = vec![0; self.words.next_multiple_of(LANES)];
        let starts = (0..).step_by(Columns::A_TILE);
        for (tile, start) in self.tiles.iter().zip(starts).skip(first / Columns::A_TILE) {
            let first_block = first.saturating_sub(start) / LANES;
            for bucket in buckets.gathered() {
                add_losses(tile, bucket, weights, first_block, &mut losses[start..]);
            }
        }
        losses.into_iter().enumerate().take(self.words).skip(first + 1)
    }

    pub fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        let fitting =
            self.losses(first, buckets, None).filter(|&(_, loss)| f64::from(loss) <= limit);
        fitting.map(|(second, _)| second).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::lists::{BuiltIn, Lists};
    use crate::openings::contest::{Contest, OpeningKind};
    use crate::openings::prefix::Rows;
    use crate::ranking::Measure;

    #[test]
    fn the_losses_are_those_of_patterns_in_every_tile() {
        let (lists, by) = (&Lists::built_in(BuiltIn::Classic).unwrap(), Measure::Patterns);
        let (start, kind, words) =
            (&Position::start(lists), OpeningKind::Pairs(by), lists.answers());
        let contest =
            Contest { lists, start, kind, words, with: None, best_found: false, progress: &() };
        let rows = Rows::new(lists, by).unwrap();
        let words = RankedWords::new(contest, &rows).unwrap();
        let lanes = ByLanes::new(&words).unwrap();
        for first in [100, Columns::A_TILE + 100] {
            let prefix = words.prefix(first);
            let loss = |second| 2315 - prefix.joined(words.labels(second), &mut Vec::new()).1;
            let expected = (first + 1..words.len()).map(|second| (second, loss(second)));
            assert!(lanes.losses(first, &prefix.buckets, None).eq(expected));
        }
    }
}
