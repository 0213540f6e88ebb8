//! Bucket numbers turned so that an answer is a row, and guesses fill the vector lanes.

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::{AlignedBytes, BucketRows, CELLS_A_TASK, LANES, RowId};

/// A row an answer and a column a guess, the guesses with the most buckets first.
pub(crate) struct Columns {
    /// Each column's number of buckets.
    pub patterns: Vec<u32>,
    /// The cells' low bytes, and their high bytes if any column is [`wide`](Self::wide).
    pub(super) low: AlignedBytes,
    high: AlignedBytes,
}

impl Columns {
    /// `order` lists the guesses of `by_guess`, those with the most buckets first.
    pub fn new(by_guess: &BucketRows, order: &[u32]) -> Self {
        let patterns = order.iter().map(|&guess| by_guess.patterns[guess as usize]).collect();
        let mut columns =
            Self { patterns, low: AlignedBytes::default(), high: AlignedBytes::default() };
        columns.low = columns.turn(by_guess, order, 0);
        if columns.wide() > 0 {
            columns.high = columns.turn(by_guess, order, 8);
        }
        columns
    }

    /// The blocks of [`LANES`] cells in a row. An odd number keeps the cells of one column from
    /// evicting each other from the cache. Padding has one bucket.
    pub fn blocks(&self) -> usize {
        self.patterns.len().div_ceil(LANES) | 1
    }

    /// How many columns are in blocks that have more buckets than a byte can number.
    pub fn wide(&self) -> usize {
        let wide = self.patterns.partition_point(|&patterns| patterns > u8::MAX.into());
        wide.next_multiple_of(LANES).min(self.patterns.len())
    }

    /// The buckets of `rows` under the guess in `column`.
    pub fn read_column(&self, column: usize, rows: &[RowId], buckets: &mut Vec<u16>) {
        let (low, high, stride) = (&*self.low, &*self.high, self.blocks() * LANES);
        let cell = |bytes: &[u8], row: RowId| u16::from(bytes[usize::from(row) * stride + column]);
        buckets.clear();
        match high.is_empty() {
            true => buckets.extend(rows.iter().map(|&row| cell(low, row))),
            false => buckets.extend(rows.iter().map(|&row| cell(low, row) | cell(high, row) << 8)),
        }
    }

    /// One byte of each cell.
    fn turn(&self, by_guess: &BucketRows, order: &[u32], shift: u32) -> AlignedBytes {
        let (rows, stride) = (by_guess.answers, self.blocks() * LANES);
        let mut bytes = AlignedBytes::zeroed(rows * stride);
        let mut cells =
            ArrayViewMut2::from_shape((rows, stride), &mut bytes).expect("the sizes match");
        let blocks =
            cells.axis_chunks_iter_mut(Axis(1), LANES).into_par_iter().zip(order.par_chunks(LANES));
        blocks.with_min_len(CELLS_A_TASK / (rows * LANES) + 1).for_each(|(mut block, guesses)| {
            let mut starts = [0; LANES];
            starts
                .iter_mut()
                .zip(guesses)
                .for_each(|(start, &guess)| *start = guess as usize * rows);
            for (row, cells) in block.outer_iter_mut().enumerate() {
                let cells = &mut cells.into_slice().expect("rows are contiguous")[..guesses.len()];
                for (cell, start) in cells.iter_mut().zip(starts) {
                    *cell = (by_guess.cells[start + row] >> shift) as u8;
                }
            }
        });
        bytes
    }
}
