//! Counting a row's codes into buckets: the inner loop of every ranking.
//!
//! All sums are integers, so their order cannot change them and equal splits get equal bits.

use std::cell::RefCell;

use fearless_simd::dispatch;

use super::Split;
use crate::game::MAX_WORDS;
use crate::matrix::{Code, simd};

/// One bit of entropy, in the fixed-point sums.
const BIT: f64 = (1_u64 << 40) as f64;

/// `s log2 s` for each `s` up to `largest`. A product's logarithm is the sum of its factors', so
/// buckets of 4, 1, 1, 1, 1 tie exactly with 2, 2, 2, 2, as they should.
pub(super) fn size_logs(largest: usize) -> Vec<u64> {
    let mut logs = vec![0; largest + 1];
    for prime in 2..=largest {
        if logs[prime] == 0 {
            let log = (libm::log2(prime as f64) * BIT).round() as u64;
            let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
            for power in powers.take_while(|&power| power <= largest) {
                logs[power..].iter_mut().step_by(power).for_each(|sum| *sum += log);
            }
        }
    }
    logs.iter().zip(0..).map(|(log, size)| log * size).collect()
}

/// Sums over the buckets so far.
#[derive(Default)]
pub(super) struct Sums {
    /// Σ s log2 s; with weights, the entropy itself.
    logs: u64,
    /// Σ s²; with weights, Σ weight × s.
    squares: u128,
    largest: u32,
    buckets: u32,
}

/// Counters by code, all zero between uses, and the codes met in this use.
#[derive(Default)]
struct Counters {
    sizes: Vec<u32>,
    /// A weight, with a size in its low [`SIZE_BITS`].
    weights: Vec<u64>,
    met: Vec<u32>,
    /// Buckets' weights recur, so these keep a weight and a total with their term of the entropy.
    terms: Vec<[u64; 3]>,
}

const SIZE_BITS: u32 = MAX_WORDS.ilog2() + 1;
/// The most that the answers may weigh between them: 2⁴⁶, where the lists keep below 2⁴⁵.
pub(super) const MOST_WEIGHT: u64 = u64::MAX >> SIZE_BITS;
const TERMS: usize = 1024;
/// So few codes are compared with each other sooner than counted.
const FEW: usize = 6;

thread_local! {
    // Long words have 177,147 codes: too many to allocate for each row.
    static COUNTERS: RefCell<Counters> = RefCell::default();
}

impl Counters {
    /// Counts the codes, and returns the distinct ones with the counters to read and clear.
    #[inline(always)]
    fn count<C: Code>(&mut self, codes: &[C], code_count: usize) -> (&mut [u32], &mut [u32]) {
        self.sizes.resize(self.sizes.len().max(code_count), 0);
        self.met.resize(self.met.len().max(codes.len()), 0);
        let (sizes, met) = (&mut self.sizes[..], &mut self.met[..]);
        let mut distinct = 0;
        for &code in codes {
            let size = &mut sizes[code.into() as usize];
            met[distinct] = code.into();
            distinct += usize::from(*size == 0);
            *size += 1;
        }
        (&mut met[..distinct], sizes)
    }
}

impl Sums {
    /// Adds the buckets of `codes`, which are all below `code_count`.
    #[inline]
    pub fn add<C: Code>(&mut self, codes: &[C], code_count: usize, size_logs: &[u64]) {
        if codes.len() > FEW {
            return self.add_many(codes, code_count, size_logs);
        }
        // Earlier guesses leave thousands of tiny groups. Each code grows its bucket by one.
        for (index, &code) in codes.iter().enumerate() {
            let before =
                codes[..index].iter().filter(|&&other| other.into() == code.into()).count();
            self.logs += size_logs[before + 1] - size_logs[before];
            self.squares += 2 * before as u128 + 1;
            self.largest = self.largest.max(before as u32 + 1);
            self.buckets += u32::from(before == 0);
        }
    }

    fn add_many<C: Code>(&mut self, codes: &[C], code_count: usize, size_logs: &[u64]) {
        // Reading every counter beats tracking the ones met, once the row is as long as they are
        // many. The upper limits keep 16-bit counters from overflowing.
        match (code_count, codes.len()) {
            (..=256, 200..=260_000) => self.add_dense::<C, 256, 4>(codes, size_logs),
            (..=1024, 800..=260_000) => self.add_dense::<C, 1024, 4>(codes, size_logs),
            (..=8192, 6000..=130_000) => self.add_dense::<C, 8192, 2>(codes, size_logs),
            _ => COUNTERS.with_borrow_mut(|counters| {
                let (met, by_code) = counters.count(codes, code_count);
                met.iter_mut()
                    .for_each(|code| *code = std::mem::take(&mut by_code[*code as usize]));
                self.add_sizes(met, size_logs);
            }),
        }
    }

    /// Taking turns among several tables saves an increment of a common code from waiting for the
    /// one before.
    fn add_dense<C: Code, const CODES: usize, const TABLES: usize>(
        &mut self,
        codes: &[C],
        size_logs: &[u64],
    ) {
        let mut tables = [[0_u16; CODES]; TABLES];
        let (chunks, rest) = codes.as_chunks::<16>();
        for chunk in chunks {
            for (i, &code) in chunk.iter().enumerate() {
                tables[i % TABLES][code.into() as usize % CODES] += 1;
            }
        }
        for &code in rest {
            tables[0][code.into() as usize % CODES] += 1;
        }
        let mut sizes = [0; CODES];
        dispatch!(simd::level(), _ => for (code, size) in sizes.iter_mut().enumerate() {
            *size = tables.iter().map(|table| u32::from(table[code])).sum();
        });
        self.add_sizes(&sizes, size_logs);
    }

    #[inline(always)]
    fn add_sizes(&mut self, sizes: &[u32], size_logs: &[u64]) {
        let (squares, largest, buckets) =
            dispatch!(simd::level(), _ => squares_largest_and_count(sizes));
        self.squares += u128::from(squares);
        self.largest = self.largest.max(largest);
        self.buckets += buckets;
        // Outside the vector code, whose gathers are slower than plain loads.
        let log = |&size: &u32| size_logs[size as usize];
        let (eights, rest) = sizes.as_chunks::<8>();
        self.logs += eights.iter().map(|eight| eight.iter().map(log).sum::<u64>()).sum::<u64>();
        self.logs += rest.iter().map(log).sum::<u64>();
    }

    /// Like [`add`](Self::add), where each answer has a share of the `total` weight.
    pub fn add_weighted<C: Code>(
        &mut self,
        codes: &[C],
        code_count: usize,
        weights: &[u64],
        total: u64,
    ) {
        COUNTERS.with_borrow_mut(|Counters { weights: sums, met, terms, .. }| {
            sums.resize(sums.len().max(code_count), 0);
            met.resize(met.len().max(codes.len()), 0);
            terms.resize(TERMS, [0; 3]);
            let (sums, met, mut distinct) = (&mut sums[..], &mut met[..], 0);
            let weighed = codes.iter().map(|&code| code.into()).zip(weights);
            if code_count <= codes.len() {
                weighed.for_each(|(code, weight)| sums[code as usize] += weight << SIZE_BITS | 1);
                for (code, &sum) in (0..).zip(&sums[..code_count]) {
                    (met[distinct], distinct) = (code, distinct + usize::from(sum != 0));
                }
            } else {
                for (code, weight) in weighed {
                    let sum = &mut sums[code as usize];
                    (met[distinct], distinct) = (code, distinct + usize::from(*sum == 0));
                    *sum += weight << SIZE_BITS | 1;
                }
            }
            for &code in &met[..distinct] {
                let sum = std::mem::take(&mut sums[code as usize]);
                let (weight, size) = (sum >> SIZE_BITS, sum % (1 << SIZE_BITS));
                let known = &mut terms[weight as usize % TERMS];
                if known[..2] != [weight, total] {
                    let chance = weight as f64 / total as f64;
                    *known = [weight, total, (-chance * libm::log2(chance) * WEIGHTED_BIT) as u64];
                }
                self.logs += known[2];
                self.squares += u128::from(weight) * u128::from(size);
                self.largest = self.largest.max(size as u32);
            }
            self.buckets += distinct as u32;
        });
    }

    pub fn split(&self, answers: usize, size_logs: &[u64]) -> Split {
        let entropy = (size_logs[answers] - self.logs) as f64 / BIT / answers as f64;
        self.with(entropy, self.squares as f64 / answers as f64)
    }

    pub fn weighted_split(&self, total: u64) -> Split {
        self.with(
            settle(self.logs as f64 / WEIGHTED_BIT),
            settle(self.squares as f64 / total as f64),
        )
    }

    fn with(&self, entropy_bits: f64, expected_remaining: f64) -> Split {
        Split { entropy_bits, expected_remaining, worst_case: self.largest, patterns: self.buckets }
    }
}

#[inline(always)]
fn squares_largest_and_count(sizes: &[u32]) -> (u64, u32, u32) {
    sizes.iter().fold((0, 0, 0), |(squares, largest, count), &size| {
        (squares + u64::from(size) * u64::from(size), size.max(largest), count + size.min(1))
    })
}

const WEIGHTED_BIT: f64 = (1_u64 << 58) as f64;

/// Rounds off the error that would keep weights such as 0.1 + 0.2 and 0.3 from tying.
pub(super) fn settle(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(codes: &[u8]) -> Split {
        let (mut sums, logs) = (Sums::default(), size_logs(codes.len()));
        sums.add(codes, 243, &logs);
        sums.split(codes.len(), &logs)
    }

    #[test]
    fn different_buckets_with_equal_entropy_tie_exactly() {
        let one_six = split(&[0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6]);
        let twos_and_threes = split(&[0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4]);
        assert_eq!(one_six.entropy_bits, twos_and_threes.entropy_bits);
    }

    #[test]
    fn a_bucket_of_over_65535_words_overflows_nothing() {
        let expected = Split {
            entropy_bits: 0.0,
            expected_remaining: 200_000.0,
            worst_case: 200_000,
            patterns: 1,
        };
        assert_eq!(split(&vec![7; 200_000]), expected);
    }
}
