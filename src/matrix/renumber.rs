//! Numbering a row's buckets 0, 1, 2, … in the order in which they appear.

use std::cell::RefCell;

use super::{CELLS_A_TASK, Kernel, Row, RowBuffer};
use crate::error::{Error, Result};
use crate::game::Vocabulary;
use crate::memory;
use crate::threads::fill;

/// An answer's number in [`BucketRows`] or [`Columns`](super::Columns).
pub(crate) type RowId = u16;

/// For some guesses in turn, the bucket number of each of some answers.
pub(crate) struct BucketRows {
    pub cells: Vec<u16>,
    pub answers: usize,
    /// Each guess's number of buckets.
    pub patterns: Vec<u32>,
}

impl BucketRows {
    /// Refuses a job whose rows would not fit, with their copy as columns and a further copy of the
    /// answers' own, so many times `at_once`.
    pub fn check_size(answers: usize, guesses: usize, at_once: usize) -> Result<()> {
        let job = || format!("an exact search over {answers} answers and {guesses} guesses");
        memory::check(
            at_once as u64 * answers as u64 * (4 * guesses + 2 * answers.min(guesses)) as u64,
            job,
        )?;
        if answers > RowId::MAX.into() {
            return Err(Error::TooManyAnswers(answers));
        }
        Ok(())
    }

    pub fn new(lists: &Vocabulary, answers: &[usize], guesses: &[usize]) -> Self {
        let kernel = Kernel::new(lists, answers);
        let mut cells = vec![0; guesses.len() * answers.len()];
        let (mut patterns, rows) = (vec![0; guesses.len()], CELLS_A_TASK / answers.len() + 1);
        let tasks = cells.chunks_mut(rows * answers.len()).zip(patterns.chunks_mut(rows));
        fill(tasks.zip(guesses.chunks(rows)), true, |buffer: &mut RowBuffer, (task, guesses)| {
            let rows = task.0.chunks_mut(answers.len()).zip(task.1);
            for ((cells, patterns), &guess) in rows.zip(guesses) {
                let row = kernel.row(&lists[guess], buffer);
                *patterns = row.renumber(lists.word_length(), cells) as u32;
            }
        });
        Self { cells, answers: answers.len(), patterns }
    }

    pub fn row(&self, index: usize) -> &[u16] {
        &self.cells[index * self.answers..][..self.answers]
    }
}

/// By code: its number plus `base`. An entry below `base` is left from an earlier row, so nothing
/// needs clearing between rows.
#[derive(Default)]
struct Numbers {
    by_code: Vec<u64>,
    base: u64,
}

thread_local! {
    static NUMBERS: RefCell<Numbers> = RefCell::default();
}

impl Row<'_> {
    /// Fills `buckets` with each answer's bucket number, and returns how many buckets there are.
    /// The row has at most 65,535 answers, of words of `length` letters.
    pub fn renumber(self, length: usize, buckets: &mut [u16]) -> usize {
        NUMBERS.with_borrow_mut(|Numbers { by_code, base }| {
            by_code.resize(by_code.len().max(3_usize.pow(length as u32)), 0);
            let (by_code, first) = (&mut by_code[..], *base + 1);
            let mut next = first;
            self.map_into(buckets, |code| {
                let entry = &mut by_code[code as usize];
                let is_new = *entry < first;
                let number = std::hint::select_unpredictable(is_new, next, *entry);
                *entry = number;
                next += u64::from(is_new);
                (number - first) as u16
            });
            *base = next;
            (next - first) as usize
        })
    }
}
