//! Numbering a row's buckets 0, 1, 2, … in the order in which they appear.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use super::{CELLS_A_TASK, Kernel, Row};
use crate::budget::{Progress, Stopped};
use crate::error::{Error, Result};
use crate::game::Vocabulary;
use crate::memory;
use crate::threads::fill;

/// An answer's number in [`BucketRows`] or [`Columns`](super::Columns).
pub(crate) type RowId = u16;

/// The numbers of so many answers, unless they are too many. Every search passes this or
/// [`BucketRows::check_size`] first, and then its rows, labels and sizes of buckets all fit 16 bits.
pub(crate) fn row_ids(answers: usize) -> Result<Range<RowId>> {
    Ok(0..answers.try_into().map_err(|_| Error::TooManyAnswers(answers))?)
}

/// Where a search that has not passed [`row_ids`] would go on with numbers that have wrapped.
#[inline]
#[track_caller]
pub(super) fn assert_fits(rows: usize) {
    assert!(rows <= RowId::MAX.into(), "{rows} answers are too many to number");
}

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
        let a_row = 4 * guesses as u64 + 2 * answers.min(guesses) as u64;
        memory::check(at_once as u64 * answers as u64 * a_row, job)?;
        row_ids(answers).map(drop)
    }

    pub fn new(lists: &Vocabulary, answers: &[usize], guesses: &[usize]) -> Self {
        Self::within(lists, answers, guesses, &()).expect("nothing stops it")
    }

    /// The same, unless `progress` refuses.
    pub fn within(
        lists: &Vocabulary,
        answers: &[usize],
        guesses: &[usize],
        progress: &dyn Progress,
    ) -> Result<Self, Stopped> {
        let (kernel, stopped) = (Kernel::new(lists, answers), OnceLock::new());
        let mut cells = vec![0; guesses.len() * answers.len()];
        let (mut patterns, rows) = (vec![0; guesses.len()], CELLS_A_TASK / answers.len() + 1);
        let tasks = cells.chunks_mut(rows * answers.len()).zip(patterns.chunks_mut(rows));
        let tasks = tasks.zip(guesses.chunks(rows));
        fill(tasks, !progress.is_counted(), |buffer, ((cells, patterns), guesses)| {
            if let Err(refusal) = progress.spend(cells.len() as u64) {
                stopped.get_or_init(|| refusal);
                return;
            }
            let rows = cells.chunks_mut(answers.len()).zip(patterns);
            for ((cells, patterns), &guess) in rows.zip(guesses) {
                *patterns = kernel.row(&lists[guess], buffer).renumber(lists.word_length(), cells);
            }
        });
        stopped.into_inner().map_or(Ok(Self { cells, answers: answers.len(), patterns }), Err)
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
    /// The words have `length` letters.
    pub fn renumber(self, length: usize, buckets: &mut [u16]) -> u32 {
        assert_fits(buckets.len());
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
            (next - first) as u32
        })
    }
}
