//! The best pairs by one of the measures.

use crate::budget::Stopped;
use crate::error::Result;
use crate::matrix::BucketRows;
use crate::openings::contest::Contest;
use crate::openings::leaders::Leaders;
use crate::openings::pairs::screen::Screen;
use crate::openings::pairs::words::RankedWords;
use crate::openings::prefix::{Prefix, Rows};
use crate::openings::sequence::scorer_after;
use crate::ranking::Measure;
use crate::threads::in_order;

/// Short of a proof, every pair is tried that has one of this many words: the best on their own. It is a
/// trade of time against the chance of a miss, and changes what is found.
const PROMISING: usize = 300;
/// So many of the best words meet first. Their 8,128 pairs fill any usual top in a moment.
const VERY_BEST: usize = 128;

pub(in crate::openings) fn by_measure(
    contest: Contest,
    by: Measure,
    leaders: &Leaders,
) -> Result<bool> {
    let Contest { lists, words, progress, .. } = contest;
    if let Some(first) = contest.with {
        progress.start("Scoring partners", words.len() as u64);
        let splits = scorer_after(lists, std::slice::from_ref(first)).splits(words, progress);
        for (&second, &split) in words.iter().zip(&splits) {
            leaders.offer((split.sort_key(by), leaders.entry(&[second]), split));
        }
        return Ok(splits.len() == words.len());
    }
    BucketRows::check_size(lists.answers().len(), words.len(), 1)?;
    let firsts = if contest.best_found { words.len().min(PROMISING) } else { words.len() };
    let searched = search(contest, &Rows::new(lists, by)?, firsts, leaders);
    Ok(searched.is_ok() && firsts == words.len())
}

/// Offers or rules out every pair that has one of the best `firsts` words.
fn search(contest: Contest, rows: &Rows, firsts: usize, leaders: &Leaders) -> Result<(), Stopped> {
    let (words, progress) = (RankedWords::new(contest, rows)?, contest.progress);
    let try_partners = |first: usize, prefix: &mut Prefix, seconds: &[usize]| {
        let mut last = leaders.last();
        for &second in seconds {
            progress.spend(rows.len() as u64)?;
            let entry = leaders.entry(&[words.guesses[first], words.guesses[second]]);
            let limit = rows.loss.limit(last, Some(entry));
            if let Some(split) = prefix.split_within(words.labels(second), limit) {
                leaders.offer((split.sort_key(rows.loss.by), entry, split));
                last = leaders.last();
            }
        }
        Ok(())
    };

    progress.start("Searching pairs", contest.openings());
    let very_best = Vec::from_iter(0..words.len().min(VERY_BEST));
    in_order(&very_best, !progress.is_counted(), |(), &first| {
        try_partners(first, &mut words.prefix(first), &very_best[first + 1..])
    })?;
    let screen = Screen::new(&words, leaders)?;
    words.each_first(firsts, |first, mut prefix| {
        let limit = rows.loss.limit(leaders.last(), None);
        let seconds = screen.survivors(first, &prefix.buckets, limit);
        try_partners(first, &mut prefix, &seconds)
    })
}
