//! The *couples* of answers that openings most often leave together, such as `spell` and `spill`.
//!
//! Each couple has a loss of its own, such that those that an opening leaves together add up to no more
//! than the opening's. Each word gets a bit for each couple, so a few vector instructions count hundreds.

use std::cmp::Reverse;

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::prefix::{Prefix, Rows};
use crate::budget::{Progress, Stopped};
use crate::game::{Fact, Word};
use crate::matrix::{Partition, RowId};
use crate::threads::{map_in_order, sort};

/// A bit for each couple of a [`Batch`], in the 16 lanes of a vector.
pub(super) type Bits = [u32; 16];
const BATCH: usize = 16 * 32;
/// Only so many answers of a bucket are coupled, the heaviest.
const MOST_OF_A_BUCKET: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Couple {
    /// The heavier first.
    rows: [RowId; 2],
    loss: f32,
}

/// Which of the couples that an opening leaves together are to count.
pub(super) type Counts<'a> = dyn Fn(&[&Word], [&Word; 2]) -> bool + Sync + 'a;

/// Batches of the couples that lose the most over a `sample` of openings, the most telling first. The
/// sample ends once it has met the `most` couples.
pub(super) fn most_telling(
    rows: &Rows,
    (sample, most): (&[Vec<&Word>], usize),
    counts: &Counts,
    batches: usize,
    progress: &dyn Progress,
) -> Result<Vec<Vec<Couple>>, Stopped> {
    let mut met = Vec::new();
    for openings in sample.chunks(16) {
        if met.len() < most {
            progress.spend((30 * openings.len() * rows.loss.order.len()) as u64)?;
            let together = map_in_order(openings, progress, |words| left(rows, words, counts));
            together.into_iter().for_each(|couples| met.extend(couples));
        }
    }
    sort(&mut met);

    let (mut couples, mut by_worth) = (Vec::new(), Vec::new());
    for of_row in met.chunk_by(|a, b| a >> RowId::BITS == b >> RowId::BITS) {
        let row = (of_row[0] >> RowId::BITS) as RowId;
        let mut mates = Vec::from_iter(of_row.chunk_by(u64::eq));
        mates.sort_by_cached_key(|same| Reverse(same.len()));
        let losses = rows.loss.of_mates(row, mates.iter().map(|same| same[0] as RowId));
        for (same, loss) in mates.iter().zip(losses).filter(|(_, loss)| *loss > 0.0) {
            let worth = same.len() as f32 * loss;
            by_worth.push(u64::from(!worth.to_bits()) << 32 | couples.len() as u64);
            couples.push(Couple { rows: [same[0] as RowId, row], loss });
        }
    }
    sort(&mut by_worth);
    let batch = |keys: &[u64]| {
        let mut batch = Vec::from_iter(keys.iter().map(|&key| couples[key as u32 as usize]));
        batch.sort_by_cached_key(|couple| Reverse(u64::from(couple.loss.to_bits())));
        batch
    };
    Ok(by_worth.chunks(BATCH).take(batches).map(batch).collect())
}

/// The couples that `words` leave together, each as one number with the later row in its higher bits.
fn left(rows: &Rows, words: &[&Word], counts: &Counts) -> Vec<u64> {
    let (mut couples, mut space) = (Vec::new(), Partition::default());
    let mut opening = Prefix::of(rows, words[0]);
    for word in &words[1..] {
        opening = opening.then(rows.labels(word, &mut space));
    }
    for bucket in opening.buckets.gathered() {
        for (index, &row) in bucket.iter().enumerate().take(MOST_OF_A_BUCKET) {
            let mates = bucket[..index].iter();
            let mates = mates.filter(|&&mate| counts(words, [mate, row].map(|r| rows.answer(r))));
            couples.extend(mates.map(|&mate| u64::from(row) << RowId::BITS | u64::from(mate)));
        }
    }
    couples
}

/// What some `couples` of a [`Batch`] lose, given its `losses`.
#[inline(always)]
pub(super) fn loss<S: Simd>(couples: u32x16<S>, losses: f32x16<S>) -> f32 {
    (couples.count_ones().to_float::<f32x16<S>>() * losses).reduce_sum()
}

/// The couples that one vector counts.
pub(super) struct Batch {
    /// The least loss among the 32 couples of each lane.
    pub losses: [f32; 16],
    all: Bits,
    /// By fact, the couples of which only one has it.
    parted: Vec<Bits>,
}

impl Batch {
    /// `mark` gets each couple with its lane and its bit.
    pub fn new(
        rows: &Rows,
        couples: &[Couple],
        mut mark: impl FnMut([&Word; 2], usize, u32),
    ) -> Self {
        let parted = vec![[0; 16]; Fact::count(rows.lists.letter_count())];
        let mut batch = Self { losses: [0.0; 16], all: [0; 16], parted };
        for (index, couple) in couples.iter().enumerate() {
            let (lane, bit) = (index / 32, 1 << (index % 32));
            let [one, other] = couple.rows.map(|row| rows.answer(row));
            (batch.losses[lane], batch.all[lane]) = (couple.loss, batch.all[lane] | bit);
            one.facts().chain(other.facts()).for_each(|f| batch.parted[f.index()][lane] ^= bit);
            mark([one, other], lane, bit);
        }
        batch
    }

    /// The couples that `word` leaves together.
    pub fn together(&self, word: &Word) -> Bits {
        let mut together = self.all;
        for parts in word.facts().filter_map(|fact| self.parted.get(fact.index())) {
            together.iter_mut().zip(parts).for_each(|(own, parts)| *own &= !parts);
        }
        together
    }
}
