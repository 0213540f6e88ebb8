//! Costs, and what is known of them.
//!
//! The cost of a position is the sum over its answers of weight × guesses, under perfect play. Without
//! weights each answer weighs 1. `W` stands for the weight of all the answers.

use crate::error::{Error, Result};
use crate::game::Position;

pub type Cost = u64;

/// The cost where no strategy always wins. It is above any real total, and fits the memo's field.
pub const NO_STRATEGY: Cost = (1 << 62) - 1;

/// What is known of a position's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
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

    /// What a search has shown by returning `cost` for this `cutoff`.
    pub fn of_search(cost: Cost, cutoff: Cost) -> Self {
        if cost < cutoff || cost == NO_STRATEGY { Self::Exact(cost) } else { Self::Counted(cost) }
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
pub fn least_after(weight: Cost, loss: Cost, own: Cost) -> Cost {
    2 * weight + loss - own
}

/// A guess's *score* is the weight that it keeps from its loss, plus its own. This is its bound again.
pub fn least_with_score(weight: Cost, score: Cost) -> Cost {
    (3 * weight).saturating_sub(score)
}

/// The score of a guess whose bound is `least`.
pub fn score_of(weight: Cost, least: Cost) -> Cost {
    (3 * weight).saturating_sub(least)
}
