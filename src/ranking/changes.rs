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
pub struct Change<'a> {
    /// The word's spelling.
    pub word: &'a str,
    /// `None` if the word is new.
    pub old: Option<Standing>,
    /// `None` if the word has gone.
    pub new: Option<Standing>,
}

/// Compares `ranking` with `old` standings under the same measure. Added words come first, then
/// removed ones, then those that moved; each by rank. It is quickest if `old` is in code point order.
pub fn changes<'a>(
    mut old: Vec<(&'a str, Standing)>,
    lists: &'a Lists,
    ranking: &Ranking,
    by: Measure,
) -> Vec<Change<'a>> {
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
    removed.sort_by_key(|change| change.old.map(|old| old.rank));

    let current = ranking.best_first(by).iter().map(|&guess| Change {
        word: lists[guess].as_str(),
        old: old_by_guess[guess],
        new: Some(Standing { rank: ranking.rank(guess, by), is_answer: lists.is_answer(guess) }),
    });
    let (added, moved): (Vec<_>, Vec<_>) =
        current.filter(|c| c.old != c.new).partition(|c| c.old.is_none());
    [added, removed, moved].concat()
}
