//! Many games at once: a player's record, or a whole strategy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::problems::problems;
use super::{Averages, Flaw, GameRecord, Review, StrategyProblem, Turn};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Clue, Goal, Mode, Rules, Word};
use crate::lab::{Effort, Lab};
use crate::lists::Lists;
use crate::ranking::Value;
use crate::solver::Figure;

const COSTLIEST: usize = 5;

/// Some finished games, judged.
#[derive(Clone, Debug, Serialize)]
pub struct Reviews {
    /// In the order given.
    pub games: Vec<Review>,
    /// The guesses that they took between them. For a strategy under weights, as in a
    /// [`Solution`](crate::solver::Solution).
    pub total_guesses: Value,
    /// Whether they are one legal strategy that wins every answer in time.
    pub is_strategy: bool,
    /// Each reason that they are not.
    pub problems: Vec<StrategyProblem>,
    /// For a strategy, the proven least total of any that always wins in time, if one does.
    pub best_total: Option<Value>,
    /// The guesses that a game took.
    pub average_guesses: f64,
    /// Skill: the guesses that a game's choices cost against the best ones.
    pub average_cost: f64,
    /// The luck of a turn.
    pub average_luck: Option<f64>,
    /// The five choices that cost the most over all the games.
    pub costliest: Vec<CostlyTurn>,
}

impl Reviews {
    /// Whether the games have most of the answers, and so were probably meant as a strategy.
    pub fn is_nearly_a_strategy(&self, lists: &Lists) -> bool {
        !self.problems.iter().any(|problem| match &problem.flaw {
            Flaw::MissingAnswers { answers } => 2 * answers.len() > lists.answers().len(),
            _ => false,
        })
    }
}

/// One word, played after the same clues in one game or more.
#[derive(Clone, Debug)]
pub struct CostlyTurn {
    /// The clues.
    pub after: Vec<Clue>,
    /// The word.
    pub word: Word,
    /// What would have been best.
    pub best: Option<Word>,
    /// In how many games it was played.
    pub games: usize,
    /// The guesses that it cost over all of them.
    pub cost: Figure,
}

impl Lab {
    /// Judges `records`, and whether they are a strategy. A lost game counts as the limit plus one.
    pub fn review_games(
        &self,
        rules: Rules,
        records: &[GameRecord],
        progress: &dyn Progress,
    ) -> Result<Reviews> {
        let games = self.review_each(rules, records, progress)?;
        let problems = problems(self, records, &games);
        let mut total_guesses = Value::Count(games.iter().map(|game| game.counts_as as u64).sum());
        let mut best_total = None;
        if problems.is_empty() {
            // Normal mode allows whatever the others do, so games in several modes are held against it.
            let is_one_mode = games.iter().all(|game| game.mode == games[0].mode);
            let mode = if is_one_mode { records[0].rules(rules).mode } else { Mode::Normal };
            let start = &self.start(Rules { mode, goal: Goal::Average, ..rules });
            let weight = |game: &Review| {
                self.find(&game.answer).map_or(0, |answer| start.weight_of_answer(answer))
            };
            let total = games.iter().map(|game| weight(game) * game.turns.len() as u64).sum();
            total_guesses = Value::of_total(start, total);
            let best = self.best(start, 1, Effort::Unlimited, progress)?.figure;
            best_total = best.total(start).filter(|_| best.is_exact());
        }
        let averages = Averages::of(&Vec::from_iter(games.iter().map(Review::outcome)));
        Ok(Reviews {
            total_guesses,
            is_strategy: problems.is_empty(),
            problems,
            best_total,
            average_guesses: averages.guesses,
            average_cost: averages.cost.average().unwrap_or_default(),
            average_luck: averages.luck,
            costliest: costliest(&games),
            games,
        })
    }
}

fn costliest(games: &[Review]) -> Vec<CostlyTurn> {
    let mut choices = BTreeMap::new();
    for game in games {
        let mut after = Vec::new();
        for Turn { word, pattern, best, cost, .. } in &game.turns {
            let clues = Vec::from_iter(after.iter().map(Clue::to_string));
            let choice = choices.entry((game.mode, clues, word.as_str())).or_insert_with(|| {
                let (after, word, best) = (after.clone(), word.clone(), best.clone());
                CostlyTurn { after, word, best, games: 0, cost: Figure::Exact(0.0) }
            });
            (choice.games, choice.cost) = (choice.games + 1, choice.cost.with(*cost, |a, b| a + b));
            after.push(Clue { guess: word.clone(), pattern: *pattern });
        }
    }
    let mut costliest =
        Vec::from_iter(choices.into_values().filter(|turn| turn.cost.average() > Some(1e-9)));
    costliest.sort_by_key(|turn| Reverse(turn.cost.sort_key()));
    costliest.truncate(COSTLIEST);
    costliest
}
