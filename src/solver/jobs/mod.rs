//! Solving many guesses at one position: resumably, and with something to show at any moment.

mod solution;

use std::collections::HashMap;
use std::slice::from_ref;
use std::sync::Mutex;

pub use solution::{Solution, SolvedOpener};

use super::search::bound::{Bound, Cost, NO_STRATEGY};
use super::search::opening;
use super::search::proof::cutoff;
use super::search::root::{Root, Splitter};
use super::{SolvedTable, Solver, Tree};
use crate::budget::{Budget, Progress, Quietly, Stopped, unless_stopped};
use crate::error::Result;
use crate::game::{Mode, Place, Position};
use crate::phrase::percent;
use crate::podium::Podium;
use crate::ranking::Value;
use crate::threads::{in_order, locked};

/// An exact total that takes more than about a second is worth a quick strategy meanwhile.
const PATIENCE: u64 = 1_000_000_000;
/// Within a few guesses in a thousand of the exact total, on the built-in lists.
const QUICK_WIDTH: usize = 2;

/// What to find out about some guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The total of each.
    Each,
    /// The best so many, with any that tie with the last.
    Best(usize),
}

/// Some guesses to solve, from [`Lab::job`](crate::Lab::job). If its work is stopped, it keeps what it has found.
pub struct Job<'a> {
    solver: &'a Solver,
    table: SolvedTable<'a>,
    /// The most promising first.
    guesses: Vec<usize>,
    scope: Scope,
    /// From the cut search, each with its total.
    strategies: Mutex<HashMap<usize, (Tree, Cost)>>,
}

/// Stores a line of a [`SolvedTable`]. A refusal stops the job.
type Append<'a> = Option<&'a (dyn Fn(&str) -> Result<(), Stopped> + Sync)>;

impl<'a> Job<'a> {
    pub(crate) fn new(
        solver: &'a Solver,
        position: &Position<'a>,
        guesses: Vec<usize>,
        scope: Scope,
    ) -> Result<Self> {
        let table = SolvedTable::new(position);
        guesses.iter().try_for_each(|&guess| position.check(&position.words()[guess]))?;
        match guesses.len() {
            ..=Solver::SHORTLIST if scope == Scope::Each => guesses
                .iter()
                .try_for_each(|&guess| solver.check_buckets(position, &position.words()[guess]))?,
            _ => solver.check(
                position,
                position.answers().len(),
                if scope == Scope::Each { usize::MAX } else { 1 },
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
        Ok(Self { solver, table, guesses, scope, strategies: Mutex::default() })
    }

    /// What it has proved, to which stored texts can be added.
    pub fn table(&self) -> &SolvedTable<'a> {
        &self.table
    }

    /// For how many of its guesses the table has a total, or a bound from a search.
    pub fn tried(&self) -> usize {
        self.guesses
            .iter()
            .filter(|&&guess| !matches!(self.table.bound(guess), Bound::Rough(_)))
            .count()
    }

    /// Searches exhaustively, and calls `append` with a line of a progress file for each guess that it settles.
    pub fn prove(&self, append: Append, progress: &dyn Progress) -> Result<()> {
        unless_stopped(self.search(append, progress)).map(drop)
    }

    fn search(&self, append: Append, progress: &dyn Progress) -> Result<()> {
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
            let cost = self.solver.cost(position, from_ref(&position.words()[guess]), progress)?;
            let leads = cost < NO_STRATEGY && podium.offer(cost, position.place(guess), ());
            learn(guess, Bound::Exact(cost), leads)
        };
        match (podium.first(), self.open(cutoff(&podium)).first()) {
            (_, None) => return Ok(()),
            (Some((total, place)), _) => self.report(place.guess(), "", total, progress),
            // The most promising guess goes first and alone, so that there is soon something to show.
            (None, Some(&(first, _))) => {
                if unless_stopped(solve(first, &Budget::roughly(PATIENCE, progress)))?.is_none() {
                    self.first_strategy(progress)?;
                    solve(first, progress)?;
                }
            }
        }

        let open = self.open(cutoff(&podium));
        if self.scope == Scope::Each || open.is_empty() {
            progress.start("Solving each opener", open.len() as u64);
            return in_order(&open, !progress.is_counted(), |(), &(guess, _)| {
                solve(guess, &Quietly(progress)).map(|()| progress.advance(1))
            });
        }
        let root = Root::new(self.solver, position, progress)?;
        root.rank(&self.solver.search(progress), &open, &podium, &learn)
    }

    /// The guesses that no search has solved or ruled out against `cutoff`, each with its bound.
    fn open(&self, cutoff: Cost) -> Vec<(usize, Cost)> {
        let open = |&guess: &usize| match self.table.bound(guess) {
            Bound::Exact(_) => None,
            Bound::Counted(least) if least >= cutoff => None,
            bound => Some((guess, bound.cost())),
        };
        self.guesses.iter().filter_map(open).collect()
    }

    /// Finds real strategies, trying only `width` guesses at each position: for each guess, or if the scope
    /// is the best few, for that many of the most promising. It stores nothing but proofs in the table.
    pub fn cut(&self, width: usize, progress: &dyn Progress) -> Result<()> {
        let wanted =
            if let Scope::Best(top) = self.scope { top.max(width) } else { self.guesses.len() };
        progress.start("Finding strategies", wanted.min(self.guesses.len()) as u64);
        for &guess in self.guesses.iter().take_while(|_| locked(&self.strategies).len() < wanted) {
            match unless_stopped(self.try_cut(guess, width, &Quietly(progress), progress))? {
                Some(has_strategy) => progress.advance(has_strategy.into()),
                None => break,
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
        let Some((tree, total)) = self.solver.cut_tree(position, from_ref(word), width, budget)?
        else {
            return self.table.raise(guess, Bound::Exact(NO_STRATEGY)).map(|()| false);
        };
        let leads = locked(&self.strategies).values().all(|&(_, other)| total < other);
        locked(&self.strategies).insert(guess, (tree, total));
        let least = opening::at_least(&self.solver.search(budget), position, word)?;
        self.table.lower(guess, total)?;
        self.table.raise(guess, Bound::Rough(least))?;
        if leads {
            self.report(guess, "at most ", total, progress);
        }
        Ok(true)
    }

    /// The best exact totals so far.
    fn podium(&self) -> Podium<Cost, Place> {
        let podium = Podium::new(if let Scope::Best(top) = self.scope { top } else { usize::MAX });
        for &guess in &self.guesses {
            if let Bound::Exact(total @ ..NO_STRATEGY) = self.table.bound(guess) {
                podium.offer(total, self.table.position.place(guess), ());
            }
        }
        podium
    }

    /// A proven bound on the best total.
    fn at_least(&self) -> Cost {
        let bounds = self.guesses.iter().map(|&guess| self.table.bound(guess).cost());
        bounds.min().unwrap_or(NO_STRATEGY)
    }

    fn report(&self, guess: usize, qualifier: &str, total: Cost, progress: &dyn Progress) {
        let position = &self.table.position;
        let word = &position.words()[guess];
        let [shown, least] = [total, self.at_least()].map(|total| Value::of_total(position, total));
        progress.best_so_far(&match self.table.figure_of(total).won_within() {
            Some(won) => format!("{word}, {}", percent(won)),
            None => format!("{word}, {qualifier}{shown}; the best total is at least {least}"),
        });
    }
}
