//! Keys for the memo: 128-bit sums of random numbers, one for each answer, each fact that hard mode
//! demands, and the guesses left. Among 10¹² positions, the chance that any two share a key is
//! below 10⁻¹⁴.

use crate::HardMode;
use crate::game::Fact;

pub(super) type Key = u128;

pub(super) fn of_answer(answer: usize) -> Key {
    random(0, answer)
}

pub(super) fn of_fact(fact: Fact) -> Key {
    random(1, fact.index())
}

pub(super) fn sum(keys: impl Iterator<Item = Key>) -> Key {
    keys.fold(0, Key::wrapping_add)
}

/// Every useful guess rules out an answer, so a limit above their number is the same as none.
pub(super) fn of_position(
    answer_keys: impl ExactSizeIterator<Item = Key>,
    hard: Option<&HardMode>,
    guesses_left: usize,
) -> Key {
    let limit = random(2, guesses_left.min(answer_keys.len()));
    // Hard mode has a number of its own: with no demands yet, it still differs from normal mode.
    let facts = |hard: &HardMode| sum(hard.facts().iter().map(|&fact| of_fact(fact)));
    let demands = hard.map_or(0, |hard| facts(hard).wrapping_add(random(3, 0)));
    sum(answer_keys).wrapping_add(demands).wrapping_add(limit)
}

fn random(kind: u64, number: usize) -> Key {
    // Seeds that differ by little would give related numbers, so the first draw seeds the rest.
    let seed = fastrand::Rng::with_seed(kind << 60 | number as u64).u64(..);
    fastrand::Rng::with_seed(seed).u128(..)
}
