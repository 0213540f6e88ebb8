//! Exact search: the fewest guesses in total, over all answers, under perfect play.

mod audit;
mod boards;
mod bound;
mod chance;
mod costs;
mod cut;
mod family;
mod finisher;
mod job;
mod key;
mod memo;
mod node;
mod obstacle;
mod order;
mod root;
mod search;
mod settle;
mod solution;
mod solved;
mod stored;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod useful;
mod witness;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use audit::{Audit, audit};
pub(crate) use boards::sure_win;
use bound::{Bound, NO_STRATEGY};
pub use costs::Costs;
pub(crate) use costs::extra_a_year;
pub(crate) use finisher::{Finisher, PairSpace};
pub use job::{Goal, Job};
use memo::Memo;
pub use obstacle::Obstacle;
use order::Tuning;
pub(crate) use order::further_guesses;
use root::{Root, Splitter};
use search::Search;
pub use solution::{Method, Solution, SolvedOpener};
pub use solved::SolvedTable;
use table::Field;
pub use tree::Tree;

use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Position, Vocabulary, Word};
use crate::matrix::{BucketRows, Labeller};
use crate::podium::Podium;
use crate::ranking::Value;

/// Finds exact totals. What it learns in one call speeds up the next, so keep it for a whole job.
///
/// A total counts every guess from the given position on, summed over all its answers; with weights, each
/// times its weight, so see [`Position::average`]. It is `None`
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
    words: &'a Vocabulary,
    memo: Memo,
    tuning: Tuning,
    positions: AtomicU64,
    /// Every guess, and the quick way to their columns.
    all: Field,
    labeller: OnceLock<Option<Labeller>>,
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
    /// The default limit on the memo: 768 MiB.
    pub const DEFAULT_MEMORY: u64 = 768 << 20;

    /// How many of the most promising guesses are tried where a proof would take too long.
    pub const SHORTLIST: usize = 20;

    /// A solver whose memo grows as needed, up to `memory` bytes or half of what is free.
    pub fn new(lists: &'a Vocabulary, memory: u64) -> Result<Self> {
        Ok(Self::with_memory(lists, memory))
    }

    pub(crate) fn with_memory(words: &'a Vocabulary, memory: u64) -> Self {
        let (all, labeller) = (Field::new((0..words.guesses().len()).collect()), OnceLock::new());
        Self {
            words,
            memo: Memo::new(memory),
            tuning: Tuning::FASTEST,
            positions: 0.into(),
            all,
            labeller,
        }
    }

    /// The total when `guess`, which need not be listed, is played next and play is then perfect.
    pub fn total(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        self.opening_total(position, std::slice::from_ref(guess), progress)
    }

    /// The total when the words of an `opening` are played in turn whatever the colours, and play is
    /// then perfect. The opening ends early where a word wins, or where the mode forbids the next.
    pub fn opening_total(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        position.check_opening(opening)?;
        self.total_even_if_illegal(position, opening, progress)
    }

    pub(crate) fn total_even_if_illegal(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Option<u64>> {
        self.check_buckets(position, &opening[0])?;
        let cost = root::exact_sum(&self.search(progress), position, opening)?;
        Ok((cost < NO_STRATEGY).then_some(cost))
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
        self.check(position, n, 1)?;
        if n == 0 || !position.guesses_left().allows(n.min(2)) || top == 0 {
            return Ok(Vec::new());
        }
        // An answer that tells the rest apart costs the least possible, and no other guess can.
        let at_least = Bound::least_of(position);
        let weight = position.weight();
        let is_perfect = |&&guess: &&usize| {
            Bound::least(weight, position.weight_of_answer(guess)) == at_least
                && position.is_settled_by(&self.words[guess])
                && guesses.contains(&guess)
        };
        let perfect = Vec::from_iter(position.answers().iter().filter(is_perfect));
        if perfect.len() >= top
            && position.answers().iter().all(|&a| position.weight_of_answer(a) > 0)
        {
            return Ok(perfect
                .into_iter()
                .map(|&guess| Solved { guess, total: at_least })
                .collect());
        }

        let (search, podium) = (self.search(progress), Podium::new(top));
        let learn = |guess: usize, bound: Bound, leads: bool| {
            if leads {
                let total = Value::of_total(position, bound.cost());
                progress.best_so_far(&format!("{}, {total}", self.words[guess]));
            }
            Ok(())
        };
        let root = Root::new(&search, position)?;
        let guesses = Splitter::new(position)?.most_promising_first(guesses, progress)?;
        root.rank(&guesses, &podium, &learn)?;
        let found = podium.standing().into_iter();
        Ok(found.map(|(total, place, ())| Solved { guess: place.guess(), total }).collect())
    }

    /// The legal ones among `guesses`, likeliest to be good first. This is an estimate.
    pub fn most_promising_first(
        &self,
        position: &Position,
        guesses: &[usize],
    ) -> Result<Vec<usize>> {
        let promising = Splitter::new(position)?.most_promising_first(guesses, &())?;
        Ok(promising.into_iter().map(|(guess, _)| guess).collect())
    }

    /// How many positions have been searched. On one thread it changes only if the search does.
    pub fn positions_searched(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    fn search<'s>(&'s self, progress: &'s dyn Progress) -> Search<'s> {
        Search { solver: self, memo: &self.memo, cut: None, tuning: self.tuning, progress }
    }

    /// The legal guesses that cannot win.
    fn other_guesses(&self, position: &Position) -> Vec<usize> {
        let (mut legal, mut answers) = (
            self.all.legal_columns(position.rule(), self.words),
            position.answers().iter().peekable(),
        );
        legal.retain(|guess| answers.next_if_eq(&guess).is_none());
        legal
    }

    fn labeller(&self) -> Option<&Labeller> {
        self.labeller.get_or_init(|| Labeller::new(self.words)).as_ref()
    }

    /// Fails unless the position is of these lists, and there is room for tables of that many answers: so
    /// many `at_once`, or one a thread.
    fn check(&self, position: &Position, answers: usize, at_once: usize) -> Result<()> {
        if !std::ptr::eq(position.words(), self.words) {
            return Err(Error::OtherLists);
        }
        BucketRows::check_size(
            answers,
            self.words.guesses().len(),
            at_once.min(rayon::current_num_threads()),
        )
    }

    fn check_buckets(&self, position: &Position, guess: &Word) -> Result<()> {
        // Small positions pass either way, and are spared the work of finding their buckets.
        if position.answers().len() * self.words.guesses().len() * rayon::current_num_threads()
            < 1 << 24
        {
            return self.check(position, position.answers().len(), usize::MAX);
        }
        let sizes = position.outcomes(guess).into_iter().map(|bucket| bucket.next.answers().len());
        let sizes = Vec::from_iter(sizes.take(rayon::current_num_threads()));
        let largest = sizes.first().copied().unwrap_or(0);
        self.check(position, largest, sizes.iter().sum::<usize>().div_ceil(largest.max(1)))
    }
}
