//! Costs, and what is known of them.
//!
//! The cost of a position is the total number of guesses over all its answers under perfect play.

use std::ops::Range;

use super::key::Key;
use crate::game::Limit;

pub(super) type Cost = u32;

/// The cost where no strategy always wins. It is above any real total, and fits the memo's field.
pub(super) const NO_STRATEGY: Cost = (1 << 24) - 1;

/// What is known of a position's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// A lower bound that counting every guess's buckets may raise.
    Rough(Cost),
    /// A lower bound that only a search can raise.
    Counted(Cost),
    Exact(Cost),
}

impl Bound {
    pub fn cost(self) -> Cost {
        let (Self::Rough(cost) | Self::Counted(cost) | Self::Exact(cost)) = self;
        cost
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// At most one answer is found by the first guess, so `n` answers cost at least `2n − 1`.
    pub fn least(answers: usize) -> Cost {
        (2 * answers).saturating_sub(1) as Cost
    }

    /// What the number of answers alone says. One or two achieve the least by being guessed in turn,
    /// which every mode allows.
    pub fn by_size(answers: usize, guesses_left: Limit) -> Self {
        let least = Self::least(answers);
        match answers {
            _ if !guesses_left.allows(answers.min(2)) => Self::Exact(NO_STRATEGY),
            0..=2 => Self::Exact(least),
            _ => Self::Rough(least),
        }
    }

    /// The more informative of two bounds on one cost.
    pub fn and(self, other: Self) -> Self {
        let cost = self.cost().max(other.cost());
        match (self, other) {
            (Self::Exact(_), _) | (_, Self::Exact(_)) => Self::Exact(cost),
            (Self::Rough(_), Self::Rough(_)) => Self::Rough(cost),
            _ => Self::Counted(cost),
        }
    }
}

/// The least that a guess can cost over `n` answers, where its score is its number of buckets, plus
/// one if it can win: `3n − score`.
///
/// The guess itself costs `n`, and a bucket of `s` at least `2s − 1` more, which over `k` buckets
/// makes `3n − k`. A winning bucket costs nothing, which is one less.
///
/// The same formula turns a cost into the score that a guess must exceed to cost less.
pub(super) fn mirror(answers: usize, score_or_cost: u32) -> u32 {
    (3 * answers as u32).saturating_sub(score_or_cost)
}

/// The ways to raise a bucket's bound, cheapest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// Try its own answers, and ask the memo.
    Recall,
    /// Count the buckets of every guess.
    Count,
    /// Search it.
    Solve,
    /// Count without the memo, where that is final and seldom asked twice.
    Settle,
}

/// A bucket of three or more answers, whose cost takes work to find.
pub(super) struct OpenBucket {
    /// Where it is among the rows of its partition.
    pub rows: Range<usize>,
    pub key: Key,
    pub bound: Bound,
}

impl OpenBucket {
    pub fn new(rows: Range<usize>) -> Self {
        Self { bound: Bound::Rough(Bound::least(rows.len())), rows, key: 0 }
    }
}
