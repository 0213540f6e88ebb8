//! Fixed sequences: words that are played whatever the colours.

use super::{Measure, Scorer, Scores, Split, Tally};
use crate::matrix::RowBuffer;
use crate::{Lists, Pattern, Progress, Word};

/// The answers that give the same patterns.
#[derive(Clone, Debug)]
pub struct Bucket {
    /// One for each word played.
    pub patterns: Vec<Pattern>,
    /// The answers' indices, ascending.
    pub answers: Vec<usize>,
}

/// Sorts `answers` by their patterns for the words `played`, largest bucket first.
pub fn buckets_of(lists: &Lists, played: &[Word], answers: &[usize]) -> Vec<Bucket> {
    let mut buckets = vec![Bucket { patterns: Vec::new(), answers: answers.to_vec() }];
    for guess in played {
        let mut finer = Vec::new();
        for bucket in buckets {
            let mut coloured: Vec<_> =
                bucket.answers.iter().map(|&a| (Pattern::of(guess, &lists[a]), a)).collect();
            coloured.sort_unstable();
            finer.extend(coloured.chunk_by(|a, b| a.0 == b.0).map(|group| Bucket {
                patterns: [&bucket.patterns[..], &[group[0].0]].concat(),
                answers: group.iter().map(|&(_, answer)| answer).collect(),
            }));
        }
        buckets = finer;
    }
    buckets.sort_by_key(|bucket| std::cmp::Reverse(bucket.answers.len()));
    buckets
}

/// All six measures of any word of the right length, listed or not.
pub fn score_word(lists: &Lists, word: &Word) -> Scores {
    let tally = Tally::new(lists, lists.answers(), lists.weights());
    let split = score_sequence(lists, &[], word);
    Scores::new(lists, &tally, word, lists.find(word), split)
}

/// How the words `played` and then `last` split the answers between them.
pub fn score_sequence(lists: &Lists, played: &[Word], last: &Word) -> Split {
    Scorer::after(lists, played).split(last, &mut RowBuffer::default())
}

/// Each of `candidates` as the word to add to those `played`, best first.
pub fn rank_additions(
    lists: &Lists,
    played: &[Word],
    candidates: &[usize],
    by: Measure,
    progress: &dyn Progress,
) -> Vec<(usize, Split)> {
    let mut candidates = candidates.to_vec();
    candidates.retain(|&guess| !played.contains(&lists[guess]));
    progress.start("Scoring words to add", candidates.len() as u64);
    let splits = Scorer::after(lists, played).splits(&candidates, progress);
    let mut ranked: Vec<_> = candidates.into_iter().zip(splits).collect();
    ranked.sort_unstable_by_key(|&(guess, split)| {
        (split.sort_key(by), !lists.is_answer(guess), guess)
    });
    ranked
}

impl Scores {
    /// Completes the scores of `word`, whose index is `guess` if it is listed.
    pub(super) fn new(
        lists: &Lists,
        tally: &Tally,
        word: &Word,
        guess: Option<usize>,
        split: Split,
    ) -> Self {
        let own_weight =
            |guess: usize| lists.weights().map_or(lists.is_answer(guess).into(), |w| w[guess]);
        Self {
            split,
            tile_score: tally.tile_score(word, guess.map_or(0, own_weight)),
            expected_greens: tally.expected_greens(word),
        }
    }
}
