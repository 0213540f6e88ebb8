//! Scoring many guesses against one set of answers.

use rayon::prelude::*;

use super::Split;
use super::buckets::{Sums, size_logs};
use super::sequence::buckets_of;
use crate::matrix::{Code, Kernel, Row, RowBuffer};
use crate::{Lists, Progress, Word};

/// Scores each row of the matrix while it is still in cache, so the matrix is never held whole.
pub(crate) struct Scorer<'a> {
    lists: &'a Lists,
    kernel: Kernel,
    /// Where each run of answers ends that earlier guesses have not told apart.
    group_ends: Vec<usize>,
    size_logs: Vec<u64>,
    /// In the kernel's order, with their total.
    weights: Option<(Vec<u64>, u64)>,
}

impl<'a> Scorer<'a> {
    /// `weights` are by guess index. If the answers weigh nothing at all, they count equally.
    pub fn new(lists: &'a Lists, answers: &[usize], weights: Option<&[u64]>) -> Self {
        // Neighbours in the alphabet often share a bucket, and then each count waits for the last.
        let mut answers = answers.to_vec();
        fastrand::Rng::with_seed(0).shuffle(&mut answers);
        Self::in_this_order(lists, &answers, weights)
    }

    fn in_this_order(lists: &'a Lists, answers: &[usize], weights: Option<&[u64]>) -> Self {
        let weights = weights.map(|weights| {
            let own: Vec<_> = answers.iter().map(|&answer| weights[answer]).collect();
            let total = own.iter().sum();
            (own, total)
        });
        Self {
            lists,
            kernel: Kernel::new(lists, answers),
            group_ends: vec![answers.len()],
            size_logs: size_logs(answers.len()),
            weights: weights.filter(|&(_, total)| total > 0),
        }
    }

    /// Scores a guess together with words that are always played before it.
    pub fn after(lists: &'a Lists, played: &[Word]) -> Self {
        let (mut answers, mut group_ends) = (Vec::new(), Vec::new());
        for bucket in buckets_of(lists, played, lists.answers()) {
            answers.extend(bucket.answers);
            group_ends.push(answers.len());
        }
        Self { group_ends, ..Self::in_this_order(lists, &answers, lists.weights()) }
    }

    pub fn split(&self, guess: &Word, buffer: &mut RowBuffer) -> Split {
        let code_count = 3_usize.pow(guess.length() as u32);
        match self.kernel.row(guess, buffer) {
            Row::Bytes(codes) => self.split_codes(codes, code_count),
            Row::Wide(codes) => self.split_codes(codes, code_count),
        }
    }

    fn split_codes<C: Code>(&self, codes: &[C], code_count: usize) -> Split {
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

    /// The split of each guess, in parallel.
    pub fn splits(&self, guesses: &[usize], progress: &dyn Progress) -> Vec<Split> {
        const BLOCK: usize = 128;
        let mut splits = vec![Split::default(); guesses.len()];
        let blocks = splits.par_chunks_mut(BLOCK).zip(guesses.par_chunks(BLOCK)).with_max_len(4);
        blocks.for_each_init(RowBuffer::default, |buffer, (splits, guesses)| {
            for (split, &guess) in splits.iter_mut().zip(guesses) {
                *split = self.split(&self.lists[guess], buffer);
            }
            progress.advance(guesses.len() as u64);
        });
        splits
    }
}
