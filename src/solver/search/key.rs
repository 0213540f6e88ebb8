//! Keys: 128-bit sums of a random number for each answer with its weight, each fact that the rule demands or bans, the mode,
//! the guesses left and the goal. The memo tells positions apart by them, and `useful` sets of answers.
//!
//! Each number grows from a 64-bit seed, so that is all the strength that can be counted on: two
//! given sets share a key with a chance of about 2⁻⁶⁴ at worst, and 2⁻¹²⁸ if the generator hides its
//! seeds well.

use crate::game::{Fact, Goal, Limit, Position, Rule};

pub type Key = u128;

pub fn of_answer(answer: usize, weight: u64) -> Key {
    random(0, answer, weight)
}

pub fn of_guesses(guesses: &[usize]) -> Key {
    sum(guesses.iter().map(|&guess| of_answer(guess, 0)))
}

pub fn of_fact(fact: Fact) -> Key {
    random(1, fact.index(), 0)
}

pub fn sum(keys: impl Iterator<Item = Key>) -> Key {
    keys.fold(0, Key::wrapping_add)
}

pub fn of_position(position: &Position) -> Key {
    let answers = position
        .answers()
        .iter()
        .map(|&answer| of_answer(answer, position.weight_of_answer(answer)));
    of_parts(answers, position.rule(), position.guesses_left(), position.goal())
}

pub fn of_parts(
    answers: impl ExactSizeIterator<Item = Key>,
    rule: &Rule,
    left: Limit,
    goal: Goal,
) -> Key {
    // Every useful guess rules out an answer, so a limit above their number is the same as none.
    let within = goal.at_stake(answers.len(), left).unwrap_or(0);
    let rules = random(2 + rule.mode() as u64, left.at_most(answers.len()), within as u64);
    let demands = sum(rule.demands().iter().map(|&fact| of_fact(fact)));
    let bans = sum(rule.bans().iter().map(|&fact| of_fact(fact)));
    sum(answers).wrapping_add(demands).wrapping_sub(bans).wrapping_add(rules)
}

/// Where the memo says whether the position of `key` can be won at all.
pub fn of_verdict(key: Key) -> Key {
    key.wrapping_add(random(5, 0, 0))
}

fn random(kind: u64, number: usize, salt: u64) -> Key {
    // Seeds that differ by little would give related numbers, so the first draw seeds the rest.
    let seed = fastrand::Rng::with_seed(kind << 60 | number as u64).u64(..);
    fastrand::Rng::with_seed(seed ^ salt).u128(..)
}
