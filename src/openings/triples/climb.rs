//! Finding good triples soon. All of this decides the best found, but only the speed of a proof.

use std::collections::{HashMap, HashSet};

use crate::budget::Stopped;
use crate::openings::leaders::Leaders;
use crate::openings::triples::search::Search;
use crate::openings::triples::words::WordsByLetters;

// These are choices of effort, not facts: they keep `--best-found` near a second on the classic lists.

/// So many triples are drawn for each word, of at most so many words.
const DRAWS_A_WORD: u32 = 80;
const MOST_WORDS_DRAWN_FOR: u32 = 20_000;
/// The sample is the one in so many with the best letters, but never tiny.
const DRAWS_A_SAMPLED: usize = 250;
const LEAST_SAMPLED: usize = 50;
/// How many triples the climb goes on from. It takes the most up to so many words × answers, which is a
/// little more than the classic lists have.
const LEAST_STARTS: usize = 20;
const MOST_STARTS: usize = 1000;
const QUICK_CELLS: f64 = 40e6;

/// Triples with good letters, the best first: the kind that is hard to rule out.
pub(super) fn sample(words: &WordsByLetters) -> Vec<[u32; 3]> {
    let mut random = fastrand::Rng::with_seed(0);
    let draw = |_| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..words.len()));
        let triple = [words.given().unwrap_or(a), b, c];
        (words.letters.bound(words.set(&triple)), triple)
    };
    let mut drawn =
        Vec::from_iter((0..DRAWS_A_WORD * words.len().min(MOST_WORDS_DRAWN_FOR)).map(draw));
    drawn.retain(|&(_, [a, b, c])| a != b && b != c && a != c);
    let kept = (drawn.len() / DRAWS_A_SAMPLED).max(LEAST_SAMPLED);
    let better = |a: &(f32, [u32; 3]), b: &(f32, [u32; 3])| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    if kept < drawn.len() {
        drawn.select_nth_unstable_by(kept, better);
        drawn.truncate(kept);
    }
    drawn.sort_by(better);
    drawn.into_iter().map(|(_, triple)| triple).collect()
}

/// Starting from the `sample`, tries every word in place of each word of the best triples so far, until
/// none is left to go on from. Each round ends before the next begins, so threads cannot affect the result.
pub(super) fn climb(
    search: &Search,
    sample: &[[u32; 3]],
    leaders: &Leaders,
) -> Result<(), Stopped> {
    let words = search.words;
    // On long lists each step costs more, and the bounds spare less of it.
    let ease = QUICK_CELLS / (words.all.len() as f64 * words.rows.len() as f64);
    let starts = ((MOST_STARTS as f64 * ease * ease) as usize).clamp(LEAST_STARTS, MOST_STARTS);
    let starts = starts.min(words.all.len().div_ceil(8));
    let shortlist = Leaders::shortlist(words.contest, starts.max(leaders.top));
    let numbers = HashMap::<_, _>::from_iter(words.places.iter().map(|place| place.0).zip(0..));

    let (mut triples, mut tried, mut climbed) = (sample.to_vec(), HashSet::new(), Ok(()));
    while climbed.is_ok() {
        let pairs = triples.iter().take(starts).flat_map(|&[a, b, c]| [[a, b], [a, c], [b, c]]);
        let pairs = pairs.filter(|pair| words.given().is_none_or(|given| pair.contains(&given)));
        let pairs = pairs.filter(|&[a, b]| tried.insert([a.min(b), a.max(b)]));
        let pairs = Vec::from_iter(pairs.map(|pair| (pair, 0)));
        if pairs.is_empty() {
            break;
        }
        words.contest.progress.start("Finding good triples", pairs.len() as u64);
        climbed = search.try_pairs(&pairs, &shortlist);
        triples.clear();
        for (_, entry, _) in shortlist.best() {
            let mut triple = entry.places().map(|place| numbers[&place.0]);
            triples.push([(); 3].map(|()| triple.next().unwrap_or(words.len())));
        }
    }
    shortlist.best().into_iter().for_each(|scored| leaders.offer(scored));
    climbed
}
