//! The part of the matrix that one position needs, turned so that guesses fill the vector lanes.

use std::cmp::Reverse;

use super::key::{self, Key};
use super::node::Node;
use super::useful::useful_guesses;
use crate::game::{Fact, Mode, Position, Rule};
use crate::matrix::{BucketRows, Columns, LANES, RowId};

/// A row an answer, and a column a useful guess. A cell is the number of the bucket that the guess
/// puts the answer in.
pub(super) struct Table<'a> {
    pub position: Position<'a>,
    /// The rows, which are the position's answers, and the key of each.
    pub rows: Vec<RowId>,
    pub keys: Vec<Key>,
    /// The word of each column.
    pub guesses: Vec<usize>,
    pub columns: Columns,
    /// The column of each row's word, and the row, if any, of each column's.
    pub column_of_row: Vec<u32>,
    pub row_of_column: Vec<Option<RowId>>,
    /// The answers' own columns again, each one contiguous.
    own: Vec<u16>,
    /// In hard mode, for each fact of an answer, a bit for each column whose guess has it.
    holders: Vec<Vec<u64>>,
}

impl<'a> Table<'a> {
    /// `others` are the legal guesses that cannot win.
    pub fn new(position: &Position<'a>, others: &[usize]) -> Self {
        let (answers, rows) = (position.answers(), position.answers().len());
        let useful = useful_guesses(position, others);

        let by_guess = BucketRows::new(position.words(), answers, &useful);
        let mut order: Vec<_> = (0..useful.len() as u32).collect();
        order.sort_by_key(|&i| Reverse(by_guess.patterns[i as usize]));

        let mut table = Self {
            position: position.clone(),
            rows: (0..rows as RowId).collect(),
            keys: answers.iter().map(|&answer| key::of_answer(answer)).collect(),
            guesses: order.iter().map(|&i| useful[i as usize]).collect(),
            columns: Columns::new(&by_guess, &order),
            column_of_row: vec![0; rows],
            row_of_column: order
                .iter()
                .map(|&i| ((i as usize) < rows).then_some(i as RowId))
                .collect(),
            own: by_guess.cells[..rows * rows].to_vec(),
            holders: Vec::new(),
        };
        for (column, row) in (0..).zip(&table.row_of_column) {
            if let &Some(row) = row {
                table.column_of_row[usize::from(row)] = column;
            }
        }
        if position.mode() != Mode::Normal {
            table.index_facts();
        }
        table
    }

    fn index_facts(&mut self) {
        let lists = self.position.words();
        self.holders = vec![Vec::new(); Fact::count(lists.letter_count())];
        for fact in self.position.answers().iter().flat_map(|&answer| lists[answer].facts()) {
            self.holders[fact.index()].resize(self.columns.blocks(), 0);
        }
        for (column, &guess) in self.guesses.iter().enumerate() {
            for fact in lists[guess].facts() {
                if let Some(bits) = self.holders[fact.index()].get_mut(column / LANES) {
                    *bits |= 1 << (column % LANES);
                }
            }
        }
    }

    /// The node of all its rows.
    pub fn root(&self) -> Node<'_> {
        let Self { position, rows, .. } = self;
        Node { table: self, rows, rule: position.rule(), guesses_left: position.guesses_left() }
    }

    pub fn answer(&self, row: RowId) -> usize {
        self.position.answers()[usize::from(row)]
    }

    /// A bit for each column that may be played. Padding has one bucket, so it never matters.
    pub fn legal(&self, rule: &Rule) -> Vec<u64> {
        let mut legal = vec![u64::MAX; self.columns.blocks()];
        for fact in rule.demands() {
            legal
                .iter_mut()
                .zip(&self.holders[fact.index()])
                .for_each(|(legal, bits)| *legal &= bits);
        }
        legal
    }

    /// The bucket of every row when the answer in row `guess` is played.
    pub fn own_column(&self, guess: RowId) -> &[u16] {
        &self.own[usize::from(guess) * self.rows.len()..][..self.rows.len()]
    }
}
