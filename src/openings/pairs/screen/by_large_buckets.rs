//! The screen for expected remaining and worst case.
//!
//! Where a bucket of one word meets a bucket of the other lies a bucket of the pair, and the loss of
//! some buckets is at most that of all. The large ones decide these measures, and as bit sets they
//! meet in a few vector instructions.

use fearless_simd::dispatch;

use crate::budget::Stopped;
use crate::matrix::simd;
use crate::openings::loss::single_precision;
use crate::openings::pairs::words::RankedWords;
use crate::ranking::Measure;
use crate::threads::try_map;

/// How many of a word's buckets are kept. Their bits then take a byte for each answer, half its label.
const LARGEST: usize = 8;

/// One vector.
type Bits = [u64; 8];
const BITS: usize = 512;

pub(in crate::openings::pairs) struct ByLargeBuckets {
    /// For each rank of size, that bucket of each word in turn, each as `blocks` blocks of bits.
    sets: Vec<Vec<Bits>>,
    blocks: usize,
    is_worst_case: bool,
    /// The bits stand for the answers heaviest first, so each 64 of them have a useful least weight.
    least_weights: Vec<[f32; 8]>,
}

impl ByLargeBuckets {
    pub fn new(words: &RankedWords) -> Result<Self, Stopped> {
        let answers = words.rows.len();
        let weight =
            |answer: usize| words.rows.loss.weights.as_ref().map_or(1.0, |weights| weights[answer]);
        let least = |lane: usize| weight((64 * lane + 63).min(answers - 1)) as f32;

        let blocks = answers.div_ceil(BITS);
        let least_weights =
            (0..blocks).map(|block| std::array::from_fn(|i| least(8 * block + i))).collect();
        let sets_of = |&word: &usize| {
            let mut sets = vec![[0; 8]; LARGEST * blocks];
            for (set, bucket) in sets.chunks_mut(blocks).zip(words.prefix(word).buckets.gathered())
            {
                for bit in bucket.iter().map(|&answer| usize::from(answer)) {
                    set.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
                }
            }
            sets
        };
        let by_word =
            try_map(&Vec::from_iter(0..words.len()), words.contest.progress, 5 * answers, sets_of)?;
        let of_rank = |&rank: &usize| {
            by_word.iter().flat_map(|sets| &sets[rank * blocks..][..blocks]).copied().collect()
        };
        let is_worst_case = words.rows.loss.by == Measure::WorstCase;
        let (ranks, work) = (Vec::from_iter(0..LARGEST), words.len() * answers / 8);
        let sets = try_map(&ranks, words.contest.progress, work, of_rank)?;
        Ok(Self { sets, blocks, is_worst_case, least_weights })
    }

    pub fn survivors(&self, first: usize, limit: f64) -> Vec<usize> {
        dispatch!(simd::level(), _ => self.sift(first, single_precision(limit).into()))
    }

    #[inline(always)]
    fn sift(&self, first: usize, limit: f64) -> Vec<usize> {
        let set = |rank: usize, word: usize| &self.sets[rank][word * self.blocks..][..self.blocks];
        let words = self.sets[0].len() / self.blocks;
        let mut partners: Vec<_> = (first + 1..words).map(|second| (second, 0.0)).collect();
        // The largest buckets meet first, and rule out the most.
        let mut meetings: Vec<_> =
            (0..LARGEST * LARGEST).map(|i| (i / LARGEST, i % LARGEST)).collect();
        meetings.sort_by_key(|&(own, other)| (own + 1) * (other + 1));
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
        let weight = f64::from(weights.iter().sum::<f32>());
        if self.is_worst_case { others } else { weight * others }
    }
}
