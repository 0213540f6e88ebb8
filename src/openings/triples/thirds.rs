//! Lists of the words that may complete a pair, and the loops that thin them out.
//!
//! Both loops note the words to keep as bits, and copy them afterwards, since a branch for each word would
//! often be mispredicted.

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::letters::LetterSet;

/// A word that is still in the running, with what it is known to lose after the pair.
pub(super) type Third = (u32, f32);

const BLOCK: usize = u64::BITS as usize;

/// Lists the words whose `sets` add at least `shortfall` classes to `set`, and perhaps a few more. They
/// are numbered from `first`.
#[inline(always)]
pub(super) fn adding_enough<S: Simd>(
    simd: S,
    sets: &[LetterSet],
    first: u32,
    (set, shortfall): (LetterSet, u8),
    thirds: &mut Vec<Third>,
) {
    thirds.clear();
    let (blocks, rest) = sets.as_chunks::<BLOCK>();
    for (block, start) in blocks.iter().zip((first..).step_by(BLOCK)) {
        let mut enough = 0;
        for (index, sets) in block.as_chunks().0.iter().enumerate() {
            let added = (u32x16::load_array_ref(simd, sets) & !set).count_ones();
            enough |= added.simd_ge(u32::from(shortfall)).to_bitmask() << (16 * index);
        }
        push_each(enough, thirds, |lane| (start + lane as u32, 0.0));
    }
    let end = first + sets.len() as u32;
    thirds.extend((end - rest.len() as u32..end).map(|word| (word, 0.0)));
}

/// Adds a `further` loss to each word's, and lists as `kept` those that are still within `limit`.
#[inline(always)]
pub(super) fn keep_within<S: Simd>(
    simd: S,
    thirds: &[Third],
    limit: f32,
    kept: &mut Vec<Third>,
    further: impl Fn(usize) -> f32,
) {
    kept.clear();
    let mut losses = [0.0; BLOCK];
    for block in thirds.chunks(BLOCK) {
        for (loss, &(word, so_far)) in losses.iter_mut().zip(block) {
            *loss = so_far + further(word as usize);
        }
        let mut within = 0;
        for (index, losses) in losses.as_chunks().0.iter().enumerate() {
            within |=
                f32x16::load_array_ref(simd, losses).simd_le(limit).to_bitmask() << (16 * index);
        }
        push_each(within & u64::MAX >> (BLOCK - block.len()), kept, |lane| {
            (block[lane].0, losses[lane])
        });
    }
}

#[inline(always)]
fn push_each(mut lanes: u64, thirds: &mut Vec<Third>, third: impl Fn(usize) -> Third) {
    while lanes != 0 {
        thirds.push(third(lanes.trailing_zeros() as usize));
        lanes &= lanes - 1;
    }
}
