//! The matrix turned so that guesses fill the vector lanes.

use super::{AlignedBytes, BucketRows, CELLS_A_TASK, LANES, RowId};
use crate::threads::fill;

/// One row of a block.
pub(super) type Cells = [u8; LANES];

/// Given scratch space and a block's number, writes its low bytes and returns its number of labels.
type MakeBlock<'a> = dyn Fn(&mut Vec<Cells>, usize, &mut [Cells]) -> u32 + Sync + 'a;

/// The most blocks that lie side by side in a row. Fewer would have a count touch more pages, and more
/// would leave too few pieces for the threads that build them.
const TILE: usize = 31;

/// A row an answer and a column a guess, in blocks of [`LANES`] columns. A cell is a label, which two
/// answers share exactly when they share a bucket.
pub(crate) struct Columns {
    rows: usize,
    pub(super) len: usize,
    /// The blocks in a row of a tile. An odd number keeps one block's rows from evicting each other.
    pub(super) stride: usize,
    /// For each block, a number that all its labels are below.
    pub(super) labels: Vec<u32>,
    /// The labels' low bytes, tile by tile, and their high bytes if any has one.
    low: AlignedBytes,
    high: AlignedBytes,
}

impl Columns {
    /// `len` columns, where `make` fills each block.
    pub(super) fn from_blocks(rows: usize, len: usize, make: &MakeBlock) -> Self {
        let blocks = len.div_ceil(LANES);
        let (tiles, high) = (blocks.div_ceil(TILE), AlignedBytes::default());
        let stride = blocks.div_ceil(tiles) | 1;
        let low = AlignedBytes::zeroed(tiles * stride * rows * LANES);
        let mut columns = Self { rows, len, stride, labels: vec![0; blocks], low, high };
        let is_large = columns.low.len() > 16 * CELLS_A_TASK;
        let tiles = columns.low.as_chunks_mut().0.chunks_mut(rows * stride);
        let tiles = tiles.zip(columns.labels.chunks_mut(stride)).enumerate();
        fill(tiles, is_large, |(space, block): &mut (_, Vec<_>), (tile, (cells, labels))| {
            block.resize(rows, [0; LANES]);
            for (index, labels) in labels.iter_mut().enumerate() {
                *labels = make(space, tile * stride + index, block);
                let own = cells[index..].iter_mut().step_by(stride);
                own.zip(&*block).for_each(|(to, from)| *to = *from);
            }
        });
        columns
    }

    /// The guesses of `by_guess`, in this `order`.
    pub fn turned(by_guess: &BucketRows, order: &[usize]) -> Self {
        let turn = |shift: u32| {
            Self::from_blocks(by_guess.answers, order.len(), &|_, block, cells| {
                let guesses = order[block * LANES..].iter().take(LANES);
                for (lane, &guess) in guesses.clone().enumerate() {
                    for (cells, label) in cells.iter_mut().zip(by_guess.row(guess)) {
                        cells[lane] = (label >> shift) as u8;
                    }
                }
                guesses.map(|&guess| by_guess.patterns[guess]).max().unwrap_or(0)
            })
        };
        let columns = turn(0);
        let is_wide = (0..columns.blocks()).any(|block| columns.is_wide(block));
        if is_wide { Self { high: turn(8).low, ..columns } } else { columns }
    }

    pub fn most_labels(&self) -> usize {
        self.labels[0] as usize
    }

    pub fn blocks(&self) -> usize {
        self.labels.len()
    }

    /// Whether the block has more labels than a byte can count.
    pub fn is_wide(&self, block: usize) -> bool {
        self.labels[block] > u8::MAX.into()
    }

    /// A block's first row, and every [`stride`](Self::stride)th after it.
    #[inline(always)]
    pub(super) fn block(&self, block: usize) -> &[Cells] {
        &self.low.as_chunks().0[self.start_of(block)..]
    }

    #[inline(always)]
    fn start_of(&self, block: usize) -> usize {
        block / self.stride * self.stride * self.rows + block % self.stride
    }

    /// Reads the labels of `rows` in `column`, and returns a number that they are all below.
    #[inline]
    pub fn read(&self, column: usize, rows: &[RowId], labels: &mut Vec<u16>) -> u32 {
        let (block, lane) = (column / LANES, column % LANES);
        let low = self.block(block);
        labels.clear();
        labels.extend(rows.iter().map(|&row| u16::from(low[usize::from(row) * self.stride][lane])));
        if self.is_wide(block) {
            let high: &[Cells] = &self.high.as_chunks().0[self.start_of(block)..];
            for (label, &row) in labels.iter_mut().zip(rows) {
                *label |= u16::from(high[usize::from(row) * self.stride][lane]) << 8;
            }
        }
        self.labels[block]
    }
}
