//! A position within a table, and the bounds that counting its buckets gives.

use std::ops::Range;

use super::bound::{Bound, Cost, NO_STRATEGY};
use super::key::{self, Key};
use super::lineup::ColumnSet;
use super::order::Tuning;
use super::table::Table;
use crate::game::{Goal, Limit, Pattern, Position, Rule, Word};
use crate::matrix::{Count, Partition, RowId, Seen};

/// Some of a table's answers, with at least two guesses left.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub table: &'a Table<'a>,
    /// Ascending, and so the heaviest first.
    pub rows: &'a [RowId],
    pub weight: Cost,
    pub rule: &'a Rule,
    pub guesses_left: Limit,
    pub goal: Goal,
}

/// A column, with the least that its guess can cost.
pub type Candidate = (usize, Cost);

impl<'a> Node<'a> {
    pub fn key(&self) -> Key {
        let keys = self.rows.iter().map(|&row| self.table.keys[usize::from(row)]);
        key::of_parts(keys, self.rule, self.guesses_left, self.goal)
    }

    pub fn position(&self) -> Position<'a> {
        self.table.position.reached(
            self.answers().collect(),
            self.rule.clone(),
            self.guesses_left,
            self.goal,
        )
    }

    pub fn guess(&self, column: usize) -> &'a Word {
        &self.table.position.words()[self.table.lineup.guesses[column]]
    }

    /// Whether the next guess must tell every answer apart.
    pub fn is_last_chance(&self) -> bool {
        self.guesses_left == Limit::Guesses(2)
    }

    /// Whether its answers can simply be guessed in turn.
    pub fn has_guesses_to_spare(&self) -> bool {
        self.guesses_left.allows(self.rows.len())
    }

    pub fn heaviest(&self) -> Cost {
        self.table.weight(self.rows[0])
    }

    pub fn work_to_count(&self) -> usize {
        self.rows.len() * self.table.lineup.guesses.len() / 25
    }

    pub fn work_to_split(&self) -> usize {
        50 + 3 * self.rows.len()
    }

    /// Finds the buckets of at least `smallest` answers for the guess in `column`.
    pub fn measure(&self, column: usize, partition: &mut Partition, smallest: usize) {
        let labels = self.table.columns.read(column, self.rows, &mut partition.labels);
        partition.measure(labels, self.rows, self.table.weights.as_deref(), smallest);
    }

    pub fn answer(&self, row: RowId) -> &'a Word {
        &self.table.position.words()[self.table.answers[usize::from(row)]]
    }

    pub fn answers(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|&row| self.table.answers[usize::from(row)])
    }

    /// Visits the node for `rows`, which are one bucket of `guess` and have this `weight`.
    pub fn with_child<T>(
        &self,
        guess: &Word,
        rows: &[RowId],
        weight: Cost,
        visit: impl FnOnce(Node) -> T,
    ) -> T {
        let (rule, guesses_left) = (
            &self.rule.after(guess, || Pattern::of(guess, self.answer(rows[0]))),
            self.guesses_left.after_a_guess(),
        );
        visit(Node {
            table: self.table,
            rows,
            weight,
            rule,
            guesses_left,
            goal: self.goal.after_a_guess(),
        })
    }

    /// The weight of the guess in `column`, if it can win.
    pub fn own_weight(&self, column: usize) -> Option<Cost> {
        let row =
            self.table.row_of_column[column].filter(|row| self.rows.binary_search(row).is_ok());
        row.map(|row| self.table.weight(row))
    }

    /// Calls `take` with the kernel for the legal guesses. It counts rows, unless it goes `by_weight`.
    pub fn with_count<T>(&self, by_weight: bool, take: impl FnOnce(&Count) -> T) -> T {
        let Table { columns, weights, .. } = self.table;
        let among = &self.rule.terms().next().map(|_| self.legal()).unwrap_or_default().0;
        let most_kept =
            if by_weight || weights.is_none() { &self.table.most_kept[..] } else { &[] };
        let weights = weights.as_deref().filter(|_| by_weight);
        take(&Count { columns, rows: self.rows, weights, most_kept, among })
    }

    pub fn legal(&self) -> ColumnSet {
        self.table.lineup.legal(self.rule, self.table.position.words())
    }

    /// Of some legal `columns`, one that leaves the most buckets, if that is more than one.
    pub fn finest(&self, columns: &ColumnSet) -> Option<usize> {
        let mut finest = None;
        self.with_count(false, |count| {
            let count = Count { among: &columns.0, ..*count };
            count.below(self.rows.len() as u64 - 1, &mut |column, loss| {
                finest = Some(column);
                loss
            })
        });
        finest
    }

    /// Whether some legal guess tells all the answers apart.
    pub fn can_be_told_apart(&self) -> bool {
        let mut is_found = false;
        self.with_count(false, |count| {
            count.below(1, &mut |_, _| {
                is_found = true;
                0
            })
        });
        is_found
    }

    /// The table's legal guesses that cannot win.
    pub fn other_guesses(&self) -> Vec<usize> {
        let legal = self.legal();
        let others = legal.iter().filter(|&column| self.own_weight(column).is_none());
        others.map(|column| self.table.lineup.guesses[column]).collect()
    }

    fn bound(&self, loss: Cost, own: Cost) -> Cost {
        self.goal.bound(self.weight, loss, own)
    }

    /// The answer with the lowest bound as a guess, if that is below `cutoff`.
    fn best_answer(&self, mut cutoff: Cost, seen: &mut Seen) -> Option<Candidate> {
        let mut best = None;
        for &row in self.rows {
            let own = self.table.weight(row);
            let limit @ 1.. = self.goal.loss_to_reach(cutoff, self.weight, own) else { break };
            let least = self.bound(self.table.own_loss(row, self.rows, true, limit, seen), own);
            if least < cutoff {
                (cutoff, best) =
                    (least, Some((self.table.column_of_row[usize::from(row)] as usize, least)));
            }
        }
        best
    }

    /// Whether a guess's bound is its cost, because it leaves no bucket larger than a pair. A `loss`
    /// below that of two rows shows it without looking.
    fn achieves(&self, (column, least): Candidate) -> bool {
        let lightest = self.table.weight(self.rows[self.rows.len() - 1]);
        least < self.bound(2 * lightest, self.own_weight(column).unwrap_or(0))
    }

    /// What trying only the answers as guesses shows. No other guess beats one that tells them all apart.
    pub fn bound_by_answers(&self, seen: &mut Seen) -> Bound {
        let others = self.bound(0, 0);
        if self.is_last_chance() {
            let is_perfect =
                |&&row: &&RowId| self.table.own_loss(row, self.rows, false, 1, seen) == 0;
            let perfect = self.rows.iter().find(is_perfect).map(|&row| self.table.weight(row));
            return perfect.map_or(Bound::Rough(others), |own| Bound::Exact(self.bound(0, own)));
        }
        match self.best_answer(others + 1, seen) {
            Some(best) if self.achieves(best) => Bound::Exact(best.1),
            Some((_, least)) => Bound::Counted(least),
            None => Bound::Rough(others),
        }
    }

    /// The lowest bound of any guess, or just `cutoff` if it is at least that.
    pub fn bound_by_counting(&self, cutoff: Cost, tuning: Tuning, seen: &mut Seen) -> Bound {
        if self.is_last_chance() {
            // The answers settle most small buckets, and no guess at all settles most large ones.
            let by_answers =
                (self.rows.len() <= tuning.small / 2).then(|| self.bound_by_answers(seen));
            let is_won = by_answers.is_some_and(Bound::is_exact) || self.can_be_told_apart();
            let cost = || by_answers.unwrap_or_else(|| self.bound_by_answers(seen)).cost();
            return Bound::Exact(is_won.then(cost).unwrap_or(NO_STRATEGY));
        }
        // A few answers are quicker to try apart. Many are found among the columns.
        let is_few = self.rows.len() <= tuning.few;
        let mut best = if is_few { self.best_answer(cutoff, seen) } else { None };
        self.each_candidate(best.map_or(cutoff, |best| best.1), !is_few, seen, |candidate| {
            best = Some(candidate);
            candidate.1
        });
        match best {
            Some(best) if self.achieves(best) => Bound::Exact(best.1),
            Some((_, least)) => Bound::Counted(least),
            None => Bound::Rough(cutoff),
        }
    }

    /// The legal guesses whose bound is within `bounds`.
    pub fn candidates(&self, bounds: Range<Cost>, seen: &mut Seen) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        self.each_candidate(bounds.end, true, seen, |candidate| {
            candidates.extend(bounds.contains(&candidate.1).then_some(candidate));
            bounds.end
        });
        candidates
    }

    /// Visits the legal guesses whose bound is below `cutoff`, which `visit` may lower. Unless it looks
    /// `for_answers`, it may miss those that get there only by their chance of winning.
    fn each_candidate(
        &self,
        mut cutoff: Cost,
        for_answers: bool,
        seen: &mut Seen,
        mut visit: impl FnMut(Candidate) -> Cost,
    ) {
        let (weight, allowance) = (self.weight, if for_answers { self.heaviest() } else { 0 });
        let limit = |cutoff: Cost| self.goal.loss_to_reach(cutoff, weight, allowance);
        self.with_count(true, |count| {
            let (is_exact, first_limit) = (count.is_exact(), limit(cutoff));
            let mut offer = |column, loss| {
                let own = self.own_weight(column).unwrap_or(0);
                if self.bound(loss, own) < cutoff {
                    let least =
                        self.bound(if is_exact { loss } else { count.loss(column, seen) }, own);
                    if least < cutoff {
                        cutoff = visit((column, least));
                    }
                }
                limit(cutoff)
            };
            let is_root = self.rows.len() == self.table.rows.len()
                && std::ptr::eq(self.rule, self.table.position.rule());
            if !is_root || self.table.is_full() {
                return count.below(first_limit, &mut offer);
            }
            // Building a pruned table has counted its root already.
            let mut limit = first_limit;
            for (column, kept) in self.table.kept.iter().enumerate() {
                if weight - kept >= limit {
                    break;
                }
                limit = offer(column, weight - kept);
            }
        });
    }
}
