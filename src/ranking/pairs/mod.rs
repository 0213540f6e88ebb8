//! The best pairs of fixed openers, out of all of them.
//!
//! Each word meets every word that is worse on its own. A screen for the measure rules out nearly
//! all of those partners by a bound, a meter rules out most of the rest by counting until the pair
//! is out of the running, and the ordinary scorer scores what is left.

mod by_facts;
mod by_lanes;
mod by_large_buckets;
mod meter;
mod podium;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

use meter::{Loss, Meter};
use podium::{Entry, Podium};

use super::{Measure, Scorer, Split};
use crate::in_order::in_order;
use crate::matrix::{BucketRows, RowBuffer, RowId};
use crate::{Error, Lists, Progress, Result};

/// Two words that are always played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// Their indices. The one with more entropy of its own is first.
    pub words: [usize; 2],
    /// How they split the answers between them.
    pub split: Split,
}

/// The result of [`rank_pairs`].
#[derive(Clone, Debug)]
pub struct Pairs {
    /// Best first. Among equals, pairs are in the order of their words: answers first, then code
    /// point order.
    pub best: Vec<Pair>,
    /// Whether more pairs tie with the last than [`MOST_TIES`](Self::MOST_TIES) allows.
    pub ties_were_cut: bool,
}

impl Pairs {
    /// How many pairs past the top are kept for tying with its last. Short lists have millions.
    pub const MOST_TIES: usize = 10_000;
}

/// The exact `top` best unordered pairs of distinct `candidates`, with those that tie with the last.
/// `by` is one of [`Measure::OF_BUCKETS`].
pub fn rank_pairs(
    lists: &Lists,
    candidates: &[usize],
    by: Measure,
    top: usize,
    progress: &dyn Progress,
) -> Result<Pairs> {
    if !Measure::OF_BUCKETS.contains(&by) {
        return Err(Error::Argument(format!("pairs cannot be ranked by {}", by.name())));
    }
    let mut words = candidates.to_vec();
    words.sort_unstable();
    words.dedup();
    if words.len() < 2 || top == 0 {
        return Ok(Pairs { best: Vec::new(), ties_were_cut: false });
    }
    BucketRows::check_size(lists.answers().len(), words.len())?;
    let pair_count = words.len() as u64 * (words.len() as u64 - 1) / 2;
    crate::memory::check(300 * pair_count.min(top as u64), || format!("keeping {top} pairs"))?;

    let field = Field::new(lists, words, by);
    let screen: Box<dyn Screen> = match by {
        Measure::Entropy => Box::new(by_facts::ByFacts::new(&field)),
        Measure::Patterns => Box::new(by_lanes::ByLanes::new(&field)),
        _ => Box::new(by_large_buckets::ByLargeBuckets::new(&field)),
    };
    progress.start("Searching pairs", pair_count);
    let podium = Podium::new(top);
    let Ok(()) = in_order(&Vec::from_iter(0..field.words.len()), true, |(), &first| {
        field.try_partners(first, &*screen, &podium);
        progress.advance((field.words.len() - 1 - first) as u64);
        Ok::<_, Infallible>(())
    });
    Ok(podium.finish())
}

/// A quick bound that rules out partners.
trait Screen: Sync {
    /// The words after `first` in the field, less some whose loss with it is surely above `limit`.
    /// `buckets` are those of `first`, largest first.
    fn survivors(&self, first: usize, buckets: &[Vec<RowId>], limit: f64) -> Vec<usize>;
}

/// The words to pair, the best on its own first.
struct Field<'a> {
    lists: &'a Lists,
    words: Vec<usize>,
    alone: Vec<Split>,
    rows: BucketRows,
    loss: Loss,
}

impl<'a> Field<'a> {
    fn new(lists: &'a Lists, words: Vec<usize>, by: Measure) -> Self {
        let splits = Scorer::new(lists, lists.answers(), lists.weights()).splits(&words, &());
        let mut ranked: Vec<_> = words.into_iter().zip(splits).collect();
        ranked.sort_by_key(|(_, split)| split.sort_key(by));
        let (words, alone): (Vec<_>, _) = ranked.into_iter().unzip();
        let rows = BucketRows::new(lists, lists.answers(), &words);
        Self { lists, words, alone, rows, loss: Loss::new(lists, by) }
    }

    /// The buckets of the word at `index`, largest first.
    fn buckets(&self, index: usize) -> Vec<Vec<RowId>> {
        let mut buckets = vec![Vec::new(); self.rows.patterns[index] as usize];
        for (&bucket, answer) in self.rows.row(index).iter().zip(0..) {
            buckets[usize::from(bucket)].push(answer);
        }
        buckets.sort_by_key(|bucket| std::cmp::Reverse(bucket.len()));
        buckets
    }

    fn try_partners(&self, first: usize, screen: &dyn Screen, podium: &Podium) {
        let Self { lists, words, loss, .. } = self;
        let buckets = self.buckets(first);
        let (mut meter, mut scorer, mut buffer) =
            (Meter::new(loss, &buckets), None, RowBuffer::default());
        let mut last = podium.last();
        let limit = |last: &Option<Entry>, may_tie| {
            last.map_or(f64::INFINITY, |last| loss.limit(&last.pair.split, may_tie))
        };
        let mut limits = [false, true].map(|may_tie| limit(&last, may_tie));

        for second in screen.survivors(first, &buckets, limits[1]) {
            let mut places =
                [first, second].map(|index| (!lists.is_answer(words[index]), words[index]));
            places.sort_unstable();
            let may_tie = last.is_none_or(|last| places <= last.places);
            if meter.exceeds(
                self.rows.row(second),
                self.rows.patterns[second],
                limits[usize::from(may_tie)],
            ) {
                continue;
            }
            let scorer =
                scorer.get_or_insert_with(|| Scorer::after(lists, &[lists[words[first]].clone()]));
            let split = scorer.split(&lists[words[second]], &mut buffer);
            let mut pair = [first, second];
            pair.sort_by_key(|&index| (self.alone[index].sort_key(Measure::Entropy), words[index]));
            let pair = Pair { words: pair.map(|index| words[index]), split };
            last = podium.offer(Entry { key: split.sort_key(loss.by), places, pair });
            limits = [false, true].map(|may_tie| limit(&last, may_tie));
        }
    }
}
