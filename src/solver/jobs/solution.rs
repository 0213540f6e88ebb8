//! A job's totals in order, with how the leaders win or why they cannot.

use std::slice::from_ref;

use super::{Job, Scope};
use crate::budget::{Progress, Quietly, unless_stopped};
use crate::error::Result;
use crate::game::{Goal, Limit, Mode, Word};
use crate::ranking::{Value, shared_ranks};
use crate::solver::search::bound::{Bound, Cost, NO_STRATEGY};
use crate::solver::search::proof::cutoff;
use crate::solver::{Defeat, Figure, Tree};
use crate::threads::{locked, map_in_order};

/// Some guesses at one position, ranked by their totals. With weights, a total is the weighted average times
/// the number of answers.
#[derive(Clone, Debug)]
pub struct Solution {
    /// How many answers the totals are over.
    pub answers: usize,
    /// Whether those differ in weight.
    pub weighted: bool,
    /// The mode.
    pub mode: Mode,
    /// The guesses that each game may take.
    pub guesses_left: Limit,
    /// What was played for.
    pub goal: Goal,
    /// Best first.
    pub openers: Vec<SolvedOpener>,
    /// If it is proven that there are none: the most promising guess, and what defeats every guess.
    pub defeat: Option<(Word, Defeat)>,
    /// How many of the guesses are neither solved nor ruled out. With none, the ranking is proven.
    pub undecided: usize,
    /// A proven bound on the best of their totals. `None` if none has one, or the goal is not the average.
    pub at_least: Option<Value>,
}

/// One guess's row of a [`Solution`].
#[derive(Clone, Debug)]
pub struct SolvedOpener {
    /// From 1. Equal totals share a rank.
    pub rank: usize,
    /// The guess.
    pub word: Word,
    /// What it costs.
    pub figure: Figure,
    /// The same, over all the answers.
    pub total_guesses: Option<Value>,
    /// A proven bound on the exact total, if the goal is the average.
    pub at_least: Option<Value>,
    /// The total less that of the first row. `None` for the exact rows of a job that is unfinished, since
    /// the best may be missing.
    pub behind_best: Option<Value>,
    /// What it costs when played for the average, if the goal is another and the row is in detail.
    pub for_the_average: Option<Figure>,
    /// Its strategy, if the row is in detail.
    pub tree: Option<Tree>,
    /// Or why it has none.
    pub defeat: Defeat,
}

impl Job<'_> {
    /// What is known so far, with the first few rows `in_detail` unless the work is stopped.
    pub fn solution(&self, in_detail: usize, progress: &dyn Progress) -> Result<Solution> {
        let (Self { solver, table, guesses, .. }, progress) = (self, &Quietly(progress));
        let (position, podium) = (&table.position, self.podium());
        let undecided =
            self.open(NO_STRATEGY).iter().filter(|open| open.1 < cutoff(&podium)).count();
        for &guess in guesses {
            let further = match table.figure(guess) {
                Some(Figure::CanLose) if self.scope == Scope::Each => Some(NO_STRATEGY),
                None => locked(&self.strategies).get(&guess).map(|&(_, total)| total),
                _ => None,
            };
            further.map(|total| podium.offer(total, position.place(guess), ()));
        }
        let found = podium.standing();
        let rows = Vec::from_iter(shared_ranks(found.iter().map(|row| row.0)).enumerate());
        let shown = |total: Cost| (total < NO_STRATEGY).then(|| Value::of_total(position, total));
        // Under another goal, the cheaper of two strategies may have the higher total.
        let in_order = |total: Cost| shown(total).filter(|_| position.goal() == Goal::Average);

        let openers = map_in_order(&rows, progress, |&(row, rank)| {
            let (total, guess) = (found[row].0, found[row].1.guess());
            let figure = table.figure(guess).unwrap_or_else(|| table.figure_of(total).unproven());
            let detail = (row < in_detail).then(|| unless_stopped(self.detail(guess, progress)));
            let (tree, defeat) = detail.transpose()?.flatten().unwrap_or_default();
            let for_the_average = match (figure, &tree) {
                (Figure::Within { is_exact: true, .. }, Some(tree)) => {
                    let position = &position.with_goal(Goal::Average);
                    unless_stopped(solver.figure(position, from_ref(&tree.guess), progress))?
                }
                _ => None,
            };
            let is_comparable = total < NO_STRATEGY && (undecided == 0 || !figure.is_exact());
            Ok(SolvedOpener {
                rank,
                word: position.words()[guess].clone(),
                figure,
                total_guesses: shown(total),
                at_least: in_order(table.bound(guess).cost()),
                behind_best: in_order(total - found[0].0).filter(|_| is_comparable),
                for_the_average,
                tree,
                defeat,
            })
        });
        let defeat = |&guess: &usize| {
            let word = &position.words()[guess];
            solver.defeat_of_all(position, word, progress).map(|defeat| (word.clone(), defeat))
        };
        let hopeless = guesses.first().filter(|_| found.is_empty() && undecided == 0);
        Ok(Solution {
            answers: position.answers().len(),
            weighted: position.is_weighted(),
            mode: position.mode(),
            guesses_left: position.guesses_left(),
            goal: position.goal(),
            openers: openers.into_iter().collect::<Result<_>>()?,
            defeat: hopeless.map(defeat).transpose()?,
            undecided,
            at_least: in_order(self.at_least()),
        })
    }

    /// An exact row is searched again, which checks a total that was stored.
    fn detail(&self, guess: usize, progress: &dyn Progress) -> Result<(Option<Tree>, Defeat)> {
        let (position, solver) = (&self.table.position, self.solver);
        if !self.table.bound(guess).is_exact() {
            return Ok((Some(locked(&self.strategies)[&guess].0.clone()), Defeat::default()));
        }
        let opening = from_ref(&position.words()[guess]);
        let found = solver.tree(position, opening, progress)?;
        self.table
            .raise(guess, Bound::Exact(found.as_ref().map_or(NO_STRATEGY, |found| found.1)))?;
        Ok(match found {
            Some((tree, _)) => (Some(tree), Defeat::default()),
            None => (None, solver.defeat(position, &opening[0], progress)?),
        })
    }
}
