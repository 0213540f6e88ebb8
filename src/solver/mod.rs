//! Exact search: the fewest guesses in total, over all answers, under perfect play.
//!
//! Most programs ask a [`Lab`](crate::Lab), which owns a [`Solver`].

mod audits;
mod boards;
mod figure;
mod jobs;
mod search;
mod tables;
#[cfg(test)]
mod tests;
mod ties;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub use audits::{Audit, Defeat, Obstacle};
pub(crate) use boards::{Prospect, sure_win};
pub use figure::Figure;
pub use jobs::{Job, Scope, Solution, SolvedOpener};
use search::bound::{Cost, NO_STRATEGY};
pub(crate) use search::key::{Key, of_guesses as key_of_guesses, of_position as key_of};
use search::lineup::Lineup;
use search::memo::Memo;
use search::order::Tuning;
pub(crate) use search::pair::{PairSearch, PairSpace};
pub(crate) use search::proof::Proof;
use search::{Search, opening, root};
pub use tables::SolvedTable;
pub use tree::Tree;

use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Position, Vocabulary, Word};
use crate::lists::Lists;
use crate::matrix::{BucketRows, Labeller};

/// The search, and what it has learnt. One call speeds up the next.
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
pub struct Solver {
    words: Arc<Vocabulary>,
    /// Every guess, and the quick way to their columns.
    all: Arc<Lineup>,
    labeller: Arc<OnceLock<Option<Labeller>>>,
    memo: Memo,
    tuning: Tuning,
    positions: AtomicU64,
}

impl Solver {
    /// The default limit on the memo: 768 MiB.
    pub const DEFAULT_MEMORY: u64 = 768 << 20;

    /// How many of the most promising guesses are tried where a proof would take too long.
    const SHORTLIST: usize = 20;

    /// A solver whose memo grows as needed, up to `memory` bytes or half of what is free.
    pub fn new(lists: &Lists, memory: u64) -> Result<Self> {
        Ok(Self::of(lists.vocabulary(), memory))
    }

    pub(crate) fn of(words: Arc<Vocabulary>, memory: u64) -> Self {
        let all = Lineup::new((0..words.guesses().len()).collect()).into();
        let (labeller, positions) = Default::default();
        Self { words, all, labeller, memo: Memo::new(memory), tuning: Tuning::FASTEST, positions }
    }

    /// A solver that has learnt nothing. Counted work needs one: how far a budget goes must not depend on
    /// what was asked before, or on another thread.
    pub(crate) fn afresh(&self) -> Self {
        /// More than any counted search fills.
        const MEMORY: u64 = 256 << 20;
        Self {
            words: self.words.clone(),
            all: self.all.clone(),
            labeller: self.labeller.clone(),
            memo: Memo::new(MEMORY),
            tuning: self.tuning,
            positions: 0.into(),
        }
    }

    /// The guesses that all the answers take between them, when `guess` is played next and play is then
    /// perfect. With weights each counts times its weight, so see [`Position::average`]. It is `None` where no
    /// strategy always wins within the guesses left.
    pub fn total(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        position.check(guess)?;
        let total = self.cost(position, std::slice::from_ref(guess), progress)?;
        Ok((total < NO_STRATEGY).then(|| position.goal().total_in(total)))
    }

    /// The same as a figure, for an opening whose first word need not be legal.
    pub(crate) fn figure(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Figure> {
        Ok(Figure::of_cost(
            self.cost(position, opening, progress)?,
            position.goal(),
            position.weight(),
        ))
    }

    /// The best chance of a win within two or three `guesses` from `guess`, which takes no search.
    pub(crate) fn chance_within(
        &self,
        position: &Position,
        guess: &Word,
        guesses: usize,
        progress: &dyn Progress,
    ) -> Result<f64> {
        self.check_buckets(position, guess)?;
        let position = &position.for_the_chance(position.guesses_left().at_most(guesses));
        // The bound on a bucket is exact in its wins at the next two turns.
        let least = opening::at_least(&self.search(progress), position, guess)?;
        Ok(position.goal().share_won(least, position.weight()).unwrap_or_default())
    }

    /// Whether no strategy always wins.
    pub(crate) fn is_lost(&self, position: &Position, progress: &dyn Progress) -> Result<bool> {
        self.check(position, position.answers().len(), 1)?;
        self.search(progress).is_lost(position)
    }

    fn cost(&self, position: &Position, opening: &[Word], progress: &dyn Progress) -> Result<Cost> {
        self.check_buckets(position, &opening[0])?;
        opening::exact_cost(&self.search(progress), position, opening)
    }

    /// The legal ones among `guesses`, likeliest to be good first.
    fn most_promising_first(&self, position: &Position, guesses: &[usize]) -> Result<Vec<usize>> {
        let promising = root::Splitter::new(position)?.most_promising_first(guesses, &())?;
        Ok(promising.into_iter().map(|(guess, _)| guess).collect())
    }

    /// How many positions have been searched. On one thread it changes only if the search does.
    pub fn positions_searched(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    fn search<'s>(&'s self, progress: &'s dyn Progress) -> Search<'s> {
        Search { solver: self, cut: None, progress }
    }

    /// The legal guesses that cannot win.
    fn other_guesses(&self, position: &Position) -> Vec<usize> {
        let mut legal = Vec::from_iter(self.all.legal(position.rule(), &self.words).iter());
        let mut answers = position.answers().iter().peekable();
        legal.retain(|guess| answers.next_if_eq(&guess).is_none());
        legal
    }

    fn labeller(&self) -> Option<&Labeller> {
        self.labeller.get_or_init(|| Labeller::new(&self.words)).as_ref()
    }

    pub(crate) fn check_lists(&self, position: &Position) -> Result<()> {
        if std::ptr::eq(position.words(), &*self.words) { Ok(()) } else { Err(Error::OtherLists) }
    }

    /// Fails unless the position is of these lists, and there is room for tables of that many answers: so
    /// many `at_once`, or one a thread.
    fn check(&self, position: &Position, answers: usize, at_once: usize) -> Result<()> {
        self.check_lists(position)?;
        let at_once = at_once.min(rayon::current_num_threads());
        BucketRows::check_size(answers, self.words.guesses().len(), at_once)
    }

    /// The same for the largest buckets of `guess`, one a thread.
    fn check_buckets(&self, position: &Position, guess: &Word) -> Result<()> {
        let (answers, threads) = (position.answers().len(), rayon::current_num_threads());
        // Small positions pass either way, and are spared the work of finding their buckets.
        if answers.saturating_mul(self.words.guesses().len() * threads) < 1 << 24 {
            return self.check(position, answers, threads);
        }
        let sizes = position.outcomes(guess).into_iter().map(|bucket| bucket.next.answers().len());
        let sizes = Vec::from_iter(sizes.take(threads));
        let largest = sizes.first().copied().unwrap_or(0);
        self.check(position, largest, sizes.iter().sum::<usize>().div_ceil(largest.max(1)))
    }
}
