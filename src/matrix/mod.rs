//! The guesses-by-answers matrix of pattern codes.

mod aligned;
mod block;
mod columns;
mod count;
mod kernel;
mod labels;
mod partition;
mod renumber;
mod seen;
pub(crate) mod simd;

use std::ops::Range;

pub use ndarray;
use ndarray::Array2;

pub(crate) use aligned::{AlignedBytes, LANES};
pub(crate) use columns::Columns;
pub(crate) use count::{Count, add_losses};
pub(crate) use kernel::{Kernel, Row, RowBuffer};
pub(crate) use labels::Labeller;
pub(crate) use partition::{Part, Partition};
pub(crate) use renumber::{BucketRows, RowId, row_ids};
pub(crate) use seen::Seen;

use crate::error::{Error, Result};
use crate::game::Vocabulary;
use crate::memory;
use crate::threads::fill;

/// Below this many cells, sharing the work among threads costs more than it saves.
const CELLS_A_TASK: usize = 60_000;

/// An integer type that holds codes: `u8` up to five letters, `u16` up to ten, `u32` for any length.
pub trait Code: Copy + Default + Send + Sync + Into<u32> + 'static {
    /// The longest word whose codes fit.
    const MAX_LENGTH: usize;

    /// Narrows a code that is known to fit.
    fn from_code(code: u32) -> Self;
}

macro_rules! impl_code {
    ($($type:ty: $max_length:expr),*) => {$(
        impl Code for $type {
            const MAX_LENGTH: usize = $max_length;

            fn from_code(code: u32) -> Self {
                code as Self
            }
        }
    )*};
}

impl_code!(u8: 5, u16: 10, u32: crate::game::MAX_LENGTH);

/// The matrix for one pair of lists: a row a guess and a column an answer, both sorted. It holds
/// only the answers' letters, and builds rows on demand.
///
/// ```
/// use wordlab::matrix::Matrix;
/// use wordlab::Lists;
///
/// let lists = Lists::from_words(&["sease"], &["essay"])?;
/// let codes = Matrix::new(&lists).build::<u8>()?;
/// assert_eq!(codes, wordlab::matrix::ndarray::array![[242], [40]]); // every answer is a guess too
/// # Ok::<(), wordlab::Error>(())
/// ```
pub struct Matrix<'a> {
    lists: &'a Vocabulary,
    kernel: Kernel,
}

impl<'a> Matrix<'a> {
    /// Prepares the matrix of `lists`.
    pub fn new(lists: &'a Vocabulary) -> Self {
        Self { lists, kernel: Kernel::new(lists, lists.answers()) }
    }

    /// Builds every row, in parallel.
    pub fn build<C: Code>(&self) -> Result<Array2<C>> {
        self.build_rows(0..self.lists.guesses().len())
    }

    /// Builds the rows of some guesses, for a matrix too large to hold whole.
    pub fn build_rows<C: Code>(&self, guesses: Range<usize>) -> Result<Array2<C>> {
        let length = self.lists.word_length();
        if length > C::MAX_LENGTH {
            return Err(Error::CodeOverflow { length, code_type: std::any::type_name::<C>() });
        }
        let guesses = &self.lists.guesses()[guesses];
        let (rows, columns) = (guesses.len(), self.lists.answers().len());
        let bytes = rows as u64 * (columns * size_of::<C>()) as u64;
        memory::check(bytes, || format!("a matrix of {rows} by {columns}"))?;

        let (mut codes, together) =
            (vec![C::default(); rows * columns], CELLS_A_TASK / columns + 1);
        let tasks = codes.chunks_mut(together * columns).zip(guesses.chunks(together));
        fill(tasks, true, |buffer: &mut RowBuffer, (codes, guesses)| {
            for (row, guess) in codes.chunks_mut(columns).zip(guesses) {
                self.kernel.row(guess, buffer).map_into(row, C::from_code);
            }
        });
        Ok(Array2::from_shape_vec((rows, columns), codes).expect("each cell has a code"))
    }
}
