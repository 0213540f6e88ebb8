//! Splitting some answers into one guess's buckets, for the loops that do so millions of times.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Kernel, RowBuffer, RowId};
use crate::game::Word;

/// Reusable space for one guess's buckets.
#[derive(Default)]
pub(crate) struct Partition {
    /// Input: the bucket number of each row.
    pub buckets: Vec<u16>,
    /// The size of each bucket, which [`group`](Self::group) uses up.
    pub sizes: Vec<u16>,
    /// Where each bucket is among the rows, largest first.
    pub groups: Vec<Range<usize>>,
    pub rows: Vec<RowId>,
    buffer: RowBuffer,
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

    /// Measures the buckets of any word, and returns how many there are.
    pub fn measure_word(&mut self, kernel: &Kernel, guess: &Word) -> u32 {
        self.buckets.resize(kernel.answers, 0);
        let count = kernel.row(guess, &mut self.buffer).renumber(guess.length(), &mut self.buckets);
        self.measure(count as u32);
        count as u32
    }

    /// Gathers the rows of each bucket of at least `smallest`, keeping their order.
    pub fn group(&mut self, rows: &[RowId], smallest: usize) {
        self.groups.clear();
        let mut start = 0;
        for size in &mut self.sizes {
            let range = start..start + usize::from(*size);
            (*size, start) = (start as u16, range.end);
            if range.len() >= smallest {
                self.groups.push(range);
            }
        }
        self.rows.resize(rows.len(), 0);
        for (&bucket, &row) in self.buckets.iter().zip(rows) {
            let next = &mut self.sizes[usize::from(bucket)];
            self.rows[usize::from(*next)] = row;
            *next += 1;
        }
        self.groups.sort_unstable_by_key(|range| Reverse(range.len()));
    }

    /// The rows of each bucket that [`group`](Self::group) gathered.
    pub fn grouped(&self) -> impl Iterator<Item = &[RowId]> {
        self.groups.iter().map(|range| &self.rows[range.clone()])
    }
}
