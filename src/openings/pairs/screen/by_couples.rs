//! The screen for long words, whose pairs tell nearly all answers apart. What they lose is then mostly
//! a few [`couples`] of near twins, and those are counted a batch at a time.

use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};

use crate::budget::Stopped;
use crate::matrix::simd;
use crate::memory;
use crate::openings::couples::{self, Batch, Bits, Sample};
use crate::openings::loss::single_precision;
use crate::openings::pairs::words::RankedWords;
use crate::openings::sift::{Candidate, keep_within};
use crate::ranking::Measure;
use crate::threads::try_map;

/// These two bound the memory: 6 KiB for each word, and 16 MB for the couples that the sample meets.
const MOST_BATCHES: usize = 96;
const MOST_MET: usize = 8_000_000;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Together(Bits);

pub(in crate::openings::pairs) struct ByCouples {
    /// For each batch, the couples that each word leaves together, and their losses.
    batches: Vec<(Vec<Together>, [f32; 16])>,
    words: u32,
}

impl ByCouples {
    /// Not for the worst case, which is no sum, or if memory is short.
    pub fn can_serve(words: &RankedWords) -> bool {
        let bytes = words.len() as u64 * (MOST_BATCHES * size_of::<Together>()) as u64;
        words.rows.loss.by != Measure::WorstCase && memory::check(bytes, String::new).is_ok()
    }

    pub fn new(RankedWords { contest, rows, guesses, .. }: &RankedWords) -> Result<Self, Stopped> {
        let (lists, progress, mut random) =
            (contest.lists, contest.progress, fastrand::Rng::with_seed(0));
        // The better words make the pairs that are hard to rule out.
        let mut word = || &lists[guesses[random.usize(..guesses.len().div_ceil(2))]];
        let openings = Vec::from_iter(guesses.iter().map(|_| vec![word(), word()]));
        let sample = Sample { openings, most_met: MOST_MET, counts: &|_, _| true };
        let batches = sample.most_telling(rows, MOST_BATCHES, progress)?;
        let batches = try_map(&batches, progress, 100 * guesses.len(), |couples| {
            let batch = Batch::new(rows, couples, |_, _, _| {});
            let together = guesses.iter().map(|&guess| Together(batch.together(&lists[guess])));
            (together.collect(), batch.losses)
        })?;
        Ok(Self { batches, words: guesses.len() as u32 })
    }

    pub fn survivors(&self, first: usize, limit: f64) -> Vec<usize> {
        let left =
            dispatch!(simd::level(), simd => self.sift(simd, first, single_precision(limit)));
        left.into_iter().map(|second| second.word as usize).collect()
    }

    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, first: usize, limit: f32) -> Vec<Candidate> {
        let load = |bits: &Together| u32x16::load_array_ref(simd, &bits.0);
        let mut seconds = Vec::from_iter((first as u32 + 1..self.words).map(Candidate::new));
        let mut kept = Vec::new();
        for (marks, losses) in &self.batches {
            let (together, losses) = (load(&marks[first]), f32x16::load_array_ref(simd, losses));
            keep_within(
                simd,
                &seconds,
                limit,
                &mut kept,
                #[inline(always)]
                |word| couples::loss(together & load(&marks[word]), losses),
            );
            std::mem::swap(&mut seconds, &mut kept);
        }
        seconds
    }
}
