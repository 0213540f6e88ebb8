//! One row of the matrix, with the answers in the vector lanes.
//!
//! A tile is green if the answer has its letter there. Otherwise it is yellow if the answer has
//! more copies of the letter than are claimed first: one by each earlier copy in the guess, and
//! one by each later copy that is green. That needs two rows of bytes a tile, the answers' letters
//! at that position and their counts of that letter, and no branch.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{AlignedBytes, LANES, simd};
use crate::game::{Letter, Pattern, Vocabulary, Word};

/// 3⁵ ≤ 256, so a byte holds five tiles. Longer words take further planes of bytes.
const TILES_PER_BYTE: usize = 5;
const PLANE_BASE: u32 = 243;

/// Letters get a byte-sized slot each, commonest first. Slot 0 is for letters in no answer.
const ABSENT: u8 = 0;
/// Stands for any letter past the last slot, in scripts with hundreds of them.
const RARE: u8 = u8::MAX;

/// Some answers, laid out so that a guess's codes against all of them take a few vector passes.
pub(crate) struct Kernel {
    level: Level,
    pub(super) answers: usize,
    stride: usize,
    slots: Vec<u8>,
    /// A row a position: the slot of each answer's letter there.
    letters_at: AlignedBytes,
    /// A row a slot: how many copies of that letter each answer has.
    copies: AlignedBytes,
    /// Each rare letter with each column whose answer has it, sorted.
    rare: Vec<(Letter, usize, Word)>,
}

/// Reusable space for one row.
#[derive(Default)]
pub(crate) struct RowBuffer {
    bytes: AlignedBytes,
    long: Vec<u32>,
}

/// The codes of one guess against each answer.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    Bytes(&'a [u8]),
    /// For words of more than five letters.
    Long(&'a [u32]),
}

impl Row<'_> {
    #[inline(always)]
    pub fn map_into<T>(self, cells: &mut [T], mut map: impl FnMut(u32) -> T) {
        match self {
            Self::Bytes(codes) => {
                cells.iter_mut().zip(codes).for_each(|(x, &c)| *x = map(c.into()))
            }
            Self::Long(codes) => cells.iter_mut().zip(codes).for_each(|(x, &c)| *x = map(c)),
        }
    }
}

impl Kernel {
    pub fn new(lists: &Vocabulary, answers: &[usize]) -> Self {
        let words = || answers.iter().map(|&answer| &lists[answer]);
        let mut uses = vec![0_usize; lists.letter_count()];
        for &letter in words().flat_map(Word::letters) {
            uses[usize::from(letter)] += 1;
        }
        let mut commonest: Vec<_> = (0..uses.len()).filter(|&l| uses[l] > 0).collect();
        commonest.sort_by_key(|&letter| Reverse(uses[letter]));
        let mut slots = vec![ABSENT; uses.len()];
        for (rank, &letter) in commonest.iter().enumerate() {
            slots[letter] = u8::try_from(rank + 1).unwrap_or(RARE);
        }

        let stride = answers.len().next_multiple_of(LANES);
        let mut letters_at = AlignedBytes::zeroed(lists.word_length() * stride);
        let mut copies = AlignedBytes::zeroed((commonest.len().min(RARE.into()) + 1) * stride);
        let mut rare = Vec::new();
        for (column, word) in words().enumerate() {
            for (position, &letter) in word.letters().iter().enumerate() {
                let slot = slots[usize::from(letter)];
                if slot == RARE {
                    rare.push((letter, column, word.clone()));
                } else {
                    copies[usize::from(slot) * stride + column] += 1;
                }
                letters_at[position * stride + column] = slot;
            }
        }
        rare.sort_by_key(|&(letter, ..)| letter);
        let (level, answers) = (simd::level(), answers.len());
        Self { level, answers, stride, slots, letters_at, copies, rare }
    }

    pub fn row<'b>(&self, guess: &Word, buffer: &'b mut RowBuffer) -> Row<'b> {
        // One row for each plane, and one to work in.
        let needed = (guess.length().div_ceil(TILES_PER_BYTE) + 1) * self.stride;
        if buffer.bytes.len() < needed {
            buffer.bytes = AlignedBytes::zeroed(needed);
        }
        let (spare, planes) = buffer.bytes[..needed].split_at_mut(self.stride);
        dispatch!(self.level, simd => self.fill_planes(simd, guess, planes, spare));

        if guess.length() <= TILES_PER_BYTE {
            self.mend_rare(guess, |column, code| planes[column] = code as u8);
            return Row::Bytes(&planes[..self.answers]);
        }
        let long = &mut buffer.long;
        long.resize(self.stride, 0);
        dispatch!(self.level, _ => join_planes(planes, long));
        self.mend_rare(guess, |column, code| long[column] = code);
        Row::Long(&long[..self.answers])
    }

    #[inline(always)]
    fn fill_planes<S: Simd>(&self, simd: S, guess: &Word, planes: &mut [u8], spare: &mut [u8]) {
        let load = |bytes: &[u8; LANES]| u8x64::load_array_ref(simd, bytes);
        let splat = |byte: u8| u8x64::splat(simd, byte);
        let letters_at = |position: usize| self.vectors(&self.letters_at, position);
        let letters = guess.letters();
        let spare = spare.as_chunks_mut::<LANES>().0;

        for (position, &letter) in letters.iter().enumerate() {
            let slot = self.slot(letter).filter(|&slot| slot != RARE).unwrap_or(ABSENT);
            let mut unclaimed = self.vectors(&self.copies, slot.into());
            if guess.has_repeats() && letters[position + 1..].contains(&letter) {
                spare.copy_from_slice(unclaimed);
                for later in (position + 1..letters.len()).filter(|&i| letters[i] == letter) {
                    for (copies, at) in spare.iter_mut().zip(letters_at(later)) {
                        let claimed = load(at).simd_eq(slot).select(splat(1), splat(0));
                        (load(copies) - claimed).store_array(copies);
                    }
                }
                unclaimed = spare;
            }

            let digit = position % TILES_PER_BYTE;
            let place = [1, 3, 9, 27, 81][digit];
            let (green, yellow, grey) = (splat(2 * place), splat(place), splat(0));
            let earlier = splat(guess.earlier_copies(position));
            let plane = &mut planes[position / TILES_PER_BYTE * self.stride..][..self.stride];
            let inputs = letters_at(position).iter().zip(unclaimed);
            for (codes, (at, copies)) in plane.as_chunks_mut::<LANES>().0.iter_mut().zip(inputs) {
                let tile = load(copies).simd_gt(earlier).select(yellow, grey);
                let tile = load(at).simd_eq(slot).select(green, tile);
                let sum = if digit == 0 { tile } else { tile + load(codes) };
                sum.store_array(codes);
            }
        }
    }

    #[inline(always)]
    fn vectors<'r>(&self, rows: &'r [u8], row: usize) -> &'r [[u8; LANES]] {
        rows[row * self.stride..][..self.stride].as_chunks().0
    }

    #[inline(always)]
    fn slot(&self, letter: Letter) -> Option<u8> {
        self.slots.get(usize::from(letter)).copied()
    }

    /// The vector pass takes rare letters for absent, so recolour the few answers that share one.
    fn mend_rare(&self, guess: &Word, mut set: impl FnMut(usize, u32)) {
        if self.rare.is_empty() {
            return;
        }
        for &letter in guess.letters() {
            let first = self.rare.partition_point(|entry| entry.0 < letter);
            for (_, column, answer) in self.rare[first..].iter().take_while(|e| e.0 == letter) {
                set(*column, Pattern::of(guess, answer).code());
            }
        }
    }
}

#[inline(always)]
fn join_planes(planes: &[u8], codes: &mut [u32]) {
    let (low, rest) = planes.split_at(codes.len());
    let (middle, high) = rest.split_at(codes.len());
    for ((code, &low), &middle) in codes.iter_mut().zip(low).zip(middle) {
        *code = u32::from(u16::from(low) + PLANE_BASE as u16 * u16::from(middle));
    }
    for (code, &high) in codes.iter_mut().zip(high) {
        *code += PLANE_BASE * PLANE_BASE * u32::from(high);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{lists_of, seeded, words};

    fn assert_matches_the_plain_rule(lists: &Vocabulary) {
        let mut buffer = RowBuffer::default();
        for (name, level) in simd::levels() {
            let kernel = Kernel { level, ..Kernel::new(lists, lists.answers()) };
            for guess in lists.guesses() {
                let mut fast = vec![0; lists.answers().len()];
                kernel.row(guess, &mut buffer).map_into(&mut fast, |code| code);
                let plain = lists.answers().iter().map(|&a| Pattern::of(guess, &lists[a]).code());
                assert_eq!(fast, plain.collect::<Vec<_>>(), "{guess} at level {name}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn words_rich_in_repeats_match_the_plain_rule(
            (guesses, answers) in (2..=11_usize)
                .prop_flat_map(|length| (words("abcé", length, 1..20), words("abc", length, 1..140)))
        ) {
            assert_matches_the_plain_rule(&lists_of(&guesses, &answers));
        }

        #[test]
        fn sizes_around_the_vector_widths_match_the_plain_rule(
            mut answers in words("abcde", 5, 200..201),
            size in prop::sample::select(vec![1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129]),
        ) {
            answers.sort();
            answers.dedup();
            assert_matches_the_plain_rule(&lists_of(&[], &answers[..size]));
        }
    }

    #[test]
    fn a_script_with_more_letters_than_slots_matches_the_plain_rule() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in [4, 7] {
            let mut word = || (0..length).map(|_| random.char('一'..='俿')).collect();
            let answers: Vec<String> = (0..400).map(|_| word()).collect();
            assert_matches_the_plain_rule(&lists_of(&[], &answers));
        }
    }
}
