//! A position within a table, and the bounds that counting its buckets gives.

use super::bound::{Bound, Cost, NO_STRATEGY, mirror};
use super::key::{self, Key};
use super::order::Tuning;
use super::table::Table;
use crate::game::{Limit, Pattern, Position, Rule, Word};
use crate::matrix::{LANES, Partition, RowId, Seen, count_buckets};

/// Some of a table's answers, with at least two guesses left.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub table: &'a Table<'a>,
    /// Ascending.
    pub rows: &'a [RowId],
    pub rule: &'a Rule,
    pub guesses_left: Limit,
}

impl<'a> Node<'a> {
    pub fn key(&self) -> Key {
        let keys = self.rows.iter().map(|&row| self.table.keys[usize::from(row)]);
        key::of_parts(keys, self.rule, self.guesses_left)
    }

    pub fn position(&self) -> Position<'a> {
        let answers = self.rows.iter().map(|&row| self.table.answer(row)).collect();
        self.table.position.reached(answers, *self.rule, self.guesses_left)
    }

    pub fn guess(&self, column: usize) -> &'a Word {
        &self.table.position.words()[self.table.guesses[column]]
    }

    /// Whether the next guess must tell every answer apart.
    pub fn is_last_chance(&self) -> bool {
        self.guesses_left == Limit::Guesses(2)
    }

    pub fn work_to_count(&self) -> usize {
        self.rows.len() * self.table.guesses.len() / 25
    }

    pub fn work_to_split(&self) -> usize {
        100 + 10 * self.rows.len()
    }

    /// As [`count_buckets`], over the legal guesses.
    pub fn count_buckets(&self, floor: u32, visit: &mut dyn FnMut(usize, u32) -> u32) {
        count_buckets(&self.table.columns, self.rows, &self.table.legal(self.rule), floor, visit);
    }

    /// Measures the buckets of the guess in `column`.
    pub fn measure(&self, column: usize, partition: &mut Partition) {
        self.table.columns.read_column(column, self.rows, &mut partition.buckets);
        partition.measure(self.table.columns.patterns[column]);
    }

    /// Visits the node for `rows`, which are one bucket of `guess`.
    pub fn with_child<T>(&self, guess: &Word, rows: &[RowId], visit: impl FnOnce(Node) -> T) -> T {
        let answer = || &self.table.position.words()[self.table.answer(rows[0])];
        let rule = &self.rule.after(guess, || Pattern::of(guess, answer()));
        visit(Node {
            table: self.table,
            rows,
            rule,
            guesses_left: self.guesses_left.after_a_guess(),
        })
    }

    pub fn can_win(&self, column: usize) -> bool {
        self.table.row_of_column[column].is_some_and(|row| self.rows.binary_search(&row).is_ok())
    }

    /// The table's legal guesses that cannot win.
    pub fn other_guesses(&self) -> Vec<usize> {
        let legal = self.table.legal(self.rule);
        let columns =
            (0..self.table.guesses.len()).filter(|&c| legal[c / LANES] >> (c % LANES) & 1 == 1);
        columns
            .filter(|&column| !self.can_win(column))
            .map(|column| self.table.guesses[column])
            .collect()
    }

    /// The score of the answer in `row` as a guess, or too low a one if it is not above `floor`.
    fn answer_score(&self, row: RowId, floor: u32, seen: &mut Seen) -> u32 {
        let cells = self.table.own_column(row);
        let buckets = self.rows.iter().map(|&row| cells[usize::from(row)]);
        1 + seen.count(buckets, self.table.columns.patterns[0], self.rows.len() as u32 + 1 - floor)
    }

    /// The best score of an answer as a guess, or `floor` if that is higher.
    fn best_answer_score(&self, mut floor: u32, seen: &mut Seen) -> u32 {
        for &row in self.rows {
            if floor <= self.rows.len() as u32 {
                floor = floor.max(self.answer_score(row, floor, seen));
            }
        }
        floor
    }

    /// What trying only the answers as guesses shows.
    ///
    /// One that leaves only singletons costs `2n − 1`, the least possible. Without one, no score is
    /// above `n`, so the cost is at least `2n`; an answer that leaves a single pair achieves that.
    pub fn bound_by_answers(&self, seen: &mut Seen) -> Bound {
        let n = self.rows.len() as u32;
        match self.best_answer_score(n - 1, seen) {
            score if score > n => Bound::Exact(2 * n - 1),
            score if score == n && !self.is_last_chance() => Bound::Exact(2 * n),
            _ => Bound::Rough(2 * n),
        }
    }

    /// What the table's best column shows: no guess has more buckets on a subset than on the whole.
    pub fn bound_by_table(&self) -> Bound {
        Bound::Rough(mirror(self.rows.len(), self.table.columns.patterns[0] + 1))
    }

    /// The bound from the best score of any guess, or just `cutoff` if it is at least that.
    pub fn bound_by_counting(&self, cutoff: Cost, tuning: Tuning, seen: &mut Seen) -> Bound {
        let n = self.rows.len();
        let is_last_chance = self.is_last_chance();
        // No guess with this score or less matters. Any answer scores 3, so 2 never hides a guess.
        let enough =
            if is_last_chance { n as u32 - 1 } else { mirror(n, cutoff).clamp(2, n as u32 - 1) };
        // A few answers are quicker to score apart. Many are found among the columns, by looking one
        // lower for the point that a win adds.
        let is_few = n <= tuning.few || is_last_chance;
        if is_few && let exact @ Bound::Exact(_) = self.bound_by_answers(seen) {
            return exact;
        }
        let mut best =
            if is_few && !is_last_chance { self.best_answer_score(enough, seen) } else { enough };
        let floor = |best: u32| best - u32::from(!is_few);
        self.count_buckets(floor(best), &mut |column, buckets| {
            best = best.max(buckets + u32::from(!is_few && self.can_win(column)));
            floor(best)
        });
        match mirror(n, best) {
            // No bucket is larger than a pair, so the bound is achieved.
            cost if best >= n as u32 => Bound::Exact(cost),
            _ if is_last_chance => Bound::Exact(NO_STRATEGY),
            cost if best == enough => Bound::Rough(cost),
            cost => Bound::Counted(cost),
        }
    }

    /// The columns and scores of the legal guesses whose score is above `floor` and at most
    /// `ceiling`. A guess that leaves one bucket only wastes a turn, and is left out.
    pub fn guesses_scoring(
        &self,
        [floor, ceiling]: [u32; 2],
        seen: &mut Seen,
    ) -> Vec<(usize, u32)> {
        let floor = floor.clamp(1, self.rows.len() as u32);
        let answers = self.rows.iter().map(|&row| {
            (
                self.table.column_of_row[usize::from(row)] as usize,
                self.answer_score(row, floor, seen),
            )
        });
        let mut guesses: Vec<_> =
            answers.filter(|&(_, score)| floor < score && score <= ceiling).collect();
        self.count_buckets(floor, &mut |column, buckets| {
            if buckets <= ceiling && !self.can_win(column) {
                guesses.push((column, buckets));
            }
            floor
        });
        guesses
    }
}
