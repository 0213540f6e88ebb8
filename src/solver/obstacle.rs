//! Why no strategy always wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bound::NO_STRATEGY;
use super::{Solver, unlimited};
use crate::{Pattern, Position, Word};

/// How many of the largest families in a bucket are tested.
const FAMILIES_TRIED: usize = 12;

/// Answers that cannot all be found in time, even if they were the only ones. Adding answers never
/// makes a position easier, so they prove that the whole has no strategy.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// The pattern that leads to them, if a guess was given.
    pub pattern: Option<Pattern>,
    /// What they have in common, like `_ight`, if they form a family.
    pub family: Option<String>,
    /// Their indices.
    pub answers: Vec<usize>,
    /// The guesses that remain for them.
    pub guesses_left: usize,
}

impl Solver<'_> {
    /// What defeats `guess`, or with `None` every guess. Call it once that is known to have no total.
    pub fn obstacle(&self, position: &Position, guess: Option<&Word>) -> Option<Obstacle> {
        let Some(guess) = guess else {
            return (1..=2).find_map(|blanks| self.losing_family(None, position, blanks));
        };
        let mut outcomes = position.outcomes(self.search.lists, guess);
        outcomes.reverse();
        let simplest =
            outcomes.iter().find_map(|(pattern, next)| self.losing_family(Some(*pattern), next, 1));
        simplest.or_else(|| {
            let (pattern, lost) = outcomes.into_iter().find(|(_, next)| self.is_lost(next))?;
            let (pattern, guesses_left) = (Some(pattern), lost.guesses_left);
            let family = self.losing_family(pattern, &lost, 2);
            family.or(Some(Obstacle { pattern, family: None, answers: lost.answers, guesses_left }))
        })
    }

    fn is_lost(&self, position: &Position) -> bool {
        unlimited(self.search.cost(position)) == NO_STRATEGY
    }

    /// Answers that differ only at `blanks` positions, and defeat every strategy.
    fn losing_family(
        &self,
        pattern: Option<Pattern>,
        position: &Position,
        blanks: u32,
    ) -> Option<Obstacle> {
        let lists = self.search.lists;
        let length = lists.word_length();
        if position.guesses_left < 2 || blanks as usize >= length {
            return None;
        }
        let mut families = BTreeMap::<String, Vec<usize>>::new();
        for mask in (0..1_u32 << length).filter(|mask| mask.count_ones() == blanks) {
            for &answer in &position.answers {
                let letters = lists[answer].spelled_letters().enumerate();
                let name = letters
                    .map(|(i, letter)| if mask >> i & 1 == 1 { "_" } else { letter })
                    .collect();
                families.entry(name).or_default().push(answer);
            }
        }
        // Guessing them in turn finds as many as there are guesses.
        let mut families: Vec<_> =
            families.into_iter().filter(|(_, f)| f.len() > position.guesses_left).collect();
        families.sort_by_key(|(_, answers)| Reverse(answers.len()));
        families.into_iter().take(FAMILIES_TRIED).find_map(|(name, answers)| {
            let alone = Position { answers, ..*position };
            let Position { guesses_left, .. } = alone;
            self.is_lost(&alone).then_some(Obstacle {
                pattern,
                family: Some(name),
                answers: alone.answers,
                guesses_left,
            })
        })
    }
}
