//! Finding good triples soon. All of this decides the best found, but only the speed of a proof.

use std::collections::{HashMap, HashSet};

use super::Field;
use crate::budget::Stopped;
use crate::openings::leaders::Leaders;

/// So many triples are drawn for each word, and the share with the best letters is the sample.
const DRAWS_A_WORD: usize = 80;
const SAMPLED: usize = 250;
/// The most triples that the climb goes on from, and the words × answers up to which that is quick.
const WIDEST: usize = 1000;
const QUICK_CELLS: f64 = 40e6;

/// Triples with good letters, the best first: the kind that is hard to rule out.
pub(super) fn sample(field: &Field) -> Vec<[u32; 3]> {
    let mut random = fastrand::Rng::with_seed(0);
    let draw = |_| {
        let [a, b, c] = [(); 3].map(|()| random.u32(..field.len()));
        let triple = [field.given().unwrap_or(a), b, c];
        (field.letters.bound(field.set(&triple)).to_bits(), triple)
    };
    let mut drawn = Vec::from_iter((0..DRAWS_A_WORD * field.len().min(20_000) as usize).map(draw));
    drawn.retain(|&(_, [a, b, c])| a != b && b != c && a != c);
    let kept = (drawn.len() / SAMPLED).max(50);
    if kept < drawn.len() {
        drawn.select_nth_unstable(kept);
        drawn.truncate(kept);
    }
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, triple)| triple).collect()
}

/// Starting from the `sample`, tries every word in place of each word of the best triples so far, until
/// none is left to go on from. Each round ends before the next begins, so threads cannot affect the result.
pub(super) fn climb(field: &Field, sample: &[[u32; 3]], leaders: &Leaders) -> Result<(), Stopped> {
    // On long lists each step costs more, and the screens spare less of it.
    let ease = QUICK_CELLS / (field.words.len() as f64 * field.rows.loss.order.len() as f64);
    let width = ((WIDEST as f64 * ease * ease) as usize).clamp(20, WIDEST);
    let width = width.min(field.words.len().div_ceil(8));
    let shortlist = Leaders::shortlist(field.contest, width.max(leaders.top));
    let numbers = HashMap::<_, _>::from_iter(field.places.iter().map(|place| place.0).zip(0..));

    let (mut triples, mut tried, mut climbed) = (sample.to_vec(), HashSet::new(), Ok(()));
    while climbed.is_ok() {
        let pairs = triples.iter().take(width).flat_map(|&[a, b, c]| [[a, b], [a, c], [b, c]]);
        let pairs = pairs.filter(|pair| field.given().is_none_or(|given| pair.contains(&given)));
        let pairs = pairs.filter(|&[a, b]| tried.insert([a.min(b), a.max(b)]));
        let pairs = Vec::from_iter(pairs.map(|pair| (pair, 0)));
        if pairs.is_empty() {
            break;
        }
        field.contest.progress.start("Finding good triples", pairs.len() as u64);
        climbed = field.try_pairs(&pairs, &shortlist);
        triples.clear();
        for (_, entry, _) in shortlist.best() {
            let mut words = entry.places().map(|place| numbers[&place.0]);
            triples.push([(); 3].map(|()| words.next().unwrap_or(field.len())));
        }
    }
    shortlist.best().into_iter().for_each(|scored| leaders.offer(scored));
    climbed
}
