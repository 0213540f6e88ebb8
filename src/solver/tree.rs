//! A whole strategy, and its check by replay.

use std::collections::{BTreeMap, HashMap};
use std::slice::from_ref;
use std::sync::Mutex;

use serde::{Serialize, Serializer};

use super::Solver;
use super::search::Search;
use super::search::bound::{Cost, NO_STRATEGY};
use super::search::cut::Cut;
use super::search::opening::cost_by_buckets;
use super::ties::Chooser;
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Bucket, Pattern, Position, Word};
use crate::threads::{locked, map_in_order};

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

/// Each of these strategies is replayed against every answer by the plain rules, and comes with its total.
/// `None` is a proof that none always wins.
impl Solver {
    /// An optimal strategy, with the shortest games of any.
    pub(crate) fn tree(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Option<(Tree, Cost)>> {
        let total @ ..NO_STRATEGY = self.cost(position, opening, progress)? else {
            return Ok(None);
        };
        let chooser = &Chooser::new(self.search(progress));
        let tree = grow_opening(&chooser.search, position, opening, &|end| grow(chooser, end))?;
        match tree.replay(position)? {
            played if played == total => Ok(Some((tree, total))),
            played => {
                Err(Error::Unsound(format!("a strategy takes {played} guesses, not {total}")))
            }
        }
    }

    /// A strategy that tries only `width` guesses at each position.
    pub(crate) fn cut_tree(
        &self,
        position: &Position,
        opening: &[Word],
        width: usize,
        progress: &dyn Progress,
    ) -> Result<Option<(Tree, Cost)>> {
        self.check_buckets(position, &opening[0])?;
        // Each bucket has a search to itself, so that the threads cannot affect what it finds.
        let (search, by_first_answer) = (&self.search(progress), Mutex::new(HashMap::new()));
        let total = cost_by_buckets(search, position, opening, &|Bucket { next, .. }| {
            let cut = Cut::new(width);
            let search = cut.search(self, progress);
            let cost = search.cost(next)?;
            if cost < NO_STRATEGY {
                let tree = grow(&Chooser::new(search), next)?;
                locked(&by_first_answer).insert(next.answers()[0], tree);
            }
            Ok(cost)
        })?;
        if total == NO_STRATEGY {
            return Ok(None);
        }
        let branch = |end: &Position| {
            Ok(locked(&by_first_answer)
                .remove(&end.answers()[0])
                .expect("each bucket has its tree"))
        };
        let tree = grow_opening(search, position, opening, &branch)?;
        let total = tree.replay(position)?;
        Ok(Some((tree, total)))
    }
}

/// The strategy that the search finds from a position that has one.
fn grow(chooser: &Chooser, position: &Position) -> Result<Tree> {
    let guess = from_ref(&position.words()[chooser.guess(position)?]);
    grow_opening(&chooser.search, position, guess, &|end| grow(chooser, end))
}

pub(super) fn grow_from(search: &Search, position: &Position, guess: &Word) -> Result<Tree> {
    let chooser = &Chooser::new(*search);
    grow_opening(search, position, from_ref(guess), &|end| grow(chooser, end))
}

/// The strategy that plays an `opening`, and `then` gives what follows wherever that ends.
fn grow_opening(
    search: &Search,
    position: &Position,
    opening: &[Word],
    then: &(dyn Fn(&Position) -> Result<Tree> + Sync),
) -> Result<Tree> {
    let (guess, left) = (&opening[0], &opening[1..]);
    let outcomes = position.outcomes(guess);
    let later = outcomes.iter().map(|bucket| bucket.next.answers().len()).sum::<usize>();
    let branch = |Bucket { pattern, next }: &Bucket| match next.goes_on_with(left) {
        true => Ok((*pattern, grow_opening(search, next, left, then)?)),
        false => Ok((*pattern, then(next)?)),
    };
    let next: Result<Vec<_>> = match search.is_parallel() && later >= 100 {
        true => map_in_order(&outcomes, search.progress, branch).into_iter().collect(),
        false => outcomes.iter().map(branch).collect(),
    };
    Ok(Tree::new(guess, later < position.answers().len(), next?))
}

impl Tree {
    fn new(guess: &Word, can_win: bool, next: Vec<(Pattern, Self)>) -> Self {
        let answers = usize::from(can_win) + next.iter().map(|(_, t)| t.answers).sum::<usize>();
        let total_guesses = answers + next.iter().map(|(_, t)| t.total_guesses).sum::<usize>();
        Self { guess: guess.clone(), can_win, answers, total_guesses, next }
    }

    /// What follows if its guess gets `pattern`.
    pub fn after(&self, pattern: Pattern) -> Option<&Self> {
        self.next.iter().find(|(branch, _)| *branch == pattern).map(|(_, tree)| tree)
    }

    /// The guesses that it plays against `answer`, which is the last. `None` if it never finds it.
    pub fn play(&self, answer: &Word) -> Option<Vec<&Word>> {
        let (mut tree, mut guesses) = (self, vec![&self.guess]);
        while tree.guess != *answer {
            tree = tree.after(Pattern::of(&tree.guess, answer))?;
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

    /// Plays every answer by the plain rules, and returns the cost. Only the first guess may be illegal.
    pub(super) fn replay(&self, start: &Position) -> Result<u64> {
        let mut played = 0;
        for &index in start.answers() {
            let answer = &start.words()[index];
            let fault =
                |what: String| Error::Unsound(format!("a strategy fails against {answer}: {what}"));
            let guesses =
                self.play(answer).ok_or_else(|| fault("it has no guess to play".into()))?;
            if !start.guesses_left().allows(guesses.len()) {
                return Err(fault(format!("it takes {} guesses", guesses.len())));
            }
            let mut rule = start.rule().clone();
            for (turn, &guess) in guesses.iter().enumerate() {
                if turn > 0 && !rule.allows(guess) {
                    return Err(fault(format!("{guess} is illegal")));
                }
                rule = rule.after(guess, || Pattern::of(guess, answer));
            }
            played += start.goal().price(guesses.len()) * start.weight_of_answer(index);
        }
        Ok(played)
    }
}
