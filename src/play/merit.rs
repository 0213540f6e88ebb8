//! The ways to judge a guess for a player who is waiting, from the best way to the last resort.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Basis;
use crate::budget::{Budget, Progress, Quietly};
use crate::game::Position;
use crate::lists::Lists;
use crate::matrix::{Kernel, RowBuffer};
use crate::ranking::{Measure, Scorer};
use crate::solver::Solver;

/// Under a second on one core. It is counted, never timed, so advice is repeatable.
const WORK: u64 = 1_000_000_000;
/// A position larger than this would use up the work to no end.
const MOST_ANSWERS: usize = 700;
const MEMORY: u64 = 64 << 20;

/// How good a guess is. Less is better, and the guesses of one position all have the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Merit {
    /// Its exact total.
    Total(u64),
    /// The weight of the answers that it wins in time, and of the one that it wins now.
    Wins(Reverse<(u64, u64)>),
    /// As [`Measure::sort_key`] makes of its entropy.
    Entropy(u64),
    /// The bits of how often it is used.
    Commonness(Reverse<u64>),
}

/// Guesses with their merits, and how those were found.
pub(super) type Judged = (Basis, Vec<(Merit, usize)>);

/// The result of exact `work`, if the position is small enough for that to be quick.
pub(super) fn quickly<T>(
    position: &Position,
    progress: &dyn Progress,
    work: impl FnOnce(&Solver, &dyn Progress) -> Option<T>,
) -> Option<T> {
    let solver = Solver::new(position.words(), MEMORY).ok();
    let solver = solver.filter(|_| position.answers().len() <= MOST_ANSWERS)?;
    work(&solver, &Budget::of(WORK, &Quietly(progress)))
}

/// At least the best guess by exhaustive search, and the best `count` if there is time.
pub(super) fn exactly(
    lists: &Lists,
    position: &Position,
    count: usize,
    progress: &dyn Progress,
) -> Option<Judged> {
    quickly(position, progress, |solver, budget| {
        let guesses = position.legal_guesses();
        let best = solver.best(position, &guesses, 1, budget).ok()?;
        if !best.is_empty() {
            let more = (best.len() < count).then(|| solver.best(position, &guesses, count, budget));
            let best = more.and_then(Result::ok).unwrap_or(best).into_iter();
            return Some((Basis::Exact, best.map(|s| (Merit::Total(s.total), s.guess)).collect()));
        }
        let (wins, guesses) = solver.best_chance(position, budget).ok()?;
        let commonness =
            |g: usize| (Merit::Commonness(Reverse(lists.commonness()[g].to_bits())), g);
        let merits = match position.guesses_left().allows(2) {
            true => by_entropy(position, &guesses, false),
            false => guesses.into_iter().map(commonness).collect(),
        };
        Some((Basis::BestChance(wins as f64 / position.answers().len() as f64), merits))
    })
}

/// To `favour_winning`, a guess's chance of winning now is added to its bits: a sure win saves a
/// guess, which is worth at least a bit.
pub(super) fn by_entropy(
    position: &Position,
    guesses: &[usize],
    favour_winning: bool,
) -> Vec<(Merit, usize)> {
    let (splits, all) =
        (Scorer::new(position).splits(guesses, &()), position.weight_of(position.answers()));
    let merits = splits.iter().zip(guesses).map(|(split, &guess)| {
        let now = if favour_winning { weight_won_now(position, guess) } else { 0 };
        let bits = split.entropy_bits + now as f64 / all as f64;
        (Merit::Entropy(Measure::Entropy.sort_key(bits)), guess)
    });
    merits.collect()
}

fn weight_won_now(position: &Position, guess: usize) -> u64 {
    if position.can_win(guess) { position.weight_of(&[guess]) } else { 0 }
}

/// With one or two guesses left the chance of winning is quick to find, whatever the weights: the
/// last guess is the likeliest word of its bucket.
pub(super) fn by_last_chances(position: &Position) -> Judged {
    let (words, has_two) = (position.words(), position.guesses_left().allows(2));
    let mut likeliest = position.answers().to_vec();
    likeliest.sort_by_key(|&answer| Reverse(weight_won_now(position, answer)));
    let weights = Vec::from_iter(likeliest.iter().map(|&answer| weight_won_now(position, answer)));
    let kernel = Kernel::new(words, &likeliest);
    let wins = |(buffer, last_met): &mut (RowBuffer, Vec<usize>), guess: usize| {
        let (now, mut in_time, mut weights) = (weight_won_now(position, guess), 0, weights.iter());
        if has_two {
            last_met.resize(3_usize.pow(words.word_length() as u32), usize::MAX);
            kernel.row(&words[guess], buffer).map_into(&mut vec![(); likeliest.len()], |code| {
                let is_first = std::mem::replace(&mut last_met[code as usize], guess) != guess;
                in_time += weights.next().filter(|_| is_first).unwrap_or(&0);
            });
        }
        ((in_time.max(now), now), guess)
    };
    let guesses = if has_two { position.legal_guesses() } else { position.answers().to_vec() };
    let wins: Vec<_> = guesses.into_par_iter().map_init(Default::default, wins).collect();
    let most = wins.iter().map(|&((in_time, _), _)| in_time).max().unwrap_or(0);
    let merits = wins.into_iter().map(|(wins, guess)| (Merit::Wins(Reverse(wins)), guess));
    (
        Basis::BestChance(most as f64 / position.weight_of(position.answers()) as f64),
        merits.collect(),
    )
}
