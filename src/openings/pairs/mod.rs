//! The best pairs of fixed openers, out of all of them.
//!
//! Each word meets every word that is worse on its own. A screen for the measure rules out nearly
//! all of those partners by a bound, a meter rules out most of the rest by counting until the pair
//! is out of the running, and what is left is scored in full.

mod by_couples;
mod by_facts;
mod by_guesses;
mod by_heavy_answers;
mod by_lanes;
mod by_large_buckets;
mod screen;

use std::sync::Arc;

pub(super) use by_guesses::by_guesses;
use screen::Screen;

use super::contest::Contest;
use super::leaders::Leaders;
use super::prefix::{Labels, Prefix, Rows};
use super::sequence::scorer_after;
use crate::budget::Stopped;
use crate::error::Result;
use crate::lists::Lists;
use crate::matrix::BucketRows;
use crate::ranking::{Measure, Scorer, Split};
use crate::threads::in_order;

/// Short of a proof, every pair is tried that has one of this many words: the best on their own.
const PROMISING: usize = 300;
const FEW: usize = 128;

pub(super) fn by_measure(contest: Contest, by: Measure, leaders: &Leaders) -> Result<bool> {
    let Contest { lists, words, progress, .. } = contest;
    if let Some(first) = contest.with {
        progress.start("Scoring partners", words.len() as u64);
        let splits = scorer_after(lists, std::slice::from_ref(first)).splits(words, progress);
        for (&second, &split) in words.iter().zip(&splits) {
            leaders.offer((split.sort_key(by), leaders.entry(&[second]), split));
        }
        return Ok(splits.len() == words.len());
    }

    let field = Field::new(contest, by)?;
    let try_partners = |first: usize, prefix: &mut Prefix, seconds: Vec<usize>| {
        let mut standard = leaders.standard();
        for second in seconds {
            let entry = leaders.entry(&[field.words[first], field.words[second]]);
            let limit = field.rows.loss.limit(standard, Some(entry));
            if let Some(split) = prefix.split_within(field.labels(second), limit) {
                leaders.offer((split.sort_key(by), entry, split));
                standard = leaders.standard();
            }
        }
    };
    let limit = || field.rows.loss.limit(leaders.standard(), None);
    let firsts = if contest.best_found { words.len().min(PROMISING) } else { words.len() };
    let search = || {
        // The very best words meet first, which sets a standard by which to choose a screen.
        progress.start("Searching pairs", contest.openings());
        let few = Vec::from_iter(0..words.len().min(FEW));
        in_order(&few, !progress.is_counted(), |(), &first| {
            progress.spend((FEW * lists.answers().len()) as u64)?;
            try_partners(first, &mut field.prefix(first), few[first + 1..].into());
            Ok(())
        })?;
        let screen = screen::best(&field, firsts, limit(), progress);
        field.each_first(contest, firsts, |first, mut prefix| {
            let seconds = screen.survivors(first, &prefix.buckets, limit());
            try_partners(first, &mut prefix, seconds);
            Ok(())
        })
    };
    Ok(search().is_ok() && firsts == words.len())
}

/// The words to pair, the best on its own first.
struct Field<'a> {
    lists: &'a Lists,
    words: Vec<usize>,
    alone: Vec<Split>,
    rows: Rows<'a>,
    by_word: Arc<BucketRows>,
}

impl<'a> Field<'a> {
    fn new(Contest { lists, start, words, .. }: Contest<'a>, by: Measure) -> Result<Self> {
        BucketRows::check_size(lists.answers().len(), words.len(), 1)?;
        let splits = Scorer::new(start).splits(words, &());
        let mut ranked: Vec<_> = words.iter().copied().zip(splits).collect();
        ranked.sort_by_cached_key(|(_, split)| split.sort_key(by));
        let (words, alone): (Vec<_>, _) = ranked.into_iter().unzip();
        let rows = Rows::new(lists, by);
        let by_word = BucketRows::new(lists, &rows.loss.order, &words).into();
        Ok(Self { lists, words, alone, rows, by_word })
    }

    fn labels(&self, index: usize) -> Labels<'_> {
        (self.by_word.row(index), self.by_word.patterns[index])
    }

    fn prefix(&self, index: usize) -> Prefix<'_> {
        Prefix::new(&self.rows, self.labels(index))
    }

    /// Lets each of so many `firsts` meet the words after it.
    fn each_first(
        &self,
        Contest { progress, .. }: Contest,
        firsts: usize,
        try_partners: impl Fn(usize, Prefix) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let partners = |first: usize| (self.words.len() - 1 - first) as u64;
        progress.start("Searching pairs", (0..firsts).map(partners).sum());
        in_order(&Vec::from_iter(0..firsts), !progress.is_counted(), |(), &first| {
            progress.spend(20 * partners(first))?;
            try_partners(first, self.prefix(first))?;
            progress.advance(partners(first));
            Ok(())
        })
    }
}
