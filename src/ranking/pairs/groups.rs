//! Nesting similar words into groups, each with the buckets that all its words make together.

use std::cmp::Reverse;
use std::ops::Index;

use crate::game::Fact;
use crate::matrix::{Kernel, RowBuffer};
use crate::ranking::Tally;
use crate::ranking::buckets::size_logs;
use crate::{Error, Lists, Result, memory};

pub(super) type GroupId = u32;

pub(super) struct Group {
    /// Each answer's bucket number, and how many buckets there are.
    pub buckets: Vec<u16>,
    pub bucket_count: usize,
    /// `None` for a single word.
    pub halves: Option<[GroupId; 2]>,
    /// Its number of words, and the earliest of their places in the list given.
    pub size: usize,
    pub first_place: u32,
    /// Σ s log s over its buckets, and how far that is below its halves' average.
    vagueness: u64,
    pub excess: u64,
}

impl Group {
    /// The answers, bucket by bucket, and where each bucket ends.
    pub fn by_bucket(&self) -> (Vec<u16>, Vec<usize>) {
        let mut next = vec![0; self.bucket_count];
        self.buckets.iter().for_each(|&bucket| next[usize::from(bucket)] += 1);
        next.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        let mut answers = vec![0; self.buckets.len()];
        for (&bucket, answer) in self.buckets.iter().zip(0..) {
            answers[next[usize::from(bucket)]] = answer;
            next[usize::from(bucket)] += 1;
        }
        (answers, next)
    }
}

/// A binary tree, stored with each group after its halves.
pub(super) struct Groups(Vec<Group>);

/// A word's place, and its facts by rank, the most telling first.
type Profile = (Vec<u32>, u32);

impl Groups {
    pub fn new(lists: &Lists, words: &[usize]) -> Result<Self> {
        let answers = lists.answers().len();
        let job = || format!("pairing {} words over {answers} answers", words.len());
        memory::check(4 * words.len() as u64 * answers as u64, job)?;
        if answers > u16::MAX.into() {
            return Err(Error::TooLarge(format!("{} is past the limit of 65,535 answers", job())));
        }

        // Words that share their most telling facts sort together, so a group knows little more
        // than any one of its words.
        let tally = Tally::new(lists, lists.answers(), None);
        let telling = |fact: Fact| tally.of(fact).min(answers as u64 - tally.of(fact));
        let mut facts: Vec<_> = words.iter().flat_map(|&word| lists[word].facts()).collect();
        let key = |fact: &Fact| (Reverse(telling(*fact)), *fact);
        facts.sort_unstable();
        facts.dedup();
        facts.sort_by_key(key);
        let profile = |(&word, place): (&usize, u32)| {
            let mut ranks: Vec<_> = lists[word]
                .facts()
                .map(|fact| facts.partition_point(|f| key(f) < key(&fact)) as u32)
                .collect();
            ranks.sort_unstable();
            (ranks, place)
        };
        let mut profiles: Vec<Profile> = words.iter().zip(0..).map(profile).collect();
        profiles.sort_unstable();

        let builder = Builder {
            lists,
            words,
            kernel: Kernel::new(lists, lists.answers()),
            size_logs: size_logs(answers),
        };
        let mut groups: Vec<_> = (1..2 * words.len()).map(|_| None).collect();
        builder.build(&profiles, &mut groups, 0);
        Ok(Self(groups.into_iter().flatten().collect()))
    }

    pub fn root(&self) -> GroupId {
        self.0.len() as GroupId - 1
    }
}

impl Index<GroupId> for Groups {
    type Output = Group;

    fn index(&self, id: GroupId) -> &Group {
        &self.0[id as usize]
    }
}

struct Builder<'a> {
    lists: &'a Lists,
    words: &'a [usize],
    kernel: Kernel,
    size_logs: Vec<u64>,
}

impl Builder<'_> {
    /// Fills `slots`, whose ids start at `first_id`, with the groups of `profiles`.
    fn build<'s>(
        &self,
        profiles: &[Profile],
        slots: &'s mut [Option<Group>],
        first_id: usize,
    ) -> &'s Group {
        let (slot, below) = slots.split_last_mut().expect("a group has a slot");
        let mut buckets = vec![0; self.lists.answers().len()];
        let [(head, _), .., (tail, _)] = profiles else {
            let (word, buffer) =
                (&self.lists[self.words[profiles[0].1 as usize]], &mut RowBuffer::default());
            let count = self.kernel.row(word, buffer).renumber(word.length(), &mut buckets);
            return slot.insert(self.group(buckets, count, profiles[0].1));
        };

        // Part them at the most telling fact that they differ in, or near it where that would
        // make the tree lopsided enough to be deep.
        let differ = head.iter().zip(tail).position(|(a, b)| a != b).unwrap_or(0);
        let middle = profiles.partition_point(|(ranks, _)| ranks[differ] == head[differ]);
        let margin = profiles.len().div_ceil(64);
        let middle = middle.clamp(margin, profiles.len() - margin);
        let (left, right) = below.split_at_mut(2 * middle - 1);
        let ids = [first_id + left.len() - 1, first_id + left.len() + right.len() - 1];
        let (left, right) = rayon::join(
            || self.build(&profiles[..middle], left, first_id),
            || self.build(&profiles[middle..], right, ids[0] + 1),
        );

        // Within each of the left's buckets, give each of the right's a new number.
        let (answers, ends) = left.by_bucket();
        let (mut numbers, mut count, mut start) = (vec![0; right.bucket_count], 0, 0);
        for end in ends {
            let earlier = count;
            for &answer in &answers[std::mem::replace(&mut start, end)..end] {
                let number = &mut numbers[usize::from(right.buckets[usize::from(answer)])];
                if *number <= earlier {
                    count += 1;
                    *number = count;
                }
                buckets[usize::from(answer)] = (*number - 1) as u16;
            }
        }
        let mut group = self.group(buckets, count, left.first_place.min(right.first_place));
        group.size = profiles.len();
        group.excess = (left.vagueness + right.vagueness) / 2 - group.vagueness;
        // The better half goes first, so that good pairs are found early.
        let ids = ids.map(|id| id as GroupId);
        group.halves = Some(if left.vagueness <= right.vagueness { ids } else { [ids[1], ids[0]] });
        slot.insert(group)
    }

    fn group(&self, buckets: Vec<u16>, bucket_count: usize, first_place: u32) -> Group {
        let mut sizes = vec![0; bucket_count];
        buckets.iter().for_each(|&bucket| sizes[usize::from(bucket)] += 1);
        let vagueness = sizes.into_iter().map(|size: usize| self.size_logs[size]).sum();
        Group { buckets, bucket_count, halves: None, size: 1, first_place, vagueness, excess: 0 }
    }
}
