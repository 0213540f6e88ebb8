//! Skill and luck, turn by turn.

use serde::Serialize;

use super::{Basis, Game, merit};
use crate::budget::{Progress, Quietly};
use crate::error::{Error, Result};
use crate::game::{Bucket, Clue, Limit, Pattern, Position, Rules, Word};
use crate::lists::Lists;
use crate::solver::{Solver, further_guesses};

/// A finished game, judged.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// The secret.
    pub answer: Word,
    /// Whether it was found within the limit.
    pub won: bool,
    /// Each guess.
    pub turns: Vec<Turn>,
}

/// One guess of a finished game.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    /// What was played.
    pub word: Word,
    /// Its colours.
    pub pattern: Pattern,
    /// The listed answers that fitted before it.
    pub answers_before: usize,
    /// Those that fitted after it.
    pub answers_after: usize,
    /// The other allowed words that fitted before it.
    pub other_words_before: usize,
    /// Those that fitted after it.
    pub other_words_after: usize,
    /// The guess that [`Game::advise`] puts first. `None` if no allowed word fitted.
    pub best: Option<Word>,
    /// Skill: how many more guesses the one played needs than the best, on average.
    pub cost: Option<f64>,
    /// Whether `best` and `cost` come from exhaustive search.
    #[serde(rename = "exact")]
    pub is_exact: bool,
    /// How `cost` was found: as [`Basis::name`], or `estimate` if from the sizes of the buckets.
    pub method: &'static str,
    /// Luck: the chance of colours that leave more words, with half that of those that leave as
    /// many. `None` if no word in play would have given these colours.
    pub luck: Option<f64>,
    /// Whether it gave up a sure win within the limit.
    pub risks_losing: bool,
    /// Whether hard mode, if it was on, forbade it.
    pub breaks_hard_mode: bool,
}

/// Judges each of `guesses` against the secret `answer`. None of the words need be listed. If the
/// work is stopped, the remaining turns get estimates.
pub fn review(
    lists: &Lists,
    rules: Rules,
    guesses: &[Word],
    answer: &Word,
    progress: &dyn Progress,
) -> Result<Review> {
    guesses.iter().chain([answer]).try_for_each(|word| lists.check_length(word))?;
    if guesses.iter().rev().skip(1).any(|guess| guess == answer) {
        return Err(Error::GuessAfterWin(answer.clone()));
    }
    let mut game = Game::new(lists, rules, &[])?;
    let turns = guesses.iter().map(|guess| {
        let clue = Clue::of(guess, answer);
        let next = game.with(&clue);
        judge(&std::mem::replace(&mut game, next.clone()), clue, &next, progress)
    });
    let won = guesses.last() == Some(answer) && rules.limit.allows(guesses.len());
    Ok(Review { answer: answer.clone(), won, turns: turns.collect() })
}

fn judge(game: &Game, clue: Clue, next: &Game, progress: &dyn Progress) -> Turn {
    let (position, advice) = (&game.as_played(), game.advise_within(1, progress));
    let best = advice.suggestions.first();
    let searched = best.and_then(|best| best.expected_guesses).and_then(|best| {
        let (played, risks_losing) =
            searched_guesses(position, &clue.guess, advice.basis, progress)?;
        Some((played - best, risks_losing))
    });
    let [played, best] = [Some(&clue.guess), best.map(|best| &best.word)];
    let estimated = |word: Option<&Word>| Some(estimated_guesses(position, word?));
    let cost =
        searched.map(|(cost, _)| cost).or_else(|| Some(estimated(played)? - estimated(best)?));
    Turn {
        answers_before: game.position.answers().len(),
        answers_after: next.position.answers().len(),
        other_words_before: game.others.len(),
        other_words_after: next.others.len(),
        best: best.cloned(),
        // A guess that breaks the rules or takes a risk may beat the best that does not.
        cost: cost.map(|cost| cost.max(0.0)),
        is_exact: searched.is_some() && advice.basis == Basis::Exact,
        method: searched.map_or("estimate", |_| advice.basis.name()),
        luck: luck(position, &clue),
        risks_losing: searched.is_some_and(|(_, risks_losing)| risks_losing),
        breaks_hard_mode: !position.allows(&clue.guess),
        word: clue.guess,
        pattern: clue.pattern,
    }
}

/// The average after `guess`, and whether that has to run past the limit.
fn searched_guesses(
    position: &Position,
    guess: &Word,
    basis: Basis,
    progress: &dyn Progress,
) -> Option<(f64, bool)> {
    let solver = &Solver::with_memory(position.words(), Solver::DEFAULT_MEMORY);
    let total =
        |limit| merit::total(solver, &position.with_limit(limit), guess, basis, &Quietly(progress));
    let in_time = total(position.guesses_left())?;
    Some((position.average(in_time.or_else(|| total(Limit::Unlimited)?)?), in_time.is_none()))
}

fn estimated_guesses(position: &Position, guess: &Word) -> f64 {
    let later = position.outcomes(guess).into_iter().map(|Bucket { next, .. }| {
        let likeliest =
            next.answers().iter().map(|&answer| next.chance(&[answer])).fold(0.0, f64::max);
        let further = f64::from(further_guesses(next.answers().len()));
        position.chance(next.answers()) * (2.0 - likeliest + further)
    });
    1.0 + later.sum::<f64>()
}

fn luck(position: &Position, clue: &Clue) -> Option<f64> {
    let buckets = position.buckets(&clue.guess);
    let left = |b: &Bucket| if b.pattern.is_win() { 0 } else { b.next.answers().len() };
    let actual = left(buckets.iter().find(|bucket| bucket.pattern == clue.pattern)?);
    let credit = |bucket| (left(bucket).cmp(&actual) as i8 + 1) as f64 / 2.0;
    Some(buckets.iter().map(|b| credit(b) * position.chance(b.next.answers())).sum())
}
