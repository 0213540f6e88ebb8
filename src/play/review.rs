//! Skill and luck, turn by turn.

use std::slice::from_ref;

use jiff::civil::Date;
use serde::Serialize;

use super::{Advice, Game};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Bucket, Clue, Goal, Limit, Mode, Pattern, Position, Rules, Word, grouped};
use crate::lab::{Effort, Lab};
use crate::ranking::Estimator;
use crate::solver::Figure;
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
        Rules { mode: self.mode.unwrap_or(usual.mode), goal: Goal::Average, ..usual }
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
#[derive(Clone, Debug)]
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
    /// The guess that [`Lab::advise`] puts first. `None` if no allowed word fitted.
    pub best: Option<Word>,
    /// Skill: how many more guesses the one played needs than the best, on average.
    pub cost: Figure,
    /// Luck: the chance of colours that leave more words, with half that of those that leave as
    /// many. `None` if no word in play would have given these colours.
    pub luck: Option<f64>,
    /// Whether it gave up a sure win within the limit.
    pub risks_losing: bool,
    /// Whether hard or strict mode, if one was on, forbade it.
    pub breaks_hard_mode: bool,
}

impl Lab {
    /// Judges each of `guesses` against the secret `answer`. None of the words need be listed.
    pub fn review(
        &self,
        rules: Rules,
        guesses: &[Word],
        answer: &Word,
        progress: &dyn Progress,
    ) -> Result<Review> {
        let game = GameRecord::new(guesses.into(), answer.clone());
        Ok(self.review_each(rules, &[game], progress)?.swap_remove(0))
    }

    /// Judges `games`. Turns that they share are judged once.
    pub fn review_each(
        &self,
        rules: Rules,
        games: &[GameRecord],
        progress: &dyn Progress,
    ) -> Result<Vec<Review>> {
        let mut reviews: Vec<_> =
            games.iter().map(|game| self.unjudged(game, rules)).collect::<Result<_>>()?;
        progress.start("Judging turns", games.iter().map(|game| game.guesses.len() as u64).sum());

        // Games that have had the same mode and clues are judged together, a turn at a time.
        let mut groups = Vec::new();
        for (_, members) in grouped(&Vec::from_iter(0..games.len()), |game| reviews[game].mode) {
            groups.push((Game::new(self, games[members[0]].rules(rules), &[])?, members));
        }
        while !groups.is_empty() {
            let judged = map_in_order(&groups, progress, |(game, members)| {
                self.judge_turn(game, members, games, progress)
            });
            groups.clear();
            for (turn, next, members) in
                judged.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten()
            {
                members.iter().for_each(|&game| reviews[game].turns.push(turn.clone()));
                groups.push((next, members));
            }
        }
        Ok(reviews)
    }

    fn unjudged(
        &self,
        game @ GameRecord { guesses, answer, .. }: &GameRecord,
        rules: Rules,
    ) -> Result<Review> {
        guesses.iter().chain([answer]).try_for_each(|word| self.check_length(word))?;
        if guesses.iter().rev().skip(1).any(|guess| guess == answer) {
            return Err(Error::GuessAfterWin(answer.clone()));
        }
        let won = guesses.last() == Some(answer) && rules.limit.allows(guesses.len());
        let counts_as = match rules.limit {
            Limit::Guesses(limit) if !won => limit + 1,
            _ => guesses.len() + usize::from(!won),
        };
        let (mode, date) = (game.rules(rules).mode.name(), game.date.map(|date| date.to_string()));
        Ok(Review { answer: answer.clone(), won, counts_as, mode, date, turns: Vec::new() })
    }

    /// The next turn of the `members` of `records` that have come as far as `game`, with where it leaves each.
    fn judge_turn<'g>(
        &self,
        game: &Game<'g>,
        members: &[usize],
        records: &[GameRecord],
        progress: &dyn Progress,
    ) -> Result<Vec<(Turn, Game<'g>, Vec<usize>)>> {
        let guess_of = |member: usize| records[member].guesses.get(game.rounds().len());
        let (before, mut judged) = (game.board(), Vec::new());
        let position = &before.as_played();
        for (_, members) in grouped(members, |member| guess_of(member).map(Word::letters)) {
            let Some(guess) = guess_of(members[0]) else { continue };
            let advice = self.advise(game, 1, progress)?;
            let (cost, risks_losing) = self.skill(position, &advice, guess, progress)?;
            for (next, members) in
                game.after_each(guess, &members, |member| from_ref(&records[member].answer))
            {
                let after = next.board();
                let clue = &after.clues()[game.rounds().len()];
                let turn = Turn {
                    word: guess.clone(),
                    pattern: clue.pattern,
                    answers_before: before.position.answers().len(),
                    answers_after: after.position.answers().len(),
                    other_words_before: before.others.len(),
                    other_words_after: after.others.len(),
                    best: advice.suggestions.first().map(|best| best.word.clone()),
                    cost,
                    luck: luck(position, clue),
                    risks_losing,
                    breaks_hard_mode: !position.allows(guess),
                };
                progress.advance(members.len() as u64);
                judged.push((turn, next, members));
            }
        }
        Ok(judged)
    }

    /// What `guess` costs beyond the best, whatever colours it got, and whether it gave up a sure win.
    fn skill(
        &self,
        position: &Position,
        advice: &Advice,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<(Figure, bool)> {
        // A guess that breaks the rules or takes a risk may beat the best that does not.
        let beyond = |own: Figure, best: Figure| own.with(best, |own, best| (own - best).max(0.0));
        let Some(best) = advice.suggestions.first() else {
            return Ok((Figure::Estimate(0.0), false));
        };
        let (guess, best) = (from_ref(guess), from_ref(&best.word));
        let estimated = || {
            let estimator = Estimator::new(position);
            beyond(Figure::Estimate(estimator.of(guess)), Figure::Estimate(estimator.of(best)))
        };
        match advice.figure {
            Figure::Estimate(_) | Figure::CanLose => return Ok((estimated(), false)),
            least if guess == best => return Ok((beyond(least, least), false)),
            _ => {}
        }
        let in_time = self.cost(position, guess, Effort::Prompt, progress)?;
        let risks_losing = in_time == Figure::CanLose;
        let own = match risks_losing {
            true => {
                self.cost(&position.with_limit(Limit::Unlimited), guess, Effort::Prompt, progress)?
            }
            false => in_time,
        };
        Ok((
            if let Figure::Estimate(_) = own { estimated() } else { beyond(own, advice.figure) },
            risks_losing,
        ))
    }
}

fn luck(position: &Position, clue: &Clue) -> Option<f64> {
    let buckets = position.buckets(&clue.guess);
    let left = |b: &Bucket| if b.pattern.is_win() { 0 } else { b.next.answers().len() };
    let actual = left(buckets.iter().find(|bucket| bucket.pattern == clue.pattern)?);
    let credit = |bucket| (left(bucket).cmp(&actual) as i8 + 1) as f64 / 2.0;
    Some(buckets.iter().map(|b| credit(b) * position.chance(b.next.answers())).sum())
}
