//! All that there is to say about one opener.

use std::slice::from_ref;

use serde::Serialize;

use super::{Advice, Game};
use crate::budget::{Progress, unless_stopped};
use crate::error::Result;
use crate::game::{Goal, Mode, Pattern, Rules, Word};
use crate::lab::{Effort, Lab};
use crate::ranking::{Measure, Value, rank_openers, score_word};
use crate::solver::{Defeat, Figure};
use crate::threads::map_in_order;

/// How many patterns are listed as the likeliest.
const FEW: usize = 5;

/// How one opener does, and what to play after it.
#[derive(Clone, Debug, Serialize)]
pub struct Scorecard {
    /// The opener.
    pub word: Word,
    /// Its place under each measure.
    pub measures: Vec<Placing>,
    /// Its five likeliest patterns.
    pub likeliest_patterns: Vec<LikelyPattern>,
    /// The best chance of a win within two guesses, for a player who wants nothing else. `None` if the game is too large.
    pub best_chance_in_two: Option<f64>,
    /// The same within three.
    pub best_chance_in_three: Option<f64>,
    /// For the caller to add from [`Lab::perfect_play`], which may take long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perfect_play: Option<PerfectPlay>,
    /// The same for [`Lab::hard_play`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hard_mode: Option<HardPlay>,
    /// A row a pattern, in the order of their colours so that a player can look theirs up.
    pub second_guesses: Vec<SecondGuess>,
}

/// An opener's place under one measure.
#[derive(Clone, Debug, Serialize)]
pub struct Placing {
    /// The measure.
    pub measure: Measure,
    /// The opener's value.
    pub value: Value,
    /// Its rank from 1.
    pub rank: usize,
    /// The share of openers that are no better, rounded down so that only the best has 100.
    pub percentile: usize,
    /// The best opener by this measure.
    pub best_word: Word,
    /// That word's value.
    pub best_value: Value,
}

/// A pattern with all its answers.
#[derive(Clone, Debug, Serialize)]
pub struct LikelyPattern {
    /// The pattern.
    pub pattern: Pattern,
    /// As [`Board::answers`](super::Board::answers).
    pub answers: Vec<Word>,
}

/// What to do after one pattern.
#[derive(Clone, Debug)]
pub struct SecondGuess {
    /// The pattern.
    pub pattern: Pattern,
    /// How likely it is.
    pub chance: f64,
    /// The answers that give it, as [`Board::answers`](super::Board::answers).
    pub answers: Vec<Word>,
    /// With one suggestion, or after a win, none.
    pub advice: Advice,
}

/// What an opener or an opening costs, beside the best opener.
#[derive(Clone, Debug)]
pub struct PerfectPlay {
    /// For one game.
    pub figure: Figure,
    /// Over all answers.
    pub total_guesses: Option<Value>,
    /// If the goal is not the average, what it costs when played for that.
    pub for_the_average: Option<Figure>,
    /// The top opener of [`Lab::advise`].
    pub best: Option<Rival>,
    /// If it can lose, as [`Defeat::wins_within`].
    pub wins_within: Option<usize>,
    /// Whether the answers count by their weights.
    pub weighted: bool,
}

/// An opener to compare with.
#[derive(Clone, Debug)]
pub struct Rival {
    /// The word.
    pub word: Word,
    /// Its cost, as a bound on the best there is: exact only if it is proven best.
    pub figure: Figure,
    /// Over all answers.
    pub total_guesses: Value,
}

/// How an opener does in hard mode.
#[derive(Clone, Debug)]
pub struct HardPlay {
    /// Why no strategy from it always wins, if none does.
    pub defeat: Option<Defeat>,
    /// Otherwise, its exact total, if that is stored or was asked for.
    pub total_guesses: Option<Value>,
}

impl PerfectPlay {
    /// What it costs against the best opener, over 365 games.
    pub fn extra_guesses_a_year(&self) -> Option<f64> {
        self.figure.extra_a_year(self.best.as_ref()?.figure)
    }
}

impl Lab {
    /// The quick parts, for a word that need not be listed.
    pub fn scorecard(
        &self,
        rules: Rules,
        word: &Word,
        progress: &dyn Progress,
    ) -> Result<Scorecard> {
        let (scores, ranking) = (score_word(self, word)?, rank_openers(self, &()));
        let measures = Measure::ALL.map(|measure| {
            let (rank, count) =
                (ranking.rank_of_value(scores.value(measure), measure), ranking.scored());
            let best = ranking.best_first(measure)[0];
            Placing {
                measure,
                value: measure.typed(scores.value(measure)),
                rank,
                percentile: 100 * (count + 1 - rank) / count,
                best_word: self[best].clone(),
                best_value: measure.typed(ranking.scores(best).value(measure)),
            }
        });

        let start = Game::new(self, rules, &[])?;
        let games = start.after_each(word, self.answers(), |answer| from_ref(&self[answer]));
        let (position, all) = (start.position(), start.position().weight_of(self.answers()));
        progress.start("Finding second guesses", games.len() as u64);
        let rows = map_in_order(&games, progress, |(game, answers)| {
            let (board, advice) = (game.board(), self.advise(game, 1, progress)?);
            let chance = position.weight_of(answers) as f64 / all as f64;
            progress.advance(1);
            Ok(SecondGuess {
                pattern: board.clues()[0].pattern,
                chance,
                answers: board.answers(),
                advice,
            })
        });
        let mut second_guesses: Vec<_> = rows.into_iter().collect::<Result<_>>()?;
        second_guesses.sort_by_cached_key(|row| row.pattern.to_string());
        let mut likeliest = Vec::from_iter(&second_guesses);
        likeliest.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let likely = |row: &SecondGuess| LikelyPattern {
            pattern: row.pattern,
            answers: row.answers.clone(),
        };
        Ok(Scorecard {
            word: word.clone(),
            measures: measures.into(),
            likeliest_patterns: likeliest.into_iter().take(FEW).map(likely).collect(),
            best_chance_in_two: self.best_chance_within(position, word, 2, progress)?,
            best_chance_in_three: self.best_chance_within(position, word, 3, progress)?,
            perfect_play: None,
            hard_mode: None,
            second_guesses,
        })
    }

    /// The exact cost of an opening, played as in [`cost`](Self::cost), which may take long.
    pub fn perfect_play(
        &self,
        rules: Rules,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<PerfectPlay> {
        let game = Game::new(self, rules, &[])?;
        let start = game.position();
        let figure = self.cost(start, opening, Effort::Unlimited, progress)?;
        let (mut advice, mut best) = (self.advise(&game, 1, progress)?, None);
        if let Some(first) = advice.suggestions.pop().filter(|first| first.figure.has_a_strategy())
        {
            let own = self.cost(start, from_ref(&first.word), Effort::Unlimited, progress)?;
            let figure = if advice.figure.is_exact() { own } else { own.unproven() };
            best = own.total(start).map(|total_guesses| Rival {
                word: first.word,
                figure,
                total_guesses,
            });
        }
        let wins_within = match figure {
            Figure::CanLose => self.solver.wins_within(start, opening, progress)?,
            _ => None,
        };
        let for_the_average =
            || self.cost(&start.with_goal(Goal::Average), opening, Effort::Unlimited, progress);
        Ok(PerfectPlay {
            for_the_average: figure.won_within().map(|_| for_the_average()).transpose()?,
            figure,
            total_guesses: figure.total(start),
            best,
            wins_within,
            weighted: start.is_weighted(),
        })
    }

    /// Whether an opener can lose in hard mode, unless the work is stopped. Its total there can take a hundred
    /// times as long again, so that is searched for only if asked.
    pub fn hard_play(
        &self,
        rules: Rules,
        word: &Word,
        with_total: bool,
        progress: &dyn Progress,
    ) -> Result<Option<HardPlay>> {
        self.check_length(word)?;
        let start = &self.start(Rules { mode: Mode::Hard, goal: Goal::Average, ..rules });
        let figure = match with_total || rules.mode == Mode::Hard {
            true => Some(self.cost(start, from_ref(word), Effort::Unlimited, progress)?),
            false => self.stored(start, from_ref(word))?,
        };
        let can_lose = match figure.filter(|figure| figure.is_proven()) {
            Some(figure) => Some(figure == Figure::CanLose),
            None => unless_stopped(self.solver.can_lose(start, word, progress))?,
        };
        let play = |can_lose: bool| {
            let defeat = can_lose.then(|| self.solver.defeat(start, word, progress)).transpose()?;
            Ok(HardPlay { defeat, total_guesses: figure.and_then(|figure| figure.total(start)) })
        };
        can_lose.map(play).transpose()
    }
}
