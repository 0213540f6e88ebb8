//! What a triple loses by the letters that it lacks.
//!
//! Two answers stay together if no word has any letter at which they differ. So the *couples* of that
//! kind bound a triple's loss, and one table holds that bound for every set of letters.

use std::cmp::Reverse;

use fearless_simd::{prelude::*, u32x16};

use crate::budget::{Progress, Stopped};
use crate::game::Word;
use crate::lists::Lists;
use crate::openings::loss::Loss;
use crate::openings::sift::{BLOCK, Candidate, push_each};
use crate::threads::fill;

/// A bit for each class of letters. The commonest letters have the lowest bits, and a class each.
pub(super) type LetterSet = u32;

/// The table takes four bytes for each set of classes: 64 MiB at this many.
const MOST_CLASSES: u32 = 24;

pub(super) struct Letters {
    /// By letter. One that no answer has tells nothing, and is in no class.
    classes: Vec<LetterSet>,
    /// By set.
    bounds: Vec<f32>,
}

impl Letters {
    /// Letters that share a class pass for each other, which only lowers the bound.
    pub fn new(
        lists: &Lists,
        loss: &Loss,
        words: usize,
        progress: &dyn Progress,
    ) -> Result<Self, Stopped> {
        let answers = Vec::from_iter(loss.order.iter().map(|&answer| &lists[answer]));
        let (classes, count) = classes(lists, loss, most_classes(words));
        let mut letters = Self { classes, bounds: Vec::new() };

        let (mut bounds, all) = (vec![0.0; 1 << count], (1 << count) - 1);
        progress.start("Comparing answers", (answers.len() * answers.len() / 2) as u64);
        for (row, answer) in answers.iter().enumerate() {
            progress.spend(10 * row as u64)?;
            for (other_row, other) in answers[..row].iter().enumerate() {
                let bound = &mut bounds[(all & !letters.between(answer, other)) as usize];
                // Shaved, so that rounding cannot add up to an overstatement.
                *bound = (*bound + loss.of_couple([row, other_row])) * (1.0 - f32::EPSILON);
            }
            progress.advance(row as u64);
        }
        progress.spend(10 * bounds.len() as u64)?;
        // A couple that a set leaves together is left by each of its subsets.
        from_supersets(&mut bounds, &|own, larger| own + larger);
        letters.bounds = bounds;
        Ok(letters)
    }

    /// The most that the bounds and their [`shortfalls`](Self::shortfalls) take.
    pub fn bytes(words: usize) -> u64 {
        6 << most_classes(words)
    }

    fn class(&self, letter: u16) -> LetterSet {
        self.classes.get(usize::from(letter)).copied().unwrap_or(0)
    }

    pub fn of(&self, word: &Word) -> LetterSet {
        word.letters().iter().fold(0, |set, &letter| set | self.class(letter))
    }

    /// The letters at which two words differ.
    pub fn between(&self, one: &Word, other: &Word) -> LetterSet {
        let tiles = one.letters().iter().zip(other.letters());
        tiles.fold(0, |set, (&a, &b)| set | ((self.class(a) | self.class(b)) * u32::from(a != b)))
    }

    /// The loss of the couples that differ only outside this set.
    #[inline(always)]
    pub fn bound(&self, set: LetterSet) -> f32 {
        self.bounds[set as usize]
    }

    /// By set: how many more classes it needs, at the least, for its bound to be within `limit`.
    pub fn shortfalls(&self, limit: f32) -> Vec<u8> {
        let hopeless = |&bound: &f32| u8::MAX * u8::from(bound > limit);
        let mut shortfalls = Vec::from_iter(self.bounds.iter().map(hopeless));
        from_supersets(&mut shortfalls, &|own, larger| own.min(larger.saturating_add(1)));
        shortfalls
    }
}

/// A short search, of few `words`, is not worth many.
fn most_classes(words: usize) -> u32 {
    MOST_CLASSES.min(2 * words.ilog2() + 2)
}

/// Each letter's class, and how many there are: at `most` so many, with the rare letters spread evenly
/// over the last of them.
fn classes(lists: &Lists, loss: &Loss, most: u32) -> (Vec<LetterSet>, usize) {
    let mut uses = vec![0_usize; lists.letter_count()];
    for &letter in loss.order.iter().flat_map(|&answer| lists[answer].letters()) {
        uses[usize::from(letter)] += 1;
    }
    let mut commonest = Vec::from_iter((0..uses.len()).filter(|&letter| uses[letter] > 0));
    commonest.sort_by_key(|&letter| Reverse(uses[letter]));
    let (mut classes, mut loads) =
        (vec![0; uses.len()], vec![0; commonest.len().min(most as usize)]);
    for letter in commonest {
        let lightest = (0..loads.len()).min_by_key(|&class| loads[class]).unwrap_or(0);
        loads[lightest] += uses[letter];
        classes[letter] = 1 << lightest;
    }
    (classes, loads.len())
}

/// For each bit in turn, lets each set without it take in the set with it.
fn from_supersets<T: Copy + Send + Sync>(table: &mut [T], take_in: &(impl Fn(T, T) -> T + Sync)) {
    let fold = |sets: &mut [T]| {
        let (without, with) = sets.split_at_mut(sets.len() / 2);
        without.iter_mut().zip(with).for_each(|(own, larger)| *own = take_in(*own, *larger));
    };
    // Halves go to other threads, until they fit the fastest cache.
    if table.len() > 1 << 12 {
        let (without, with) = table.split_at_mut(table.len() / 2);
        fill([without, with].into_iter(), true, |(), half| from_supersets(half, take_in));
        return fold(table);
    }
    for bit in 1..=table.len().ilog2() {
        table.chunks_mut(1 << bit).for_each(fold);
    }
}

/// Lists the words whose `sets` add at least `shortfall` classes to `set`, and perhaps a few more. They
/// are numbered from `first`.
#[inline(always)]
pub(super) fn adding_enough<S: Simd>(
    simd: S,
    sets: &[LetterSet],
    first: u32,
    (set, shortfall): (LetterSet, u8),
    thirds: &mut Vec<Candidate>,
) {
    thirds.clear();
    let (blocks, rest) = sets.as_chunks::<BLOCK>();
    for (block, start) in blocks.iter().zip((first..).step_by(BLOCK)) {
        let mut enough = 0;
        for (index, sets) in block.as_chunks().0.iter().enumerate() {
            let added = (u32x16::load_array_ref(simd, sets) & !set).count_ones();
            enough |= added.simd_ge(u32::from(shortfall)).to_bitmask() << (16 * index);
        }
        push_each(enough, thirds, |lane| Candidate::new(start + lane as u32));
    }
    let end = first + sets.len() as u32;
    thirds.extend((end - rest.len() as u32..end).map(Candidate::new));
}
