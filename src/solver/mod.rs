//! Exact search: the fewest guesses in total, over all answers, under perfect play.

mod bound;
mod chance;
mod key;
mod memo;
mod node;
mod obstacle;
mod order;
mod root;
mod search;
mod solution;
mod solved;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod useful;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bound::{Bound, NO_STRATEGY};
use memo::Memo;
pub use obstacle::Obstacle;
use order::Tuning;
pub(crate) use order::estimate;
use root::Root;
use search::Search;
pub use solution::{Solution, SolvedOpener};
pub use solved::SolvedTable;
pub use tree::Tree;

use crate::budget::{Progress, Stopped};
use crate::error::{Error, Result};
use crate::game::{Position, Vocabulary, Word};
use crate::matrix::BucketRows;
use crate::podium::Podium;

/// Finds exact totals. What it learns in one call speeds up the next, so keep it for a whole job.
///
/// A total counts every guess from the given position on, summed over all its answers. It is `None`
/// where no strategy always wins within the guesses left. A call that is stopped returns what it
/// knows in [`Error::Stopped`].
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
    words: &'a Vocabulary,
    memo: Memo,
    tuning: Tuning,
    positions: AtomicU64,
}

/// A guess with its exact total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    /// The guess's index.
    pub guess: usize,
    /// The guesses that all the answers take between them, this one included.
    pub total: u64,
}

impl<'a> Solver<'a> {
    /// The default limit on the memo: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// How many guesses [`best_of_shortlist`](Self::best_of_shortlist) tries.
    pub const SHORTLIST: usize = 20;

    /// A solver whose memo grows as needed, up to `memory` bytes. It refuses weighted lists.
    pub fn new(lists: &'a Vocabulary, memory: u64) -> Result<Self> {
        if lists.is_weighted() {
            return Err(Error::Weighted);
        }
        Ok(Self {
            words: lists,
            memo: Memo::new(memory),
            tuning: Tuning::FASTEST,
            positions: 0.into(),
        })
    }

    /// The total when `guess`, which need not be listed, is played next and play is then perfect.
    pub fn total(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        position.check(guess)?;
        self.total_even_if_illegal(position, guess, progress)
    }

    pub(crate) fn total_even_if_illegal(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        self.check_buckets(position, guess)?;
        match root::total(&self.search(progress), position, guess) {
            Ok(cost) => Ok((cost < NO_STRATEGY).then_some(cost.into())),
            Err(at_least) => Err(Error::Stopped { at_least: at_least.into(), found: Vec::new() }),
        }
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
        let n = position.answers().len();
        self.check(position, n)?;
        if n == 0 || !position.guesses_left().allows(n.min(2)) || top == 0 {
            return Ok(Vec::new());
        }
        // An answer that tells the rest apart costs the least possible, and no other guess can.
        let at_least = Bound::least(n).into();
        let is_perfect = |&&guess: &&usize| {
            position.is_settled_by(&self.words[guess]) && guesses.contains(&guess)
        };
        let perfect = Vec::from_iter(position.answers().iter().filter(is_perfect));
        if perfect.len() >= top {
            return Ok(perfect
                .into_iter()
                .map(|&guess| Solved { guess, total: at_least })
                .collect());
        }

        let (search, podium) = (self.search(progress), Podium::new(top));
        let root = Root::new(&search, position, &position.other_guesses());
        let searched = root.and_then(|root| root.rank(guesses, &podium));
        let found =
            podium.finish().into_iter().map(|(total, place, ())| (place.guess(), total.into()));
        if searched.is_ok() {
            return Ok(found.map(|(guess, total)| Solved { guess, total }).collect());
        }
        let found = found.map(|(guess, total)| (self.words[guess].clone(), total)).collect();
        Err(Error::Stopped { at_least, found })
    }

    /// The legal ones among `guesses`, likeliest to be good first. This is an estimate.
    pub fn most_promising_first(
        &self,
        position: &Position,
        guesses: &[usize],
    ) -> Result<Vec<usize>> {
        BucketRows::check_size(position.answers().len(), 0)?;
        Ok(order::most_promising_first(position, guesses))
    }

    /// The best of the [`SHORTLIST`](Self::SHORTLIST) most promising guesses. Its total is exact,
    /// but another guess may be better.
    pub fn best_of_shortlist(
        &self,
        position: &Position,
        progress: &dyn Progress,
    ) -> Result<Option<Solved>> {
        let mut shortlist = self.most_promising_first(position, &position.legal_guesses())?;
        shortlist.truncate(Self::SHORTLIST);
        // The whole position's table lets most of them be dismissed unsolved, but past this size it
        // costs more than that saves.
        if position.answers().len() * self.words.guesses().len() <= 1 << 26 {
            return Ok(self.best(position, &shortlist, 1, progress)?.first().copied());
        }
        let mut solved = Vec::new();
        for guess in shortlist {
            let total = self.total(position, &self.words[guess], progress)?;
            solved.extend(total.map(|total| Solved { guess, total }));
        }
        Ok(solved.into_iter().min_by_key(|solved| (solved.total, position.place(solved.guess))))
    }

    /// How many positions have been searched. On one thread it changes only if the search does.
    pub fn positions_searched(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    fn search<'s>(&'s self, progress: &'s dyn Progress) -> Search<'s> {
        Search { memo: &self.memo, tuning: self.tuning, positions: &self.positions, progress }
    }

    /// Fails unless the position is of these lists, and a table of that many answers fits.
    fn check(&self, position: &Position, answers: usize) -> Result<()> {
        if !std::ptr::eq(position.words(), self.words) {
            return Err(Error::OtherLists);
        }
        BucketRows::check_size(answers, self.words.guesses().len())
    }

    fn check_buckets(&self, position: &Position, guess: &Word) -> Result<()> {
        let outcomes = position.outcomes(guess);
        self.check(position, outcomes.first().map_or(0, |largest| largest.next.answers().len()))
    }
}

/// The error for a search that was stopped, knowing only that the total is `at_least` this.
fn stopped(at_least: u64) -> impl Fn(Stopped) -> Error {
    move |Stopped| Error::Stopped { at_least, found: Vec::new() }
}
