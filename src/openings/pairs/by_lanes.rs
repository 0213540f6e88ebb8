//! The screen for patterns and for guesses: it simply counts the answers that share a bucket with an
//! earlier one, for a vector of partners at a time.

use super::{Field, Screen};
use crate::matrix::{Columns, LANES, Partition, add_losses};

pub(super) struct ByLanes(Columns, usize);

impl ByLanes {
    pub fn new(field: &Field) -> Self {
        // The field is already in order of patterns.
        let words = field.words.len();
        Self(Columns::turned(&field.by_word, &Vec::from_iter(0..words)), words)
    }

    /// Each word after `first`, whose `buckets` these are, with at most the weight of those answers.
    /// Without `weights`, each has 1.
    pub fn losses(
        &self,
        first: usize,
        buckets: &Partition,
        weights: Option<&[u64]>,
    ) -> impl Iterator<Item = (usize, u32)> {
        let mut losses = vec![0; self.0.blocks() * LANES];
        for bucket in buckets.gathered() {
            add_losses(&self.0, bucket, weights, first / LANES, &mut losses);
        }
        losses.into_iter().enumerate().take(self.1).skip(first + 1)
    }
}

impl Screen for ByLanes {
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        let fitting =
            self.losses(first, buckets, None).filter(|&(_, loss)| f64::from(loss) <= limit);
        fitting.map(|(second, _)| second).collect()
    }
}
