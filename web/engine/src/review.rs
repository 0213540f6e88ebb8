//! Finished games.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};
use wordlab::phrase::{capitalised, counted, thousands};
use wordlab::play::{Averages, Outcome, Review, Turn};
use wordlab::reader::ListOptions;
use wordlab::{Clue, Game, Lab, Lists, Mode, Rules};

use crate::progress::Posted;
use crate::{Reply, row};

/// One game, as it is typed.
#[derive(Deserialize)]
pub struct Typed {
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    guesses: String,
    /// Empty if it is the last guess.
    answer: String,
}

impl Typed {
    pub fn review(&self, lab: &Lab) -> Reply {
        let (rules, progress) = (Rules { mode: self.mode, ..Rules::default() }, &Posted::default());
        let words = self.guesses.split(|c: char| c == ',' || c.is_whitespace());
        let words = Vec::from_iter(words.filter(|text| !text.is_empty()));
        let answer = Some(self.answer.trim()).filter(|answer| !answer.is_empty());
        let (guesses, answer) = lab.typed_game(&words, answer)?;
        let review = lab.review(rules, &guesses, &answer, progress)?;
        let own = lab.played_out(&Game::new(lab, rules, &[])?, &answer, progress)?;
        Ok(json!({
            "summary": review.summary(),
            "note": review.note(lab),
            "turns": Vec::from_iter(review.turns.iter().map(|turn| judged(lab, turn))),
            "own": Vec::from_iter(own.iter().map(|clue| row(lab, clue))),
            "spoiler_free": [review.spoiler_free(false), review.spoiler_free(true)],
            "line": review.line(rules.limit),
        }))
    }
}

fn judged(lists: &Lists, turn: &Turn) -> Value {
    json!({
        "row": row(lists, &Clue { guess: turn.word.clone(), pattern: turn.pattern }),
        "left": format!("{} → {}", thousands(turn.answers_before), counted(turn.answers_after, "answer")),
        "skill": turn.skill_in_words().as_deref().map(capitalised),
        "luck": turn.luck,
        "luck_in_words": capitalised(&turn.luck_in_words()),
        "is_illegal": turn.breaks_hard_mode,
    })
}

/// A file in the form of `review --games`.
#[derive(Deserialize)]
pub struct Games {
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    games: PathBuf,
}

impl Games {
    pub fn judge(&self, lab: &Lab, options: &ListOptions) -> Reply {
        let rules = Rules { mode: self.mode, ..Rules::default() };
        // The lists' encoding is not this file's.
        let options = ListOptions { encodings: Vec::new(), ..options.clone() };
        let (games, _) = lab.read_games(&self.games, &options, rules.limit)?;
        let kept = |game: &Review| {
            let unkept =
                format!("The game for {} was given up, so it cannot be kept.", game.answer);
            Ok(
                json!({"line": game.line(rules.limit).ok_or(unkept)?, "mode": game.mode, "outcome": game.outcome()}),
            )
        };
        lab.review_each(rules, &games, &Posted::default())?.iter().map(kept).collect()
    }
}

pub fn averages(games: &[Outcome]) -> Value {
    let shown = |run: &Averages| {
        json!({
            "games": run.games,
            "lost": run.lost,
            "guesses": format!("{:.3}", run.guesses),
            "cost": format!("{:.3}", run.cost.average().unwrap_or_default()),
            "luck": run.luck.map(|luck| format!("{:.0}", 100.0 * luck)),
            "is_exact": run.cost.is_exact(),
        })
    };
    let runs = Vec::from_iter(Averages::over_time(games).iter().map(shown));
    json!({"all": shown(&Averages::of(games)), "runs": runs})
}
