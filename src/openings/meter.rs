//! Counting an opening's [loss](super::loss), only until it is out of the running.

use std::f64::consts::LOG2_E;

use crate::matrix::{Partition, RowId};
use crate::openings::loss::Loss;
use crate::ranking::Measure;

/// At most `log2(x)`, and within 0.09 of it: a float's bits are nearly its logarithm.
fn rough_log(x: f64) -> f64 {
    (x.to_bits() as i64 - 1.0_f64.to_bits() as i64) as f64 * f64::EPSILON
}

/// At most what `(B + w) log2 (B + w) − B log2 B` is, for an answer of weight `w` that joins `B ≥ w`.
///
/// That is the integral of `log2(e x)` from `B` to `B + w`, so it is `w log2(e G)`, where `G` is the
/// geometric mean of that interval. At `B = w`, `G = 4w / e = B + 0.4715 w`. From there `G` grows at
/// least as fast as `B`: its slope is the geometric mean over the harmonic one, which is never below 1.
/// So `G ≥ B + 0.47 w`.
fn least_added_bits(own: f64, bucket: f64) -> f64 {
    own * (rough_log(bucket + 0.47 * own) + LOG2_E)
}

/// An answer, and where its bucket starts among the members.
#[derive(Clone, Copy)]
struct Member {
    answer: RowId,
    start: RowId,
}

/// Measures a prefix together with each of many words.
pub(super) struct Meter<'a> {
    loss: &'a Loss,
    members: Vec<Member>,
    counters: Vec<u64>,
    /// Added to each start, and raised for each partner.
    base: u64,
    /// For each counter, its bucket's weight.
    weights: Vec<f64>,
}

impl<'a> Meter<'a> {
    /// `buckets` are the prefix's own, largest first since those lose the most.
    pub fn new(loss: &'a Loss, buckets: &Partition) -> Self {
        let mut members = Vec::new();
        for bucket in buckets.gathered() {
            let start = members.len() as RowId;
            members.extend(bucket.iter().map(|&answer| Member { answer, start }));
        }
        Self { loss, members, counters: Vec::new(), base: 0, weights: Vec::new() }
    }

    /// Whether the loss is surely above `limit` with a word that has these `buckets`, `patterns` in all.
    pub fn exceeds(&mut self, buckets: &[u16], patterns: u32, limit: f64) -> bool {
        let Self { loss, members, counters, base, weights: sums } = self;
        counters.resize(counters.len().max(patterns as usize), 0);
        sums.resize(counters.len(), 0.0);
        *base += members.len() as u64;
        let (steps, own_logs, sums) = (&loss.steps[..], &loss.own_logs[..], &mut sums[..]);
        let scan = Scan { members, buckets, counters, base: *base, limit };
        // Returns the weight that was there before.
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
            // The heaviest come first, so a bucket that has any answer outweighs the next to join it.
            (Some(weights), _) => scan.exceeds(|sum, row, bucket, earlier| {
                let bits = least_added_bits(weights[row], join(bucket, weights[row], earlier));
                sum + (bits - own_logs[row]) * f64::from(earlier > 0)
            }),
        }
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
        // Checking after every answer would cost more than the few that it spares.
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
