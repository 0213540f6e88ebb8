//! A measure recast as a loss that only grows as answers are counted, so that a part of it bounds the whole.
//!
//! | Measure | Loss of a bucket of `s` answers with weight `w` |
//! |---|---|
//! | entropy | `w log2 w`, less the same for each of its answers |
//! | expected remaining | `w (s − 1)` |
//! | patterns | `s − 1` |
//! | worst case | `s − 1`, of which only the largest counts |

use std::cmp::Reverse;

use crate::lists::Lists;
use crate::matrix::RowId;
use crate::openings::leaders::{Entry, LastPlace};
use crate::ranking::Measure;

/// Far more than floating point can be out by, as a share of the total weight.
const MARGIN: f64 = 1e-8;

pub(super) struct Loss {
    pub by: Measure,
    /// The answer of each row, the heaviest first.
    pub order: Vec<usize>,
    /// Each row's weight, if that matters to the measure. They average 1.
    pub weights: Option<Vec<f64>>,
    answers: f64,
    /// The entropy of telling every answer apart.
    pub most_bits: f64,
    /// With weights, the [`weight_log`] of each.
    pub own_logs: Vec<f64>,
    /// Without weights, what an answer adds by joining a bucket that holds so many already.
    pub steps: Vec<f64>,
}

pub(super) fn weight_log(weight: f64) -> f64 {
    if weight > 0.0 { weight * weight.log2() } else { 0.0 }
}

/// A limit for losses that are added up in single precision. It is raised by 800 times the error of one
/// addition, so that rounding cannot put a loss above it.
pub(super) fn single_precision(limit: f64) -> f32 {
    (1.0001 * limit) as f32
}

impl Loss {
    pub fn new(lists: &Lists, by: Measure) -> Self {
        let answers = lists.answers().len() as f64;
        let mut order = lists.answers().to_vec();
        order.sort_by_key(|&answer| Reverse(lists.weights().map(|weights| weights[answer])));
        let weights: Option<Vec<_>> = lists.weights().filter(|_| !by.is_count()).map(|weights| {
            let mean = weights.iter().sum::<u64>() as f64 / answers;
            order.iter().map(|&answer| weights[answer] as f64 / mean).collect()
        });
        let own_logs: Vec<_> = weights.iter().flatten().map(|&weight| weight_log(weight)).collect();
        let step = |earlier: f64| match by {
            Measure::Entropy => weight_log(earlier + 1.0) - weight_log(earlier),
            Measure::ExpectedRemaining => 2.0 * earlier,
            Measure::Patterns => earlier.min(1.0),
            _ => earlier,
        };
        let steps = (0..lists.answers().len()).map(|earlier| step(earlier as f64)).collect();
        let most_bits = answers.log2() - own_logs.iter().sum::<f64>() / answers;
        Self { by, order, weights, answers, most_bits, own_logs, steps }
    }

    /// What two rows lose in expected remaining by sharing a bucket.
    #[inline]
    pub fn of_couple(&self, [one, other]: [usize; 2]) -> f32 {
        self.weights.as_ref().map_or(2.0, |weights| (weights[one] + weights[other]) as f32)
    }

    /// A loss for each of a row's `mates`, which come before it, such that the row adds at least their
    /// sum by joining any of them. Each is what that mate adds to those listed before it, which is
    /// enough because no mate adds more for having company. It is not for the worst case.
    pub fn of_mates(
        &self,
        row: RowId,
        mates: impl Iterator<Item = RowId>,
    ) -> impl Iterator<Item = f32> {
        let weight =
            |row: RowId| self.weights.as_ref().map_or(1.0, |weights| weights[usize::from(row)]);
        let (own, mut joined) = (weight(row), 0.0);
        let bits = move |joined: f64| weight_log(joined + own) - weight_log(joined);
        mates.map(move |mate| {
            let before = joined;
            joined += weight(mate);
            match self.by {
                Measure::Entropy => (bits(joined) - bits(before) - MARGIN) as f32,
                Measure::ExpectedRemaining => self.of_couple([row, mate].map(usize::from)),
                _ => f32::from(before == 0.0),
            }
        })
    }

    /// With a loss above this, an `entry` surely falls short of the `last` place; or with `None`, any does.
    #[inline]
    pub fn limit(&self, last: Option<LastPlace>, entry: Option<Entry>) -> f64 {
        let Some(last @ LastPlace { split, .. }) = last else { return f64::INFINITY };
        let may_tie = entry.is_none_or(|entry| last.may_tie(entry));
        let loss = match self.by {
            Measure::Entropy => (self.most_bits - split.entropy_bits) * self.answers,
            Measure::ExpectedRemaining => (split.expected_remaining - 1.0) * self.answers,
            Measure::Patterns => self.answers - f64::from(split.patterns),
            _ => f64::from(split.worst_case - 1),
        };
        // Whole losses differ by at least 1, and nothing beats a split into singletons.
        let is_whole = self.weights.is_none() && self.by != Measure::Entropy;
        let is_least =
            split.worst_case == 1 || self.by == Measure::ExpectedRemaining && loss == 0.0;
        let must_be_lower = !may_tie && (is_whole || is_least);
        if must_be_lower { loss - 0.5 } else { loss + MARGIN * (self.answers + loss) }
    }
}
