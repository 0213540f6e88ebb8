//! A job's totals in order, with how the leaders win or why they cannot.

use std::collections::BTreeMap;

use serde::Serialize;

use super::bound::{Bound, NO_STRATEGY};
use super::root::cutoff;
use super::{Goal, Job, Obstacle, Tree};
use crate::budget::{Progress, Quietly, unless_stopped};
use crate::error::Result;
use crate::game::{Limit, Mode, Word};
use crate::ranking::{Value, shared_ranks};
use crate::threads::map_in_order;

/// Some guesses at one position, ranked by their totals. With weights, an average is weighted, and a
/// total is that times the number of answers.
#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    /// How many answers the totals are over.
    pub answers: usize,
    /// Whether they are for hard mode.
    pub hard: bool,
    /// Or for strict mode.
    pub strict: bool,
    /// The guesses that each game may take.
    pub guesses_left: Limit,
    /// Best first.
    pub openers: Vec<SolvedOpener>,
    /// If it is proven that there are none, what defeats every guess.
    pub obstacle: Option<Obstacle>,
    /// And then, as [`Solver::wins_within`](super::Solver::wins_within) for the most promising guess.
    pub wins_within: Option<usize>,
    /// That guess. Another may do with a lower limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins_within_after: Option<Word>,
    /// Whether the answers differ in weight.
    pub weighted: bool,
    /// Whether the goal was reached by exhaustive search.
    pub proven: bool,
    /// How many of the guesses are neither solved nor ruled out.
    pub undecided: usize,
    /// A proven bound on the best of their totals. `None` if none has one.
    pub at_least: Option<Value>,
}

/// How a total was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Method {
    /// By exhaustive search.
    Exact,
    /// It is that of a real strategy, found by a search that was cut short.
    AtMost,
}

impl From<Method> for &str {
    fn from(method: Method) -> Self {
        ["exact", "at-most"][method as usize]
    }
}

/// One guess's row of a [`Solution`].
#[derive(Clone, Debug, Serialize)]
pub struct SolvedOpener {
    /// From 1. Equal totals share a rank.
    pub rank: usize,
    /// The guess.
    pub word: Word,
    /// `None` if no strategy always wins.
    pub total_guesses: Option<Value>,
    /// The same, for one game.
    pub average_guesses: Option<f64>,
    /// As [`Tree::distribution`], if it has a tree.
    pub distribution: Option<BTreeMap<usize, usize>>,
    /// For a row in detail that has no total.
    pub obstacle: Option<Obstacle>,
    /// How the total was found.
    pub method: Method,
    /// A proven bound on the exact total.
    pub at_least: Option<Value>,
    /// The total less that of the first row. `None` for the exact rows of a job that is unfinished, since
    /// the best may be missing.
    pub behind_best: Option<Value>,
    /// For a row in detail that has no total, as [`Solver::wins_within`](super::Solver::wins_within).
    pub wins_within: Option<usize>,
    /// For a row in detail that has one.
    #[serde(skip)]
    pub tree: Option<Tree>,
}

impl Job<'_> {
    /// What is known so far, with the first few rows `in_detail` unless the work is stopped.
    pub fn solution(&self, in_detail: usize, progress: &dyn Progress) -> Result<Solution> {
        let (Self { solver, table, guesses, .. }, progress) = (self, &Quietly(progress));
        let (position, strategies) = (&table.position, self.strategies().clone());
        let podium = self.podium();
        let cutoff = cutoff(&podium);
        let undecided = guesses
            .iter()
            .map(|&g| table.bound(g))
            .filter(|b| !b.is_exact() && b.cost() < cutoff)
            .count();

        for &guess in guesses {
            let further = match (table.total(guess), strategies.get(&guess)) {
                (Some(None), _) if self.goal == Goal::Each => Some(NO_STRATEGY),
                (None, Some(&(_, total))) => Some(total),
                _ => None,
            };
            further.map(|total| podium.offer(total, position.place(guess), ()));
        }
        let found = podium.standing();
        let rows = Vec::from_iter(
            found.iter().zip(shared_ranks(found.iter().map(|row| row.0))).enumerate(),
        );
        let shown = |total: u64| (total < NO_STRATEGY).then(|| Value::of_total(position, total));

        let openers = map_in_order(&rows, progress, |&(row, (&(total, place, ()), rank))| {
            let (guess, word) = (place.guess(), &position.words()[place.guess()]);
            let method = if table.total(guess).is_some() { Method::Exact } else { Method::AtMost };
            let (mut tree, mut obstacle, mut wins_within) = (None, None, None);
            match method {
                _ if row >= in_detail => {}
                Method::AtMost => tree = Some(strategies[&guess].0.clone()),
                Method::Exact if total < NO_STRATEGY => {
                    if let Some(fresh) = unless_stopped(solver.total(position, word, progress))? {
                        table.raise(guess, Bound::Exact(fresh.unwrap_or(NO_STRATEGY)))?;
                    }
                    tree = unless_stopped(solver.tree(position, word, progress))?.flatten();
                }
                Method::Exact => {
                    obstacle =
                        unless_stopped(solver.obstacle(position, Some(word), progress))?.flatten();
                    wins_within = solver.wins_within(position, word, progress)?;
                }
            }
            let is_comparable = total < NO_STRATEGY && (undecided == 0 || method == Method::AtMost);
            Ok(SolvedOpener {
                rank,
                word: word.clone(),
                total_guesses: shown(total),
                average_guesses: shown(total).map(|_| position.average(total)),
                distribution: tree.as_ref().map(Tree::distribution),
                obstacle,
                method,
                at_least: shown(table.bound(guess).cost()),
                behind_best: shown(total - found[0].0).filter(|_| is_comparable),
                wins_within,
                tree,
            })
        });
        let is_hopeless = rows.is_empty() && undecided == 0;
        let tried = guesses.first().filter(|_| is_hopeless).map(|&guess| &position.words()[guess]);
        let wins_within =
            tried.map_or(Ok(None), |word| solver.wins_within(position, word, progress))?;
        Ok(Solution {
            answers: position.answers().len(),
            hard: position.mode() == Mode::Hard,
            strict: position.mode() == Mode::Strict,
            guesses_left: position.guesses_left(),
            openers: openers.into_iter().collect::<Result<_>>()?,
            obstacle: if is_hopeless {
                unless_stopped(solver.obstacle(position, None, progress))?.flatten()
            } else {
                None
            },
            wins_within,
            wins_within_after: tried.filter(|_| wins_within.is_some()).cloned(),
            weighted: position.is_weighted(),
            proven: undecided == 0,
            undecided,
            at_least: shown(self.at_least()),
        })
    }
}
