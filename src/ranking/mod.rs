//! Scoring guesses by how they split the answers, and ranking them.

mod buckets;
mod estimate;
mod measure;
mod openers;
mod scorer;
mod tally;

pub(crate) use estimate::{Calibration, Estimator};
pub use measure::{Measure, Scores, Split, Value};
pub use openers::{Ranking, rank_openers, score_word};
pub(crate) use scorer::Scorer;
pub(crate) use tally::Tally;
pub use tally::{LetterShares, letter_shares};

/// Ranks for values in order, best first: equal values share a rank, as in 1, 2, 2, 4.
pub fn shared_ranks<T: PartialEq>(
    sorted: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = usize> {
    let (mut previous, mut rank) = (None, 0);
    sorted.into_iter().enumerate().map(move |(index, value)| {
        if previous.as_ref() != Some(&value) {
            (previous, rank) = (Some(value), index + 1);
        }
        rank
    })
}

/// The other way round, except that guesses of one `rank` keep their order.
pub(crate) fn worst_first<R: PartialEq>(
    best_first: &[usize],
    rank: impl Fn(usize) -> R,
) -> impl Iterator<Item = usize> {
    best_first.chunk_by(move |&a, &b| rank(a) == rank(b)).rev().flatten().copied()
}
