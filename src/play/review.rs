//! Skill and luck, turn by turn.

use super::Game;
use crate::lists::chance_among;
use crate::solver::{QuickSolver, estimate};
use crate::{Clue, Error, Lists, Position, Result, Rules, Word};

/// One guess of a finished game.
#[derive(Clone, Debug)]
pub struct Turn {
    /// What was played, and its colours.
    pub clue: Clue,
    /// The listed answers that fitted before and after it.
    pub answers: [usize; 2],
    /// The other allowed words that fitted before and after it.
    pub other_words: [usize; 2],
    /// The index of the guess that [`Game::advise`] puts first. `None` if no allowed word fitted.
    pub best: Option<usize>,
    /// Skill: how many more guesses the one played needs than the best, on average.
    pub cost: Option<f64>,
    /// Whether `best` and `cost` come from exhaustive search. Otherwise they are estimates.
    pub is_exact: bool,
    /// Whether it gave up a sure win within the limit.
    pub risks_losing: bool,
    /// Luck: the chance of colours that leave more words, with half that of those that leave as
    /// many. `None` if no word in play would have given these colours.
    pub luck: Option<f64>,
    /// Whether hard mode, if it was on, forbade it.
    pub breaks_hard_mode: bool,
}

/// Judges each of `guesses` against the secret `answer`. None of the words need be listed.
pub fn review(lists: &Lists, rules: Rules, guesses: &[Word], answer: &Word) -> Result<Vec<Turn>> {
    if guesses.iter().rev().skip(1).any(|guess| guess == answer) {
        return Err(Error::Argument(format!("{answer} is the answer, so no guess can follow it")));
    }
    let mut game = Game::new(lists, rules, &[])?;
    let turns = guesses.iter().map(|guess| {
        let clue = Clue::of(guess, answer);
        let next = game.with(&clue);
        judge(&std::mem::replace(&mut game, next.clone()), clue, &next)
    });
    Ok(turns.collect())
}

fn judge(game: &Game, clue: Clue, next: &Game) -> Turn {
    let (position, weights) = game.as_played();
    let view = View { lists: game.lists, position: &position, weights: weights.as_deref() };
    let advice = game.advise(1);
    let best = advice.suggestions.first();
    let exact_best = best.and_then(|best| best.expected_guesses);
    let exact = exact_best.and_then(|best| {
        let (played, risks_losing) = view.exact_guesses(&clue.guess)?;
        Some((played - best, risks_losing))
    });
    let estimated = || {
        best.map(|best| {
            view.estimated_guesses(&clue.guess) - view.estimated_guesses(&game.lists[best.guess])
        })
    };
    Turn {
        answers: [game, next].map(|game| game.position.answers.len()),
        other_words: [game, next].map(|game| game.others.len()),
        best: best.map(|best| best.guess),
        // A guess that breaks the rules or takes a risk may beat the best that does not.
        cost: exact.map(|(cost, _)| cost).or_else(estimated).map(|cost| cost.max(0.0)),
        is_exact: exact.is_some(),
        risks_losing: exact.is_some_and(|(_, risks_losing)| risks_losing),
        luck: view.luck(&clue),
        breaks_hard_mode: !position.allows(&clue.guess),
        clue,
    }
}

/// What the player knew before a guess.
struct View<'a> {
    lists: &'a Lists,
    position: &'a Position,
    weights: Option<&'a [u64]>,
}

impl View<'_> {
    fn chance(&self, words: &[usize]) -> f64 {
        chance_among(words, &self.position.answers, self.weights)
    }

    /// The average with perfect play after `guess`, and whether that has to run past the limit.
    fn exact_guesses(&self, guess: &Word) -> Option<(f64, bool)> {
        let solver = QuickSolver::new(self.lists, self.position)?;
        let in_time = solver.total(self.position, guess)?;
        let unlimited = || {
            solver.total(&Position { guesses_left: usize::MAX, ..self.position.clone() }, guess)?
        };
        let total = in_time.or_else(unlimited)?;
        Some((f64::from(total) / self.position.answers.len() as f64, in_time.is_none()))
    }

    fn estimated_guesses(&self, guess: &Word) -> f64 {
        let later = self.position.outcomes(self.lists, guess).into_iter().map(|(_, next)| {
            let size = next.answers.len();
            self.chance(&next.answers) * f64::from(estimate(size)) / size as f64
        });
        1.0 + later.sum::<f64>()
    }

    fn luck(&self, clue: &Clue) -> Option<f64> {
        let buckets = crate::buckets_of(
            self.lists,
            std::slice::from_ref(&clue.guess),
            &self.position.answers,
        );
        let left = |bucket: &crate::Bucket| {
            if bucket.patterns[0].is_win() { 0 } else { bucket.answers.len() }
        };
        let actual = left(buckets.iter().find(|bucket| bucket.patterns[0] == clue.pattern)?);
        let credit = |bucket| (left(bucket).cmp(&actual) as i8 + 1) as f64 / 2.0;
        Some(buckets.iter().map(|bucket| credit(bucket) * self.chance(&bucket.answers)).sum())
    }
}
