//! What a triple loses beyond its [letters](super::letters): the couples that it leaves together
//! although it has a letter at which they differ, such as `spell` and `spill` with an E or I elsewhere.
//!
//! A sample of triples shows which couples most often stay so. Each word gets a bit for each of those,
//! and a triple's are counted a stage at a time, until it is out of the running.

use std::cmp::Reverse;

use super::Field;
use super::thirds::{Third, keep_within};
use crate::budget::Stopped;
use crate::game::Fact;
use crate::matrix::{Partition, RowId};
use crate::openings::prefix::Prefix;
use crate::threads::{map_in_order, sort};
use fearless_simd::{f32x16, prelude::*, u32x16};

/// The couples of one stage: a bit each, in the 16 lanes of a vector.
const STAGE: usize = 16 * 32;
const MOST_STAGES: usize = 32;
/// The sample ends once it has met so many couples.
const MOST_MET: usize = 4_000_000;
/// Only so many answers of a bucket are coupled, the heaviest.
const MOST_OF_A_BUCKET: usize = 32;

/// What some words do to the couples of one stage.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Marks {
    together: [u32; 16],
    /// They have a letter at which the couple differs, so the table of letters does not count it.
    touched: [u32; 16],
}

pub(super) const BYTES_A_WORD: usize = MOST_STAGES * size_of::<Marks>();

pub(super) struct Stage {
    /// By word.
    marks: Vec<Marks>,
    /// The least loss among the 32 couples of each lane.
    losses: [f32; 16],
}

/// The stages for the field, the most telling first.
pub(super) fn stages(field: &Field, sample: &[[u32; 3]]) -> Result<Vec<Stage>, Stopped> {
    let Field { rows, letters, words, sets, contest, .. } = field;
    let (mut met, mut space) = (Vec::new(), Partition::default());
    for triple in sample {
        contest.progress.spend(30 * rows.loss.order.len() as u64)?;
        let [a, b, c] = triple.map(|word| words[word as usize]);
        let pair = Prefix::of(rows, a).then(rows.labels(b, &mut space));
        let set = triple.iter().fold(0, |set, &word| set | sets[word as usize]);
        for bucket in pair.then(rows.labels(c, &mut space)).buckets.gathered() {
            for (index, &row) in bucket.iter().enumerate().take(MOST_OF_A_BUCKET) {
                let couples = bucket[..index].iter().map(|&other| [other, row]);
                let touched = couples.filter(|couple| {
                    let [one, other] = couple.map(|row| field.answer(row));
                    letters.between(one, other) & set != 0
                });
                met.extend(touched.map(|[a, b]| u64::from(a) << RowId::BITS | u64::from(b)));
            }
        }
        if met.len() > MOST_MET {
            break;
        }
    }
    sort(&mut met);
    let unpacked = |couple: u64| [couple >> RowId::BITS, couple].map(|row| row as RowId);
    // The couple's bits follow those of its worth, so that the most telling sort first.
    let by_worth = |same: &[u64]| {
        let worth = same.len() as f32 * rows.loss.of_couple(unpacked(same[0]).map(usize::from));
        u64::from(!worth.to_bits()) << 32 | same[0]
    };
    let mut couples = Vec::from_iter(met.chunk_by(u64::eq).map(by_worth));
    sort(&mut couples);
    let stages = Vec::from_iter(couples.chunks(STAGE).take(MOST_STAGES));
    let stage =
        |couples: &&[u64]| Stage::new(field, couples.iter().map(|&c| unpacked(c)).collect());
    Ok(map_in_order(&stages, &(), stage))
}

impl Stage {
    fn new(field: &Field, mut couples: Vec<[RowId; 2]>) -> Self {
        let loss = |couple: &[RowId; 2]| field.rows.loss.of_couple(couple.map(usize::from));
        couples.sort_by_cached_key(|couple| Reverse(u64::from(loss(couple).to_bits())));
        let (mut losses, mut all) = ([0.0; 16], Marks::default());
        // The couples that each fact parts, and that each class of letters touches.
        let mut parted = vec![[0_u32; 16]; Fact::count(field.contest.lists.letter_count())];
        let mut by_class = [[0_u32; 16]; u32::BITS as usize];
        for (bit, couple) in couples.iter().enumerate() {
            let (lane, bit, [one, other]) =
                (bit / 32, 1 << (bit % 32), couple.map(|r| field.answer(r)));
            losses[lane] = loss(couple);
            all.together[lane] |= bit;
            for fact in one.facts().chain(other.facts()) {
                parted[fact.index()][lane] ^= bit;
            }
            for class in classes(field.letters.between(one, other)) {
                by_class[class][lane] |= bit;
            }
        }
        let marks = field.words.iter().zip(&field.sets).map(|(word, &set)| {
            let mut marks = all;
            for parts in word.facts().filter_map(|fact| parted.get(fact.index())) {
                marks.together.iter_mut().zip(parts).for_each(|(own, parts)| *own &= !parts);
            }
            for class in classes(set) {
                marks.touched.iter_mut().zip(by_class[class]).for_each(|(own, new)| *own |= new);
            }
            marks
        });
        Self { marks: marks.collect(), losses }
    }

    /// Adds this stage's loss after a `pair` to each of the `thirds`, and puts those that are still within
    /// `limit` in `kept`.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &self,
        simd: S,
        pair: [u32; 2],
        thirds: &[Third],
        limit: f32,
        kept: &mut Vec<Third>,
    ) {
        let load = |lanes: &[u32; 16]| u32x16::load_array_ref(simd, lanes);
        let [a, b] = [&self.marks[pair[0] as usize], &self.marks[pair[1] as usize]];
        let together = load(&a.together) & load(&b.together);
        let touched = load(&a.touched) | load(&b.touched);
        let losses = f32x16::load_array_ref(simd, &self.losses);
        keep_within(
            simd,
            thirds,
            limit,
            kept,
            #[inline(always)]
            |word| {
                let c = &self.marks[word];
                let left = together & load(&c.together) & (touched | load(&c.touched));
                (left.count_ones().to_float::<f32x16<S>>() * losses).reduce_sum()
            },
        );
    }
}

fn classes(set: u32) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize).filter(move |class| set >> class & 1 == 1)
}
