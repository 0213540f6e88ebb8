//! Scoring many guesses against one set of answers.

use super::Split;
use super::buckets::{MOST_WEIGHT, Sums, size_logs};
use crate::budget::Progress;
use crate::game::{Position, Vocabulary, Word};
use crate::matrix::{Code, Kernel, Row, RowBuffer};
use crate::threads::map_in_order;

/// Scores each row of the matrix while it is still in cache, so the matrix is never held whole.
pub(crate) struct Scorer<'a> {
    words: &'a Vocabulary,
    kernel: Kernel,
    /// Where each run of answers ends that earlier guesses have not told apart.
    group_ends: Vec<usize>,
    size_logs: Vec<u64>,
    /// In the kernel's order, with their total.
    weights: Option<(Vec<u64>, u64)>,
}

impl<'a> Scorer<'a> {
    pub fn new(position: &Position<'a>) -> Self {
        // Neighbours in the alphabet often share a bucket, and then each count waits for the last.
        let mut answers = position.answers().to_vec();
        fastrand::Rng::with_seed(0).shuffle(&mut answers);
        Self::within(position, &[answers])
    }

    /// Scores a guess together with earlier ones, which have split the answers into `groups`.
    pub fn within(position: &Position<'a>, groups: &[Vec<usize>]) -> Self {
        let (words, answers) = (position.words(), groups.concat());
        let ends = groups.iter().scan(0, |end, group| {
            *end += group.len();
            Some(*end)
        });
        let weights = position.weights().map(|weights| {
            let total = position.weight_of(&answers);
            assert!(total <= MOST_WEIGHT, "a weight of {total} is too much to count");
            (answers.iter().map(|&answer| weights[answer]).collect(), total)
        });
        let (kernel, size_logs) = (Kernel::new(words, &answers), size_logs(answers.len()));
        Self { words, kernel, group_ends: ends.collect(), size_logs, weights }
    }

    pub fn split(&self, guess: &Word, buffer: &mut RowBuffer) -> Split {
        let code_count = 3_usize.pow(guess.length() as u32);
        match self.kernel.row(guess, buffer) {
            Row::Bytes(codes) => self.split_codes(codes, code_count),
            Row::Long(codes) => self.split_codes(codes, code_count),
        }
    }

    /// `codes` has one below `code_count` for each answer, in the order of the groups.
    pub fn split_codes<C: Code>(&self, codes: &[C], code_count: usize) -> Split {
        let (mut sums, mut start) = (Sums::default(), 0);
        for &end in &self.group_ends {
            let group = &codes[start..end];
            match &self.weights {
                None => sums.add(group, code_count, &self.size_logs),
                Some((weights, total)) => {
                    sums.add_weighted(group, code_count, &weights[start..end], *total)
                }
            }
            start = end;
        }
        match self.weights {
            None => sums.split(codes.len(), &self.size_logs),
            Some((_, total)) => sums.weighted_split(total),
        }
    }

    /// The split of each guess, in parallel; or if the work is stopped, of the first few.
    pub fn splits(&self, guesses: &[usize], progress: &dyn Progress) -> Vec<Split> {
        let blocks = Vec::from_iter(guesses.chunks(256));
        let splits = map_in_order(&blocks, progress, |block| {
            progress.spend((block.len() * (20 + self.size_logs.len() / 2)) as u64).ok()?;
            let mut buffer = RowBuffer::default();
            let splits = block.iter().map(|&guess| self.split(&self.words[guess], &mut buffer));
            let splits: Vec<_> = splits.collect();
            progress.advance(block.len() as u64);
            Some(splits)
        });
        Vec::from_iter(splits.into_iter().map_while(|block| block)).concat()
    }
}
