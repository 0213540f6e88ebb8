//! Costs, and what is known of them.
//!
//! The cost of a position is the sum over its answers of weight × guesses, under perfect play. Without
//! weights each answer weighs 1. `W` stands for the weight of all the answers.

use super::key::Key;
use crate::error::{Error, Result};
use crate::game::Position;
use crate::matrix::Part;

pub(super) type Cost = u64;

/// The cost where no strategy always wins. It is above any real total, and fits the memo's field.
pub(super) const NO_STRATEGY: Cost = (1 << 62) - 1;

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

    /// `None` unless it is exact, and then `None` again if no strategy always wins.
    pub fn total(self) -> Option<Option<Cost>> {
        self.is_exact().then(|| Some(self.cost()).filter(|&cost| cost < NO_STRATEGY))
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// At most one answer is found by the first guess, so a position costs at least `2W` less its
    /// heaviest. One or two answers achieve that by being guessed in turn, which every mode allows.
    pub fn least(weight: Cost, heaviest: Cost) -> Cost {
        2 * weight - heaviest
    }

    pub fn least_of(position: &Position) -> Cost {
        let weights = position.answers().iter().map(|&answer| position.weight_of_answer(answer));
        Self::least(position.weight(), weights.max().unwrap_or(0))
    }

    /// The more informative of two bounds on one cost. It fails if either rules the other out.
    #[inline]
    pub fn and(self, other: Self) -> Result<Self> {
        let both = self.or_higher(other);
        match [self, other].iter().any(|bound| bound.is_exact() && bound.cost() < both.cost()) {
            true => Err(self.contradicting(other)),
            false => Ok(both),
        }
    }

    /// The same for the costs of a cut search, which need not agree.
    pub fn or_higher(self, other: Self) -> Self {
        let cost = self.cost().max(other.cost());
        match (self, other) {
            (Self::Exact(_), _) | (_, Self::Exact(_)) => Self::Exact(cost),
            (Self::Rough(_), Self::Rough(_)) => Self::Rough(cost),
            _ => Self::Counted(cost),
        }
    }

    #[cold]
    fn contradicting(self, other: Self) -> Error {
        Error::Unsound(format!("one position's total was found to be both {self} and {other}"))
    }
}

/// As a solved table has it.
impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exact(NO_STRATEGY) => write!(f, "-"),
            Self::Exact(total) => write!(f, "{total}"),
            bound => write!(f, ">={}", bound.cost()),
        }
    }
}

/// A guess's *bound*: the least that it can cost. Its `loss` is the weight of all but the heaviest
/// answer of each bucket, and `own` the weight of the answer that it wins, if any.
///
/// The guess itself costs `W`. Each bucket costs at least its [least](Bound::least), which makes
/// `W + loss` over all of them, except that the winning bucket costs nothing.
pub(super) fn least_after(weight: Cost, loss: Cost, own: Cost) -> Cost {
    2 * weight + loss - own
}

/// Turns a guess's bound into its *score*, the weight that it keeps from its loss plus its own, and
/// back again.
pub(super) fn mirror(weight: Cost, score_or_bound: Cost) -> Cost {
    (3 * weight).saturating_sub(score_or_bound)
}

/// The ways to raise a bucket's bound, cheapest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// Compare it with similar buckets that have been counted.
    Compare,
    /// Try its own answers, and ask the memo.
    Recall,
    /// Count the buckets of every guess.
    Count,
    /// Search its largest family alone.
    Probe,
    /// Search it, unless that takes long.
    Try,
    /// Search it.
    Solve,
    /// Count without the memo, where that is final and seldom asked twice.
    Settle,
}

/// A bucket of three or more answers, whose cost takes work to find.
pub(super) struct OpenBucket {
    /// Its index among the parts of its partition.
    pub part: usize,
    pub size: usize,
    pub key: Key,
    pub bound: Bound,
}

impl OpenBucket {
    pub const UNKNOWN: Self = Self { part: 0, size: 0, key: 0, bound: Bound::Rough(0) };

    pub fn new(index: usize, part: &Part, at_least: Cost) -> Self {
        let bound = Bound::Rough(Bound::least(part.weight, part.heaviest).max(at_least));
        Self { part: index, size: part.size.into(), key: 0, bound }
    }
}
