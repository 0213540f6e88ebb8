//! A measure recast as a loss that only grows as answers are counted, so that counting can stop as
//! soon as a pair is out of the running.
//!
//! | Measure | Loss of a bucket of `s` answers with weight `w` |
//! |---|---|
//! | entropy | `w log2 w`, less the same for each of its answers |
//! | expected remaining | `w (s − 1)` |
//! | patterns | `s − 1` |
//! | worst case | `s − 1`, of which only the largest counts |

use crate::lists::Lists;
use crate::matrix::{Partition, RowId};
use crate::ranking::{Measure, Split};

/// Far more than floating point can be out by, as a share of the total weight.
const MARGIN: f64 = 1e-8;

pub(super) struct Loss {
    pub by: Measure,
    /// Each answer's weight, if that matters to the measure. They average 1.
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
        let weights: Option<Vec<_>> = lists.weights().filter(|_| !by.is_count()).map(|weights| {
            let mean = weights.iter().sum::<u64>() as f64 / answers;
            lists.answers().iter().map(|&answer| weights[answer] as f64 / mean).collect()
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
        Self { by, weights, answers, most_bits, own_logs, steps }
    }

    /// A loss above this is surely worse than `split`, or unless a pair `may_tie`, no better.
    pub fn limit(&self, split: &Split, may_tie: bool) -> f64 {
        let loss = match self.by {
            Measure::Entropy => (self.most_bits - split.entropy_bits) * self.answers,
            Measure::ExpectedRemaining => (split.expected_remaining - 1.0) * self.answers,
            Measure::Patterns => self.answers - f64::from(split.patterns),
            _ => f64::from(split.worst_case - 1),
        };
        // Whole losses differ by at least 1, and nothing beats a split into singletons.
        let is_whole = self.weights.is_none() && self.by != Measure::Entropy;
        let must_be_lower = !may_tie && (is_whole || split.worst_case == 1);
        if must_be_lower { loss - 0.5 } else { loss + MARGIN * (self.answers + loss) }
    }
}

/// An answer, and where its bucket starts among the members.
#[derive(Clone, Copy)]
struct Member {
    answer: RowId,
    start: u16,
}

/// Measures one word together with each of many others.
pub(super) struct Meter<'a> {
    loss: &'a Loss,
    members: Vec<Member>,
    counters: Vec<u64>,
    /// Added to each start, and raised for each partner.
    base: u64,
    /// For each counter, its bucket's weight and that weight's [`weight_log`].
    weights: Vec<[f64; 2]>,
}

impl<'a> Meter<'a> {
    /// `buckets` are the word's own, largest first since those lose the most.
    pub fn new(loss: &'a Loss, buckets: &Partition) -> Self {
        let mut members = Vec::new();
        for bucket in buckets.gathered() {
            let start = members.len() as u16;
            members.extend(bucket.iter().map(|&answer| Member { answer, start }));
        }
        Self { loss, members, counters: Vec::new(), base: 0, weights: Vec::new() }
    }

    /// Whether the loss is above `limit` with a word that has these `buckets`, `patterns` in all.
    pub fn exceeds(&mut self, buckets: &[u16], patterns: u32, limit: f64) -> bool {
        let Self { loss, members, counters, base, weights: sums } = self;
        counters.resize(counters.len().max(patterns as usize), 0);
        *base += members.len() as u64;
        let scan = Scan { members, buckets, counters, base: *base, limit };
        let (steps, own_logs) = (&loss.steps[..], &loss.own_logs[..]);
        let Some(weights) = &loss.weights else {
            return match loss.by {
                Measure::WorstCase => {
                    scan.exceeds(
                        |most, _, _, earlier| {
                            if steps[earlier] > most { steps[earlier] } else { most }
                        },
                    )
                }
                _ => scan.exceeds(|sum, _, _, earlier| sum + steps[earlier]),
            };
        };
        sums.resize(sums.len().max(patterns as usize), [0.0; 2]);
        scan.exceeds(|sum, answer, bucket, earlier| {
            let own = weights[answer];
            let [before, log_before] = sums[bucket].map(|sum| sum * f64::from(earlier > 0));
            sums[bucket][0] = before + own;
            if loss.by == Measure::ExpectedRemaining {
                return sum + (before + own * earlier as f64);
            }
            sums[bucket][1] =
                if earlier == 0 { own_logs[answer] } else { weight_log(before + own) };
            sum + (sums[bucket][1] - log_before - own_logs[answer])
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
