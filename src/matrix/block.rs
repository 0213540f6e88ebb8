//! Marking the labels that some rows have, for a vector of columns at a time.

use fearless_simd::prelude::*;

use super::columns::{Cells, HIGH};
use super::{Columns, LANES, RowId, simd};

/// One vector's worth of columns.
pub(super) struct Block<'a, S> {
    pub simd: S,
    pub cells: &'a [Cells],
    pub stride: usize,
    pub lane: usize,
    pub is_wide: bool,
}

impl<'a, S: Simd> Block<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, columns: &'a Columns, first: usize) -> Self {
        Self {
            simd,
            cells: columns.block(first / LANES),
            stride: columns.stride,
            lane: first % LANES,
            is_wide: columns.is_wide(first / LANES),
        }
    }

    #[inline(always)]
    pub fn load(&self, row: RowId) -> S::u8s {
        // With a stream for every row, the CPU's own prefetcher loses track.
        let row = usize::from(row) * self.stride;
        simd::prefetch(self.simd.level(), self.cells.as_flattened(), (row + 2) * LANES);
        S::u8s::from_slice(
            self.simd,
            &self.cells[row][self.lane % LANES / S::u8s::LEN * S::u8s::LEN..][..S::u8s::LEN],
        )
    }

    /// One where a label is [`HIGH`], and otherwise zero.
    #[inline(always)]
    pub(super) fn is_high(&self, labels: S::u8s) -> S::u8s {
        labels.saturating_sub(S::u8s::splat(self.simd, HIGH - 1))
    }

    /// How many different labels the rows have.
    #[inline(always)]
    pub(super) fn buckets(&self, rows: &[RowId], labels: u32) -> S::u8s {
        let mut buckets = S::u8s::splat(self.simd, 0);
        for first in (0..labels).step_by(PASS) {
            buckets += match (labels - first).div_ceil(16) {
                1 | 2 => self.count_marks::<2>(rows, first),
                3 => self.count_marks::<3>(rows, first),
                4 => self.count_marks::<4>(rows, first),
                5 => self.count_marks::<5>(rows, first),
                6 => self.count_marks::<6>(rows, first),
                _ => self.count_marks::<8>(rows, first),
            };
        }
        buckets
    }

    #[inline(always)]
    fn count_marks<const N: usize>(&self, rows: &[RowId], first: u32) -> S::u8s {
        let mut marks = [[S::u8s::splat(self.simd, 0); 2]; N];
        self.mark(rows, first, &mut marks);
        marked::<S>(&marks)
    }

    /// Sets a bit for each label met from `first` on, sixteen labels to a pair of bytes.
    #[inline(always)]
    pub fn mark<const N: usize>(&self, rows: &[RowId], first: u32, marks: &mut [[S::u8s; 2]; N]) {
        let [low_bit, high_bit] = [self.table(|i| 1 << i), self.table(|i| 1 << i >> 8)];
        let (numbers, zero) = (self.table(|i| i) - (first / 16) as u8, S::u8s::splat(self.simd, 0));
        let mut is_sixteen = [zero; N];
        for (sixteen, table) in is_sixteen.iter_mut().enumerate() {
            *table = numbers.simd_eq(sixteen as u8).select(!zero, zero);
        }
        for &row in rows {
            let labels = self.load(row);
            let (sixteen, within) = (labels >> 4, labels & 15);
            let low = low_bit.swizzle_dyn_within_blocks(within);
            let high = high_bit.swizzle_dyn_within_blocks(within);
            for (marks, is_sixteen) in marks.iter_mut().zip(is_sixteen) {
                let is_here = is_sixteen.swizzle_dyn_within_blocks(sixteen);
                *marks = [marks[0] | is_here & low, marks[1] | is_here & high];
            }
        }
    }

    /// The low byte of `entry` for 0 to 15, to be looked up in every lane at once.
    #[inline(always)]
    pub fn table(&self, entry: impl Fn(u32) -> u32) -> S::u8s {
        S::u8s::from_fn(self.simd, |lane| entry(lane as u32 % 16) as u8)
    }
}

/// How many labels one pass over the rows marks, with the marks in registers.
pub(super) const PASS: usize = 128;

#[inline(always)]
pub(super) fn marked<S: Simd>(marks: &[[S::u8s; 2]]) -> S::u8s {
    let mut bits = marks[0][0].count_ones();
    for marks in &marks.as_flattened()[1..] {
        bits += marks.count_ones();
    }
    bits
}
