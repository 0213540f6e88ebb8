//! The matrix as a NumPy file.

use std::io::{Error, Result, Write};

use crate::budget::Progress;
use crate::lists::Lists;
use crate::matrix::{Code, Matrix};

/// Small enough to stay in cache between building and writing.
const BLOCK_CODES: usize = 1 << 20;
/// Version 1.0, and the length of a header that lets the codes start at byte 128.
const START: &[u8; 10] = b"\x93NUMPY\x01\x00\x76\x00";

/// Writes the smallest unsigned type that holds the codes.
pub fn write(lists: &Lists, file: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
    match lists.word_length() {
        length if length <= u8::MAX_LENGTH => {
            write_as(lists, "|u1", u8::to_le_bytes, file, progress)
        }
        length if length <= u16::MAX_LENGTH => {
            write_as(lists, "<u2", u16::to_le_bytes, file, progress)
        }
        _ => write_as(lists, "<u4", u32::to_le_bytes, file, progress),
    }
}

fn write_as<C: Code, const BYTES: usize>(
    lists: &Lists,
    code_type: &str,
    bytes: impl Fn(C) -> [u8; BYTES],
    file: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    let (rows, columns) = (lists.guesses().len(), lists.answers().len());
    let header =
        format!("{{'descr': '{code_type}', 'fortran_order': False, 'shape': ({rows}, {columns})}}");
    file.write_all(&[START, format!("{header:117}\n").as_bytes()].concat())?;

    progress.start("Writing the matrix", rows as u64);
    let (matrix, block_rows) = (Matrix::new(lists), BLOCK_CODES.div_ceil(columns));
    for start in (0..rows).step_by(block_rows) {
        progress.spend(BLOCK_CODES as u64).map_err(|_| Error::other("the work was stopped"))?;
        let guesses = start..rows.min(start + block_rows);
        let block = matrix.build_rows::<C>(guesses.clone()).map_err(Error::other)?;
        let codes = Vec::from_iter(block.into_raw_vec_and_offset().0.into_iter().map(&bytes));
        file.write_all(codes.as_flattened())?;
        progress.advance(guesses.len() as u64);
    }
    Ok(())
}
