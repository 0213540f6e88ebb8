//! The part of the matrix that one position needs, turned so that guesses fill the vector lanes.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::cmp::Reverse;

use super::key::{self, Key};
use super::lineup::Lineup;
use super::node::Node;
use super::useful::useful_guesses;
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Mode, Position};
use crate::matrix::{BucketRows, Columns, Count, LANES, RowId, Seen};
use crate::solver::Solver;

/// A row an answer, the heaviest first, and a column a guess.
pub struct Table<'a> {
    pub position: Position<'a>,
    /// All the rows, and the answer, key and weight of each. Without weights, each is 1.
    pub rows: Vec<RowId>,
    pub answers: Vec<usize>,
    pub keys: Vec<Key>,
    pub weights: Option<Vec<u64>>,
    pub lineup: Cow<'a, Lineup>,
    pub columns: Columns,
    /// The column of each row's word, and the row, if any, of each column's.
    pub column_of_row: Vec<u32>,
    pub row_of_column: Vec<Option<RowId>>,
    /// The answers' own columns again, each one contiguous.
    pub own: BucketRows,
    /// In a pruned table, the weight that each column keeps from repeating, and the most for each
    /// block, which falls. A column may keep a little less if the weights differ.
    pub kept: Vec<u64>,
    pub most_kept: Vec<u64>,
}

impl<'a> Table<'a> {
    /// A table with every guess that the position needs.
    pub fn new(
        solver: &'a Solver,
        position: &Position<'a>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        // Strict mode leaves too few guesses legal for a column each.
        let is_small =
            position.answers().len() < solver.tuning.pruned && position.mode() != Mode::Strict;
        match is_small.then(|| Self::full(solver, position)).flatten() {
            Some(table) => {
                Ok(progress.spend(table.root().work_to_count() as u64).map(|()| table)?)
            }
            None => Self::pruned(solver, position, &solver.other_guesses(position), progress),
        }
    }

    /// Every guess is a column, in order. This is quick to build, and slow to use often. `None` for words that
    /// are too long for it.
    pub fn full(solver: &'a Solver, position: &Position<'a>) -> Option<Self> {
        let answers = heaviest_first(position);
        let columns = solver.labeller()?.columns(&answers, None, false);
        let column_of_row = answers.iter().map(|&answer| answer as u32).collect();
        Some(Self::of(position, answers, Cow::Borrowed(&solver.all), columns, column_of_row))
    }

    /// The answers and the useful ones among `others`, which are legal and cannot win, are the
    /// columns: the best first, so that counting can stop early, and with few labels.
    pub fn pruned(
        solver: &Solver,
        position: &Position<'a>,
        others: &[usize],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let (words, answers) = (position.words(), heaviest_first(position));
        progress.spend((answers.len() + others.len()) as u64 * (50 + answers.len() as u64 / 4))?;
        let useful = useful_guesses(position, &answers, others);
        let in_order = Vec::from_iter(0..useful.len());
        let by_guess = LazyCell::new(|| BucketRows::new(words, &answers, &useful).into());
        let columns = |order: &[usize], is_final| match solver.labeller() {
            Some(labeller) => {
                let guesses = Vec::from_iter(order.iter().map(|&i| useful[i]));
                labeller.columns(&answers, Some(&guesses), is_final)
            }
            None => Columns::turned(&by_guess, order),
        };

        let (rows, weights) = (rows_of(&answers), weights_of(position, &answers));
        let (total, mut kept) = (position.weight(), vec![0; useful.len()]);
        let count = Count {
            columns: &columns(&in_order, false),
            rows: &rows,
            weights: weights.as_deref(),
            most_kept: &[],
            among: &[],
        };
        count.below(u64::MAX, &mut |column, loss| {
            kept[column] = total - loss;
            u64::MAX
        });
        progress.spend(0)?;
        let mut order = in_order;
        order.sort_by_cached_key(|&i| Reverse(kept[i]));

        let (columns, mut column_of_row) = (columns(&order, true), vec![0; rows.len()]);
        for (column, &i) in (0..).zip(&order).filter(|&(_, &i)| i < rows.len()) {
            column_of_row[i] = column;
        }
        let lineup = Cow::Owned(Lineup::new(order.iter().map(|&i| useful[i]).collect()));
        let kept = Vec::from_iter(order.iter().map(|&i| kept[i]));
        let most_kept = kept.iter().copied().step_by(LANES).collect();
        Ok(Self { kept, most_kept, ..Self::of(position, answers, lineup, columns, column_of_row) })
    }

    fn of(
        position: &Position<'a>,
        answers: Vec<usize>,
        lineup: Cow<'a, Lineup>,
        columns: Columns,
        column_of_row: Vec<u32>,
    ) -> Self {
        let mut row_of_column = vec![None; lineup.guesses.len()];
        for (row, &column) in (0..).zip(&column_of_row) {
            row_of_column[column as usize] = Some(row);
        }
        Self {
            position: position.clone(),
            rows: rows_of(&answers),
            keys: answers
                .iter()
                .map(|&a| key::of_answer(a, position.weight_of_answer(a)))
                .collect(),
            weights: weights_of(position, &answers),
            own: BucketRows::new(position.words(), &answers, &answers),
            answers,
            lineup,
            columns,
            column_of_row,
            row_of_column,
            kept: Vec::new(),
            most_kept: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.kept.is_empty()
    }

    /// The node of all its rows.
    pub fn root(&self) -> Node<'_> {
        let Self { position, rows, .. } = self;
        let (weight, guesses_left) = (position.weight(), position.guesses_left());
        Node {
            table: self,
            rows,
            weight,
            rule: position.rule(),
            guesses_left,
            goal: position.goal(),
        }
    }

    #[inline]
    pub fn weight(&self, row: RowId) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights[usize::from(row)])
    }

    /// The loss of playing the answer in row `guess` against `rows`, or at least `limit`.
    #[inline]
    pub fn own_loss(
        &self,
        guess: RowId,
        rows: &[RowId],
        by_weight: bool,
        limit: u64,
        seen: &mut Seen,
    ) -> u64 {
        let (labels, most) = (self.own.row(guess.into()), self.own.patterns[usize::from(guess)]);
        let rows = rows.iter().map(|&row| usize::from(row));
        match self.weights.as_deref().filter(|_| by_weight) {
            Some(weights) => seen.loss(rows.map(|row| (labels[row], weights[row])), most, limit),
            None => seen.loss(rows.map(|row| (labels[row], 1)), most, limit),
        }
    }
}

pub fn heaviest_first(position: &Position) -> Vec<usize> {
    let mut answers = position.answers().to_vec();
    answers.sort_by_cached_key(|&answer| Reverse(position.weight_of_answer(answer)));
    answers
}

pub fn rows_of(answers: &[usize]) -> Vec<RowId> {
    (0..RowId::try_from(answers.len()).expect("the size of a position is checked first")).collect()
}

/// `None` if each weighs 1.
pub fn weights_of(position: &Position, answers: &[usize]) -> Option<Vec<u64>> {
    position
        .is_weighted()
        .then(|| answers.iter().map(|&answer| position.weight_of_answer(answer)).collect())
}
