//! All that there is to say about one opener.

use serde::Serialize;

use super::merit::Judge;
use super::{Basis, Game};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Mode, Pattern, Position, Rules, Word};
use crate::lists::Lists;
use crate::ranking::{Measure, Value, rank_openers, score_word};
use crate::solver::{Obstacle, Solver, extra_a_year};
use crate::threads::map_in_order;

/// How many patterns are listed as the likeliest, and how many answers as the commonest.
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
    /// Added by [`solve`](Self::solve).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub perfect_play: Option<PerfectPlay>,
    /// Added by [`solve_hard_mode`](Self::solve_hard_mode).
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
    /// As [`Game::answers`].
    pub answers: Vec<Word>,
}

/// What to do after one pattern.
#[derive(Clone, Debug, Serialize)]
pub struct SecondGuess {
    /// The pattern.
    pub pattern: Pattern,
    /// How likely it is.
    pub chance: f64,
    /// How many answers give it.
    pub answers_left: usize,
    /// The top guess of [`Game::advise`]. `None` after a win.
    pub second_guess: Option<Word>,
    /// The guesses still to play, if that is exact.
    pub expected_guesses: Option<f64>,
    /// As [`Basis::name`](super::Basis::name).
    pub method: Option<&'static str>,
    /// The first few answers, with spaces between them.
    pub commonest_answers: String,
}

/// The exact cost of an opener or an opening. A figure is `None` where no strategy always wins.
#[derive(Clone, Debug, Serialize)]
pub struct PerfectPlay {
    /// Over all answers.
    pub total_guesses: Option<Value>,
    /// For one game.
    pub average_guesses: Option<f64>,
    /// The top opener of [`Game::advise`].
    pub shortlist_best: Option<Rival>,
    /// What the opener costs against that word, over 365 games.
    pub extra_guesses_a_year: Option<f64>,
    /// If it has no total, as [`Solver::wins_within`].
    pub wins_within: Option<usize>,
    /// Whether the answers count by their weights, as in a [`Solution`](crate::Solution).
    pub weighted: bool,
}

/// An opener to compare with.
#[derive(Clone, Debug, Serialize)]
pub struct Rival {
    /// The word.
    pub word: Word,
    /// Its exact total.
    pub total_guesses: Value,
    /// The same, for one game.
    #[serde(skip)]
    pub average_guesses: f64,
    /// Whether it is proven best. Otherwise it is the best of a shortlist.
    pub proven: bool,
}

/// How an opener does in hard mode.
#[derive(Clone, Debug, Serialize)]
pub struct HardPlay {
    /// Whether no strategy from it always wins.
    pub can_lose: bool,
    /// Otherwise, its exact total, if that is stored or was asked for.
    pub total_guesses: Option<Value>,
    /// What defeats it.
    pub obstacle: Option<Obstacle>,
    /// If it can lose, as [`Solver::wins_within`].
    pub wins_within: Option<usize>,
}

impl Scorecard {
    /// The quick parts, for a word that need not be listed. If the work is stopped, the second guesses
    /// are estimates.
    pub fn new(lists: &Lists, rules: Rules, word: &Word, progress: &dyn Progress) -> Result<Self> {
        let (scores, ranking) = (score_word(lists, word)?, rank_openers(lists, &()));
        let measures = Measure::ALL.map(|measure| {
            let (rank, count) =
                (ranking.rank_of_value(scores.value(measure), measure), ranking.scored());
            let best = ranking.best_first(measure)[0];
            Placing {
                measure,
                value: measure.typed(scores.value(measure)),
                rank,
                percentile: 100 * (count + 1 - rank) / count,
                best_word: lists[best].clone(),
                best_value: measure.typed(ranking.scores(best).value(measure)),
            }
        });

        let start = Game::new(lists, rules, &[])?;
        let (games, all) = (start.after_each(word), start.position.weight_of(lists.answers()));
        progress.start("Finding second guesses", games.len() as u64);
        let mut replies = map_in_order(&games, progress, |game| {
            let pattern = game.clues()[0].pattern;
            let chance = start.position.weight_of(game.position.answers()) as f64 / all as f64;
            let answers = lists.spell(&game.answers());
            let advice = game.advise_within(usize::from(!pattern.is_win()), progress);
            let best = advice.suggestions.first();
            progress.advance(1);
            let row = SecondGuess {
                pattern,
                chance,
                answers_left: answers.len(),
                second_guess: best.map(|best| best.word.clone()),
                expected_guesses: best.and_then(|best| best.expected_guesses),
                method: best.map(|_| advice.basis.name()),
                commonest_answers: Vec::from_iter(answers.iter().take(FEW).map(Word::as_str))
                    .join(" "),
            };
            (row, LikelyPattern { pattern, answers })
        });
        replies.sort_by_cached_key(|(row, _)| row.pattern.to_string());
        let second_guesses = replies.iter().map(|(row, _)| row.clone()).collect();
        replies.sort_by_cached_key(|(row, _)| std::cmp::Reverse(row.chance.to_bits()));
        Ok(Self {
            word: word.clone(),
            measures: measures.into(),
            likeliest_patterns: replies.into_iter().take(FEW).map(|(_, likely)| likely).collect(),
            perfect_play: None,
            hard_mode: None,
            second_guesses,
        })
    }

    /// Adds the exact cost, which may take long.
    pub fn solve(&mut self, lists: &Lists, rules: Rules, progress: &dyn Progress) -> Result<()> {
        let opening = std::slice::from_ref(&self.word);
        self.perfect_play = Some(PerfectPlay::new(lists, rules, opening, progress)?);
        Ok(())
    }

    /// Adds whether it can lose in hard mode, which may take longer. Its total there can take a hundred
    /// times as long again, so that is searched for only if asked.
    pub fn solve_hard_mode(
        &mut self,
        lists: &Lists,
        rules: Rules,
        with_total: bool,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (solver, word) = (Solver::new(lists, Solver::DEFAULT_MEMORY)?, &self.word);
        let start = &Position::new(lists, Rules { mode: Mode::Hard, ..rules }, &[]);
        let judge = &Judge::new(lists, start.clone(), progress);
        let value = |total: Option<u64>| total.map(|total| Value::of_total(start, total));
        let total = match &self.perfect_play {
            Some(play) if rules.mode == Mode::Hard => Some(play.total_guesses),
            _ if with_total => {
                Some(value(total_of(&solver, judge, std::slice::from_ref(word), progress)?))
            }
            _ => judge.stored(word).map(value),
        };
        let can_lose =
            total.map_or_else(|| solver.can_lose(start, word, progress), |t| Ok(t.is_none()))?;
        let (mut obstacle, mut wins_within) = (None, None);
        if can_lose {
            obstacle = solver.obstacle(start, Some(word), progress)?;
            wins_within = solver.wins_within(start, word, progress)?;
        }
        let total_guesses = total.flatten();
        self.hard_mode = Some(HardPlay { can_lose, total_guesses, obstacle, wins_within });
        Ok(())
    }
}

impl PerfectPlay {
    /// The cost of an opener, or of several words played as in [`Solver::opening_total`]. They need not
    /// be listed.
    pub fn new(
        lists: &Lists,
        rules: Rules,
        opening: &[Word],
        progress: &dyn Progress,
    ) -> Result<Self> {
        let solver = &Solver::new(lists, Solver::DEFAULT_MEMORY)?;
        let game = Game::new(lists, rules, &[])?;
        let (start, judge) = (&game.position, &Judge::new(lists, game.position.clone(), progress));
        let total = total_of(solver, judge, opening, progress)?;
        let advice = game.advise_by(judge, 1, |_| true);
        let (mut shortlist_best, average_guesses) = (None, total.map(|total| start.average(total)));
        if let Some(best) =
            advice.suggestions.into_iter().find(|best| best.expected_guesses.is_some())
        {
            let total = total_of(solver, judge, std::slice::from_ref(&best.word), progress)?;
            shortlist_best = total.map(|total| Rival {
                word: best.word,
                total_guesses: Value::of_total(start, total),
                average_guesses: start.average(total),
                proven: advice.basis == Basis::Exact,
            });
        }
        let extra = |(own, best): (f64, &Rival)| extra_a_year(own, best.average_guesses);
        let wins_within = || solver.opening_wins_within(start, opening, progress);
        Ok(Self {
            total_guesses: total.map(|total| Value::of_total(start, total)),
            average_guesses,
            extra_guesses_a_year: average_guesses.zip(shortlist_best.as_ref()).map(extra),
            shortlist_best,
            wins_within: total.map_or_else(wins_within, |_| Ok(None))?,
            weighted: start.is_weighted(),
        })
    }
}

/// The exact total at the judge's position: from a solved table, or else by search.
fn total_of(
    solver: &Solver,
    judge: &Judge,
    opening: &[Word],
    progress: &dyn Progress,
) -> Result<Option<u64>> {
    let stored = if let [opener] = opening { judge.stored(opener) } else { None };
    stored.map_or_else(|| solver.opening_total(&judge.position, opening, progress), Ok)
}
