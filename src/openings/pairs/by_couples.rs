//! The screen for long words, whose pairs tell nearly all answers apart. What they lose is then mostly
//! a few [`couples`] of near twins, and those are counted a stage at a time.

use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};

use super::{Field, Screen};
use crate::budget::Progress;
use crate::matrix::{Partition, simd};
use crate::memory;
use crate::openings::couples::{self, Batch, Bits};
use crate::openings::sift::{Runner, keep_within};
use crate::ranking::Measure;
use crate::threads::map_in_order;

const MOST_STAGES: usize = 96;
const MOST_MET: usize = 8_000_000;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Together(Bits);

pub(super) struct ByCouples {
    /// The couples that each word leaves together, and their losses.
    stages: Vec<(Vec<Together>, [f32; 16])>,
    words: u32,
}

impl ByCouples {
    /// `None` for the worst case, which is no sum; or if the work is stopped, or memory is short.
    pub fn new(field: &Field, progress: &dyn Progress) -> Option<Self> {
        let Field { lists, words, rows, .. } = field;
        if rows.loss.by == Measure::WorstCase {
            return None;
        }
        memory::check((words.len() * MOST_STAGES * size_of::<Together>()) as u64, String::new)
            .ok()?;
        let mut random = fastrand::Rng::with_seed(0);
        // The better words make the pairs that are hard to rule out.
        let mut word = || &lists[words[random.usize(..words.len().div_ceil(2))]];
        let sample = Vec::from_iter(words.iter().map(|_| vec![word(), word()]));
        let batches =
            couples::most_telling(rows, (&sample, MOST_MET), &|_, _| true, MOST_STAGES, progress)
                .ok()?;
        let stages = map_in_order(&batches, &(), |couples| {
            let batch = Batch::new(rows, couples, |_, _, _| {});
            (
                words.iter().map(|&word| Together(batch.together(&lists[word]))).collect(),
                batch.losses,
            )
        });
        Some(Self { stages, words: words.len() as u32 })
    }

    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, first: usize, limit: f32) -> Vec<Runner> {
        let load = |bits: &Together| u32x16::load_array_ref(simd, &bits.0);
        let mut runners = Vec::from_iter((first as u32 + 1..self.words).map(|word| (word, 0.0)));
        let mut kept = Vec::new();
        for (marks, losses) in &self.stages {
            let (together, losses) = (load(&marks[first]), f32x16::load_array_ref(simd, losses));
            keep_within(
                simd,
                &runners,
                limit,
                &mut kept,
                #[inline(always)]
                |word| couples::loss(together & load(&marks[word]), losses),
            );
            std::mem::swap(&mut runners, &mut kept);
        }
        runners
    }
}

impl Screen for ByCouples {
    fn survivors(&self, first: usize, _: &Partition, limit: f64) -> Vec<usize> {
        // Raised, so that rounding to single precision cannot overstate a loss.
        let limit = (1.0001 * limit) as f32;
        let runners = dispatch!(simd::level(), simd => self.sift(simd, first, limit));
        runners.into_iter().map(|(word, _)| word as usize).collect()
    }
}
