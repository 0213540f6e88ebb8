//! Many games at once: a player's record, or a whole strategy.

use std::collections::BTreeMap;

use serde::Serialize;

use super::review::review_each;
use super::{Averages, Review, Turn};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Clue, Position, Rules, Word};
use crate::lists::Lists;
use crate::ranking::Value;
use crate::solver::{SolvedTable, Solver};

const COSTLIEST: usize = 5;

/// Some finished games, judged.
#[derive(Clone, Debug, Serialize)]
pub struct Reviews {
    /// In the order given.
    pub games: Vec<Review>,
    /// The guesses that they took between them. For a strategy under weights, as in a
    /// [`Solution`](crate::Solution).
    pub total_guesses: Value,
    /// Whether they have each listed answer once, play only allowed words, and always play the same word
    /// after the same clues.
    pub is_strategy: bool,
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

/// One word, played after the same clues in one game or more.
#[derive(Clone, Debug, Serialize)]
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
    pub cost: f64,
    /// As for a [`Turn`].
    pub method: &'static str,
}

/// Judges `games`, each of which is its guesses with the answer last.
pub fn review_games(
    lists: &Lists,
    rules: Rules,
    games: &[Vec<Word>],
    progress: &dyn Progress,
) -> Result<Reviews> {
    let games = review_each(lists, rules, games, progress)?;
    let turns = || games.iter().flat_map(|game| &game.turns);

    let mut choices = BTreeMap::<_, BTreeMap<&str, CostlyTurn>>::new();
    for game in &games {
        let clues = Vec::from_iter(
            game.turns.iter().map(|turn| Clue { guess: turn.word.clone(), pattern: turn.pattern }),
        );
        for (index, Turn { word, best, cost, method, .. }) in game.turns.iter().enumerate() {
            let after = Vec::from_iter(
                game.turns[..index].iter().map(|turn| (turn.word.as_str(), turn.pattern)),
            );
            let new = || CostlyTurn {
                after: clues[..index].into(),
                word: word.clone(),
                best: best.clone(),
                games: 0,
                cost: 0.0,
                method,
            };
            let choice = choices.entry(after).or_default().entry(word.as_str()).or_insert_with(new);
            (choice.games, choice.cost) = (choice.games + 1, choice.cost + cost.unwrap_or(0.0));
        }
    }
    let mut answers = Vec::from_iter(games.iter().filter_map(|game| lists.find(&game.answer)));
    answers.sort_unstable();
    let is_strategy = games.len() == answers.len()
        && answers == lists.answers()
        && choices.values().all(|words| words.len() == 1)
        && turns().all(|turn| !turn.breaks_hard_mode && lists.find(&turn.word).is_some());
    let mut costliest = Vec::from_iter(
        choices.into_values().flat_map(BTreeMap::into_values).filter(|turn| turn.cost > 1e-9),
    );
    costliest.sort_by_cached_key(|turn| std::cmp::Reverse(turn.cost.to_bits()));
    costliest.truncate(COSTLIEST);

    let start = &Position::new(lists, rules, &[]);
    let (mut total_guesses, mut best_total) = (Value::Count(turns().count() as u64), None);
    if is_strategy {
        let weight = |game: &Review| {
            lists.find(&game.answer).map_or(0, |answer| start.weight_of_answer(answer))
        };
        total_guesses = Value::of_total(
            start,
            games.iter().map(|game| weight(game) * game.turns.len() as u64).sum(),
        );
        let all = &start.legal_guesses();
        let best = match SolvedTable::stored(lists, start)?.map(|table| table.best(all, 1)) {
            Some(best) if !best.is_empty() => best,
            _ => Solver::new(lists, Solver::DEFAULT_MEMORY)?.best(start, all, 1, progress)?,
        };
        best_total = best.first().map(|best| Value::of_total(start, best.total));
    }
    let averages = Averages::of(&Vec::from_iter(games.iter().map(Review::outcome)));
    Ok(Reviews {
        total_guesses,
        is_strategy,
        best_total,
        average_guesses: averages.guesses,
        average_cost: averages.cost,
        average_luck: averages.luck,
        costliest,
        games,
    })
}
