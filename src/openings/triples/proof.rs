//! Going through every triple once, as a pair of words and a third that comes after both.
//!
//! Pairs with the same letters between them share their list of thirds. The words with rare letters
//! come last, so most pairs are followed by few words, and those with rarer letters still.

use std::ops::Range;

use crate::budget::Stopped;
use crate::game::MAX_WORDS;
use crate::openings::leaders::Leaders;
use crate::openings::sift::Candidate;
use crate::openings::triples::search::{Search, Space};
use crate::openings::triples::words::WordsByLetters;
use crate::threads::{in_order, map_in_order, sort};

/// The most pairs that are grouped by their letters at once. More share their thirds better, and
/// these take 144 MB.
const BATCH: u64 = 6_000_000;
/// How many words [`is_settled_by_ties`] tries. Even among 100 words, so many are in more triples
/// than are kept as ties.
const FIRST_WORDS: usize = 4;
/// A batch is shared among the threads in about this many pieces, so that none waits long for the last.
const PIECES: usize = 2000;

fn batch_size(words: usize) -> u64 {
    BATCH.min((words as u64).pow(2) / 8)
}

/// The most that a batch takes, while it is gathered and grouped.
pub(super) fn bytes(words: usize) -> u64 {
    3 * size_of::<PackedPair>() as u64 * batch_size(words)
}

pub(super) fn prove(search: &Search, leaders: &Leaders) -> Result<(), Stopped> {
    if let Some(given) = search.words.given() {
        return try_all_with(search, given, leaders);
    }
    if is_settled_by_ties(search, leaders)? {
        return Ok(());
    }
    let progress = search.words.contest.progress;
    progress.start("Searching triples", search.words.contest.openings());
    let mut known = (f32::NAN, Vec::new());
    for seconds in batches(search.words.len()) {
        let limit = search.limit(leaders.last());
        if known.0 != limit {
            known = (limit, search.words.letters.shortfalls(limit));
        }
        progress.spend(10 * seconds.clone().map(u64::from).sum::<u64>())?;
        let (shortfalls, pairs) =
            (&known.1, hopeful_pairs(search.words, seconds.clone(), &known.1));
        let groups = Vec::from_iter(pairs.chunk_by(|a, b| a.set() == b.set()));
        let chunks = Vec::from_iter(groups.chunks(groups.len() / PIECES + 1));
        let triples =
            seconds.map(|b| u64::from(b) * u64::from(search.words.len() - 1 - b)).sum::<u64>();
        let step = triples / chunks.len().max(1) as u64;
        in_order(&chunks, !progress.is_counted(), |space, groups| {
            groups
                .iter()
                .try_for_each(|pairs| try_group(search, pairs, shortfalls, leaders, space))?;
            progress.advance(step);
            Ok(())
        })?;
        progress.advance(triples - step * chunks.len() as u64);
    }
    Ok(())
}

fn try_all_with(search: &Search, word: u32, leaders: &Leaders) -> Result<(), Stopped> {
    let seconds = (0..search.words.len()).filter(|&second| second != word);
    let pairs = Vec::from_iter(seconds.map(|second| ([word, second], second + 1)));
    search.words.contest.progress.start("Searching triples", pairs.len() as u64);
    search.try_pairs(&pairs, leaders)
}

/// On a short list, most triples may lose nothing at all. Then only the ties that come first matter, and
/// those all have one of the first few words. Returns whether that has settled the search.
fn is_settled_by_ties(search: &Search, leaders: &Leaders) -> Result<bool, Stopped> {
    let mut words = Vec::from_iter(search.words.places.iter().zip(0..));
    words.sort_unstable();
    for &(&place, word) in words.iter().take(FIRST_WORDS) {
        if leaders.last().is_none_or(|last| last.split.expected_remaining > 1.0) {
            break;
        }
        try_all_with(search, word, leaders)?;
        let last_tie = leaders.last().and_then(|last| last.last_tie);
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
    batches.sort_by_key(|batch| batch.start.midpoint(batch.end).abs_diff(words / 2));
    batches
}

/// A pair's letters, its second word and its first, packed so as to sort in that order. Even as one number,
/// sorting them is a twelfth of a proof.
#[derive(Clone, Copy)]
struct PackedPair(u64);

impl PackedPair {
    const WORD_BITS: u32 = MAX_WORDS.ilog2() + 1;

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
fn hopeful_pairs(
    words: &WordsByLetters,
    seconds: Range<u32>,
    shortfalls: &[u8],
) -> Vec<PackedPair> {
    let length = words.contest.lists.word_length();
    let is_hopeful = |pair: &PackedPair| usize::from(shortfalls[pair.set() as usize]) <= length;
    let with_second = |&second: &u32| {
        let pair = |first| PackedPair::new(words.set(&[first, second]), [first, second]);
        Vec::from_iter((0..second).map(pair).filter(is_hopeful).map(|pair| pair.0))
    };
    let mut pairs = map_in_order(&Vec::from_iter(seconds), &(), with_second).concat();
    sort(&mut pairs);
    pairs.into_iter().map(PackedPair).collect()
}

/// Tries `pairs`, which have the same letters, with the words that follow each.
fn try_group(
    search: &Search,
    pairs: &[PackedPair],
    shortfalls: &[u8],
    leaders: &Leaders,
    (thirds, space): &mut (Vec<Candidate>, Space),
) -> Result<(), Stopped> {
    let (set, first_third, mut last) = (pairs[0].set(), pairs[0].words()[1] + 1, leaders.last());
    search.thirds((set, shortfalls[set as usize]), first_third, search.limit(last), thirds, space);
    let progress = search.words.contest.progress;
    progress.spend(1000)?;
    let mut thirds = &thirds[..];
    for pair in pairs.iter().map(|pair| pair.words()) {
        thirds = &thirds[thirds.iter().take_while(|third| third.word <= pair[1]).count()..];
        if thirds.is_empty() {
            break;
        }
        progress.spend(3 * thirds.len() as u64)?;
        search.try_thirds(pair, thirds, (leaders, &mut last), space)?;
    }
    Ok(())
}
