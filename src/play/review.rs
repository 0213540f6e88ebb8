//! Skill and luck, turn by turn.

use jiff::civil::Date;
use serde::Serialize;

use super::merit::Judge;
use super::{Advice, Basis, Game};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Bucket, Clue, Limit, Mode, Pattern, Position, Rules, Word, grouped};
use crate::lists::Lists;
use crate::solver::further_guesses;
use crate::threads::map_in_order;

/// A finished game, as a player or a bot recorded it.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// The guesses that were played, in order.
    pub guesses: Vec<Word>,
    /// The secret, which is the last of them if it was found.
    pub answer: Word,
    /// Its own mode, in place of that of the rules.
    pub mode: Option<Mode>,
    /// Its day.
    pub date: Option<Date>,
    /// Its line, if it comes from a file.
    pub line: Option<u32>,
}

impl GameRecord {
    /// A game with no mode, day or line of its own.
    pub fn new(guesses: Vec<Word>, answer: Word) -> Self {
        Self { guesses, answer, mode: None, date: None, line: None }
    }

    pub(super) fn rules(&self, usual: Rules) -> Rules {
        Rules { mode: self.mode.unwrap_or(usual.mode), ..usual }
    }
}

/// A finished game, judged.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// The secret.
    pub answer: Word,
    /// Whether it was found within the limit.
    pub won: bool,
    /// The guesses that it counts as: for a lost game, the limit plus one.
    pub counts_as: usize,
    /// The name of its mode.
    pub mode: &'static str,
    /// Its day, like `2026-08-21`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// Each guess.
    pub turns: Vec<Turn>,
}

impl Review {
    /// The game as a line of a file of games. One that was given up has none, since with the answer
    /// after its guesses it would read as a win.
    pub fn line(&self, limit: Limit) -> Option<String> {
        let mut words = Vec::from_iter(self.turns.iter().map(|turn| turn.word.as_str()));
        let is_found = self.turns.last().is_some_and(|turn| turn.word == self.answer);
        words.extend((!is_found).then_some(self.answer.as_str()));
        (is_found || !limit.allows(words.len())).then(|| words.join(" "))
    }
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
    /// Whether hard or strict mode, if one was on, forbade it.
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
    let game = GameRecord::new(guesses.into(), answer.clone());
    Ok(review_each(lists, rules, &[game], progress)?.swap_remove(0))
}

/// Judges `games`. Turns that they share are judged once.
pub fn review_each(
    lists: &Lists,
    rules: Rules,
    games: &[GameRecord],
    progress: &dyn Progress,
) -> Result<Vec<Review>> {
    for GameRecord { guesses, answer, .. } in games {
        guesses.iter().chain([answer]).try_for_each(|word| lists.check_length(word))?;
        if guesses.iter().rev().skip(1).any(|guess| guess == answer) {
            return Err(Error::GuessAfterWin(answer.clone()));
        }
    }
    let mut reviews =
        Vec::from_iter(games.iter().map(|game @ GameRecord { guesses, answer, .. }| {
            let won = guesses.last() == Some(answer) && rules.limit.allows(guesses.len());
            let counts_as = match rules.limit {
                Limit::Guesses(limit) if !won => limit + 1,
                _ => guesses.len() + usize::from(!won),
            };
            let (mode, date) =
                (game.rules(rules).mode.name(), game.date.map(|date| date.to_string()));
            Review { answer: answer.clone(), won, counts_as, mode, date, turns: Vec::new() }
        }));
    progress.start("Judging turns", games.iter().map(|game| game.guesses.len() as u64).sum());

    // Games that have had the same mode and clues are judged together, a turn at a time.
    let mut groups = Vec::new();
    for (_, members) in grouped(&Vec::from_iter(0..games.len()), |game| reviews[game].mode) {
        groups.push((Game::new(lists, games[members[0]].rules(rules), &[])?, members));
    }
    for turn in 0..games.iter().map(|game| game.guesses.len()).max().unwrap_or(0) {
        groups
            .iter_mut()
            .for_each(|(_, members)| members.retain(|&game| turn < games[game].guesses.len()));
        groups.retain(|(_, members)| !members.is_empty());
        let judged = map_in_order(&groups, progress, |(game, members)| {
            let judge = &Judge::new(lists, game.as_played(), progress);
            let (advice, mut judged) = (game.advise_by(judge, 1, |_| true), Vec::new());
            for (_, members) in grouped(members, |game| games[game].guesses[turn].letters()) {
                let guess = &games[members[0]].guesses[turn];
                let skill = skill(judge, &advice, guess);
                for (pattern, members) in
                    grouped(&members, |game| Pattern::of(guess, &games[game].answer))
                {
                    let next = game.with(&Clue { guess: guess.clone(), pattern });
                    judged.push((skill.turn(game, &next, &judge.position), next, members));
                }
            }
            progress.advance(members.len() as u64);
            judged
        });
        groups.clear();
        for (turn, next, members) in judged.into_iter().flatten() {
            members.iter().for_each(|&game| reviews[game].turns.push(turn.clone()));
            groups.push((next, members));
        }
    }
    Ok(reviews)
}

/// How a guess compares with the best, whatever colours it got.
struct Skill {
    best: Option<Word>,
    cost: Option<f64>,
    /// `None` for an estimate.
    basis: Option<Basis>,
    risks_losing: bool,
}

fn skill(judge: &Judge, advice: &Advice, guess: &Word) -> Skill {
    let (position, best) = (&judge.position, advice.suggestions.first());
    let total = |limit| judge.total(&position.with_limit(limit), guess, advice.basis);
    let searched = best.and_then(|best| {
        let least = best.expected_guesses?;
        if best.word == *guess {
            return Some((0.0, advice.basis, false));
        }
        let (in_time, basis) = total(position.guesses_left())?;
        let (played, basis) =
            if in_time.is_some() { (in_time, basis) } else { total(Limit::Unlimited)? };
        Some((position.average(played?) - least, basis, in_time.is_none()))
    });
    let estimated = || {
        best.map(|best| {
            estimated_guesses(position, guess) - estimated_guesses(position, &best.word)
        })
    };
    Skill {
        best: best.map(|best| best.word.clone()),
        // A guess that breaks the rules or takes a risk may beat the best that does not.
        cost: searched.map(|(cost, ..)| cost).or_else(estimated).map(|cost| cost.max(0.0)),
        basis: searched.map(|(_, basis, _)| basis),
        risks_losing: searched.is_some_and(|(.., risks_losing)| risks_losing),
    }
}

impl Skill {
    fn turn(&self, game: &Game, next: &Game, position: &Position) -> Turn {
        let clue = &next.clues()[game.clues().len()];
        Turn {
            word: clue.guess.clone(),
            pattern: clue.pattern,
            answers_before: game.position.answers().len(),
            answers_after: next.position.answers().len(),
            other_words_before: game.others.len(),
            other_words_after: next.others.len(),
            best: self.best.clone(),
            cost: self.cost,
            is_exact: self.basis == Some(Basis::Exact),
            method: self.basis.map_or("estimate", Basis::name),
            luck: luck(position, clue),
            risks_losing: self.risks_losing,
            breaks_hard_mode: !position.allows(&clue.guess),
        }
    }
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
