//! Exact search: the fewest guesses in total, over all answers, under perfect play.

mod best;
mod bound;
mod chance;
mod key;
mod memo;
mod node;
mod obstacle;
mod partition;
mod position;
mod quick;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod useful;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use best::Root;
pub(crate) use bound::estimate;
use bound::{Cost, NO_STRATEGY};
pub use obstacle::Obstacle;
pub use position::{Position, Rules};
pub(crate) use quick::QuickSolver;
use search::{OutOfWork, Search, Searched};
pub use tree::Tree;

use crate::in_order::in_order;
use crate::matrix::BucketRows;
use crate::{Error, Lists, Progress, Result, Word};

/// Finds exact totals. What it learns in one call speeds up the next, so keep it for a whole job.
///
/// A total counts every guess from the given position on, summed over all its answers. It is `None`
/// where no strategy always wins within the guesses left.
///
/// ```
/// use wordlab::{Lists, Position, Rules, Solver};
///
/// let lists = Lists::from_words(&["flame"], &["fight", "light", "might", "night"])?;
/// let start = Position::new(&lists, Rules::default(), &[]);
/// let solver = Solver::new(&lists, Solver::DEFAULT_MEMORY)?;
/// assert_eq!(solver.total(&start, &lists.word("flame")?, &())?, Some(8));
/// # Ok::<(), wordlab::Error>(())
/// ```
pub struct Solver<'a> {
    search: Search<'a>,
}

/// A guess with its exact total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    /// The guess's index.
    pub guess: usize,
    /// The guesses that all the answers take between them, this one included.
    pub total: u32,
}

impl<'a> Solver<'a> {
    /// The default limit on the memo: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// How many guesses [`best_of_shortlist`](Self::best_of_shortlist) tries.
    pub const SHORTLIST: usize = 20;

    /// A solver whose memo grows as needed, up to `memory` bytes. It refuses weighted lists.
    pub fn new(lists: &'a Lists, memory: u64) -> Result<Self> {
        if lists.is_weighted() {
            let problem = "exact totals count every answer once, so they cannot use --weights";
            return Err(Error::Argument(problem.into()));
        }
        Ok(Self { search: Search::new(lists, memory, None) })
    }

    /// The total when `guess`, which need not be listed, is played next and play is then perfect.
    pub fn total(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<u32>> {
        self.check_outcomes(position, guess)?;
        Ok(finite(unlimited(self.search.total(position, guess, progress))))
    }

    /// The `top` best of `guesses`, with any that tie with the last, proven against all the rest.
    /// Guesses with no total are left out. Among equals, those that can win come first, then code
    /// point order.
    pub fn best(
        &self,
        position: &Position,
        guesses: &[usize],
        top: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Solved>> {
        BucketRows::check_size(position.answers.len(), self.search.lists.guesses().len())?;
        Ok(unlimited(self.search.best(position, guesses, top, progress)))
    }

    /// The legal ones among `guesses`, likeliest to be good first. This is an estimate.
    pub fn most_promising_first(
        &self,
        position: &Position,
        guesses: &[usize],
    ) -> Result<Vec<usize>> {
        BucketRows::check_size(position.answers.len(), 0)?;
        Ok(unlimited(self.search.most_promising_first(position, guesses)))
    }

    /// The best of the [`SHORTLIST`](Self::SHORTLIST) most promising guesses. Its total is exact,
    /// but another guess may be better.
    pub fn best_of_shortlist(
        &self,
        position: &Position,
        progress: &dyn Progress,
    ) -> Result<Option<Solved>> {
        let mut shortlist =
            self.most_promising_first(position, &position.legal_guesses(self.search.lists))?;
        shortlist.truncate(Self::SHORTLIST);
        // The whole position's table lets most of them be dismissed unsolved, but past this size it
        // costs more than that saves.
        if position.answers.len() * self.search.lists.guesses().len() <= 1 << 26 {
            return Ok(self.best(position, &shortlist, 1, progress)?.first().copied());
        }
        let mut solved = Vec::new();
        for guess in shortlist {
            let total = self.total(position, &self.search.lists[guess], progress)?;
            solved.extend(total.map(|total| Solved { guess, total }));
        }
        Ok(solved.into_iter().min_by_key(|s| (s.total, !position.can_win(s.guess), s.guess)))
    }

    /// Calls `each` with the total of each of `guesses`, from any thread and roughly in order,
    /// until it fails.
    pub fn each_total<E: From<Error> + Send>(
        &self,
        position: &Position,
        guesses: &[usize],
        each: impl Fn(usize, Option<u32>) -> std::result::Result<(), E> + Sync,
    ) -> std::result::Result<(), E> {
        BucketRows::check_size(position.answers.len(), self.search.lists.guesses().len())?;
        in_order(guesses, true, |(), &guess| {
            each(guess, self.total(position, &self.search.lists[guess], &())?)
        })
    }

    /// How many positions have been searched. On one thread it changes only if the search does.
    pub fn positions_searched(&self) -> u64 {
        self.search.positions.load(Relaxed)
    }

    fn check_outcomes(&self, position: &Position, guess: &Word) -> Result<()> {
        if !position.allows(guess) {
            return Err(Error::Argument(format!(
                "hard mode does not allow {guess} after these clues"
            )));
        }
        let lists = self.search.lists;
        let largest =
            position.outcomes(lists, guess).first().map_or(0, |(_, next)| next.answers.len());
        BucketRows::check_size(largest, lists.guesses().len())
    }
}

impl Search<'_> {
    /// The exact cost of playing `guess`. Each bucket gets a table of its own, so the whole
    /// position's is never built.
    fn total(&self, position: &Position, guess: &Word, progress: &dyn Progress) -> Searched<Cost> {
        if position.guesses_left == 0 {
            return Ok(NO_STRATEGY);
        }
        let mut outcomes = position.outcomes(self.lists, guess);
        // A bucket with no strategy ends the work, and in hard mode the small ones often hold one.
        if position.hard.is_some() {
            outcomes.reverse();
        }
        // The work grows much faster than the bucket.
        let steps = |next: &Position| next.answers.len().pow(2) as u64;
        progress
            .start(&format!("Solving {guess}"), outcomes.iter().map(|(_, next)| steps(next)).sum());
        let total = AtomicU32::new(position.answers.len() as Cost);
        let solved = in_order(&outcomes, self.is_parallel(), |(), (_, next)| {
            let cost = finite(self.cost(next).map_err(Some)?).ok_or(None)?;
            total.fetch_add(cost, Relaxed);
            progress.advance(steps(next));
            Ok(())
        });
        match solved {
            Ok(()) => Ok(total.into_inner()),
            Err(None) => Ok(NO_STRATEGY),
            Err(Some(OutOfWork)) => Err(OutOfWork),
        }
    }

    fn best(
        &self,
        position: &Position,
        guesses: &[usize],
        top: usize,
        progress: &dyn Progress,
    ) -> Searched<Vec<Solved>> {
        if position.answers.is_empty() || position.guesses_left == 0 || top == 0 {
            return Ok(Vec::new());
        }
        let others = &position.other_guesses(self.lists);
        let best = Root::new(self, position, others)?.best(guesses, top, progress)?;
        Ok(best.into_iter().map(|(total, guess)| Solved { guess, total }).collect())
    }
}

fn finite(cost: Cost) -> Option<u32> {
    (cost < NO_STRATEGY).then_some(cost)
}

fn unlimited<T>(searched: Searched<T>) -> T {
    searched.unwrap_or_else(|OutOfWork| unreachable!("this search has no limit on its work"))
}
