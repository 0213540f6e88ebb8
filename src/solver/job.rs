//! Solving many guesses at one position: resumably, and with something to show at any moment.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use super::bound::{Bound, Cost, NO_STRATEGY};
use super::root::{Root, Splitter, cutoff};
use super::{SolvedTable, Solver, Tree};
use crate::budget::{Budget, Progress, Quietly, Stopped, unless_stopped};
use crate::error::Result;
use crate::game::{Mode, Place};
use crate::podium::Podium;
use crate::ranking::Value;
use crate::threads::in_order;

/// An exact total that takes more work than this is worth a quick strategy meanwhile.
const PATIENCE: u64 = 1_000_000_000;
const QUICK_WIDTH: usize = 2;

/// What to find out about some guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The total of each.
    Each,
    /// The best so many, with any that tie with the last.
    Best(usize),
}

/// Some guesses to solve.
///
/// ```
/// use wordlab::{Goal, Job, Lists, Position, Rules, SolvedTable, Solver, Value};
///
/// let lists = Lists::from_words(&["flame"], &["fight", "light", "might", "night"])?;
/// let start = Position::new(&lists, Rules::default(), &[]);
/// let (solver, table) = (Solver::new(&lists, Solver::DEFAULT_MEMORY)?, SolvedTable::new(&start));
/// let job = Job::new(&solver, &table, start.legal_guesses(), Goal::Best(1))?;
/// job.prove(None, &())?;
/// let best = &job.solution(1, &())?.openers[0];
/// assert_eq!((best.word.as_str(), best.total_guesses), ("flame", Some(Value::Count(8))));
/// # Ok::<(), wordlab::Error>(())
/// ```
pub struct Job<'a> {
    pub(super) solver: &'a Solver<'a>,
    pub(super) table: &'a SolvedTable<'a>,
    /// The most promising first.
    pub(super) guesses: Vec<usize>,
    pub(super) goal: Goal,
    /// From the cut search, each with its total.
    strategies: Mutex<HashMap<usize, (Tree, Cost)>>,
}

/// Stores a line of a [`SolvedTable`]. A refusal stops the job.
type Append<'a> = Option<&'a (dyn Fn(&str) -> Result<(), Stopped> + Sync)>;

impl<'a> Job<'a> {
    /// The job of reaching `goal` for `guesses`, at the position of `table` and from what that knows.
    pub fn new(
        solver: &'a Solver,
        table: &'a SolvedTable,
        guesses: Vec<usize>,
        goal: Goal,
    ) -> Result<Self> {
        let position = &table.position;
        guesses.iter().try_for_each(|&guess| position.check(&position.words()[guess]))?;
        match guesses.len() {
            ..=Solver::SHORTLIST if goal == Goal::Each => guesses
                .iter()
                .try_for_each(|&guess| solver.check_buckets(position, &position.words()[guess]))?,
            _ => solver.check(
                position,
                position.answers().len(),
                if goal == Goal::Each { usize::MAX } else { 1 },
            )?,
        }
        // A named guess needs only its buckets to be within the limit on answers.
        let mut promising = match Splitter::new(position) {
            Ok(splitter) => splitter.most_promising_first(&guesses, &())?,
            Err(_) => guesses.iter().map(|&guess| (guess, Bound::least_of(position))).collect(),
        };
        promising.dedup();
        promising.iter().try_for_each(|&(guess, least)| table.raise(guess, Bound::Rough(least)))?;
        let guesses = promising.into_iter().map(|(guess, _)| guess).collect();
        Ok(Self { solver, table, guesses, goal, strategies: Mutex::default() })
    }

    /// For how many of its guesses the table has a total, or a bound from a search.
    pub fn tried(&self) -> usize {
        self.guesses
            .iter()
            .filter(|&&guess| !matches!(self.table.bound(guess), Bound::Rough(_)))
            .count()
    }

    /// Searches exhaustively, and calls `append` with a line for the table's text for each guess that it
    /// settles. If it is stopped, the table and the [`solution`](Self::solution) keep what it found.
    pub fn prove(&self, append: Append, progress: &dyn Progress) -> Result<()> {
        let (position, podium) = (&self.table.position, self.podium());
        let learn = |guess: usize, bound: Bound, leads: bool| {
            self.table.raise(guess, bound)?;
            append.map_or(Ok(()), |append| append(&self.table.line(guess, bound)))?;
            if leads {
                self.report(guess, "", bound.cost(), progress);
            }
            Ok(())
        };
        let solve = |guess: usize, progress: &dyn Progress| {
            let total = self.solver.total(position, &position.words()[guess], progress)?;
            let leads = total.is_some_and(|total| podium.offer(total, position.place(guess), ()));
            learn(guess, Bound::Exact(total.unwrap_or(NO_STRATEGY)), leads)
        };
        let unsolved = || {
            Vec::from_iter(self.guesses.iter().copied().filter(|&g| self.table.total(g).is_none()))
        };

        match (podium.first(), &unsolved()[..]) {
            (_, []) => return Ok(()),
            (Some((total, place)), _) => self.report(place.guess(), "", total, progress),
            // The most promising guess goes first and alone, so that there is soon something to show.
            (None, &[first, ..]) => {
                if unless_stopped(solve(first, &Budget::roughly(PATIENCE, progress)))?.is_none() {
                    self.first_strategy(progress)?;
                    solve(first, progress)?;
                }
            }
        }

        let mut unsolved = unsolved();
        if self.goal == Goal::Each {
            progress.start("Solving each opener", unsolved.len() as u64);
            return in_order(&unsolved, !progress.is_counted(), |(), &guess| {
                solve(guess, &Quietly(progress)).map(|()| progress.advance(1))
            });
        }
        let cutoff = cutoff(&podium);
        unsolved
            .retain(|&g| !matches!(self.table.bound(g), Bound::Counted(least) if least >= cutoff));
        let unsolved = Vec::from_iter(
            unsolved.into_iter().map(|guess| (guess, self.table.bound(guess).cost())),
        );
        match unsolved.is_empty() {
            true => Ok(()),
            false => {
                Root::new(&self.solver.search(progress), position)?.rank(&unsolved, &podium, &learn)
            }
        }
    }

    /// Finds real strategies, trying only `width` guesses at each position: for each guess, or if the goal
    /// is the best few, for that many of the most promising. It stores nothing but proofs in the table.
    pub fn cut(&self, width: usize, progress: &dyn Progress) -> Result<()> {
        let wanted =
            if let Goal::Best(top) = self.goal { top.max(width) } else { self.guesses.len() };
        progress.start("Finding strategies", wanted.min(self.guesses.len()) as u64);
        for &guess in &self.guesses {
            if self.strategies().len() < wanted
                && self.try_cut(guess, width, &Quietly(progress), progress)?
            {
                progress.advance(1);
            }
        }
        Ok(())
    }

    /// A quick strategy from the most promising guess that has one without much work.
    fn first_strategy(&self, progress: &dyn Progress) -> Result<()> {
        // Where guesses are restricted, the cut search widens so often that it is little the quicker.
        let work =
            if self.table.position.mode() == Mode::Normal { 4 * PATIENCE } else { PATIENCE / 2 };
        for &guess in self.guesses.iter().take(Solver::SHORTLIST) {
            let budget = &Budget::roughly(work, progress);
            if unless_stopped(self.try_cut(guess, QUICK_WIDTH, budget, progress))? == Some(true) {
                break;
            }
            progress.spend(0)?;
        }
        Ok(())
    }

    /// Returns whether `guess` has a strategy.
    fn try_cut(
        &self,
        guess: usize,
        width: usize,
        budget: &dyn Progress,
        progress: &dyn Progress,
    ) -> Result<bool> {
        let (position, word) = (&self.table.position, &self.table.position.words()[guess]);
        let Some((tree, total)) = self.solver.strategy(position, word, width, budget)? else {
            return self.table.raise(guess, Bound::Exact(NO_STRATEGY)).map(|()| false);
        };
        let leads = self.strategies().values().all(|&(_, other)| total < other);
        self.strategies().insert(guess, (tree, total));
        self.table.raise(guess, Bound::Rough(self.solver.at_least(position, word, budget)?))?;
        if leads {
            self.report(guess, "at most ", total, progress);
        }
        Ok(true)
    }

    pub(super) fn strategies(&self) -> MutexGuard<'_, HashMap<usize, (Tree, Cost)>> {
        self.strategies.lock().expect("no panic holds this lock")
    }

    /// The best exact totals so far.
    pub(super) fn podium(&self) -> Podium<Cost, Place> {
        let podium = Podium::new(if let Goal::Best(top) = self.goal { top } else { usize::MAX });
        for &guess in &self.guesses {
            if let Some(total) = self.table.total(guess).flatten() {
                podium.offer(total, self.table.position.place(guess), ());
            }
        }
        podium
    }

    /// A proven bound on the best total.
    pub(super) fn at_least(&self) -> Cost {
        self.guesses
            .iter()
            .map(|&guess| self.table.bound(guess).cost())
            .min()
            .unwrap_or(NO_STRATEGY)
    }

    fn report(&self, guess: usize, qualifier: &str, total: Cost, progress: &dyn Progress) {
        let position = &self.table.position;
        let [total, least] = [total, self.at_least()].map(|total| Value::of_total(position, total));
        let word = &position.words()[guess];
        progress.best_so_far(&format!(
            "{word}, {qualifier}{total}; the best total is at least {least}"
        ));
    }
}
