//! The matrix turned so that guesses fill the vector lanes.

use std::sync::Arc;

use super::renumber::assert_fits;
use super::{AlignedBytes, BucketRows, CELLS_A_TASK, LANES, RowId};
use crate::threads::fill;

/// One row of a block.
pub(super) type Cells = [u8; LANES];

/// Stands for every label from itself up. The large buckets come early and have low ones, so a count that
/// takes these for all different misses little.
pub(super) const HIGH: u8 = u8::MAX;

/// Given scratch space and a block's number, writes its cells and returns its number of labels.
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
    /// Tile by tile. A label too high for a byte is [`HIGH`].
    cells: AlignedBytes,
    /// If any is, the whole labels, and which of their rows each column is.
    whole: Option<(Arc<BucketRows>, Vec<usize>)>,
}

impl Columns {
    /// How many columns one thread builds at a time.
    pub const A_TILE: usize = TILE * LANES;

    /// `len` columns, where `make` fills each block.
    pub(super) fn from_blocks(rows: usize, len: usize, make: &MakeBlock) -> Self {
        assert_fits(rows);
        let blocks = len.div_ceil(LANES);
        let tiles = blocks.div_ceil(TILE);
        let stride = blocks.div_ceil(tiles) | 1;
        let cells = AlignedBytes::zeroed(tiles * stride * rows * LANES);
        let mut columns = Self { rows, len, stride, labels: vec![0; blocks], cells, whole: None };
        let is_large = columns.cells.len() > 16 * CELLS_A_TASK;
        let tiles = columns.cells.as_chunks_mut().0.chunks_mut(rows * stride);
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
    pub fn turned(by_guess: &Arc<BucketRows>, order: &[usize]) -> Self {
        let columns = Self::from_blocks(by_guess.answers, order.len(), &|_, block, cells| {
            let guesses = order[block * LANES..].iter().take(LANES);
            // So many rows at a time stay in cache while each lane is written.
            for (cells, first) in cells.chunks_mut(256).zip((0..).step_by(256)) {
                for (lane, &guess) in guesses.clone().enumerate() {
                    for (cells, &label) in cells.iter_mut().zip(&by_guess.row(guess)[first..]) {
                        cells[lane] = label.min(HIGH.into()) as u8;
                    }
                }
            }
            guesses.map(|&guess| by_guess.patterns[guess]).max().unwrap_or(0)
        });
        let is_wide = (0..columns.blocks()).any(|block| columns.is_wide(block));
        Self { whole: is_wide.then(|| (by_guess.clone(), order.into())), ..columns }
    }

    pub fn most_labels(&self) -> usize {
        self.labels[0] as usize
    }

    pub fn blocks(&self) -> usize {
        self.labels.len()
    }

    /// Whether any label of the block is [`HIGH`].
    pub fn is_wide(&self, block: usize) -> bool {
        self.labels[block] > HIGH.into()
    }

    /// A block's first row, and every [`stride`](Self::stride)th after it.
    #[inline(always)]
    pub(super) fn block(&self, block: usize) -> &[Cells] {
        let start = block / self.stride * self.stride * self.rows + block % self.stride;
        &self.cells.as_chunks().0[start..]
    }

    /// Reads the labels of `rows` in `column`, and returns a number that they are all below.
    #[inline]
    pub fn read(&self, column: usize, rows: &[RowId], labels: &mut Vec<u16>) -> u32 {
        let (block, lane) = (column / LANES, column % LANES);
        labels.clear();
        if let Some((by_guess, order)) = &self.whole {
            let whole = by_guess.row(order[column]);
            labels.extend(rows.iter().map(|&row| whole[usize::from(row)]));
        } else {
            let cells = self.block(block);
            labels.extend(
                rows.iter().map(|&row| u16::from(cells[usize::from(row) * self.stride][lane])),
            );
        }
        self.labels[block]
    }
}
