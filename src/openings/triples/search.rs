//! Trying the words that may follow a pair.

use fearless_simd::dispatch;

use crate::budget::Stopped;
use crate::matrix::{Partition, simd};
use crate::openings::leaders::{LastPlace, Leaders};
use crate::openings::loss::single_precision;
use crate::openings::prefix::Prefix;
use crate::openings::sift::{Candidate, keep_within};
use crate::openings::triples::letters::{self, LetterSet};
use crate::openings::triples::stage::Stage;
use crate::openings::triples::words::WordsByLetters;
use crate::threads::in_order;

pub(super) struct Search<'a> {
    pub words: &'a WordsByLetters<'a>,
    pub stages: Vec<Stage>,
}

/// Reusable space for one pair after another.
#[derive(Default)]
pub(super) struct Space {
    kept: [Vec<Candidate>; 2],
    row: Partition,
}

impl Search<'_> {
    /// No triple with a bound above this can join the leaders.
    pub fn limit(&self, last: Option<LastPlace>) -> f32 {
        single_precision(self.words.rows.loss.limit(last, None))
    }

    /// Lists as `thirds` the words from `first` on whose letters, with this `set`, are within the limit.
    /// None can be unless it adds `shortfall` classes.
    pub fn thirds(
        &self,
        (set, shortfall): (LetterSet, u8),
        first: u32,
        limit: f32,
        thirds: &mut Vec<Candidate>,
        Space { kept: [enough, _], .. }: &mut Space,
    ) {
        let WordsByLetters { letters, sets, places, .. } = self.words;
        dispatch!(simd::level(), simd => {
            let later = &sets[first as usize..places.len()];
            letters::adding_enough(simd, later, first, (set, shortfall), enough);
            keep_within(simd, enough, limit, thirds, |word| letters.bound(set | sets[word]));
        });
    }

    /// Offers the `leaders` each of the `thirds` after a `pair` that can join them, and keeps their
    /// `last` place up to date.
    pub fn try_thirds(
        &self,
        pair: [u32; 2],
        thirds: &[Candidate],
        (leaders, last): (&Leaders, &mut Option<LastPlace>),
        Space { kept: [kept, spare], row }: &mut Space,
    ) -> Result<(), Stopped> {
        let (limit, mut left) = (self.limit(*last), thirds);
        dispatch!(simd::level(), simd => if let Some((first, later)) = self.stages.split_first() {
            first.sift(simd, pair, thirds, limit, kept);
            for stage in later {
                if kept.is_empty() {
                    break;
                }
                stage.sift(simd, pair, kept, limit, spare);
                std::mem::swap(kept, spare);
            }
            left = kept;
        });

        let (WordsByLetters { rows, all: words, contest, .. }, mut prefix) = (self.words, None);
        for &Candidate { word: third, loss } in
            left.iter().filter(|third| !pair.contains(&third.word))
        {
            let entry = self.words.entry([pair[0], pair[1], third]);
            let limit = rows.loss.limit(*last, Some(entry));
            if loss > single_precision(limit) {
                continue;
            }
            contest.progress.spend(2 * rows.len() as u64)?;
            let prefix = prefix.get_or_insert_with(|| {
                let [first, second] = pair.map(|word| words[word as usize]);
                Prefix::of(rows, first).then(rows.labels(second, row))
            });
            if let Some(split) = prefix.split_within(rows.labels(words[third as usize], row), limit)
            {
                leaders.offer((split.sort_key(rows.loss.by), entry, split));
                *last = leaders.last();
            }
        }
        Ok(())
    }

    /// Tries each of some pairs with every word from the one that comes with it on.
    pub fn try_pairs(&self, pairs: &[([u32; 2], u32)], leaders: &Leaders) -> Result<(), Stopped> {
        let progress = self.words.contest.progress;
        let try_pair = |(thirds, space): &mut (Vec<_>, Space), &(pair, first): &([u32; 2], u32)| {
            progress.spend(5 * u64::from(self.words.len() - first))?;
            let mut last = leaders.last();
            self.thirds((self.words.set(&pair), 0), first, self.limit(last), thirds, space);
            self.try_thirds(pair, thirds, (leaders, &mut last), space)?;
            progress.advance(1);
            Ok(())
        };
        in_order(pairs, !progress.is_counted(), try_pair)
    }
}
