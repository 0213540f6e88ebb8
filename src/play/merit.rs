//! The ways to judge a guess for a player who is waiting, from the best way to the last resort.

use std::cmp::Reverse;

use super::Basis;
use crate::budget::{Budget, Progress, Quietly};
use crate::game::{Position, Word};
use crate::lists::Lists;
use crate::ranking::{Measure, Scorer};
use crate::solver::{Solved, SolvedTable, Solver};
use crate::threads::map_in_order;

/// Under a second on one core. It is counted, never timed, so advice is repeatable.
const WORK: u64 = 1_500_000_000;
/// An exact search of a position larger than this would use up the work to no end.
const MOST_ANSWERS: usize = 800;
const MEMORY: u64 = 64 << 20;
/// How many guesses the cut search tries at each position after the first.
pub(super) const WIDTH: usize = 8;

/// How good a guess is. Less is better, and the guesses of one position all have the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// The total of a strategy from it.
    Total(u64),
    /// As [`Measure::sort_key`] makes of its entropy.
    Entropy(u64),
    /// Its weight as an answer, and the bits of how often it is used.
    Likelihood(Reverse<(u64, u64)>),
}

/// Guesses with their merits.
pub(super) type Merits = Vec<(Merit, usize)>;

/// Judges guesses at one position that has answers, and learns as it goes.
pub(super) struct Judge<'a> {
    lists: &'a Lists,
    pub position: Position<'a>,
    solver: Solver<'a>,
    table: Option<SolvedTable<'a>>,
    progress: Quietly<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(lists: &'a Lists, position: Position<'a>, progress: &'a dyn Progress) -> Self {
        let is_start = position.answers().len() >= lists.answers().len();
        let table =
            is_start.then(|| SolvedTable::stored(lists, &position).ok().flatten()).flatten();
        Self {
            lists,
            position,
            solver: Solver::with_memory(lists, MEMORY),
            table,
            progress: Quietly(progress),
        }
    }

    /// At least the best of `guesses`, and the best `count` if there is time, in the best way that works.
    pub fn best(&self, guesses: &[usize], count: usize) -> (Basis, Merits) {
        (self.last_guess())
            .or_else(|| self.exactly(guesses, count))
            .or_else(|| self.at_most(guesses, count))
            .unwrap_or_else(|| (Basis::Entropy, by_entropy(&self.position, guesses, true)))
    }

    fn last_guess(&self) -> Option<(Basis, Merits)> {
        let Self { lists, position, .. } = self;
        let answers = Some(position.answers())
            .filter(|a| a.len() > 1 && !position.guesses_left().allows(2))?;
        let likelihood = |answer: usize| {
            (position.weight_of_answer(answer), lists.commonness()[answer].to_bits())
        };
        let best = answers.iter().max_by_key(|&&answer| likelihood(answer))?;
        let merits =
            answers.iter().map(|&answer| (Merit::Likelihood(Reverse(likelihood(answer))), answer));
        Some((Basis::BestChance(position.chance(&[*best])), merits.collect()))
    }

    fn exactly(&self, guesses: &[usize], count: usize) -> Option<(Basis, Merits)> {
        let Self { position, solver, .. } = self;
        let exact = |best: Vec<Solved>| {
            (Basis::Exact, best.iter().map(|s| (Merit::Total(s.total), s.guess)).collect())
        };
        if let Some(best) = self
            .table
            .as_ref()
            .map(|table| table.best(guesses, count))
            .filter(|best| !best.is_empty())
        {
            return Some(exact(best));
        }
        let answers = position.answers().len();
        if answers > MOST_ANSWERS && position.guesses_left().allows(3) {
            return None;
        }
        // Beside one or two answers, any other guess is only padding.
        let (guesses, count) =
            if answers <= 2 { (position.answers(), count.min(answers)) } else { (guesses, count) };
        let budget = &Budget::of(WORK, &self.progress);
        match solver.best(position, guesses, count, budget) {
            Ok(best) if best.is_empty() => {
                let (won, mut best) = solver.best_chance(position, budget).ok()?;
                best.retain(|guess| guesses.contains(guess));
                let basis = Basis::BestChance(won as f64 / position.weight() as f64);
                (!best.is_empty()).then(|| (basis, by_entropy(position, &best, true)))
            }
            Ok(best) => Some(exact(best)),
            // The runners-up take longer than the best alone, and the memo has much of that by now.
            Err(_) if count > 1 => self.exactly(guesses, 1),
            Err(_) => None,
        }
    }

    fn at_most(&self, guesses: &[usize], count: usize) -> Option<(Basis, Merits)> {
        let mut shortlist = self.solver.most_promising_first(&self.position, guesses).ok()?;
        shortlist.truncate(
            (40_000 / self.position.answers().len()).max(count).clamp(4, Solver::SHORTLIST),
        );
        let merits = map_in_order(&shortlist, &self.progress, |&guess| {
            let (total, _) = self.total(&self.position, &self.lists[guess], Basis::AtMost)?;
            Some((Merit::Total(total?), guess))
        });
        Some((Basis::AtMost, Vec::from_iter(merits.into_iter().flatten())))
            .filter(|(_, merits)| !merits.is_empty())
    }

    /// The total of any word, legal or not, on the `basis` of the advice or failing that the next best,
    /// with which it was. `position` is its own, perhaps with another limit. The total is `None` if no
    /// strategy always wins.
    pub fn total(
        &self,
        position: &Position,
        guess: &Word,
        basis: Basis,
    ) -> Option<(Option<u64>, Basis)> {
        let (budget, opening) = (&Budget::of(WORK, &self.progress), std::slice::from_ref(guess));
        let total = match basis {
            Basis::Exact => {
                let stored = self
                    .stored(guess)
                    .filter(|_| position.guesses_left() == self.position.guesses_left());
                let total = stored
                    .or_else(|| self.solver.total_even_if_illegal(position, opening, budget).ok());
                let Some(total) = total else { return self.total(position, guess, Basis::AtMost) };
                total
            }
            Basis::AtMost => self
                .solver
                .strategy_even_if_illegal(position, opening, WIDTH, budget)
                .ok()?
                .map(|(_, total)| total),
            Basis::BestChance(_) | Basis::Entropy | Basis::Estimate => return None,
        };
        Some((total, basis))
    }

    /// The exact total of `guess`, if a solved table has it.
    pub fn stored(&self, guess: &Word) -> Option<Option<u64>> {
        self.table.as_ref()?.total(self.lists.find(guess)?)
    }
}

/// To `favour_winning`, a guess's chance of winning now is added to its bits: a sure win saves a
/// guess, which is worth at least a bit.
pub(super) fn by_entropy(position: &Position, guesses: &[usize], favour_winning: bool) -> Merits {
    let (splits, all) = (Scorer::new(position).splits(guesses, &()), position.weight().max(1));
    let merits = splits.iter().zip(guesses).map(|(split, &guess)| {
        let now = if favour_winning && position.can_win(guess) {
            position.weight_of_answer(guess)
        } else {
            0
        };
        (
            Merit::Entropy(Measure::Entropy.sort_key(split.entropy_bits + now as f64 / all as f64)),
            guess,
        )
    });
    merits.collect()
}
