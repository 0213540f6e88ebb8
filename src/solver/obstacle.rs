//! Why no strategy always wins.

use serde::Serialize;

use super::cut::Cut;
use super::root::has_a_lost_family;
use super::search::Search;
use super::{Solver, family};
use crate::budget::{Budget, Progress, Quietly, unless_stopped};
use crate::error::Result;
use crate::game::{Limit, Pattern, Position, Word};
use crate::phrase::{counted, some_of};

/// How many of the largest families in a bucket are tested.
const FAMILIES_TRIED: usize = 12;
const MOST_FURTHER_GUESSES: usize = 30;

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

    /// A clause that says what defeats `guess`, or every guess.
    pub fn describe(&self, guess: Option<&Word>) -> String {
        let who = match &self.family {
            Some(family) => format!("the {} words of the family {family}", self.answers.len()),
            None => counted(self.answers.len(), "answer"),
        };
        let when =
            guess.zip(self.pattern).map(|(guess, pattern)| format!("after {guess} {pattern}, "));
        let (when, words) = (when.unwrap_or_default(), some_of(&self.answers, 8));
        match self.guesses_left {
            Limit::Guesses(0) => format!("{when}no guess is left for {who}: {words}"),
            left => format!("{when}{who} cannot all be found in {left}: {words}"),
        }
    }
}

impl Solver<'_> {
    /// Whether no strategy from `guess` always wins. That is far less work than its total.
    pub(crate) fn can_lose(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<bool> {
        self.check_buckets(position, guess)?;
        can_lose(&Cut::new(1).search(self, progress), position, guess)
    }

    /// What defeats `guess`, or with `None` every guess. Call it once that is known to have no total.
    pub fn obstacle(
        &self,
        position: &Position,
        guess: Option<&Word>,
        progress: &dyn Progress,
    ) -> Result<Option<Obstacle>> {
        let cut = Cut::new(1);
        let search = &cut.search(self, progress);
        let Some(guess) = guess else {
            self.check(position, position.answers().len(), 1)?;
            return Ok(lost_families(search, None, position)?.into_iter().next());
        };
        position.check(guess)?;
        self.check_buckets(position, guess)?;
        // The simplest explanation comes first: the fewest blanks, in the smallest bucket.
        let find = || {
            let outcomes = position.outcomes(guess);
            for bucket in outcomes.iter().rev() {
                if let Some(lost) =
                    lost_with(search, Some(bucket.pattern), &bucket.next, 1, 1)?.pop()
                {
                    return Ok(Some(lost));
                }
            }
            for bucket in outcomes.iter().rev() {
                if search.is_lost(&bucket.next)? {
                    let family = lost_with(search, Some(bucket.pattern), &bucket.next, 2, 1)?.pop();
                    return Ok(family.or(Some(Obstacle::new(
                        Some(bucket.pattern),
                        None,
                        &bucket.next,
                    ))));
                }
            }
            Result::Ok(None)
        };
        find()
    }

    /// For a guess that has no total: a limit on the guesses left under which it has. That is the
    /// lowest, unless a lower one is too much work to decide. `None` if it finds none.
    pub fn wins_within(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<usize>> {
        self.opening_wins_within(position, std::slice::from_ref(guess), progress)
    }

    pub(crate) fn opening_wins_within(
        &self,
        position: &Position,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Option<usize>> {
        let enough = position.answers().len() + opening.len();
        let (left, progress) = (position.guesses_left().at_most(enough), &Quietly(progress));
        let position = position.among(position.answers().to_vec(), None);
        for limit in left + 1..=left + MOST_FURTHER_GUESSES {
            let position = position.with_limit(Limit::Guesses(limit));
            let found =
                self.opening_strategy(&position, opening, 1, &Budget::of(2_000_000_000, progress));
            match unless_stopped(found)? {
                Some(Some(_)) => return Ok(Some(limit)),
                _ if progress.spend(0).is_err() => break,
                _ => {}
            }
        }
        Ok(None)
    }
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
