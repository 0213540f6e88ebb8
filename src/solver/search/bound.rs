//! Costs, and what is known of them.
//!
//! The cost of a position is the sum over its answers of weight × guesses under perfect play, or at the prices of another
//! [`Goal`]. Without weights each answer weighs 1. `W` stands for the weight of all the answers.

use crate::error::{Error, Result};
use crate::game::{Goal, Position};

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

    /// No guess does better than a heaviest answer that tells the rest apart.
    pub fn least_of(position: &Position) -> Cost {
        let weights = position.answers().iter().map(|&answer| position.weight_of_answer(answer));
        position.goal().bound(position.weight(), 0, weights.max().unwrap_or(0))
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

/// A guess's *score* is the weight that it keeps from its loss, plus its own unless the loss alone decides. This is the
/// least that a bucket can cost, if no guess scores more on it.
pub fn least_with_score(goal: Goal, weight: Cost, heaviest: Cost, score: Cost) -> Cost {
    let most_kept = if goal.of_loss() > 1 { score } else { score.saturating_sub(heaviest) };
    goal.bound(weight, weight.saturating_sub(most_kept), heaviest)
}

/// The most that a guess scores, if `least` is the lowest bound of any. The goal is not a win in one.
pub fn score_of(goal: Goal, weight: Cost, least: Cost) -> Cost {
    match goal.of_loss() {
        1 => (3 * weight).saturating_sub(least),
        of_loss => weight - least / (of_loss - 1),
    }
}
