//! A guess's average number of guesses, estimated from its buckets with no search.
//!
//! A bucket of `n` answers and weight `W` costs the proven `2W` less its heaviest answer, plus
//! `W × pace × ln(1 + crowding × (n − 2))`. The mode and the limit of guesses play no part.

use std::sync::LazyLock;

use crate::game::{Bucket, Position, Word};
use crate::matrix::{Code, Kernel, Row, RowBuffer};
use crate::threads::map_in_order;

// `scripts/fit_estimate.py` fitted these to 71 games in ten languages, of 4 to 8 letters.
// The terms of ln crowding: the shares of green and yellow tiles, and ln(length / 5).
const CROWDING: f64 = -3.851;
const CROWDING_BY_GREENS: f64 = 4.797;
const CROWDING_BY_YELLOWS: f64 = 1.691;
const CROWDING_BY_LENGTH: f64 = -3.708;
// The terms of ln pace: the share of yellow tiles, the `evenness`, and ln(number of guesses).
const PACE: f64 = 0.371;
const PACE_BY_YELLOWS: f64 = 0.709;
const PACE_BY_EVENNESS: f64 = -0.642;
const PACE_BY_GUESSES: f64 = -0.035;
// The terms of the factor on `n − 2` for unequal weights, in `Sums::excess`.
const SKEW: f64 = -0.234;
const SKEW_BY_HEAVIEST: f64 = 2.49;

/// `ln(1 + x)` by `x` as an `f32` rounded to its top 16 bits, which is within 0.4%.
static LOG_1P: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..1 << 15).map(|top| libm::log1pf(f32::from_bits(top << 16))).collect());

/// Estimates guesses at one position. Totals are integers, so equal buckets tie in any order.
pub(crate) struct Estimator<'a> {
    position: &'a Position<'a>,
    kernel: Kernel,
    /// Each answer's weight and its 31/32th power, in the kernel's order: the lightest first.
    weights: Vec<(u64, u64)>,
    total: u64,
    /// The crowding and the pace, by code. The last code wins, and has none.
    rates: Vec<(f32, f32)>,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    weight: u64,
    powers: u64,
    heaviest: u64,
}

/// The sums by code, all zero between uses, and room for those of several answers.
type Scratch = (Vec<Sums>, Vec<(usize, Sums)>);

impl Sums {
    /// What stands for `n − 2`. The size is e to the Rényi entropy of order 31/32: nearly Shannon's,
    /// with no logarithm. Skew is 0 for equal weights. A little helps, since the likelier answers are
    /// guessed first; but beside one dominant answer, the size understates the rest.
    fn excess(self) -> f32 {
        let [weight, powers, heaviest] = [self.weight, self.powers, self.heaviest].map(float);
        let size = weight * (0..5).fold(powers / weight, |ratio, _| ratio * ratio);
        let skew = (1.0 - weight / (heaviest * size)).max(0.0).sqrt();
        let by_skew = 1.0 + skew * (SKEW + SKEW_BY_HEAVIEST * heaviest / weight);
        ((size - 2.0).max(0.0) * by_skew) as f32
    }
}

impl<'a> Estimator<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let (words, mut answers) = (position.words(), position.answers().to_vec());
        let given = position.weights();
        let weight_of = |answer: usize| given.map_or(1, |weights| weights[answer]);
        // Neighbours in the alphabet often share a bucket, and then each sum waits for the last.
        fastrand::Rng::with_seed(0).shuffle(&mut answers);
        answers.retain(|&answer| weight_of(answer) > 0);
        answers.sort_by_key(|&answer| weight_of(answer));
        // Scaled up to about 2⁵², so that costs lose nothing by being whole.
        let total = position.weight_of(&answers).max(1);
        let shift = 52_u32.saturating_sub(total.ilog2());
        let with_power = |weight| (weight, libm::pow(float(weight), 31.0 / 32.0) as u64);
        let weights = answers.iter().map(|&a| with_power(weight_of(a) << shift)).collect();
        let kernel = Kernel::new(words, &answers);
        Self { position, kernel, weights, total: total << shift, rates: rates(position) }
    }

    /// The average guesses from here, for an opening of any words of the right length. After several words,
    /// a bucket is judged by the colours of the last, and as if its answers weighed alike.
    pub fn of(&self, opening: &[Word]) -> f64 {
        if let [guess] = opening {
            return self.average(guess, &mut RowBuffer::default(), &mut Scratch::default());
        }
        let (paid, ends) = self.position.outcomes_of_opening(opening);
        let later = ends.iter().map(|Bucket { pattern, next }| {
            let heaviest = next.answers().iter().map(|&answer| next.weight_of_answer(answer)).max();
            let excess = next.answers().len().saturating_sub(2) as f32;
            2 * next.weight() - heaviest.unwrap_or(0)
                + self.beyond_bound(pattern.code() as usize, next.weight(), excess)
        });
        self.position.average(paid + later.sum::<u64>())
    }

    /// The same for each guess, in parallel.
    pub fn of_each(&self, guesses: &[usize]) -> Vec<f64> {
        let blocks = map_in_order(&Vec::from_iter(guesses.chunks(256)), &(), |block| {
            let ((mut row, mut scratch), words) = (Default::default(), self.position.words());
            Vec::from_iter(
                block.iter().map(|&guess| self.average(&words[guess], &mut row, &mut scratch)),
            )
        });
        blocks.concat()
    }

    fn average(&self, guess: &Word, row: &mut RowBuffer, scratch: &mut Scratch) -> f64 {
        // Reading all 243 counts pays only on a long row.
        let is_even = self.weights.len() > 100 && self.weights.first() == self.weights.last();
        let later = match self.kernel.row(guess, row) {
            Row::Bytes(codes) if is_even => self.cost_by_counting(codes),
            Row::Bytes(codes) => self.cost_by_weighing(codes, scratch),
            Row::Long(codes) => self.cost_by_weighing(codes, scratch),
        };
        (self.total + later) as f64 / self.total as f64
    }

    /// For many answers of one weight. Taking turns among tables saves a count from waiting.
    fn cost_by_counting(&self, codes: &[u8]) -> u64 {
        let mut tables = [[0_u32; 256]; 4];
        let (chunks, rest) = codes.as_chunks::<16>();
        for chunk in chunks {
            (0..16).for_each(|i| tables[i % 4][usize::from(chunk[i])] += 1);
        }
        rest.iter().for_each(|&code| tables[0][usize::from(code)] += 1);
        let sizes: [u32; 256] = std::array::from_fn(|code| tables.iter().map(|t| t[code]).sum());
        let (each, sizes) = (self.weights[0].0, &sizes[..self.rates.len()]);
        let bound: u32 = sizes.iter().map(|&size| 2 * size - size.min(1)).sum();
        let (mut crowded, mut count) = ([0; 256], 0);
        for (code, &size) in (0..=u8::MAX).zip(sizes) {
            (crowded[count], count) = (code, count + usize::from(size > 2));
        }
        let more = crowded[..count].iter().map(|&code| usize::from(code)).map(|code| {
            self.beyond_bound(code, each * u64::from(sizes[code]), (sizes[code] - 2) as f32)
        });
        each * u64::from(bound) + more.sum::<u64>()
    }

    fn cost_by_weighing<C: Code>(&self, codes: &[C], (sums, crowded): &mut Scratch) -> u64 {
        sums.resize(self.rates.len() + 1, Sums::default());
        crowded.resize(codes.len() + 1, Default::default());
        let (sums, crowded) = (&mut sums[..], &mut crowded[..]);
        let codes = codes.iter().map(|&code| code.into() as usize);
        for (code, &(weight, power)) in codes.clone().zip(&self.weights) {
            let Sums { weight: before, powers, .. } = sums[code];
            sums[code] = Sums { weight: before + weight, powers: powers + power, heaviest: weight };
        }
        sums[self.rates.len()] = Sums::default();
        // Listed with no branch, since which buckets hold several answers is unpredictable.
        let (mut bound, mut count, all) = (0, 0, 0..self.rates.len());
        let take = |code: usize| {
            let sum = std::mem::take(&mut sums[code]);
            bound += 2 * sum.weight - sum.heaviest;
            (crowded[count], count) = ((code, sum), count + usize::from(sum.weight > sum.heaviest));
        };
        if all.len() < codes.len() {
            all.for_each(take)
        } else {
            codes.for_each(take)
        }
        let more = crowded[..count].iter();
        bound
            + more
                .map(|&(code, sum)| self.beyond_bound(code, sum.weight, sum.excess()))
                .sum::<u64>()
    }

    /// What a bucket with `excess` answers beyond two costs over its bound.
    fn beyond_bound(&self, code: usize, weight: u64, excess: f32) -> u64 {
        let (crowding, pace) = self.rates[code];
        let log = LOG_1P[((crowding * excess).to_bits() as usize + (1 << 15)) >> 16];
        (float(weight) * f64::from(pace * log)) as i64 as u64
    }
}

/// Only signed numbers convert to floats and back in one instruction.
fn float(weight: u64) -> f64 {
    weight as i64 as f64
}

/// The crowding and the pace of each code but the winning one.
fn rates(position: &Position) -> Vec<(f32, f32)> {
    let (words, length) = (position.words(), position.words().word_length());
    let by_length = CROWDING + CROWDING_BY_LENGTH * libm::log(length as f64 / 5.0);
    let by_guesses = PACE + PACE_BY_GUESSES * libm::log(words.guesses().len() as f64);
    let by_game = by_guesses + PACE_BY_EVENNESS * evenness(position);
    // A class of patterns is its greens × `green` + its yellows.
    let green = length + 1;
    let by_class = Vec::from_iter((0..green * green).map(|class| {
        let [greens, yellows] = [class / green, class % green].map(|n| n as f64 / length as f64);
        let crowding = by_length + CROWDING_BY_GREENS * greens + CROWDING_BY_YELLOWS * yellows;
        (libm::exp(crowding) as f32, libm::exp(by_game + PACE_BY_YELLOWS * yellows) as f32)
    }));
    let classes = (0..length).fold(vec![0], |shorter, _| {
        [0, 1, green].map(|tile| Vec::from_iter(shorter.iter().map(|class| class + tile))).concat()
    });
    classes[..classes.len() - 1].iter().map(|&class| by_class[class]).collect()
}

/// How well letters halve the answers: `Σ p (1 − p)` for the best eight, each in a share `p` of them.
fn evenness(position: &Position) -> f64 {
    let (words, all) = (position.words(), position.answers().len() as u64);
    let mut holders = vec![0; words.letter_count()];
    for word in position.answers().iter().map(|&answer| &words[answer]) {
        for (tile, &letter) in word.letters().iter().enumerate() {
            holders[usize::from(letter)] += u64::from(word.earlier_copies(tile) == 0);
        }
    }
    let mut pairs = Vec::from_iter(holders.iter().map(|with| with * (all - with)));
    pairs.sort_unstable();
    pairs.iter().rev().take(8).sum::<u64>() as f64 / (all * all).max(1) as f64
}

/// A rising line from estimates to the true averages of one game. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Calibration {
    offset: f64,
    /// The slope, less 1.
    tilt: f64,
}

impl Calibration {
    /// The openers to solve, as shares of the way from the best estimate to the worst. Any first few are
    /// spread out too.
    pub const SAMPLE: [f64; 8] = [0.42, 0.8, 0.05, 0.55, 0.17, 0.67, 0.3, 0.92];
    /// Holds the slope near 1 while the points are few or close. It did best on the fitted games.
    const STIFFNESS: f64 = 0.03;

    /// Least squares through pairs of an estimate and a true average.
    pub fn through(points: &[(f64, f64)]) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            points.iter().map(|&(estimate, truth)| term(estimate, truth - estimate)).sum()
        };
        let centre = sum(&|estimate, _| estimate) / points.len().max(1) as f64;
        let mean_error = sum(&|_, error| error) / points.len().max(1) as f64;
        let spread = sum(&|estimate, _| (estimate - centre) * (estimate - centre));
        let tilt = sum(&|estimate, error| (estimate - centre) * error) / (spread + Self::STIFFNESS);
        let tilt = tilt.max(-0.5);
        Self { offset: mean_error - tilt * centre, tilt }
    }

    pub fn apply(&self, estimate: f64) -> f64 {
        self.offset + (1.0 + self.tilt) * estimate
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lists::Lists;

    #[test]
    fn buckets_of_one_or_two_answers_are_exact() {
        let lists = Lists::from_words(&["flame"], &["fight", "light", "night", "right"]).unwrap();
        let of = |lists: &Lists, word| {
            Estimator::new(&Position::start(lists)).of(&[lists.alphabet().word(word).unwrap()])
        };
        assert_eq!((of(&lists, "flame"), of(&lists, "flunk")), (2.25, 2.0));
        assert!(of(&lists, "fight") > 2.25, "three answers cost more than their bound");
        let weights = [("fight", 4.0), ("light", 0.0), ("night", 1.0), ("right", 3.0)];
        let lists = lists.with_weights(&weights).unwrap();
        assert_eq!((of(&lists, "flame"), of(&lists, "fight")), (17.0 / 8.0, 13.0 / 8.0));
        let long = Lists::from_words(&["abcdefghijk"], &["nationalism", "rationalism"]).unwrap();
        assert_eq!((of(&long, "nationalism"), of(&long, "abcdefghijk")), (1.5, 2.5));
    }

    #[test]
    fn few_or_contrary_points_keep_the_order() {
        assert_eq!(Calibration::through(&[]), Calibration::default());
        assert_eq!(Calibration::through(&[(3.0, 3.25), (3.0, 3.75)]).apply(4.0), 4.5);
        let contrary = Calibration::through(&[(3.0, 4.0), (4.0, 3.0)]);
        assert_eq!([3.0, 4.0].map(|estimate| contrary.apply(estimate)), [3.25, 3.75]);
    }
}
