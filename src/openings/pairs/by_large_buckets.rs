//! The screen for expected remaining and worst case.
//!
//! Where a bucket of one word meets a bucket of the other lies a bucket of the pair, and the loss of
//! some buckets is at most that of all. The large ones decide these measures, and as bit sets they
//! meet in a few vector instructions.

use super::{Field, Screen};
use crate::matrix::{Partition, simd};
use crate::ranking::Measure;
use crate::threads::map_in_order;
use fearless_simd::dispatch;

/// How many of a word's buckets are kept.
const LARGEST: usize = 8;

type Bits = [u64; 8];
const BITS: usize = 512;

pub(super) struct ByLargeBuckets {
    /// For each rank of size, that bucket of each word in turn, each as `blocks` blocks of bits.
    sets: Vec<Vec<Bits>>,
    blocks: usize,
    is_worst_case: bool,
    /// The bits stand for the answers heaviest first, so each 64 of them have a useful least weight.
    least_weights: Vec<[f32; 8]>,
}

impl ByLargeBuckets {
    pub fn new(field: &Field) -> Self {
        let answers = field.lists.answers().len();
        let weight =
            |answer: usize| field.rows.loss.weights.as_ref().map_or(1.0, |weights| weights[answer]);
        let least = |lane: usize| weight((64 * lane + 63).min(answers - 1)) as f32;

        let blocks = answers.div_ceil(BITS);
        let least_weights =
            (0..blocks).map(|block| std::array::from_fn(|i| least(8 * block + i))).collect();
        let sets_of = |&word: &usize| {
            let mut sets = vec![[0; 8]; LARGEST * blocks];
            for (set, bucket) in sets.chunks_mut(blocks).zip(field.prefix(word).buckets.gathered())
            {
                for bit in bucket.iter().map(|&answer| usize::from(answer)) {
                    set.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
                }
            }
            sets
        };
        let by_word = map_in_order(&Vec::from_iter(0..field.words.len()), &(), sets_of);
        let of_rank = |rank: usize| {
            by_word.iter().flat_map(|sets| &sets[rank * blocks..][..blocks]).copied().collect()
        };
        let is_worst_case = field.rows.loss.by == Measure::WorstCase;
        Self { sets: (0..LARGEST).map(of_rank).collect(), blocks, is_worst_case, least_weights }
    }

    #[inline(always)]
    fn sift(&self, first: usize, limit: f64) -> Vec<usize> {
        let set = |rank: usize, word: usize| &self.sets[rank][word * self.blocks..][..self.blocks];
        let words = self.sets[0].len() / self.blocks;
        let mut partners: Vec<_> = (first + 1..words).map(|second| (second, 0.0)).collect();
        // The largest buckets meet first, and rule out the most.
        let mut meetings: Vec<_> =
            (0..LARGEST * LARGEST).map(|i| (i / LARGEST, i % LARGEST)).collect();
        meetings.sort_by_cached_key(|&(own, other)| (own + 1) * (other + 1));
        for (own, other) in meetings {
            let mut kept = 0;
            for index in 0..partners.len() {
                let (second, so_far) = partners[index];
                let loss = self.loss(set(own, first), set(other, second));
                let loss = if self.is_worst_case { loss } else { so_far + loss };
                partners[kept] = (second, loss);
                kept += usize::from(loss <= limit);
            }
            partners.truncate(kept);
        }
        partners.into_iter().map(|(second, _)| second).collect()
    }

    /// At most the loss of the bucket where two sets meet.
    #[inline(always)]
    fn loss(&self, one: &[Bits], other: &[Bits]) -> f64 {
        let (mut sizes, mut weights) = ([0; 8], [0.0; 8]);
        for ((one, other), least) in one.iter().zip(other).zip(&self.least_weights) {
            for i in 0..8 {
                let size = (one[i] & other[i]).count_ones();
                sizes[i] += size;
                weights[i] += size as i32 as f32 * least[i];
            }
        }
        let others = f64::from(sizes.iter().sum::<u32>().saturating_sub(1));
        // Shaved, so that rounding to single precision cannot overstate it.
        let weight = 0.9999 * f64::from(weights.iter().sum::<f32>());
        if self.is_worst_case { others } else { weight * others }
    }
}

impl Screen for ByLargeBuckets {
    fn survivors(&self, first: usize, _: &Partition, limit: f64) -> Vec<usize> {
        dispatch!(simd::level(), _ => self.sift(first, limit))
    }
}
