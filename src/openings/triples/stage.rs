//! What a triple loses beyond its [letters](super::letters): the [`couples`] that it leaves together
//! although it has a letter at which they differ, such as `stale` and `slate` with an L elsewhere.
//! They are counted a stage at a time, until it is out of the running.

use fearless_simd::{f32x16, prelude::*, u32x16};

use crate::budget::Stopped;
use crate::game::Word;
use crate::openings::couples::{self, Batch, Bits, Couple, Sample};
use crate::openings::sift::{Candidate, keep_within};
use crate::openings::triples::words::WordsByLetters;
use crate::threads::try_map;

/// These two bound the memory: 4 KiB for each word, and 8 MB for the couples that the sample meets.
const MOST_STAGES: usize = 32;
const MOST_MET: usize = 4_000_000;

/// What one word does to the couples of one stage.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Marks {
    together: Bits,
    /// It has a letter at which the couple differs, so the table of letters does not count it.
    touched: Bits,
}

pub(super) const BYTES_A_WORD: usize = MOST_STAGES * size_of::<Marks>();

pub(super) struct Stage {
    /// By word.
    marks: Vec<Marks>,
    losses: [f32; 16],
}

/// The stages for these words, the most telling first.
pub(super) fn stages(words: &WordsByLetters, sample: &[[u32; 3]]) -> Result<Vec<Stage>, Stopped> {
    let WordsByLetters { rows, letters, all, contest, .. } = words;
    let openings =
        Vec::from_iter(sample.iter().map(|triple| triple.map(|w| all[w as usize]).into()));
    let is_touched = |triple: &[&Word], [one, other]: [&Word; 2]| {
        let between = letters.between(one, other);
        triple.iter().any(|word| letters.of(word) & between != 0)
    };
    let sample = Sample { openings, most_met: MOST_MET, counts: &is_touched };
    let batches = sample.most_telling(rows, MOST_STAGES, contest.progress)?;
    try_map(&batches, contest.progress, 200 * all.len(), |couples| Stage::new(words, couples))
}

impl Stage {
    fn new(words: &WordsByLetters, couples: &[Couple]) -> Self {
        // The couples that each class of letters touches.
        let mut by_class = [[0; 16]; u32::BITS as usize];
        let batch = Batch::new(&words.rows, couples, |[one, other], lane, bit| {
            classes(words.letters.between(one, other))
                .for_each(|class| by_class[class][lane] |= bit)
        });
        let marks = words.all.iter().zip(&words.sets).map(|(word, &set)| {
            let mut touched = [0; 16];
            for class in classes(set) {
                touched.iter_mut().zip(by_class[class]).for_each(|(own, new)| *own |= new);
            }
            Marks { together: batch.together(word), touched }
        });
        Self { marks: marks.collect(), losses: batch.losses }
    }

    /// Adds this stage's loss after a `pair` to each of the `thirds`, and puts those that are still within
    /// `limit` in `kept`.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &self,
        simd: S,
        pair: [u32; 2],
        thirds: &[Candidate],
        limit: f32,
        kept: &mut Vec<Candidate>,
    ) {
        let load = |lanes: &Bits| u32x16::load_array_ref(simd, lanes);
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
                couples::loss(left, losses)
            },
        );
    }
}

fn classes(set: u32) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize).filter(move |class| set >> class & 1 == 1)
}
