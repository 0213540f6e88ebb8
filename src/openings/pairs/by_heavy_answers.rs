//! The screen for entropy where a few answers hold most of the weight, and facts bound it poorly.
//!
//! For those that the facts leave, it works out the loss itself, rounded down, a vector at a time.
//! The heaviest answers lose the most and have the fewest to be compared with, so they go first.

use fearless_simd::{dispatch, prelude::*};

use super::by_facts::ByFacts;
use super::{Field, Screen};
use crate::matrix::{Block, Columns, LANES, Partition, RowId, simd};
use crate::openings::meter::weight_log;
use crate::ranking::Measure;

/// An answer is compared with at most this many heavier ones.
const MOST_MATES: usize = 48;
/// A bucket's weight is counted in quarters of the answer that joins it, and bits in 32nds.
const QUARTERS: f64 = 4.0;
const BIT: f64 = 32.0;
/// Up to this many partners in a vector, the meter is quicker.
const FEW: usize = 2;

pub(super) struct ByHeavyAnswers<'a> {
    field: &'a Field<'a>,
    by_facts: ByFacts<'a>,
    columns: Columns,
}

/// An answer with heavier mates in its bucket of the first word.
struct Joiner {
    row: RowId,
    /// Where its bucket's labels are kept, and how many come before its own.
    start: usize,
    mates: usize,
    weight: f32,
}

impl<'a> ByHeavyAnswers<'a> {
    /// `None` unless the measure is entropy, and the weights are uneven enough.
    pub fn new(field: &'a Field) -> Option<Self> {
        let loss = &field.rows.loss;
        let is_uneven = loss.weights.is_some() && 2 * loss.heavy < loss.order.len();
        (loss.by == Measure::Entropy && is_uneven).then(|| Self {
            field,
            by_facts: ByFacts::new(field),
            columns: Columns::turned(&field.by_word, &Vec::from_iter(0..field.words.len())),
        })
    }

    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        partners: &[usize],
        joiners: &[Joiner],
        ratios: &[u8],
        limit: f32,
    ) -> Vec<usize> {
        let (lanes, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
        // The bits that an answer loses by joining so many quarters, or sixteen times as many.
        let bits = |quarters: usize| {
            ((weight_log(quarters as f64 / QUARTERS + 1.0)
                - weight_log(quarters as f64 / QUARTERS))
                * BIT) as u8
        };
        let [fine, coarse] =
            [1, 16].map(|step| S::u8s::from_fn(simd, |lane| bits(lane % 16 * step)));
        let mut labels =
            vec![
                zero;
                joiners.iter().map(|joiner| joiner.start + joiner.mates + 1).max().unwrap_or(0)
            ];
        let mut survivors = Vec::new();
        for partners in partners.chunk_by(|a, b| a / lanes == b / lanes) {
            let column = partners[0] / lanes * lanes;
            let (block, mut ratios, mut losses) =
                (Block::new(simd, &self.columns, column), ratios, [f32::INFINITY; LANES]);
            partners.iter().for_each(|second| losses[second - column] = 0.0);
            for joiners in joiners.chunks(32).take_while(|_| partners.len() > FEW && !block.is_wide)
            {
                for &Joiner { row, start, mates, weight } in joiners {
                    let (own, mut joined) = (block.load(row), zero);
                    let (own_ratios, rest) = ratios.split_at(mates);
                    for (mate, &ratio) in labels[start..start + mates].iter().zip(own_ratios) {
                        joined =
                            mate.simd_eq(own).select(joined.saturating_add(zero + ratio), joined);
                    }
                    (labels[start + mates], ratios) = (own, rest);
                    let bits = fine.swizzle_dyn_within_blocks(joined.min(zero + 15));
                    let bits = bits.max(coarse.swizzle_dyn_within_blocks(joined >> 4));
                    for (loss, &bits) in losses.iter_mut().zip(bits.as_slice()) {
                        *loss += weight * f32::from(bits);
                    }
                }
                if losses[..lanes].iter().fold(true, |all, &loss| all & (loss > limit)) {
                    break;
                }
            }
            survivors.extend(partners.iter().filter(|&second| losses[second - column] <= limit));
        }
        survivors
    }
}

impl Screen for ByHeavyAnswers<'_> {
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        let partners = self.by_facts.survivors(first, buckets, limit);
        if partners.len() <= 16 * FEW {
            return partners;
        }
        let weights = self.field.rows.loss.weights.as_deref().unwrap_or_default();
        let (mut joiners, mut start) = (Vec::new(), 0);
        for rows in buckets.gathered() {
            for (index, &row) in rows
                .iter()
                .enumerate()
                .take_while(|&(_, &row)| usize::from(row) < 2 * self.field.rows.loss.heavy)
            {
                let (mates, weight) =
                    (index.min(MOST_MATES), (weights[usize::from(row)] / BIT) as f32);
                joiners.push((Joiner { row, start, mates, weight }, &rows[..mates]));
            }
            start += rows.len().min(MOST_MATES + 1);
        }
        joiners.sort_by_cached_key(|(joiner, _)| usize::from(joiner.row));
        let ratio = |mate: RowId, row: RowId| {
            (QUARTERS * weights[usize::from(mate)] / weights[usize::from(row)]) as u8
        };
        let ratios = Vec::from_iter(
            joiners
                .iter()
                .flat_map(|(joiner, mates)| mates.iter().map(|&mate| ratio(mate, joiner.row))),
        );
        let joiners = Vec::from_iter(joiners.into_iter().map(|(joiner, _)| joiner));
        // Raised, so that rounding to single precision cannot overstate a loss.
        let limit = (1.001 * limit) as f32;
        dispatch!(simd::level(), simd => self.sift(simd, &partners, &joiners, &ratios, limit))
    }
}
