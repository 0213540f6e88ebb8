//! What differs between two rankings.

use std::cmp::Ordering;

use super::{Measure, Ranking};
use crate::lists::Lists;

/// A word's place in one ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Its rank from 1.
    pub rank: usize,
    /// Whether it could be the secret.
    pub is_answer: bool,
}

/// A word whose standing differs between an old ranking and a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change<'a, S = Standing> {
    /// The word's spelling.
    pub word: &'a str,
    /// `None` if the word is new.
    pub old: Option<S>,
    /// `None` if the word has gone.
    pub new: Option<S>,
}

/// Compares `ranking` with `old` standings under the same measure. Added words come first, then
/// removed ones, then those that moved; each by rank. It is quickest if `old` is in code point order.
pub fn changes<'a>(
    old: Vec<(&'a str, Standing)>,
    lists: &'a Lists,
    ranking: &Ranking,
    by: Measure,
) -> Vec<Change<'a>> {
    let new = |guess| Standing { rank: ranking.rank(guess, by), is_answer: lists.is_answer(guess) };
    differences(old, lists, ranking.best_first(by), new, Standing::ne, |old| old.rank)
}

/// [`changes`], for any kind of standing, and for the guesses in `order` alone.
pub(crate) fn differences<'a, S: Copy>(
    mut old: Vec<(&'a str, S)>,
    lists: &'a Lists,
    order: &[usize],
    new: impl Fn(usize) -> S,
    differ: impl Fn(&S, &S) -> bool,
    rank: impl Fn(&S) -> usize,
) -> Vec<Change<'a, S>> {
    old.sort_by_key(|&(word, _)| word);
    let mut old = old.into_iter().peekable();

    let (mut old_by_guess, mut removed) = (vec![None; lists.guesses().len()], Vec::new());
    let mut guess = 0;
    while let Some(&(word, standing)) = old.peek() {
        match lists.guesses().get(guess).map_or(Ordering::Greater, |new| new.as_str().cmp(word)) {
            Ordering::Less => {
                guess += 1;
                continue;
            }
            Ordering::Equal => old_by_guess[guess] = Some(standing),
            Ordering::Greater => removed.push(Change { word, old: Some(standing), new: None }),
        }
        old.next();
    }

    let (mut added, mut moved) = (Vec::new(), Vec::new());
    for &guess in order {
        let (old, new) = (old_by_guess[guess].take(), new(guess));
        let change = || Change { word: lists[guess].as_str(), old, new: Some(new) };
        match old {
            None => added.push(change()),
            Some(old) if differ(&old, &new) => moved.push(change()),
            Some(_) => {}
        }
    }
    let unranked = lists.guesses().iter().zip(old_by_guess).filter(|(_, old)| old.is_some());
    removed.extend(unranked.map(|(word, old)| Change { word: word.as_str(), old, new: None }));
    removed.sort_by_cached_key(|change| change.old.as_ref().map_or(0, &rank));
    [added, removed, moved].concat()
}
