//! Why no strategy always wins.

use serde::Serialize;

use crate::budget::{Budget, Progress, Quietly, unless_stopped};
use crate::error::Result;
use crate::game::{Bucket, Goal, Limit, Pattern, Position, Word};
use crate::solver::Solver;
use crate::solver::search::opening::has_a_lost_family;
use crate::solver::search::{Search, family};

/// How many of the largest families in a bucket are tested.
const FAMILIES_TRIED: usize = 12;
/// How far past the limit, and for about two seconds a step, to look for one that would do.
const MOST_FURTHER_GUESSES: usize = 30;
const WORK_A_LIMIT: u64 = 2_000_000_000;

/// Why a guess has no strategy, and what would give it one, as far as there was time to find out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Defeat {
    /// What it fails on.
    pub obstacle: Option<Obstacle>,
    /// A number of guesses left with which it always wins: the lowest, unless one below is too much work to decide.
    pub wins_within: Option<usize>,
}

/// Answers that cannot all be found in time, even if they were the only ones. Adding answers never
/// makes a position easier, so they prove that the whole has no strategy.
#[derive(Clone, Debug, Serialize)]
pub struct Obstacle {
    /// The pattern that leads to them, if a guess was given.
    pub pattern: Option<Pattern>,
    /// What they have in common, like `_ight`, if they form a family.
    pub family: Option<String>,
    /// The words.
    pub answers: Vec<Word>,
    /// The guesses that remain for them.
    pub guesses_left: Limit,
}

impl Obstacle {
    fn new(pattern: Option<Pattern>, family: Option<String>, lost: &Position) -> Self {
        let answers = lost.words().spell(lost.answers());
        Self { pattern, family, answers, guesses_left: lost.guesses_left() }
    }
}

impl Solver {
    /// Whether no strategy from `guess` always wins. That is far less work than its total.
    pub(crate) fn can_lose(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<bool> {
        self.check_buckets(position, guess)?;
        can_lose(&self.search(progress), position, guess)
    }

    /// For a `guess` that can lose.
    pub(crate) fn defeat(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Defeat> {
        self.check_buckets(position, guess)?;
        let obstacle = unless_stopped(obstacle(&self.search(progress), position, guess))?;
        let wins_within = self.wins_within(position, std::slice::from_ref(guess), progress)?;
        Ok(Defeat { obstacle: obstacle.flatten(), wins_within })
    }

    /// For a position where every guess can lose. The limit that would do is that for `guess`.
    pub(crate) fn defeat_of_all(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Defeat> {
        let families = unless_stopped(lost_families(&self.search(progress), None, position))?;
        let wins_within = self.wins_within(position, std::slice::from_ref(guess), progress)?;
        Ok(Defeat { obstacle: families.into_iter().flatten().next(), wins_within })
    }

    /// As [`Defeat::wins_within`].
    pub(crate) fn wins_within(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Option<usize>> {
        let enough = position.answers().len() + opening.len();
        let (left, progress) = (position.guesses_left().at_most(enough), &Quietly(progress));
        let (solver, position) = (
            self.afresh(),
            position.with_goal(Goal::Average).among(position.answers().to_vec(), None),
        );
        for limit in
            (left + 1..=left + MOST_FURTHER_GUESSES).take_while(|_| progress.spend(0).is_ok())
        {
            let position = position.with_limit(Limit::Guesses(limit));
            let found = solver.cut_tree(&position, opening, 1, &Budget::of(WORK_A_LIMIT, progress));
            if unless_stopped(found)?.flatten().is_some() {
                return Ok(Some(limit));
            }
        }
        Ok(None)
    }
}

/// The simplest explanation comes first: the fewest blanks, in the smallest bucket.
fn obstacle(search: &Search, position: &Position, guess: &Word) -> Result<Option<Obstacle>> {
    let outcomes = position.outcomes(guess);
    for Bucket { pattern, next } in outcomes.iter().rev() {
        if let Some(lost) = lost_with(search, Some(*pattern), next, 1, 1)?.pop() {
            return Ok(Some(lost));
        }
    }
    for Bucket { pattern, next } in outcomes.iter().rev() {
        if search.is_lost(next)? {
            let family = lost_with(search, Some(*pattern), next, 2, 1)?.pop();
            return Ok(family.or(Some(Obstacle::new(Some(*pattern), None, next))));
        }
    }
    Ok(None)
}

pub(super) fn can_lose(search: &Search, position: &Position, guess: &Word) -> Result<bool> {
    let buckets = position.outcomes(guess);
    if !position.guesses_left().allows(1) || has_a_lost_family(search, &buckets)? {
        return Ok(true);
    }
    let wider_families = buckets.iter().flat_map(|bucket| family::of_position(&bucket.next, 2, 1));
    let buckets = buckets.iter().rev().map(|bucket| bucket.next.clone());
    for position in wider_families.map(|(_, family)| family).chain(buckets) {
        if search.is_lost(&position)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The families of a position that are lost on their own: of one blank, or else of two.
pub(super) fn lost_families(
    search: &Search,
    pattern: Option<Pattern>,
    position: &Position,
) -> Result<Vec<Obstacle>> {
    let lost = lost_with(search, pattern, position, 1, usize::MAX)?;
    if lost.is_empty() { lost_with(search, pattern, position, 2, usize::MAX) } else { Ok(lost) }
}

fn lost_with(
    search: &Search,
    pattern: Option<Pattern>,
    position: &Position,
    blanks: u32,
    most: usize,
) -> Result<Vec<Obstacle>> {
    let mut lost = Vec::new();
    for (name, family) in family::of_position(position, blanks, FAMILIES_TRIED) {
        if lost.len() < most && position.guesses_left().allows(2) && search.is_lost(&family)? {
            lost.push(Obstacle::new(pattern, Some(name), &family));
        }
    }
    Ok(lost)
}
