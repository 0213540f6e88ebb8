//! Thinning out the words that may complete an opening.
//!
//! The words to keep are noted as bits and copied afterwards, since a branch for each would often be
//! mispredicted.

use fearless_simd::{f32x16, prelude::*};

/// A word that is still in the running, with what it is known to lose after the words before it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub word: u32,
    pub loss: f32,
}

impl Candidate {
    pub fn new(word: u32) -> Self {
        Self { word, loss: 0.0 }
    }
}

pub(super) const BLOCK: usize = u64::BITS as usize;

/// Adds a `further` loss to each word's, and lists as `kept` those that are still within `limit`.
#[inline(always)]
pub(super) fn keep_within<S: Simd>(
    simd: S,
    candidates: &[Candidate],
    limit: f32,
    kept: &mut Vec<Candidate>,
    further: impl Fn(usize) -> f32,
) {
    kept.clear();
    let mut losses = [0.0; BLOCK];
    for block in candidates.chunks(BLOCK) {
        for (loss, &Candidate { word, loss: so_far }) in losses.iter_mut().zip(block) {
            *loss = so_far + further(word as usize);
        }
        let mut within = 0;
        for (index, losses) in losses.as_chunks().0.iter().enumerate() {
            within |=
                f32x16::load_array_ref(simd, losses).simd_le(limit).to_bitmask() << (16 * index);
        }
        push_each(within & u64::MAX >> (BLOCK - block.len()), kept, |lane| Candidate {
            loss: losses[lane],
            ..block[lane]
        });
    }
}

#[inline(always)]
pub(super) fn push_each(
    mut lanes: u64,
    candidates: &mut Vec<Candidate>,
    candidate: impl Fn(usize) -> Candidate,
) {
    while lanes != 0 {
        candidates.push(candidate(lanes.trailing_zeros() as usize));
        lanes &= lanes - 1;
    }
}
