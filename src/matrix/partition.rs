//! Splitting some answers into one guess's buckets, for the loops that do so millions of times.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::renumber::assert_fits;
use super::{Kernel, Row, RowBuffer, RowId, simd};
use crate::game::Word;

/// One bucket of a [`Partition`].
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub label: u16,
    pub size: u16,
    /// Where its rows begin, once they are gathered.
    start: u16,
    pub weight: u64,
    pub heaviest: u64,
}

impl Part {
    pub fn range(&self) -> Range<usize> {
        self.start.into()..usize::from(self.start) + usize::from(self.size)
    }
}

/// Reusable space for one guess's buckets.
#[derive(Default)]
pub(crate) struct Partition {
    /// Input: the label of each row.
    pub labels: Vec<u16>,
    /// How many buckets there are, and the weight of the heaviest row of each.
    pub buckets: usize,
    pub kept: u64,
    /// The buckets of at least the size that was asked for.
    pub parts: Vec<Part>,
    pub rows: Vec<RowId>,
    /// By label, and zero between uses.
    sizes: Vec<u16>,
    weights: Vec<[u64; 2]>,
    met: Vec<u16>,
    buffer: RowBuffer,
}

impl Partition {
    /// Reads the labels of any word, and returns a number that they are all below.
    pub fn read(&mut self, kernel: &Kernel, guess: &Word) -> u32 {
        self.labels.resize(kernel.answers, 0);
        match kernel.row(guess, &mut self.buffer) {
            row @ Row::Bytes(_) => {
                row.map_into(&mut self.labels, |code| code as u16);
                u8::MAX.into()
            }
            row => row.renumber(guess.length(), &mut self.labels),
        }
    }

    /// Finds the buckets of at least `smallest` rows. The labels are below `limit`. `weights` are by
    /// row, and fall along `rows`.
    pub fn measure(
        &mut self,
        limit: u32,
        rows: &[RowId],
        weights: Option<&[u64]>,
        smallest: usize,
    ) {
        let Self { labels, sizes, met, weights: sums, parts, .. } = self;
        assert_fits(labels.len());
        if sizes.len() < limit as usize {
            sizes.resize(limit as usize, 0);
        }
        met.resize(met.len().max(labels.len() + 1), 0);
        let (sizes, mut buckets) = (&mut sizes[..], 0);
        for &label in labels.iter() {
            let size = &mut sizes[usize::from(label)];
            met[buckets] = label;
            buckets += usize::from(*size == 0);
            *size += 1;
        }
        if let Some(weights) = weights {
            sums.resize(sizes.len(), [0; 2]);
            for (&label, &row) in labels.iter().zip(rows).rev() {
                let (sum, weight) = (&mut sums[usize::from(label)], weights[usize::from(row)]);
                *sum = [sum[0] + weight, weight];
            }
        }
        parts.clear();
        (self.buckets, self.kept) = (buckets, 0);
        for &label in &met[..buckets] {
            let size = std::mem::take(&mut sizes[usize::from(label)]);
            let [weight, heaviest] = match weights {
                Some(_) => std::mem::take(&mut sums[usize::from(label)]),
                None => [size.into(), 1],
            };
            self.kept += heaviest;
            if usize::from(size) >= smallest {
                parts.push(Part { label, size, start: 0, weight, heaviest });
            }
        }
    }

    pub fn largest_first(&mut self) {
        self.parts.sort_unstable_by_key(|part| Reverse(part.size));
    }

    /// Gathers the rows of each part, keeping their order.
    pub fn gather(&mut self, rows: &[RowId]) {
        // Each part's rows follow one slot that takes all the rest, and never moves on. Only the place
        // after the last of 65,535 rows can wrap, and it is not used.
        let (next, mut start) = (&mut self.sizes[..], 1_u16);
        for part in &mut self.parts {
            (next[usize::from(part.label)], part.start) = (start, start);
            start = start.wrapping_add(part.size);
        }
        self.rows.resize(self.rows.len().max(rows.len() + 1), 0);
        for (&label, &row) in self.labels.iter().zip(rows) {
            let next = &mut next[usize::from(label)];
            self.rows[usize::from(*next)] = row;
            *next = next.wrapping_add(u16::from(*next != 0));
        }
        self.parts.iter().for_each(|part| next[usize::from(part.label)] = 0);
    }

    /// The rows of each part, once they are gathered.
    pub fn gathered(&self) -> impl Iterator<Item = &[RowId]> {
        self.parts.iter().map(|part| &self.rows[part.range()])
    }

    /// A bit for each row, set if it has this label.
    pub fn members(&self, label: u16, bits: &mut Vec<u32>) {
        bits.clear();
        dispatch!(simd::level(), simd => members(simd, &self.labels, label, bits));
    }
}

#[inline(always)]
fn members<S: Simd>(simd: S, labels: &[u16], label: u16, bits: &mut Vec<u32>) {
    let (words, rest) = labels.as_chunks::<32>();
    let mut last = [!label; 32];
    last[..rest.len()].copy_from_slice(rest);
    for word in words.iter().chain((!rest.is_empty()).then_some(&last)) {
        let mut set = 0;
        for (index, lanes) in word.chunks_exact(S::u16s::LEN).enumerate() {
            set |= S::u16s::from_slice(simd, lanes).simd_eq(label).to_bitmask()
                << (index * S::u16s::LEN);
        }
        bits.push(set as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_one_bucket(answers: usize) -> Partition {
        let mut partition = Partition { labels: vec![0; answers], ..Partition::default() };
        let rows = Vec::from_iter((0..=RowId::MAX).take(answers));
        partition.measure(1, &rows, None, 1);
        partition.gather(&rows);
        partition
    }

    #[test]
    fn the_most_rows_fit_one_bucket() {
        assert!(in_one_bucket(65_535).gathered().flatten().copied().eq(0..65_535));
    }

    #[test]
    #[should_panic(expected = "too many to number")]
    fn one_row_more_does_not_wrap() {
        in_one_bucket(65_536);
    }
}
