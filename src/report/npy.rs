//! The matrix as a NumPy file.

use std::io::{Error, Result, Write};

use ndarray_npy::WritableElement;
use ndarray_npy::npy::header::{Header, Layout};

use crate::budget::Progress;
use crate::lists::Lists;
use crate::matrix::{Code, Matrix};

/// Small enough to stay in cache between building and writing.
const BLOCK_CODES: usize = 1 << 20;

/// Writes the smallest unsigned type that holds the codes.
pub fn write(lists: &Lists, file: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
    match lists.word_length() {
        length if length <= u8::MAX_LENGTH => write_as::<u8>(lists, file, progress),
        length if length <= u16::MAX_LENGTH => write_as::<u16>(lists, file, progress),
        _ => write_as::<u32>(lists, file, progress),
    }
}

fn write_as<C: Code + WritableElement>(
    lists: &Lists,
    file: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    let (rows, columns) = (lists.guesses().len(), lists.answers().len());
    let header = Header {
        type_descriptor: C::type_descriptor(),
        layout: Layout::Standard,
        shape: vec![rows, columns],
    };
    header.write(&mut *file).map_err(Error::other)?;

    progress.start("Writing the matrix", rows as u64);
    let (matrix, block_rows) = (Matrix::new(lists), BLOCK_CODES.div_ceil(columns));
    for start in (0..rows).step_by(block_rows) {
        progress.spend(BLOCK_CODES as u64).map_err(|_| Error::other("the work was stopped"))?;
        let block =
            matrix.build_rows::<C>(start..rows.min(start + block_rows)).map_err(Error::other)?;
        C::write_slice(block.as_slice().expect("rows are contiguous"), &mut *file)
            .map_err(Error::other)?;
        progress.advance(block.nrows() as u64);
    }
    Ok(())
}
