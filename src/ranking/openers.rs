//! Ranking every guess as an opener.

use rayon::prelude::*;

use super::{Measure, Scorer, Scores, Tally, shared_ranks};
use crate::{Lists, Progress};

/// Every guess's scores, and its place under each measure.
#[derive(Clone, Debug)]
pub struct Ranking {
    scores: Vec<Scores>,
    /// By measure: the guesses in order, and each guess's rank.
    orders: Vec<(Vec<usize>, Vec<u32>)>,
}

/// Scores every guess against every answer, in parallel.
pub fn rank_openers(lists: &Lists, progress: &dyn Progress) -> Ranking {
    let guesses: Vec<_> = (0..lists.guesses().len()).collect();
    progress.start("Scoring openers", guesses.len() as u64);
    let splits = Scorer::new(lists, lists.answers(), lists.weights()).splits(&guesses, progress);
    let tally = Tally::new(lists, lists.answers(), lists.weights());
    let scores = splits.into_par_iter().enumerate().with_min_len(1024);
    let scores: Vec<_> = scores
        .map(|(guess, split)| Scores::new(lists, &tally, &lists[guess], Some(guess), split))
        .collect();
    let orders = Measure::ALL.par_iter().map(|&measure| order(lists, &scores, measure)).collect();
    Ranking { scores, orders }
}

fn order(lists: &Lists, scores: &[Scores], measure: Measure) -> (Vec<usize>, Vec<u32>) {
    // One integer sorts fastest: the leading bits of the score, then answers first, then the index.
    const INDEX_BITS: u32 = 23;
    let score = |guess: usize| measure.sort_key(scores[guess].value(measure));
    let tie_break = |guess: usize| u64::from(!lists.is_answer(guess)) << INDEX_BITS | guess as u64;
    let key = |guess: usize| score(guess) & u64::MAX << (INDEX_BITS + 1) | tie_break(guess);
    let mut keys: Vec<_> = (0..scores.len()).map(key).collect();
    keys.sort_unstable();
    let mut order: Vec<_> =
        keys.into_iter().map(|key| (key % (1 << INDEX_BITS)) as usize).collect();
    // Scores that differ only in their last bits are rare, so this is little more than a check.
    order.sort_by_key(|&guess| score(guess));

    let mut ranks = vec![0; order.len()];
    for (&guess, rank) in order.iter().zip(shared_ranks(order.iter().map(|&guess| score(guess)))) {
        ranks[guess] = rank as u32;
    }
    (order, ranks)
}

impl Ranking {
    /// The scores of the guess at this index.
    pub fn scores(&self, guess: usize) -> &Scores {
        &self.scores[guess]
    }

    /// Its rank from 1. Equal scores share a rank.
    pub fn rank(&self, guess: usize, measure: Measure) -> usize {
        self.orders[measure as usize].1[guess] as usize
    }

    /// The rank that a word with this value would have.
    pub fn rank_of_value(&self, value: f64, measure: Measure) -> usize {
        let key = |&guess: &usize| measure.sort_key(self.scores[guess].value(measure));
        1 + self.best_first(measure).partition_point(|guess| key(guess) < measure.sort_key(value))
    }

    /// Every guess, best first. Among equals, answers come first, then code point order.
    pub fn best_first(&self, measure: Measure) -> &[usize] {
        &self.orders[measure as usize].0
    }

    /// Every guess, worst first. Equals keep the order that they have in
    /// [`best_first`](Self::best_first).
    pub fn worst_first(&self, measure: Measure) -> impl Iterator<Item = usize> {
        let tied = move |&a: &usize, &b: &usize| self.rank(a, measure) == self.rank(b, measure);
        self.best_first(measure).chunk_by(tied).rev().flatten().copied()
    }
}
