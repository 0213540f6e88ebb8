//! A measure recast as a loss that only grows as answers are counted, so that counting can stop as
//! soon as an opening is out of the running.
//!
//! | Measure | Loss of a bucket of `s` answers with weight `w` |
//! |---|---|
//! | entropy | `w log2 w`, less the same for each of its answers |
//! | expected remaining | `w (s − 1)` |
//! | patterns | `s − 1` |
//! | worst case | `s − 1`, of which only the largest counts |

use super::leaders::{Entry, Standard};
use crate::lists::Lists;
use crate::matrix::{Partition, RowId};
use crate::ranking::Measure;

/// Far more than floating point can be out by, as a share of the total weight.
const MARGIN: f64 = 1e-8;

pub(super) struct Loss {
    pub by: Measure,
    /// The answer of each row, the heaviest first.
    pub order: Vec<usize>,
    /// So many rows hold nearly all the weight.
    pub heavy: usize,
    /// Each row's weight, if that matters to the measure. They average 1.
    pub weights: Option<Vec<f64>>,
    answers: f64,
    /// The entropy of telling every answer apart.
    pub most_bits: f64,
    /// With weights, the [`weight_log`] of each.
    own_logs: Vec<f64>,
    /// Without weights, what an answer adds by joining a bucket that holds so many already.
    steps: Vec<f64>,
}

pub(super) fn weight_log(weight: f64) -> f64 {
    if weight > 0.0 { weight * weight.log2() } else { 0.0 }
}

impl Loss {
    pub fn new(lists: &Lists, by: Measure) -> Self {
        let answers = lists.answers().len() as f64;
        let mut order = lists.answers().to_vec();
        order.sort_by_cached_key(|&answer| {
            std::cmp::Reverse(lists.weights().map_or(0, |weights| weights[answer]))
        });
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
        let mut so_far = 0.0;
        let heavy = weights
            .iter()
            .flatten()
            .take_while(|&weight| {
                so_far += weight;
                so_far < 0.9 * answers
            })
            .count();
        Self { by, order, heavy, weights, answers, most_bits, own_logs, steps }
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

    /// With a loss above this, an `entry` surely falls short of the `standard`; or with `None`, any does.
    #[inline]
    pub fn limit(&self, standard: Option<Standard>, entry: Option<Entry>) -> f64 {
        let Some(standard @ Standard { split, .. }) = standard else { return f64::INFINITY };
        let may_tie = entry.is_none_or(|entry| standard.may_tie(entry));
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

/// At most `log2(x)`, and within 0.09 of it: a float's bits are nearly its logarithm.
fn rough_log(x: f64) -> f64 {
    (x.to_bits() as i64 - 1.0_f64.to_bits() as i64) as f64 * f64::EPSILON
}

/// An answer, and where its bucket starts among the members.
#[derive(Clone, Copy)]
struct Member {
    answer: RowId,
    start: u16,
}

/// Measures a prefix together with each of many words.
pub(super) struct Meter<'a> {
    loss: &'a Loss,
    members: Vec<Member>,
    /// The heavy ones alone, if they are few. They show most losses sooner.
    heavy: Vec<Member>,
    counters: Vec<u64>,
    /// Added to each start, and raised for each partner.
    base: u64,
    /// For each counter, its bucket's weight.
    weights: Vec<f64>,
}

impl<'a> Meter<'a> {
    /// `buckets` are the prefix's own, largest first since those lose the most.
    pub fn new(loss: &'a Loss, buckets: &Partition) -> Self {
        let members = |rows: usize| {
            let mut members = Vec::new();
            for bucket in buckets.gathered() {
                let (start, kept) =
                    (members.len() as u16, bucket.partition_point(|&row| usize::from(row) < rows));
                members.extend(
                    bucket[..kept]
                        .iter()
                        .filter(|_| kept > 1)
                        .map(|&answer| Member { answer, start }),
                );
            }
            members
        };
        let heavy = members(if 3 * loss.heavy < 2 * loss.order.len() { loss.heavy } else { 0 });
        Self {
            loss,
            members: members(usize::MAX),
            heavy,
            counters: Vec::new(),
            base: 0,
            weights: Vec::new(),
        }
    }

    /// Whether the loss is surely above `limit` with a word that has these `buckets`, `patterns` in all.
    pub fn exceeds(&mut self, buckets: &[u16], patterns: u32, limit: f64) -> bool {
        let Self { loss, members, heavy, counters, base, weights: sums } = self;
        counters.resize(counters.len().max(patterns as usize), 0);
        sums.resize(counters.len(), 0.0);
        let (steps, own_logs, sums, longest) =
            (&loss.steps[..], &loss.own_logs[..], &mut sums[..], members.len());
        [heavy, members].into_iter().any(|members| {
            *base += longest as u64;
            let scan = Scan { members, buckets, counters, base: *base, limit };
            let mut join = |bucket: usize, own: f64, earlier: usize| {
                let before = sums[bucket] * f64::from(earlier > 0);
                sums[bucket] = before + own;
                before
            };
            match (loss.weights.as_deref(), loss.by) {
                (None, Measure::WorstCase) => {
                    scan.exceeds(
                        |most, _, _, earlier| {
                            if steps[earlier] > most { steps[earlier] } else { most }
                        },
                    )
                }
                (None, _) => scan.exceeds(|sum, _, _, earlier| sum + steps[earlier]),
                (Some(weights), Measure::ExpectedRemaining) => {
                    scan.exceeds(|sum, row, bucket, earlier| {
                        sum + (join(bucket, weights[row], earlier) + weights[row] * earlier as f64)
                    })
                }
                // Joining `B ≥ w` adds the integral of `log2(e x)` from `B` to `B + w`, less `w log2 w`.
                // That is at least `w` times the value at `B + 0.47 w`.
                (Some(weights), _) => scan.exceeds(|sum, row, bucket, earlier| {
                    let (own, before) = (weights[row], join(bucket, weights[row], earlier));
                    let step = own * (rough_log(before + 0.47 * own) + std::f64::consts::LOG2_E)
                        - own_logs[row];
                    sum + step * f64::from(earlier > 0)
                }),
            }
        })
    }
}

struct Scan<'a> {
    members: &'a [Member],
    buckets: &'a [u16],
    counters: &'a mut [u64],
    base: u64,
    limit: f64,
}

impl Scan<'_> {
    /// `add` takes the loss so far, an answer, its bucket, and how many came before it there.
    fn exceeds(self, mut add: impl FnMut(f64, usize, usize, usize) -> f64) -> bool {
        let mut loss = 0.0;
        for members in self.members.chunks(32) {
            if loss > self.limit {
                break;
            }
            for &Member { answer, start } in members {
                // A counter counts on from its bucket's start, which is past anything that earlier
                // buckets left in it. So none needs clearing, and the loop has no branch.
                let bucket = usize::from(self.buckets[usize::from(answer)]);
                let start = self.base + u64::from(start);
                let reached = self.counters[bucket].max(start);
                self.counters[bucket] = reached + 1;
                loss = add(loss, answer.into(), bucket, (reached - start) as usize);
            }
        }
        loss > self.limit
    }
}
