//! A whole strategy, and its check by replay.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::bound::Cost;
use super::root::Root;
use super::search::{Scratch, Search, Searched};
use super::{Solver, stopped};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Bucket, Pattern, Position, Word};
use crate::in_order::map_in_order;

/// What to play, and what to play next after each pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tree {
    /// The word to play.
    pub guess: Word,
    /// Whether it may be the secret.
    pub can_win: bool,
    /// How many games it wins.
    pub answers: usize,
    /// The guesses that those take between them.
    pub total_guesses: usize,
    /// What follows each other pattern that it can get, the likeliest first.
    #[serde(serialize_with = "as_map")]
    pub next: Vec<(Pattern, Tree)>,
}

fn as_map<S: Serializer>(next: &[(Pattern, Tree)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(next.iter().map(|(pattern, tree)| (pattern, tree)))
}

impl Solver<'_> {
    /// An optimal strategy that starts with `guess`, or `None` if none always wins. Of equally good
    /// guesses it plays one that can win, and then the first in code point order.
    ///
    /// The strategy is replayed against every answer by the plain rules before it is returned.
    pub fn tree(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<Tree>> {
        let Some(total) = self.total(position, guess, progress)? else { return Ok(None) };
        let tree = grow(&self.search(progress), position, guess, &position.legal_guesses());
        let tree = tree.map_err(stopped(total))?;
        tree.check(position, total)?;
        Ok(Some(tree))
    }
}

/// `useful` holds every guess that the search needs from here on.
fn grow(search: &Search, position: &Position, guess: &Word, useful: &[usize]) -> Searched<Tree> {
    let outcomes = position.outcomes(guess);
    let later = outcomes.iter().map(|bucket| bucket.next.answers().len()).sum::<usize>();
    let next: Searched<Vec<_>> =
        map_in_order(&outcomes, search.progress, |Bucket { pattern, next }| {
            let Some((best, useful)) = first_best(search, next, useful)? else { return Ok(None) };
            Ok(Some((*pattern, grow(search, next, &next.words()[best], &useful)?)))
        });
    Ok(Tree::new(guess, later < position.answers().len(), next?.into_iter().flatten().collect()))
}

/// The first guess, in the order that breaks ties, that achieves the position's cost; and those of
/// `useful` that are still useful after it.
fn first_best(
    search: &Search,
    position: &Position,
    useful: &[usize],
) -> Searched<Option<(usize, Vec<usize>)>> {
    let (words, answers) = (position.words(), position.answers());
    if answers.len() <= 2 {
        return Ok(Some((answers[0], Vec::new())));
    }
    let is_other = |&guess: &usize| !position.can_win(guess) && position.allows(&words[guess]);
    let others = || useful.iter().copied().filter(is_other).collect();
    let cost = search.cost(position, others)?;
    // A guess that costs 2n or less leaves no bucket to search, so no table is needed below it.
    let others = if cost <= 2 * answers.len() as Cost { Vec::new() } else { others() };
    let (root, mut scratch) = (Root::new(search, position, &others)?, Scratch::default());
    for guess in answers.iter().copied().chain((0..words.guesses().len()).filter(is_other)) {
        if root.cost(guess, cost + 1, &mut scratch)? <= cost {
            return Ok(Some((guess, root.table.guesses)));
        }
    }
    Ok(None)
}

impl Tree {
    pub(crate) fn new(guess: &Word, can_win: bool, next: Vec<(Pattern, Self)>) -> Self {
        let answers = usize::from(can_win) + next.iter().map(|(_, t)| t.answers).sum::<usize>();
        let total_guesses = answers + next.iter().map(|(_, t)| t.total_guesses).sum::<usize>();
        Self { guess: guess.clone(), can_win, answers, total_guesses, next }
    }

    /// The guesses that it plays against `answer`, which is the last. `None` if it never finds it.
    pub fn play(&self, answer: &Word) -> Option<Vec<&Word>> {
        let (mut tree, mut guesses) = (self, vec![&self.guess]);
        while tree.guess != *answer {
            let pattern = Pattern::of(&tree.guess, answer);
            tree = &tree.next.iter().find(|(branch, _)| *branch == pattern)?.1;
            guesses.push(&tree.guess);
        }
        Some(guesses)
    }

    /// How many games it wins in each number of guesses.
    pub fn distribution(&self) -> BTreeMap<usize, usize> {
        let (mut games, mut trees) = (BTreeMap::new(), vec![(1, self)]);
        while let Some((guesses, tree)) = trees.pop() {
            if tree.can_win {
                *games.entry(guesses).or_default() += 1;
            }
            trees.extend(tree.next.iter().map(|(_, next)| (guesses + 1, next)));
        }
        games
    }

    pub(super) fn check(&self, start: &Position, total: u64) -> Result<()> {
        let mut played = 0;
        for answer in start.answers().iter().map(|&answer| &start.words()[answer]) {
            let fault = |what: String| Error::Unsound(format!("against {answer}, {what}"));
            let guesses =
                self.play(answer).ok_or_else(|| fault("it has no guess to play".into()))?;
            if !start.guesses_left().allows(guesses.len()) {
                return Err(fault(format!("it takes {} guesses", guesses.len())));
            }
            let mut rule = *start.rule();
            for &guess in &guesses {
                if !rule.allows(guess) {
                    return Err(fault(format!("{guess} is illegal")));
                }
                rule = rule.after(guess, || Pattern::of(guess, answer));
            }
            played += guesses.len();
        }
        if played != total as usize {
            return Err(Error::Unsound(format!("it takes {played} guesses, not {total}")));
        }
        Ok(())
    }
}
