//! A measure recast as a loss that only grows as answers are counted, so that counting can stop as
//! soon as two groups are out of the running. Lower loss is exactly better score.

use std::cmp::Reverse;

use super::groups::Group;
use super::podium::Entry;
use crate::ranking::buckets::{Sums, size_logs};
use crate::{Lists, Measure};

/// Weighted scores are rounded, so a group may score a hair worse than one of its own pairs.
const ROUNDING: u64 = 1 << 24;

pub(super) struct Loss {
    by: Measure,
    /// What an answer adds by joining a bucket that holds so many already.
    steps: Vec<u64>,
    /// For the measures that weights change: each answer's, and their total.
    weights: Option<(Vec<u64>, u64)>,
}

impl Loss {
    pub fn new(lists: &Lists, by: Measure) -> Self {
        let answers = lists.answers();
        let logs = size_logs(answers.len());
        let step = |earlier: usize| match by {
            Measure::Entropy => logs[earlier + 1] - logs[earlier],
            Measure::Patterns => u64::from(earlier > 0),
            _ => earlier as u64,
        };
        let weights = lists.weights().filter(|_| !by.is_count()).map(|weights| {
            (answers.iter().map(|&answer| weights[answer]).collect(), weights.iter().sum())
        });
        Self { by, steps: (0..answers.len()).map(step).collect(), weights }
    }

    /// Whether no pair within two groups can come before `last`, given the groups' own `entry`.
    pub fn rules_out(&self, entry: Entry, last: Entry) -> bool {
        match self.weights {
            None => entry > last,
            Some(_) => entry.loss > last.loss.saturating_add(ROUNDING),
        }
    }

    pub fn meter(&self, group: &Group) -> Meter<'_> {
        let (answers, ends) = group.by_bucket();
        let starts = std::iter::once(0).chain(ends.iter().copied());
        let mut buckets: Vec<_> =
            starts.zip(&ends).map(|(start, &end)| &answers[start..end]).collect();
        // Large buckets lose the most, and without weights a lone answer loses nothing.
        buckets.retain(|bucket| bucket.len() > 1 || self.weights.is_some());
        buckets.sort_by_key(|bucket| Reverse(bucket.len()));
        let mut members = Vec::with_capacity(answers.len());
        for bucket in buckets {
            let start = members.len() as u16;
            members.extend(bucket.iter().map(|&answer| Member { answer, start }));
        }
        Meter { loss: self, members, counters: Vec::new() }
    }
}

/// An answer, and where its bucket starts among the members.
#[derive(Clone, Copy)]
struct Member {
    answer: u16,
    start: u16,
}

/// Measures one group together with each of many others.
pub(super) struct Meter<'a> {
    loss: &'a Loss,
    members: Vec<Member>,
    counters: Vec<u32>,
}

impl Meter<'_> {
    /// The exact loss if it is at most `limit`, and otherwise some part of it above `limit`.
    pub fn with(&mut self, other: &Group, limit: u64) -> u64 {
        match (&self.loss.weights, self.loss.by) {
            (Some((weights, total)), _) => self.weigh(other, weights, *total),
            (None, Measure::WorstCase) => self.count(other, limit, u64::max),
            (None, _) => self.count(other, limit, u64::wrapping_add),
        }
    }

    fn count(&mut self, other: &Group, limit: u64, combine: impl Fn(u64, u64) -> u64) -> u64 {
        self.counters.clear();
        self.counters.resize(other.bucket_count, 0);
        let (counters, steps, buckets) =
            (&mut self.counters[..], &self.loss.steps[..], &other.buckets[..]);
        let mut loss = 0;
        for members in self.members.chunks(64) {
            for &Member { answer, start } in members {
                // A counter counts on from its bucket's start, which is past anything that earlier
                // buckets left in it. So none needs clearing, and the loop has no branch.
                let counter = &mut counters[usize::from(buckets[usize::from(answer)])];
                let reached = (*counter).max(start.into());
                *counter = reached + 1;
                loss = combine(loss, steps[(reached - u32::from(start)) as usize]);
            }
            if loss > limit {
                break;
            }
        }
        loss
    }

    fn weigh(&self, other: &Group, weights: &[u64], total: u64) -> u64 {
        let answers = || self.members.iter().map(|member| usize::from(member.answer));
        let codes: Vec<_> = answers().map(|answer| other.buckets[answer]).collect();
        let weights: Vec<_> = answers().map(|answer| weights[answer]).collect();
        let mut sums = Sums::default();
        for bucket in self.members.chunk_by(|a, b| a.start == b.start) {
            let range = usize::from(bucket[0].start)..usize::from(bucket[0].start) + bucket.len();
            sums.add_weighted(&codes[range.clone()], other.bucket_count, &weights[range], total);
        }
        sums.weighted_split(total).sort_key(self.loss.by)
    }
}
