//! The screen for patterns: it simply counts them, for a vector of partners at a time.

use super::{Field, Screen};
use crate::matrix::{Columns, LANES, Partition, add_bucket_counts};

pub(super) struct ByLanes(Columns, usize);

impl ByLanes {
    pub fn new(field: &Field) -> Self {
        // The field is already in order of patterns.
        Self(Columns::turned(&field.rows, &Vec::from_iter(0..field.words.len())), field.words.len())
    }
}

impl Screen for ByLanes {
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        let (mut answers, mut patterns) = (0, vec![0; self.0.blocks() * LANES]);
        for bucket in buckets.gathered() {
            answers += bucket.len();
            add_bucket_counts(&self.0, bucket, first / LANES, &mut patterns);
        }
        let fits = |second: usize| (answers - usize::from(patterns[second])) as f64 <= limit;
        (first + 1..self.1)
            .filter(|&second| self.0.is_wide(second / LANES) || fits(second))
            .collect()
    }
}
