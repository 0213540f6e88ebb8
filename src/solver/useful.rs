//! Leaving out guesses that cannot do better than one that stays.
//!
//! The answers always stay, since they can win. Both rules hold for every subset of the answers
//! too, so a guess left out here is not missed anywhere below.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::key::{self, Key};
use crate::game::{Fact, MAX_LENGTH};
use crate::{Lists, Position};

/// The position's answers, then the useful ones among `others`, which are legal and cannot win.
pub(super) fn useful_guesses(lists: &Lists, position: &Position, others: &[usize]) -> Vec<usize> {
    // For each fact, the key of the set of answers that have it.
    let mut holders = vec![0; Fact::count(lists.letter_count())];
    for &answer in &position.answers {
        let key = key::of_answer(answer);
        for fact in lists[answer].facts() {
            holders[fact.index()] = key.wrapping_add(holders[fact.index()]);
        }
    }
    match position.hard {
        Some(_) => without_twins(lists, &position.answers, others, &holders),
        None => without_coarser(lists, &position.answers, others, &holders),
    }
}

/// Hard mode. A fact that no answer has neither splits them nor is ever demanded. Two guesses that
/// differ only in such facts give the same buckets and demands, and are legal at the same times.
fn without_twins(
    lists: &Lists,
    answers: &[usize],
    others: &[usize],
    holders: &[Key],
) -> Vec<usize> {
    let mut keys = vec![0; holders.len()];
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
fn without_coarser(
    lists: &Lists,
    answers: &[usize],
    others: &[usize],
    holders: &[Key],
) -> Vec<usize> {
    let (cut_of_fact, cut_count) =
        number_cuts(holders, key::sum(answers.iter().map(|&a| key::of_answer(a))));
    let cuts_of = |guess: usize| {
        let (mut cuts, mut count) = ([0; 2 * MAX_LENGTH + 1], 0);
        for fact in lists[guess].facts() {
            cuts[count] = cut_of_fact[fact.index()];
            count += usize::from(cuts[count] != NO_CUT);
        }
        (cuts, count)
    };

    // With the most cuts first, a guess nearly always comes after any that it is coarser than.
    let mut order: Vec<_> =
        others.iter().map(|&guess| (Reverse(cuts_of(guess).1 as u8), guess as u32)).collect();
    order.sort_by_key(|&(count, _)| count);

    // For each group of 512 kept guesses and each cut, a bit for each guess that makes the cut.
    let mut makers: Vec<[u64; 8]> = Vec::new();
    let mut kept = Vec::new();
    for guess in answers.iter().copied().chain(order.iter().map(|&(_, guess)| guess as usize)) {
        let (cuts, count) = cuts_of(guess);
        let cuts = &cuts[..count];
        let covers = |group: &[[u64; 8]]| {
            let all = cuts.iter().fold([u64::MAX; 8], |all, &cut| {
                std::array::from_fn(|i| all[i] & group[cut as usize][i])
            });
            all.iter().fold(0, |any, bits| any | bits) != 0
        };
        if kept.len() >= answers.len() && makers.chunks_exact(cut_count).any(covers) {
            continue;
        }
        let (group, bit) = (kept.len() / 512, kept.len() % 512);
        makers.resize((group + 1) * cut_count, [0; 8]);
        for &cut in cuts {
            makers[group * cut_count + cut as usize][bit / 64] |= 1 << (bit % 64);
        }
        kept.push(guess);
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
