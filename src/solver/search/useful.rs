//! Leaving out guesses that cannot do better than one that stays.
//!
//! The answers always stay, since they can win. Both rules hold for every subset of the answers
//! too, so a guess left out here is not missed anywhere below.

use std::collections::HashSet;
use std::ops::Range;

use fearless_simd::dispatch;

use super::key::{self, Key};
use crate::game::{Fact, MAX_LENGTH, Needless, Position, Vocabulary};
use crate::matrix::simd;

/// The position's `answers`, in that order, then the useful ones among `others`, which are legal and cannot win.
pub fn useful_guesses(position: &Position, answers: &[usize], others: &[usize]) -> Vec<usize> {
    let lists = position.words();
    match position.rule().needless() {
        Needless::None => [answers, others].concat(),
        Needless::Twins => without_twins(lists, answers, others),
        Needless::Coarser => without_coarser(lists, answers, others),
    }
}

/// Hard mode. A fact that no answer has neither splits them nor is ever demanded. Two guesses that
/// differ only in such facts give the same buckets and demands, and are legal at the same times.
fn without_twins(lists: &Vocabulary, answers: &[usize], others: &[usize]) -> Vec<usize> {
    let mut keys = vec![0; Fact::count(lists.letter_count())];
    for fact in answers.iter().flat_map(|&answer| lists[answer].facts()) {
        keys[fact.index()] = key::of_fact(fact);
    }
    let live_facts = |guess: usize| key::sum(lists[guess].facts().map(|fact| keys[fact.index()]));
    let mut seen = HashSet::with_capacity(others.len() / 2);
    let distinct = others.iter().copied().filter(|&guess| seen.insert(live_facts(guess)));
    answers.iter().copied().chain(distinct).collect()
}

/// Normal mode. Each fact cuts the answers in two, and a guess's buckets are made by all its cuts
/// together. If another guess makes all of those cuts, each of its buckets lies within one of
/// this guess's, where the same strategy works at no more cost.
fn without_coarser(lists: &Vocabulary, answers: &[usize], others: &[usize]) -> Vec<usize> {
    // For each fact, the key of the set of answers that have it.
    let mut holders = vec![0; Fact::count(lists.letter_count())];
    for &answer in answers {
        let key = key::of_answer(answer, 1);
        for fact in lists[answer].facts() {
            holders[fact.index()] = key.wrapping_add(holders[fact.index()]);
        }
    }
    let (cut_of_fact, cut_count) =
        number_cuts(&holders, key::sum(answers.iter().map(|&a| key::of_answer(a, 1))));
    let mut cuts = vec![NO_CUT; (answers.len() + others.len()) * 2 * lists.word_length()];
    let mut guesses = Vec::with_capacity(answers.len() + others.len());
    let mut end = 0;
    for &guess in answers.iter().chain(others) {
        let start = end;
        lists[guess].facts().for_each(|fact| {
            cuts[end] = cut_of_fact[fact.index()];
            end += usize::from(cuts[end] != NO_CUT);
        });
        guesses.push((guess, start..end));
    }
    // With the most cuts first, a guess nearly always comes after any that it is coarser than.
    let mut by_count = vec![Vec::new(); 2 * MAX_LENGTH + 1];
    guesses.drain(answers.len()..).for_each(|guess| by_count[guess.1.len()].push(guess));
    guesses.extend(by_count.into_iter().rev().flatten());
    dispatch!(simd::level(), _ => keep_finest(&guesses, answers.len(), &cuts, cut_count))
}

/// Keeps the first `always` guesses, and each later one unless a kept guess makes all its `cuts`.
#[inline(always)]
fn keep_finest(
    guesses: &[(usize, Range<usize>)],
    always: usize,
    cuts: &[u32],
    cut_count: usize,
) -> Vec<usize> {
    // For each group of 1024 kept guesses and each cut, a bit for each guess that makes the cut.
    let mut makers: Vec<[u64; 16]> = Vec::new();
    let mut kept = Vec::new();
    'guesses: for (guess, range) in guesses {
        let cuts = &cuts[range.clone()];
        for group in makers.chunks_exact(cut_count).filter(|_| kept.len() >= always) {
            let mut make_all = [u64::MAX; 16];
            for &cut in cuts {
                make_all.iter_mut().zip(&group[cut as usize]).for_each(|(all, bits)| *all &= bits);
            }
            if make_all.iter().fold(0, |any, bits| any | bits) != 0 {
                continue 'guesses;
            }
        }
        let (group, bit) = (kept.len() / 1024, kept.len() % 1024);
        makers.resize((group + 1) * cut_count, [0; 16]);
        for &cut in cuts {
            makers[group * cut_count + cut as usize][bit / 64] |= 1 << (bit % 64);
        }
        kept.push(*guess);
    }
    kept
}

/// Stands for facts that all the answers have, or none.
const NO_CUT: u32 = 0;

/// Gives facts that cut the answers the same way one number, and counts the numbers.
fn number_cuts(holders: &[Key], all: Key) -> (Vec<u32>, usize) {
    let sides = holders.iter().map(|&side| side.min(all.wrapping_sub(side)));
    let mut cuts: Vec<_> = sides.enumerate().filter(|&(_, cut)| cut != 0).collect();
    cuts.sort_unstable_by_key(|&(_, cut)| cut);
    let (mut numbers, mut count) = (vec![NO_CUT; holders.len()], 1);
    for same in cuts.chunk_by(|a, b| a.1 == b.1) {
        same.iter().for_each(|&(fact, _)| numbers[fact] = count as u32);
        count += 1;
    }
    (numbers, count)
}
