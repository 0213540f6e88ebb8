//! What a triple loses beyond its [letters](super::letters): the [`couples`] that it leaves together
//! although it has a letter at which they differ, such as `spell` and `spill` with an E or I elsewhere.
//! They are counted a stage at a time, until it is out of the running.

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::Field;
use crate::budget::Stopped;
use crate::game::Word;
use crate::openings::couples::{self, Batch, Bits, Couple};
use crate::openings::sift::{Runner, keep_within};
use crate::threads::map_in_order;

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

/// The stages for the field, the most telling first.
pub(super) fn stages(field: &Field, sample: &[[u32; 3]]) -> Result<Vec<Stage>, Stopped> {
    let Field { rows, letters, words, contest, .. } = field;
    let sample =
        Vec::from_iter(sample.iter().map(|triple| triple.map(|w| words[w as usize]).into()));
    let is_touched = |triple: &[&Word], [one, other]: [&Word; 2]| {
        let between = letters.between(one, other);
        triple.iter().any(|word| letters.of(word) & between != 0)
    };
    let batches = couples::most_telling(
        rows,
        (&sample, MOST_MET),
        &is_touched,
        MOST_STAGES,
        contest.progress,
    )?;
    Ok(map_in_order(&batches, &(), |couples| Stage::new(field, couples)))
}

impl Stage {
    fn new(field: &Field, couples: &[Couple]) -> Self {
        // The couples that each class of letters touches.
        let mut by_class = [[0; 16]; u32::BITS as usize];
        let batch = Batch::new(&field.rows, couples, |[one, other], lane, bit| {
            classes(field.letters.between(one, other))
                .for_each(|class| by_class[class][lane] |= bit)
        });
        let marks = field.words.iter().zip(&field.sets).map(|(word, &set)| {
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
        thirds: &[Runner],
        limit: f32,
        kept: &mut Vec<Runner>,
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
