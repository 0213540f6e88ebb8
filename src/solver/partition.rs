//! Splitting a set of answers into one guess's buckets.

use std::cmp::Reverse;
use std::ops::Range;

use super::bound::Bound;
use super::key::Key;
use crate::matrix::RowId;

/// A bucket of three or more answers, whose cost takes work to find.
pub(super) struct OpenBucket {
    pub rows: Range<usize>,
    pub key: Key,
    pub bound: Bound,
}

/// Reusable space for one guess's buckets.
#[derive(Default)]
pub(super) struct Partition {
    /// Input: the bucket number of each row.
    pub buckets: Vec<u16>,
    /// The size of each bucket, which [`group`](Self::group) uses up.
    pub sizes: Vec<u16>,
    /// The open buckets, largest first, and their rows end to end.
    pub open: Vec<OpenBucket>,
    pub rows: Vec<RowId>,
}

impl Partition {
    /// Finds the sizes of the buckets, whose numbers are below `limit`.
    pub fn measure(&mut self, limit: u32) {
        self.sizes.clear();
        self.sizes.resize(limit as usize, 0);
        for &bucket in &self.buckets {
            self.sizes[usize::from(bucket)] += 1;
        }
    }

    /// Gathers the rows of each open bucket, keeping their order.
    pub fn group(&mut self, rows: &[RowId]) {
        self.open.clear();
        let mut start = 0;
        for size in &mut self.sizes {
            let range = start..start + usize::from(*size);
            (*size, start) = (start as u16, range.end);
            if range.len() > 2 {
                let bound = Bound::by_size(range.len(), usize::MAX);
                self.open.push(OpenBucket { rows: range, key: 0, bound });
            }
        }
        self.rows.resize(rows.len(), 0);
        for (&bucket, &row) in self.buckets.iter().zip(rows) {
            let next = &mut self.sizes[usize::from(bucket)];
            self.rows[usize::from(*next)] = row;
            *next += 1;
        }
        self.open.sort_unstable_by_key(|bucket| Reverse(bucket.rows.len()));
    }
}
