//! The ways to judge a guess for a player who is waiting, from the best way to the last resort.

use std::cmp::Reverse;

use super::Basis;
use crate::budget::{Budget, Progress, Quietly};
use crate::game::{Position, Word};
use crate::in_order::map_in_order;
use crate::lists::Lists;
use crate::ranking::{Measure, Scorer};
use crate::solver::Solver;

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

/// Guesses with their merits, and how those were found.
pub(super) type Judged = (Basis, Vec<(Merit, usize)>);

/// At least the best guess at a position that has answers, and the best `count` if there is time.
pub(super) fn judge(
    lists: &Lists,
    position: &Position,
    count: usize,
    progress: &dyn Progress,
) -> Judged {
    let (solver, progress) = (&Solver::with_memory(lists, MEMORY), &Quietly(progress));
    let guesses = &position.legal_guesses();
    last_guess(lists, position)
        .or_else(|| exactly(solver, position, guesses, count, &Budget::of(WORK, progress)))
        .or_else(|| at_most(solver, position, guesses, count, progress))
        .unwrap_or_else(|| (Basis::Entropy, by_entropy(position, guesses, true)))
}

fn last_guess(lists: &Lists, position: &Position) -> Option<Judged> {
    let answers =
        Some(position.answers()).filter(|a| a.len() > 1 && !position.guesses_left().allows(2))?;
    let likelihood =
        |answer: usize| (position.weight_of_answer(answer), lists.commonness()[answer].to_bits());
    let best = answers.iter().max_by_key(|&&answer| likelihood(answer))?;
    let merits =
        answers.iter().map(|&answer| (Merit::Likelihood(Reverse(likelihood(answer))), answer));
    Some((Basis::BestChance(position.chance(&[*best])), merits.collect()))
}

fn exactly(
    solver: &Solver,
    position: &Position,
    guesses: &[usize],
    count: usize,
    budget: &dyn Progress,
) -> Option<Judged> {
    if position.answers().len() > MOST_ANSWERS && position.guesses_left().allows(3) {
        return None;
    }
    let best = solver.best(position, guesses, 1, budget).ok()?;
    if best.is_empty() {
        let (won, guesses) = solver.best_chance(position, budget).ok()?;
        return Some((
            Basis::BestChance(won as f64 / position.weight() as f64),
            by_entropy(position, &guesses, true),
        ));
    }
    // Beside one or two answers, any other guess is only padding.
    let count =
        if position.answers().len() <= 2 { count.min(position.answers().len()) } else { count };
    let guesses = if position.answers().len() <= 2 { position.answers() } else { guesses };
    // The best comes first, so that it is kept if the runners-up would take too long.
    let more = (best.len() < count).then(|| solver.best(position, guesses, count, budget));
    let best = more.and_then(Result::ok).unwrap_or(best).into_iter();
    Some((Basis::Exact, best.map(|solved| (Merit::Total(solved.total), solved.guess)).collect()))
}

fn at_most(
    solver: &Solver,
    position: &Position,
    guesses: &[usize],
    count: usize,
    progress: &dyn Progress,
) -> Option<Judged> {
    let mut shortlist = solver.most_promising_first(position, guesses).ok()?;
    shortlist.truncate((50_000 / position.answers().len()).max(count).clamp(4, Solver::SHORTLIST));
    let merits: Vec<_> = map_in_order(&shortlist, progress, |&guess| {
        let total = total(solver, position, &position.words()[guess], Basis::AtMost, progress)??;
        Some((Merit::Total(total), guess))
    });
    Some((Basis::AtMost, Vec::from_iter(merits.into_iter().flatten())))
        .filter(|(_, merits)| !merits.is_empty())
}

/// The total of any word, legal or not, on the same `basis` as the advice: `None` if that cannot be had,
/// and `Some(None)` if no strategy always wins.
pub(super) fn total(
    solver: &Solver,
    position: &Position,
    guess: &Word,
    basis: Basis,
    progress: &dyn Progress,
) -> Option<Option<u64>> {
    let budget = &Budget::of(WORK, progress);
    match basis {
        Basis::Exact => solver.total_even_if_illegal(position, guess, budget).ok(),
        Basis::AtMost => Some(
            solver
                .strategy_even_if_illegal(position, guess, WIDTH, budget)
                .ok()?
                .map(|(_, total)| total),
        ),
        Basis::BestChance(_) | Basis::Entropy => None,
    }
}

/// To `favour_winning`, a guess's chance of winning now is added to its bits: a sure win saves a
/// guess, which is worth at least a bit.
pub(super) fn by_entropy(
    position: &Position,
    guesses: &[usize],
    favour_winning: bool,
) -> Vec<(Merit, usize)> {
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
