//! A cost in guesses, with how sure it is.

use super::search::bound::{Cost, NO_STRATEGY};
use crate::game::{Goal, Position};
use crate::ranking::Value;

/// The guesses that a game takes on average, among strategies that always win in time, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Found by exhaustive search.
    Exact(f64),
    /// That of a real strategy, found by a search that was cut short.
    AtMost(f64),
    /// That of a real strategy for the goal of a win [within](Goal::Within) some guesses.
    Within {
        /// The chance that it wins within those.
        won: f64,
        /// Its guesses a game.
        average: f64,
        /// Whether exhaustive search has shown that none does better.
        is_exact: bool,
    },
    /// Worked out from the buckets, with no search.
    Estimate(f64),
    /// It is proven that no strategy always wins.
    CanLose,
}

impl Figure {
    /// For an exact `cost` over answers of this `weight`.
    pub(crate) fn of_cost(cost: Cost, goal: Goal, weight: u64) -> Self {
        if cost >= NO_STRATEGY {
            return Self::CanLose;
        }
        let average = goal.total_in(cost) as f64 / weight.max(1) as f64;
        let within = |won| Self::Within { won, average, is_exact: true };
        goal.share_won(cost, weight).map_or(Self::Exact(average), within)
    }

    /// The chance of a win within the guesses of the goal, if there is such a goal and a strategy for it.
    pub fn won_within(self) -> Option<f64> {
        if let Self::Within { won, .. } = self { Some(won) } else { None }
    }

    /// The guesses a game, unless it can lose.
    pub fn average(self) -> Option<f64> {
        match self {
            Self::Exact(average) | Self::AtMost(average) | Self::Estimate(average) => Some(average),
            Self::Within { average, .. } => Some(average),
            Self::CanLose => None,
        }
    }

    /// The same over all the answers of its `position`: without weights, a whole number.
    pub fn total(self, position: &Position) -> Option<Value> {
        let total = self.average()? * position.answers().len() as f64;
        Some(if position.is_weighted() {
            Value::Number(total)
        } else {
            Value::Count(total.round() as u64)
        })
    }

    /// `exact`, `at-most`, `estimate` or `can-lose`.
    pub fn method(self) -> &'static str {
        match self {
            Self::Exact(_) | Self::Within { is_exact: true, .. } => "exact",
            Self::AtMost(_) | Self::Within { .. } => "at-most",
            Self::Estimate(_) => "estimate",
            Self::CanLose => "can-lose",
        }
    }

    /// Whether it is an average that exhaustive search has found.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_) | Self::Within { is_exact: true, .. })
    }

    /// Whether a strategy is known that always wins.
    pub fn has_a_strategy(self) -> bool {
        matches!(self, Self::Exact(_) | Self::AtMost(_) | Self::Within { .. })
    }

    /// Whether no further search can change it.
    pub fn is_proven(self) -> bool {
        self.is_exact() || self == Self::CanLose
    }

    /// One guess's figure as a bound on perfect play, where others have not been ruled out.
    pub(crate) fn unproven(self) -> Self {
        match self {
            Self::Exact(average) => Self::AtMost(average),
            Self::Within { won, average, .. } => Self::Within { won, average, is_exact: false },
            _ => self,
        }
    }

    /// What `combine` makes of two averages, which is as sure as the less sure of them.
    pub(crate) fn with(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        let Some((a, b)) = self.average().zip(other.average()) else { return Self::CanLose };
        match (self, other) {
            (Self::Exact(_), Self::Exact(_)) => Self::Exact(combine(a, b)),
            (Self::Estimate(_), _) | (_, Self::Estimate(_)) => Self::Estimate(combine(a, b)),
            _ => Self::AtMost(combine(a, b)),
        }
    }

    /// The guesses that it takes beyond the `best` in a year of daily games.
    pub fn extra_a_year(self, best: Self) -> Option<f64> {
        Some(365.0 * (self.average()? - best.average()?))
    }

    /// Sorts the best for its goal first, and last what can lose.
    pub(crate) fn sort_key(self) -> (u64, u64) {
        // No share or average is negative, so their bits are in the same order as they are.
        let late = 1.0 - self.won_within().unwrap_or(0.0);
        (late.to_bits(), self.average().map_or(u64::MAX, f64::to_bits))
    }
}
