//! Why no strategy always wins.

use std::cmp::Reverse;

use serde::Serialize;

use super::bound::NO_STRATEGY;
use super::search::{Search, Searched};
use super::{Solver, stopped};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Bucket, Limit, Pattern, Position, Word, grouped};
use crate::phrase::{counted, some_of};

/// How many of the largest families in a bucket are tested.
const FAMILIES_TRIED: usize = 12;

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
    /// A clause that says what defeats `guess`, or every guess.
    pub fn describe(&self, guess: Option<&Word>) -> String {
        let who = match &self.family {
            Some(family) => format!("the {} words of the family {family}", self.answers.len()),
            None => counted(self.answers.len(), "answer"),
        };
        let when =
            guess.zip(self.pattern).map(|(guess, pattern)| format!("after {guess} {pattern}, "));
        let (when, words) = (when.unwrap_or_default(), some_of(&self.answers, 8));
        format!("{when}{who} cannot all be found in {}: {words}", self.guesses_left)
    }
}

impl Solver<'_> {
    /// What defeats `guess`, or with `None` every guess. Call it once that is known to have no total.
    pub fn obstacle(
        &self,
        position: &Position,
        guess: Option<&Word>,
        progress: &dyn Progress,
    ) -> Result<Option<Obstacle>> {
        let (search, mut suspects) = (&self.search(progress), Vec::new());
        // The simplest explanation comes first: the fewest blanks, in the smallest bucket.
        if let Some(guess) = guess {
            position.check(guess)?;
            self.check_buckets(position, guess)?;
            let outcomes = Vec::from_iter(position.outcomes(guess).into_iter().rev());
            suspects.extend(outcomes.iter().flat_map(|b| families(Some(b.pattern), &b.next, 1)));
            let whole = |Bucket { pattern, next }| (Some(pattern), None, next);
            suspects.extend(outcomes.into_iter().map(whole));
        } else {
            self.check(position, position.answers().len())?;
            suspects.extend((1..=2).flat_map(|blanks| families(None, position, blanks)));
        }
        let mut lost = first_lost(search, suspects).map_err(stopped(0))?;
        if let Some((pattern, None, bucket)) = &lost {
            lost = first_lost(search, families(*pattern, bucket, 2)).map_err(stopped(0))?.or(lost);
        }
        Ok(lost.map(|(pattern, family, lost)| {
            let answers = self.words.spell(lost.answers());
            Obstacle { pattern, family, answers, guesses_left: lost.guesses_left() }
        }))
    }
}

/// Answers that may be an obstacle, with its pattern and family.
type Suspect<'a> = (Option<Pattern>, Option<String>, Position<'a>);

fn first_lost<'a>(search: &Search, suspects: Vec<Suspect<'a>>) -> Searched<Option<Suspect<'a>>> {
    for suspect in suspects {
        if search.cost(&suspect.2, || suspect.2.other_guesses())? == NO_STRATEGY {
            return Ok(Some(suspect));
        }
    }
    Ok(None)
}

/// The largest sets of answers that differ only at `blanks` positions.
fn families<'a>(
    pattern: Option<Pattern>,
    position: &Position<'a>,
    blanks: u32,
) -> Vec<Suspect<'a>> {
    let (words, left) = (position.words(), position.guesses_left());
    if !left.allows(2) || blanks as usize >= words.word_length() {
        return Vec::new();
    }
    let name = |answer: usize, mask: u32| {
        let letters = words[answer].spelled_letters().enumerate();
        String::from_iter(letters.map(|(i, letter)| if mask >> i & 1 == 1 { "_" } else { letter }))
    };
    let masks = (0..1_u32 << words.word_length()).filter(|mask| mask.count_ones() == blanks);
    let families = masks.flat_map(|mask| grouped(position.answers(), |answer| name(answer, mask)));
    // Guessing them in turn finds as many as there are guesses.
    let mut families = Vec::from_iter(families.filter(|(_, answers)| !left.allows(answers.len())));
    families.sort_by_cached_key(|(name, answers)| (Reverse(answers.len()), name.clone()));
    let suspect = |(name, answers)| (pattern, Some(name), position.among(answers, None));
    families.into_iter().take(FAMILIES_TRIED).map(suspect).collect()
}
