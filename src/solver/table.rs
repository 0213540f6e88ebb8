//! The part of the matrix that one position needs, turned so that guesses fill the vector lanes.

use std::cmp::Reverse;

use ndarray::{ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::key::{self, Key};
use super::useful::useful_guesses;
use crate::game::Fact;
use crate::matrix::{AlignedBytes, Kernel, LANES, RowBuffer};
use crate::{Error, HardMode, Lists, Position, Result, memory};

/// An answer's number in a table.
pub(super) type RowId = u16;

/// Below this many cells, sharing the work costs more than it saves.
const CELLS_A_TASK: usize = 60_000;

/// A row an answer, and a column a useful guess. A cell is the number of the bucket that the guess
/// puts the answer in.
pub(super) struct Table {
    /// The word of each row, ascending, and its key.
    pub answers: Vec<usize>,
    pub keys: Vec<Key>,
    /// The word of each column and its number of buckets, most first.
    pub guesses: Vec<usize>,
    pub patterns: Vec<u32>,
    /// The column of each row's word, and the row, if any, of each column's.
    pub column_of_row: Vec<u32>,
    pub row_of_column: Vec<Option<RowId>>,
    pub stride: usize,
    /// The cells' low bytes, and their high bytes if any guess has over 255 buckets.
    pub low: AlignedBytes,
    high: AlignedBytes,
    /// The answers' own columns again, each one contiguous.
    own: Vec<u16>,
    /// In hard mode, for each fact of an answer, a bit for each column whose guess has it.
    holders: Vec<Vec<u64>>,
}

impl Table {
    /// Refuses a table that would not fit.
    pub fn check_size(answers: usize, guesses: usize) -> Result<()> {
        let job = || format!("solving {answers} answers with {guesses} guesses");
        memory::check(4 * answers as u64 * guesses as u64, job)?;
        if answers > RowId::MAX.into() {
            return Err(Error::TooLarge(format!("{} is past the limit of 65,535 answers", job())));
        }
        Ok(())
    }

    /// `others` are the legal guesses that cannot win.
    pub fn new(lists: &Lists, position: &Position, others: &[usize]) -> Self {
        let (answers, rows) = (&position.answers, position.answers.len());
        let useful = useful_guesses(lists, position, others);

        let kernel = Kernel::new(lists, answers);
        let mut by_guess = vec![0; useful.len() * rows];
        let columns =
            by_guess.par_chunks_mut(rows).zip(&useful).with_min_len(CELLS_A_TASK / rows + 1);
        let count_buckets = |buffer: &mut RowBuffer, (cells, &guess): (&mut [u16], &usize)| {
            kernel.row(&lists[guess], buffer).renumber(lists.word_length(), cells) as u32
        };
        let patterns: Vec<_> = columns.map_init(RowBuffer::default, count_buckets).collect();
        let mut order: Vec<_> = (0..useful.len() as u32).collect();
        order.sort_by_key(|&i| Reverse(patterns[i as usize]));

        // An odd number of cache lines keeps one column's cells from evicting each other.
        let stride = (order.len().div_ceil(LANES) | 1) * LANES;
        let turn = |shift: u32| turned(&by_guess, &order, rows, stride, shift);
        let is_wide = patterns[order[0] as usize] > u8::MAX.into();
        let mut table = Self {
            answers: answers.clone(),
            keys: answers.iter().map(|&answer| key::of_answer(answer)).collect(),
            guesses: order.iter().map(|&i| useful[i as usize]).collect(),
            patterns: order.iter().map(|&i| patterns[i as usize]).collect(),
            column_of_row: vec![0; rows],
            row_of_column: order
                .iter()
                .map(|&i| ((i as usize) < rows).then_some(i as RowId))
                .collect(),
            stride,
            low: turn(0),
            high: if is_wide { turn(8) } else { AlignedBytes::default() },
            own: by_guess[..rows * rows].to_vec(),
            holders: Vec::new(),
        };
        for (column, row) in (0..).zip(&table.row_of_column) {
            if let &Some(row) = row {
                table.column_of_row[usize::from(row)] = column;
            }
        }
        if position.hard.is_some() {
            table.index_facts(lists);
        }
        table
    }

    fn index_facts(&mut self, lists: &Lists) {
        self.holders = vec![Vec::new(); Fact::count(lists.letter_count())];
        for fact in self.answers.iter().flat_map(|&answer| lists[answer].facts()) {
            self.holders[fact.index()].resize(self.stride / LANES, 0);
        }
        for (column, &guess) in self.guesses.iter().enumerate() {
            for fact in lists[guess].facts() {
                if let Some(bits) = self.holders[fact.index()].get_mut(column / LANES) {
                    *bits |= 1 << (column % LANES);
                }
            }
        }
    }

    pub fn all_rows(&self) -> Vec<RowId> {
        (0..self.answers.len() as RowId).collect()
    }

    /// A bit for each column that may be played. Padding has one bucket, so it never matters.
    pub fn legal(&self, hard: Option<&HardMode>) -> Vec<u64> {
        let mut legal = vec![u64::MAX; self.stride / LANES];
        for fact in hard.iter().flat_map(|hard| hard.facts()) {
            legal
                .iter_mut()
                .zip(&self.holders[fact.index()])
                .for_each(|(legal, bits)| *legal &= bits);
        }
        legal
    }

    /// The buckets of `rows` under the guess in `column`.
    pub fn read_column(&self, column: usize, rows: &[RowId], buckets: &mut Vec<u16>) {
        let cell =
            |bytes: &[u8], row: RowId| u16::from(bytes[usize::from(row) * self.stride + column]);
        let (low, high) = (&*self.low, &*self.high);
        buckets.clear();
        match high.is_empty() {
            true => buckets.extend(rows.iter().map(|&row| cell(low, row))),
            false => buckets.extend(rows.iter().map(|&row| cell(low, row) | cell(high, row) << 8)),
        }
    }

    /// The bucket of every row when the answer in row `guess` is played.
    pub fn own_column(&self, guess: RowId) -> &[u16] {
        &self.own[usize::from(guess) * self.answers.len()..][..self.answers.len()]
    }
}

/// One byte of each cell, with the columns in `order`.
fn turned(by_guess: &[u16], order: &[u32], rows: usize, stride: usize, shift: u32) -> AlignedBytes {
    let mut bytes = AlignedBytes::zeroed(rows * stride);
    let mut cells = ArrayViewMut2::from_shape((rows, stride), &mut bytes).expect("the sizes match");
    let blocks =
        cells.axis_chunks_iter_mut(Axis(1), LANES).into_par_iter().zip(order.par_chunks(LANES));
    blocks.with_min_len(CELLS_A_TASK / (rows * LANES) + 1).for_each(|(mut block, guesses)| {
        let mut starts = [0; LANES];
        starts.iter_mut().zip(guesses).for_each(|(start, &guess)| *start = guess as usize * rows);
        for (row, cells) in block.outer_iter_mut().enumerate() {
            let cells = &mut cells.into_slice().expect("rows are contiguous")[..guesses.len()];
            for (cell, start) in cells.iter_mut().zip(starts) {
                *cell = (by_guess[start + row] >> shift) as u8;
            }
        }
    });
    bytes
}
