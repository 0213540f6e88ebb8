//! The best pairs of fixed openers, out of all of them.
//!
//! Each word meets every word that is worse on its own. A screen for the measure rules out nearly
//! all of those partners by a bound, a meter rules out most of the rest by counting until the pair
//! is out of the running, and the ordinary scorer scores what is left.

mod by_facts;
mod by_heavy_answers;
mod by_lanes;
mod by_large_buckets;
mod meter;
#[cfg(test)]
mod tests;

use meter::{Loss, Meter};
use serde::Serialize;

use super::sequence::{best_additions, scorer_after};
use crate::budget::{Progress, Stopped};
use crate::error::{Error, Result};
use crate::game::{Place, Position, Word};
use crate::in_order::in_order;
use crate::lists::Lists;
use crate::matrix::{BucketRows, Partition, RowBuffer, RowId};
use crate::podium::Podium;
use crate::ranking::{Measure, Scorer, Split, shared_ranks};

/// Two words that are always played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    /// From 1. Equal scores share a rank.
    pub rank: usize,
    /// The word that was given, or else the one with more entropy of its own.
    pub first: Word,
    /// Its partner.
    pub second: Word,
    /// How they split the answers between them.
    #[serde(flatten)]
    pub split: Split,
}

/// The result of [`rank_pairs`] or [`rank_partners`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Pairs {
    /// Best first. Among equals, pairs are in the order of their words: answers first, then code
    /// point order.
    pub best: Vec<Pair>,
    /// How many pairs they were chosen from.
    pub out_of: usize,
    /// Whether all those were tried. If the work was stopped, these are only the best found.
    pub is_exact: bool,
    /// Whether more pairs tie with the last than [`MOST_TIES`](Self::MOST_TIES) allows.
    pub ties_were_cut: bool,
}

impl Pairs {
    /// How many pairs past the top are kept for tying with its last. Short lists have millions.
    pub const MOST_TIES: usize = 10_000;
}

fn ranked(pairs: Vec<([Word; 2], Split)>, by: Measure) -> Vec<Pair> {
    let ranks = Vec::from_iter(shared_ranks(pairs.iter().map(|(_, split)| split.value(by))));
    let pairs = pairs.into_iter().zip(ranks);
    pairs.map(|(([first, second], split), rank)| Pair { rank, first, second, split }).collect()
}

fn check(by: Measure) -> Result<()> {
    if Measure::OF_BUCKETS.contains(&by) { Ok(()) } else { Err(Error::NotForPairs(by.name())) }
}

/// The `top` best of `candidates` to follow `first`, which need not be listed, and any that tie.
pub fn rank_partners(
    lists: &Lists,
    first: &Word,
    candidates: &[usize],
    by: Measure,
    top: usize,
    progress: &dyn Progress,
) -> Result<Pairs> {
    check(by).and(lists.check_length(first))?;
    let (steps, is_exact) =
        best_additions(lists, std::slice::from_ref(first), candidates, by, top, progress);
    let pairs = steps.into_iter().map(|step| ([first.clone(), step.word], step.split));
    let out_of = candidates.iter().filter(|&&guess| lists[guess] != *first).count();
    Ok(Pairs { best: ranked(pairs.collect(), by), out_of, is_exact, ties_were_cut: false })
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
    check(by)?;
    let mut words = candidates.to_vec();
    words.sort_unstable();
    words.dedup();
    if words.len() < 2 || top == 0 {
        return Ok(Pairs { is_exact: true, ..Pairs::default() });
    }
    BucketRows::check_size(lists.answers().len(), words.len(), 1)?;
    let out_of = words.len() as u64 * (words.len() as u64 - 1) / 2;
    crate::memory::check(300 * out_of.min(top as u64), || format!("keeping {top} pairs"))?;

    let field = Field::new(lists, words, by);
    let screen: Box<dyn Screen> = match by {
        Measure::Entropy => match by_heavy_answers::ByHeavyAnswers::new(&field) {
            Some(screen) => Box::new(screen),
            None => Box::new(by_facts::ByFacts::new(&field)),
        },
        Measure::Patterns => Box::new(by_lanes::ByLanes::new(&field)),
        _ => Box::new(by_large_buckets::ByLargeBuckets::new(&field)),
    };
    progress.start("Searching pairs", out_of);
    // One tie more than the result can hold shows whether any were cut.
    let podium = Podium::with_most_ties(top, Pairs::MOST_TIES + 1);
    let firsts = Vec::from_iter(0..field.words.len());
    let searched = in_order(&firsts, !progress.is_counted(), |(), &first| {
        let partners = (field.words.len() - 1 - first) as u64;
        progress.spend(20 * partners)?;
        field.try_partners(first, &*screen, &podium);
        progress.advance(partners);
        Ok::<_, Stopped>(())
    });

    let (found, most) = (podium.finish(), top.saturating_add(Pairs::MOST_TIES));
    let spelled = |&(_, _, (words, split)): &(_, _, ([usize; 2], _))| {
        (words.map(|word| lists[word].clone()), split)
    };
    Ok(Pairs {
        best: ranked(found.iter().take(most).map(spelled).collect(), by),
        out_of: usize::try_from(out_of).unwrap_or(usize::MAX),
        is_exact: searched.is_ok(),
        ties_were_cut: found.len() > most,
    })
}

type BestPairs = Podium<u64, [Place; 2], ([usize; 2], Split)>;

/// A quick bound that rules out partners.
trait Screen: Sync {
    /// The words after `first` in the field, less some whose loss with it is surely above `limit`.
    /// `buckets` are those of `first`.
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize>;
}

/// The words to pair, the best on its own first.
struct Field<'a> {
    lists: &'a Lists,
    words: Vec<usize>,
    alone: Vec<Split>,
    rows: BucketRows,
    all_rows: Vec<RowId>,
    loss: Loss,
}

impl<'a> Field<'a> {
    fn new(lists: &'a Lists, words: Vec<usize>, by: Measure) -> Self {
        let splits = Scorer::new(&Position::start(lists)).splits(&words, &());
        let mut ranked: Vec<_> = words.into_iter().zip(splits).collect();
        ranked.sort_by_key(|(_, split)| split.sort_key(by));
        let (words, alone): (Vec<_>, _) = ranked.into_iter().unzip();
        let loss = Loss::new(lists, by);
        let rows = BucketRows::new(lists, &loss.order, &words);
        let all_rows = (0..lists.answers().len() as RowId).collect();
        Self { lists, words, alone, rows, all_rows, loss }
    }

    /// The buckets of the word at `index` that hold more than one answer, largest first.
    fn buckets(&self, index: usize) -> Partition {
        let mut partition = Partition::default();
        partition.labels.extend(self.rows.row(index));
        partition.measure(self.rows.patterns[index], &self.all_rows, None, 2);
        partition.largest_first();
        partition.gather(&self.all_rows);
        partition
    }

    fn try_partners(&self, first: usize, screen: &dyn Screen, podium: &BestPairs) {
        let Self { lists, words, rows, loss, .. } = self;
        let buckets = self.buckets(first);
        let (mut meter, mut scorer) = (Meter::new(loss, &buckets), None);
        let standards = || {
            let Some((_, place, (_, split))) = podium.last() else {
                return ([f64::INFINITY; 2], None);
            };
            ([false, true].map(|may_tie| loss.limit(&split, may_tie)), place)
        };
        let (mut limits, mut last_place) = standards();

        for second in screen.survivors(first, &buckets, limits[1]) {
            let mut pair = [first, second];
            let mut places = pair.map(|i| Place::new(words[i], lists.is_answer(words[i])));
            places.sort_unstable();
            let may_tie = last_place.is_none_or(|last| places <= last);
            if meter.exceeds(rows.row(second), rows.patterns[second], limits[usize::from(may_tie)])
            {
                continue;
            }
            let (scorer, buffer) = scorer.get_or_insert_with(|| {
                (scorer_after(lists, &lists.spell(&[words[first]])), RowBuffer::default())
            });
            let split = scorer.split(&lists[words[second]], buffer);
            pair.sort_by_key(|&index| (self.alone[index].sort_key(Measure::Entropy), words[index]));
            podium.offer(split.sort_key(loss.by), places, (pair.map(|index| words[index]), split));
            (limits, last_place) = standards();
        }
    }
}
