//! A game in progress.

use serde::Deserialize;
use serde_json::{Value, json};
use wordlab::phrase::capitalised;
use wordlab::report::Cell;
use wordlab::{Clue, Conflict, Error, Game, Lists, Measure, Mode, Rules, Suggestion};

use crate::progress::Posted;
use crate::{Reply, row};

const GUESSES_SHOWN: usize = 5;
const CORRECTIONS_SHOWN: usize = 3;

#[derive(Deserialize)]
pub struct Played {
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    turns: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    word: String,
    /// One for each board.
    patterns: Vec<String>,
}

impl Played {
    fn clues(&self, lists: &Lists) -> wordlab::Result<Vec<Clue>> {
        let mut clues = Vec::<Clue>::new();
        for Turn { word, patterns } in &self.turns {
            if !clues.last().is_some_and(|clue| clue.pattern.is_win()) {
                clues.push(lists.clue(&format!("{word}:{}", patterns[0]))?);
            }
        }
        Ok(clues)
    }

    fn game<'a>(&self, lists: &'a Lists) -> wordlab::Result<Game<'a>> {
        Game::new(lists, Rules { mode: self.mode, ..Rules::default() }, &self.clues(lists)?)
    }

    /// `text` is a word, or a word with its colours.
    pub fn next_turn(&self, lists: &Lists, text: &str) -> Reply {
        let clue = match (lists.word(text), lists.clue(text)) {
            (Ok(word), _) => Clue::promised(&word, &self.clues(lists)?),
            (Err(fault), Err(Error::NotAClue(_))) => return Err(fault.into()),
            (_, clue) => clue?,
        };
        Ok(json!({"word": clue.guess, "patterns": [clue.pattern]}))
    }

    /// All that needs no search.
    pub fn fits(&self, lists: &Lists) -> Reply {
        let clues = self.clues(lists)?;
        let rows = Vec::from_iter(clues.iter().map(|clue| row(lists, clue)));
        let (board, notes) = match self.game(lists) {
            Ok(game) => {
                let status = game.status(0, &());
                (
                    json!({"rows": rows, "won": status.won, "answers": status.answers, "other_words": status.other_words}),
                    status.notes,
                )
            }
            Err(Error::NothingFits(conflict)) => (
                json!({"rows": rows, "won": false, "answers": [], "other_words": [], "conflict": contradiction(lists, &clues, &conflict)}),
                vec![],
            ),
            Err(error) => return Err(error.into()),
        };
        Ok(json!({"boards": [board], "limit": 6, "notes": notes}))
    }

    pub fn advice(&self, lists: &Lists) -> Reply {
        let status = self.game(lists)?.status(GUESSES_SHOWN, &Posted::default());
        let at_most = if status.advice.basis == wordlab::Basis::AtMost { "at most " } else { "" };
        let best = status.advice.suggestions.first().map(|best| {
            json!({"word": best.word, "cost": best.expected_guesses.map(|guesses| format!("{at_most}{guesses:.3} guesses"))})
        });
        let pick = |guess: &Suggestion| json!({"word": guess.word, "cost": status.cost_of(guess)});
        let guesses = status.advice.suggestions.iter().map(|guess| {
            let left = Cell::from(guess.split.value(Measure::ExpectedRemaining)).short();
            let guesses = guess.expected_guesses.map(|guesses| Cell::from(guesses).short());
            json!({"word": guess.word, "guesses": guesses, "left": left, "can_win": guess.can_win})
        });
        Ok(json!({
            "heading": status.heading(),
            "standing": capitalised(&status.standing()),
            "best": best,
            "familiar": status.best_familiar.as_ref().map(pick),
            "answer": status.best_answer.as_ref().map(pick),
            "guesses": Vec::from_iter(guesses),
        }))
    }
}

fn contradiction(lists: &Lists, clues: &[Clue], conflict: &Conflict) -> Value {
    let turn_of = |clue: &Clue| clues.iter().position(|played| played == clue).unwrap_or(0);
    let corrections = conflict.corrections.iter().take(CORRECTIONS_SHOWN);
    let corrections =
        corrections.map(|fix| json!({"turn": fix.turn, "row": row(lists, &fix.clue)}));
    json!({
        "turn": turn_of(&conflict.clue),
        "reason": capitalised(&conflict.reason(|clue| format!("guess {}", turn_of(clue) + 1))),
        "corrections": Vec::from_iter(corrections),
    })
}
