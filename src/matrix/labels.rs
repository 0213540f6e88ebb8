//! Columns straight from facts, for words of up to five letters.
//!
//! A search needs only to know which answers share a bucket, so any label will do for a code. Here
//! each fact of a guess has a value, and an answer's label is the sum over the facts that it shares.
//! For a letter that the guess has `m` times, each copy is worth 1 and its places `m`, `2m`, `4m`…,
//! which tells every outcome apart in at most `3ᵐ` labels. The letters are the digits of one number.
//! So a row of a block is ten vector additions.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::block::{Block, PASS};
use super::columns::{Cells, Columns};
use super::{AlignedBytes, LANES, RowId, simd};
use crate::game::{Fact, Vocabulary, Word};

const LONGEST: usize = 5;
const FACTS: usize = 2 * LONGEST;
/// With more different facts than this, as in a script of hundreds of letters, there is no gain.
const MOST_FACTS: usize = 1000;

/// The values of every guess's facts.
pub(crate) struct Labeller {
    labels: u32,
    /// By guess: the slot and value of each fact. Slot 0 pads, and is worth nothing.
    values: Vec<[(u16, u8); FACTS]>,
    slots: usize,
    /// For each block of all the guesses, the values of each slot.
    spread: AlignedBytes,
}

impl Labeller {
    /// `None` if the words are too long, or their letters too many.
    pub fn new(words: &Vocabulary) -> Option<Self> {
        if words.word_length() > LONGEST {
            return None;
        }
        let (mut slot_of, mut slots) = (vec![0; Fact::count(words.letter_count())], 1);
        let mut values = vec![[(0, 0); FACTS]; words.guesses().len()];
        for (values, guess) in values.iter_mut().zip(words.guesses()) {
            for (entry, (fact, value)) in values.iter_mut().zip(guess.facts().zip(values_of(guess)))
            {
                let slot = &mut slot_of[fact.index()];
                if *slot == 0 {
                    (*slot, slots) = (slots as u16, slots + 1);
                }
                *entry = (*slot, value);
            }
            if slots > MOST_FACTS {
                return None;
            }
        }
        let mut spread = AlignedBytes::zeroed(slots * values.len().next_multiple_of(LANES));
        for (block, values) in spread.as_chunks_mut().0.chunks_mut(slots).zip(values.chunks(LANES))
        {
            scatter(values.iter(), block);
        }
        Some(Self { labels: 3_u32.pow(words.word_length() as u32), values, slots, spread })
    }

    /// A column for each of `guesses`, or with `None` for every guess, which is quicker.
    pub fn columns(
        &self,
        answers: &[usize],
        guesses: Option<&[usize]>,
        is_renumbered: bool,
    ) -> Columns {
        let slots = |&answer: &usize| self.values[answer].map(|(slot, _)| slot);
        let facts = Vec::from_iter(answers.iter().map(slots));
        let len = guesses.map_or(self.values.len(), <[usize]>::len);
        Columns::from_blocks(answers.len(), len, &|own, block, cells| {
            let values = match guesses {
                None => &self.spread.as_chunks().0[block * self.slots..][..self.slots],
                Some(guesses) => {
                    own.clear();
                    own.resize(self.slots, [0; LANES]);
                    let guesses = guesses[block * LANES..].iter().take(LANES);
                    scatter(guesses.map(|&guess| &self.values[guess]), own);
                    &own[..]
                }
            };
            dispatch!(simd::level(), simd => add_up(simd, values, &facts, cells));
            if is_renumbered {
                dispatch!(simd::level(), simd => renumber(simd, cells, self.labels))
            } else {
                self.labels
            }
        })
    }
}

/// In the order of [`Word::facts`]: for each tile, its place and then its copy.
fn values_of(guess: &Word) -> [u8; FACTS] {
    let (letters, mut values, mut digit) = (guess.letters(), [0; FACTS], 1);
    if !guess.has_repeats() {
        return [1, 1, 3, 3, 9, 9, 27, 27, 81, 81];
    }
    for first in (0..letters.len()).filter(|&i| guess.earlier_copies(i) == 0) {
        let tiles = (first..letters.len()).filter(|&i| letters[i] == letters[first]);
        let copies = tiles.clone().count() as u8;
        for (tile, earlier) in tiles.zip(0..) {
            (values[2 * tile], values[2 * tile + 1]) = (digit * (copies << earlier), digit);
        }
        digit *= (copies << copies) + 1;
    }
    values
}

fn scatter<'v>(guesses: impl Iterator<Item = &'v [(u16, u8); FACTS]>, by_slot: &mut [Cells]) {
    for (lane, values) in guesses.enumerate() {
        values.iter().for_each(|&(slot, value)| by_slot[usize::from(slot)][lane % LANES] = value);
    }
}

#[inline(always)]
fn add_up<S: Simd>(simd: S, by_slot: &[Cells], facts: &[[u16; FACTS]], cells: &mut [Cells]) {
    for (cells, facts) in cells.iter_mut().zip(facts) {
        let mut sum = u8x64::splat(simd, 0);
        for &slot in facts {
            sum += u8x64::load_array_ref(simd, &by_slot[usize::from(slot)]);
        }
        sum.store_array(cells);
    }
}

/// Closes the gaps between labels, since counting takes time for each. A label's new number is
/// how many smaller ones its column has. Returns the most in any column.
#[inline(always)]
fn renumber<S: Simd>(simd: S, cells: &mut [Cells], labels: u32) -> u32 {
    let zero = S::u8s::splat(simd, 0);
    let (rows, mut most) = (&Vec::from_iter(0..cells.len() as RowId), 0);
    for lane in (0..LANES).step_by(S::u8s::LEN) {
        // New numbers are never higher than old ones, so later passes leave them alone.
        let mut count = zero;
        for first in (0..labels).step_by(PASS) {
            let (mut marks, mut before) = ([[zero; 2]; PASS / 16], [zero; PASS / 8]);
            let block = Block { simd, cells, stride: 1, lane, is_wide: false };
            block.mark(rows, first, &mut marks);
            let (marks, bits_below) = (marks.as_flattened(), block.table(|i| (1 << (i % 8)) - 1));
            for (before, marks) in before.iter_mut().zip(marks) {
                (*before, count) = (count, count + marks.count_ones());
            }
            for cells in cells.iter_mut() {
                let cells = &mut cells[lane..][..S::u8s::LEN];
                let old = S::u8s::from_slice(simd, cells);
                let (eight, mut new, mut own_marks) = ((old - first as u8) & !7, old, zero);
                for index in 0..PASS / 8 {
                    let is_here = eight.simd_eq(8 * index as u8);
                    new = is_here.select(before[index], new);
                    own_marks = is_here.select(marks[index], own_marks);
                }
                let smaller = own_marks & bits_below.swizzle_dyn_within_blocks(old & 7);
                (new + smaller.count_ones()).store_slice(cells);
            }
        }
        most = most.max(count.reduce_max());
    }
    most.into()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::game::Pattern;
    use crate::testing::{lists_of, seeded, words};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn answers_share_a_label_exactly_when_they_share_a_pattern(
            answers in (2..=5_usize).prop_flat_map(|length| words("abcd", length, 1..200)),
            is_renumbered: bool,
        ) {
            let lists = lists_of(&[], &answers);
            let (all, mut labels) = (lists.answers(), Vec::new());
            let columns = Labeller::new(&lists).unwrap().columns(all, is_renumbered.then_some(all), is_renumbered);
            for (column, guess) in lists.guesses().iter().enumerate() {
                let limit = columns.read(column, &Vec::from_iter(0..all.len() as u16), &mut labels);
                let patterns = lists.guesses().iter().map(|answer| Pattern::of(guess, answer));
                let both: HashSet<_> = patterns.clone().zip(&labels).collect();
                prop_assert_eq!(both.len(), HashSet::<_>::from_iter(patterns).len());
                prop_assert_eq!(both.len(), HashSet::<_>::from_iter(&labels).len());
                prop_assert!(labels.iter().all(|&label| u32::from(label) < limit));
            }
        }
    }
}
