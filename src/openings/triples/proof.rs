//! Going through every triple once, as a pair of words and a third that comes after both.
//!
//! Pairs with the same letters between them share their list of thirds. The field has the words with rare
//! letters last, so most pairs are followed by few words, and those with rarer letters still.

use std::ops::Range;

use super::{Field, Space};
use crate::budget::Stopped;
use crate::openings::leaders::Leaders;
use crate::openings::sift::Runner;
use crate::threads::{in_order, map_in_order, sort};

/// The most pairs that are grouped by their letters at once.
const BATCH: u64 = 6_000_000;
/// See [`ends_in_a_flood`].
const FLOOD_WORDS: usize = 4;

fn batch_size(words: usize) -> u64 {
    BATCH.min((words as u64).pow(2) / 8)
}

/// The most that a batch takes, while it is gathered and grouped.
pub(super) fn bytes(words: usize) -> u64 {
    3 * size_of::<PackedPair>() as u64 * batch_size(words)
}

pub(super) fn prove(field: &Field, leaders: &Leaders) -> Result<(), Stopped> {
    if let Some(given) = field.given() {
        return try_all_with(field, given, leaders);
    }
    if ends_in_a_flood(field, leaders)? {
        return Ok(());
    }
    let progress = field.contest.progress;
    progress.start("Searching triples", field.contest.openings());
    let mut known = (f32::NAN, Vec::new());
    for seconds in batches(field.len()) {
        let limit = field.limit(leaders.standard());
        if known.0 != limit {
            known = (limit, field.letters.shortfalls(limit));
        }
        progress.spend(10 * seconds.clone().map(u64::from).sum::<u64>())?;
        let (shortfalls, pairs) = (&known.1, hopeful_pairs(field, seconds.clone(), &known.1));
        let groups = Vec::from_iter(pairs.chunk_by(|a, b| a.set() == b.set()));
        let chunks = Vec::from_iter(groups.chunks(groups.len() / 2000 + 1));
        let triples = seconds.map(|b| u64::from(b) * u64::from(field.len() - 1 - b)).sum::<u64>();
        let step = triples / chunks.len().max(1) as u64;
        in_order(&chunks, !progress.is_counted(), |space, groups| {
            groups
                .iter()
                .try_for_each(|pairs| try_group(field, pairs, shortfalls, leaders, space))?;
            progress.advance(step);
            Ok(())
        })?;
        progress.advance(triples - step * chunks.len() as u64);
    }
    Ok(())
}

fn try_all_with(field: &Field, word: u32, leaders: &Leaders) -> Result<(), Stopped> {
    let seconds = (0..field.len()).filter(|&second| second != word);
    let pairs = Vec::from_iter(seconds.map(|second| ([word, second], second + 1)));
    field.contest.progress.start("Searching triples", pairs.len() as u64);
    field.try_pairs(&pairs, leaders)
}

/// On a short list, most triples may lose nothing at all. Then only the ties that come first matter, and
/// those all have one of the first few words. Returns whether that has settled the search.
fn ends_in_a_flood(field: &Field, leaders: &Leaders) -> Result<bool, Stopped> {
    let mut words = Vec::from_iter(field.places.iter().zip(0..));
    words.sort_by_cached_key(|(place, _)| u64::from(place.0));
    for &(&place, word) in words.iter().take(FLOOD_WORDS) {
        if leaders.standard().is_none_or(|last| last.split.expected_remaining > 1.0) {
            break;
        }
        try_all_with(field, word, leaders)?;
        let last_tie = leaders.standard().and_then(|last| last.last_tie);
        if last_tie.is_some_and(|last| last.places().next() <= Some(place)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The second words of each batch. Those in the middle have the most triples and go first, so that the
/// pace at the start does not flatter.
fn batches(words: u32) -> Vec<Range<u32>> {
    let most = batch_size(words as usize);
    let (mut batches, mut start, mut pairs) = (Vec::new(), 0, 0);
    for second in 0..words {
        pairs += u64::from(second);
        if pairs >= most || second + 1 == words {
            batches.push(start..second + 1);
            (start, pairs) = (second + 1, 0);
        }
    }
    batches
        .sort_by_cached_key(|batch| u64::from(batch.start.midpoint(batch.end).abs_diff(words / 2)));
    batches
}

/// A pair's letters, its second word and its first, packed so as to sort in that order.
#[derive(Clone, Copy)]
struct PackedPair(u64);

impl PackedPair {
    const WORD_BITS: u32 = 20;

    fn new(set: u32, [first, second]: [u32; 2]) -> Self {
        Self([set, second, first].iter().fold(0, |all, &n| all << Self::WORD_BITS | u64::from(n)))
    }

    fn set(self) -> u32 {
        (self.0 >> (2 * Self::WORD_BITS)) as u32
    }

    fn words(self) -> [u32; 2] {
        [self.0, self.0 >> Self::WORD_BITS].map(|bits| bits as u32 % (1 << Self::WORD_BITS))
    }
}

/// The pairs with these second words whose letters one more word might make good enough, sorted.
fn hopeful_pairs(field: &Field, seconds: Range<u32>, shortfalls: &[u8]) -> Vec<PackedPair> {
    let length = field.contest.lists.word_length();
    let is_hopeful = |pair: &PackedPair| usize::from(shortfalls[pair.set() as usize]) <= length;
    let with_second = |&second: &u32| {
        let pair = |first| PackedPair::new(field.set(&[first, second]), [first, second]);
        Vec::from_iter((0..second).map(pair).filter(is_hopeful).map(|pair| pair.0))
    };
    let mut pairs = map_in_order(&Vec::from_iter(seconds), &(), with_second).concat();
    sort(&mut pairs);
    pairs.into_iter().map(PackedPair).collect()
}

/// Tries `pairs`, which have the same letters, with the words that follow each.
fn try_group(
    field: &Field,
    pairs: &[PackedPair],
    shortfalls: &[u8],
    leaders: &Leaders,
    (thirds, space): &mut (Vec<Runner>, Space),
) -> Result<(), Stopped> {
    let (set, first_third, mut standard) =
        (pairs[0].set(), pairs[0].words()[1] + 1, leaders.standard());
    field.thirds(
        (set, shortfalls[set as usize]),
        first_third,
        field.limit(standard),
        thirds,
        space,
    );
    field.contest.progress.spend(1000 + 3 * pairs.len() as u64 * thirds.len() as u64)?;
    let mut thirds = &thirds[..];
    for pair in pairs.iter().map(|pair| pair.words()) {
        thirds = &thirds[thirds.iter().take_while(|third| third.0 <= pair[1]).count()..];
        if thirds.is_empty() {
            break;
        }
        field.try_thirds(pair, thirds, (leaders, &mut standard), space)?;
    }
    Ok(())
}
