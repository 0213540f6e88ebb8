//! Bounding a bucket by a similar one that has been counted already.
//!
//! At a large position, thousands of guesses have nearly the same large buckets. No guess scores more
//! on one set than on another, plus the weight of the answers that the other lacks, plus the heaviest
//! of those for winning. So one count, kept as a *witness*, spares many.
//!
//! Say that one bucket has 40 answers, without weights, and counting finds that no guess scores over 25 on it:
//! 24 buckets, and one more for winning. Another guess has a bucket of 41, with 38 of those and 3 others. The 3
//! add at most a bucket each, and one of them may be the win. So no guess scores over 25 + 3 + 1 = 29 on the new
//! bucket, which costs at least 3 × 41 − 29 = 94, where its size alone shows 81.

use std::collections::BTreeMap;

use fearless_simd::{dispatch, prelude::*, u32x16};

use super::bound::Cost;
use super::key::{self, Key};
use super::lineup::members;
use super::node::Node;
use crate::game::{HardMode, Pattern, Word};
use crate::matrix::{Part, Partition, simd};

/// Past this many on one shelf, the oldest make room.
const MOST: usize = 2048;
const GROUP: usize = 16;

/// The buckets counted so far at one node.
#[derive(Default)]
pub struct Witnesses {
    /// By the facts that a bucket's colours confirm. Those on one shelf overlap the most, and allow the
    /// same guesses in hard mode.
    shelves: BTreeMap<Key, Shelf>,
    /// The bucket in hand: a bit for each row of the node.
    bits: Vec<u32>,
}

#[derive(Default)]
struct Shelf {
    /// For each group, a word of each witness in turn: its score in rows, and then its bits.
    words: Vec<[u32; GROUP]>,
    /// The most that a guess scores on each.
    scores: Vec<Cost>,
    added: usize,
}

impl Witnesses {
    /// Takes in hand one `part` of the buckets of `guess` at `node`, and returns its shelf.
    fn take(&mut self, node: Node, guess: &Word, partition: &Partition, part: &Part) -> Key {
        partition.members(part.label, &mut self.bits);
        let first = members(self.bits.iter().copied()).next().unwrap_or(0);
        let confirmed =
            HardMode::default().after(guess, Pattern::of(guess, node.answer(node.rows[first])));
        key::sum(confirmed.facts().iter().map(|&fact| key::of_fact(fact)))
    }

    /// Notes that no guess scores more than `score` on this part.
    pub fn add(
        &mut self,
        node: Node,
        guess: &Word,
        partition: &Partition,
        part: &Part,
        score: Cost,
    ) {
        let shelf = self.take(node, guess, partition, part);
        let Shelf { words, scores, added } = self.shelves.entry(shelf).or_default();
        let (index, stride) = (*added % MOST, 1 + self.bits.len());
        if *added < MOST {
            words.resize((index / GROUP + 1) * stride, [0; GROUP]);
            scores.push(score);
        }
        (scores[index], *added) = (score, *added + 1);
        let in_rows =
            (u128::from(score) * u128::from(part.size) / u128::from(part.weight.max(1))) as u32;
        for (group, &word) in
            words[index / GROUP * stride..].iter_mut().zip([in_rows].iter().chain(&self.bits))
        {
            group[index % GROUP] = word;
        }
    }

    /// The most that a guess can score on this part, if any witness says.
    pub fn most_score(
        &mut self,
        node: Node,
        guess: &Word,
        partition: &Partition,
        part: &Part,
    ) -> Option<Cost> {
        let shelf = self.take(node, guess, partition, part);
        let (shelf, bits) = (self.shelves.get(&shelf)?, &self.bits);
        let index = dispatch!(simd::level(), simd => likeliest(simd, &shelf.words, bits))?;
        let group = &shelf.words[index / GROUP * (1 + bits.len()) + 1..];
        let lacked =
            members(bits.iter().zip(group).map(|(bits, group)| bits & !group[index % GROUP]));
        let mut lacked = lacked.map(|row| node.table.weight(node.rows[row]));
        let heaviest = lacked.next().unwrap_or(0);
        Some(shelf.scores[index] + 2 * heaviest + lacked.sum::<Cost>())
    }
}

/// The witness that shares the most rows beyond its score. This only chooses, so it may be rough.
#[inline(always)]
fn likeliest<S: Simd>(simd: S, words: &[[u32; GROUP]], bits: &[u32]) -> Option<usize> {
    let load = |words: &[u32; GROUP]| u32x16::load_array_ref(simd, words);
    let (zero, mut index) = (u32x16::splat(simd, 0), u32x16::from_fn(simd, |lane| lane as u32));
    let mut best = zero;
    for group in words.chunks_exact(1 + bits.len()) {
        let mut shared = zero;
        for (&bits, words) in bits.iter().zip(&group[1..]) {
            shared += (load(words) & bits).count_ones();
        }
        best = best.max(shared.saturating_sub(load(&group[0])) << 16 | index);
        index += GROUP as u32;
    }
    Some(best.reduce_max()).filter(|best| best >> 16 > 0).map(|best| usize::from(best as u16))
}
