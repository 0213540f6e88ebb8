//! The *couples* of answers that openings most often leave together, such as `spell` and `spill`.
//!
//! Each couple has a loss of its own, such that those that an opening leaves together add up to no more
//! than the opening's. Each word gets a bit for each couple, so a few vector instructions count hundreds.

use std::cmp::Reverse;

use fearless_simd::{f32x16, prelude::*, u32x16};

use crate::budget::{Progress, Stopped};
use crate::game::{Fact, Word};
use crate::matrix::{Partition, RowId};
use crate::openings::prefix::{Prefix, Rows};
use crate::threads::try_map;

/// A bit for each couple of a [`Batch`], the greatest loss first, in the 16 lanes of a vector.
pub(super) type Bits = [u32; 16];
const BATCH: usize = 16 * 32;
/// Only so many answers of a bucket are coupled, the heaviest, since couples grow with the square.
const MOST_OF_A_BUCKET: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Couple {
    /// The heavier first.
    rows: [RowId; 2],
    loss: f32,
}

/// Which of the couples that an opening leaves together are to count.
type Counts<'a> = dyn Fn(&[&Word], [&Word; 2]) -> bool + Sync + 'a;

/// Openings like those that will have to be ruled out.
pub(super) struct Sample<'a> {
    pub openings: Vec<Vec<&'a Word>>,
    /// The sample ends once it has met so many couples.
    pub most_met: usize,
    pub counts: &'a Counts<'a>,
}

impl Sample<'_> {
    /// Up to so many `batches` of the couples that lose the most over the sample, the most telling first.
    pub fn most_telling(
        &self,
        rows: &Rows,
        batches: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<Couple>>, Stopped> {
        // For each row, the earlier ones that were left with it, as often as they were.
        let (mut mates, mut met) = (vec![Vec::new(); rows.len()], 0);
        for openings in self.openings.chunks(16) {
            if met >= self.most_met {
                break;
            }
            let left =
                try_map(openings, progress, 30 * rows.len(), |words| self.left(rows, words))?;
            for [mate, row] in left.into_iter().flatten() {
                mates[usize::from(row)].push(mate);
                met += 1;
            }
        }

        let mut by_worth = Vec::new();
        for (row, mut mates) in (0..=RowId::MAX).zip(mates) {
            progress.spend(20 * mates.len() as u64)?;
            mates.sort_unstable();
            let mut mates = Vec::from_iter(mates.chunk_by(RowId::eq));
            mates.sort_by_key(|same| Reverse(same.len()));
            let losses = rows.loss.of_mates(row, mates.iter().map(|same| same[0]));
            for (same, loss) in mates.iter().zip(losses).filter(|(_, loss)| *loss > 0.0) {
                by_worth.push((same.len() as f32 * loss, Couple { rows: [same[0], row], loss }));
            }
        }
        by_worth.sort_by(|a, b| b.0.total_cmp(&a.0));
        let batch = |couples: &[(f32, Couple)]| {
            let mut batch = Vec::from_iter(couples.iter().map(|&(_, couple)| couple));
            batch.sort_by(|a, b| b.loss.total_cmp(&a.loss));
            batch
        };
        Ok(by_worth.chunks(BATCH).take(batches).map(batch).collect())
    }

    /// The couples that `words` leave together and that count, each with its earlier row first.
    fn left(&self, rows: &Rows, words: &[&Word]) -> Vec<[RowId; 2]> {
        let (mut couples, mut space) = (Vec::new(), Partition::default());
        let mut opening = Prefix::of(rows, words[0]);
        for word in &words[1..] {
            opening = opening.then(rows.labels(word, &mut space));
        }
        for bucket in opening.buckets.gathered() {
            for (index, &row) in bucket.iter().enumerate().take(MOST_OF_A_BUCKET) {
                couples.extend(bucket[..index].iter().map(|&mate| [mate, row]));
            }
        }
        couples.retain(|couple| (self.counts)(words, couple.map(|row| rows.answer(row))));
        couples
    }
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
