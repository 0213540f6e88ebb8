//! The words to pair, with the buckets of each.

use std::sync::Arc;

use crate::budget::Stopped;
use crate::matrix::BucketRows;
use crate::openings::contest::Contest;
use crate::openings::prefix::{Labels, Prefix, Rows};
use crate::ranking::{Scorer, Split};
use crate::threads::in_order;

/// The words that compete, the best on its own first. Here a word's number is its place in this order.
pub(super) struct RankedWords<'a> {
    pub contest: Contest<'a>,
    pub rows: &'a Rows<'a>,
    pub guesses: Vec<usize>,
    /// How each splits the answers on its own.
    pub alone: Vec<Split>,
    pub by_word: Arc<BucketRows>,
}

impl<'a> RankedWords<'a> {
    /// By the measure of the `rows`. The caller [checks the size](BucketRows::check_size).
    pub fn new(contest: Contest<'a>, rows: &'a Rows) -> Result<Self, Stopped> {
        let Contest { lists, start, words, progress, .. } = contest;
        progress.start("Scoring each word", words.len() as u64);
        let splits = Scorer::new(start).splits(words, progress);
        if splits.len() < words.len() {
            return Err(Stopped);
        }
        let mut ranked = Vec::from_iter(words.iter().copied().zip(splits));
        ranked.sort_by_key(|(_, split)| split.sort_key(rows.loss.by));
        let (guesses, alone): (Vec<_>, _) = ranked.into_iter().unzip();
        let by_word = BucketRows::within(lists, &rows.loss.order, &guesses, progress)?.into();
        Ok(Self { contest, rows, guesses, alone, by_word })
    }

    pub fn len(&self) -> usize {
        self.guesses.len()
    }

    pub fn labels(&self, word: usize) -> Labels<'_> {
        (self.by_word.row(word), self.by_word.patterns[word])
    }

    pub fn prefix(&self, word: usize) -> Prefix<'_> {
        Prefix::new(self.rows, self.labels(word))
    }

    /// Lets each of so many `firsts` meet the words after it.
    pub fn each_first<E: From<Stopped> + Send + Sync>(
        &self,
        firsts: usize,
        try_partners: impl Fn(usize, Prefix) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let progress = self.contest.progress;
        let partners = |first: usize| (self.len() - 1 - first) as u64;
        progress.start("Searching pairs", (0..firsts).map(partners).sum());
        in_order(&Vec::from_iter(0..firsts), !progress.is_counted(), |(), &first| {
            progress.spend(20 * partners(first))?;
            try_partners(first, self.prefix(first))?;
            progress.advance(partners(first));
            Ok(())
        })
    }
}
