//! A game in progress, on one board or several.

use serde::Deserialize;
use serde_json::{Value, json};
use wordlab::error::Conflict;
use wordlab::game::Round;
use wordlab::phrase::capitalised;
use wordlab::play::Suggestion;
use wordlab::report::Cell;
use wordlab::{Clue, Error, Game, Lab, Lists, Mode, Result, Rules};

use crate::progress::Posted;
use crate::{Reply, row};

const GUESSES_SHOWN: usize = 5;
const CORRECTIONS_SHOWN: usize = 3;

#[derive(Deserialize)]
pub struct Played {
    /// Several boards have only normal mode.
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    boards: usize,
    turns: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    word: String,
    /// One for each board, even one that is won: the player may yet take that win back.
    patterns: Vec<String>,
}

impl Played {
    fn rules(&self) -> Rules {
        let mode = if self.boards == 1 { self.mode } else { Mode::Normal };
        Rules { mode, ..Rules::for_boards(self.boards) }
    }

    fn start<'a>(&self, lists: &'a Lists) -> Result<Game<'a>> {
        Game::on_boards(lists, self.rules(), self.boards)
    }

    /// Each board's, up to its win.
    fn clues(&self, lists: &Lists) -> Result<Vec<Vec<Clue>>> {
        let mut boards = vec![Vec::<Clue>::new(); self.start(lists)?.boards().len()];
        for Turn { word, patterns } in &self.turns {
            for (clues, pattern) in boards.iter_mut().zip(patterns) {
                if !clues.last().is_some_and(|clue| clue.pattern.is_win()) {
                    clues.push(lists.clue(&format!("{word}:{pattern}"))?);
                }
            }
        }
        Ok(boards)
    }

    fn game<'a>(&self, lists: &'a Lists) -> Result<Game<'a>> {
        let boards = self.clues(lists)?;
        let longest = boards.iter().max_by_key(|clues| clues.len()).into_iter().flatten();
        longest.enumerate().try_fold(self.start(lists)?, |game, (turn, clue)| {
            let patterns = boards.iter().map(|clues| Some(clues.get(turn)?.pattern)).collect();
            game.after(Round { guess: clue.guess.clone(), patterns })
        })
    }

    /// `text` is a word, or a word with its colours.
    pub fn next_turn(&self, lists: &Lists, text: &str) -> Reply {
        // The colours so far may be half entered, and must not stop the next guess from being read.
        let game = self.game(lists).or_else(|_| self.start(lists))?;
        let Round { guess, patterns } = match (lists.word(text), game.round(text)) {
            (Ok(guess), _) => Round { guess, patterns: vec![None; self.boards] },
            (Err(fault), Err(Error::NotAClue(_))) => return Err(fault.into()),
            (_, round) => round?,
        };
        if patterns.len() != self.boards {
            return Err(Error::Patterns { text: text.into(), boards: self.boards }.into());
        }
        let patterns = patterns.into_iter().zip(self.clues(lists)?);
        let patterns =
            patterns.map(|(typed, clues)| typed.unwrap_or(Clue::promised(&guess, &clues).pattern));
        Ok(json!({"word": guess, "patterns": Vec::from_iter(patterns)}))
    }

    /// All that needs no search.
    pub fn fits(&self, lists: &Lists) -> Reply {
        let board = |clues: &Vec<Clue>| {
            let rows = Vec::from_iter(clues.iter().map(|clue| row(lists, clue)));
            let mut board = json!({"won": false, "answers": [], "other_words": []});
            match Game::new(lists, self.rules(), clues) {
                Ok(game) => {
                    board = json!(game.board().fitting());
                    board["notes"] = json!(game.notes());
                }
                Err(Error::NothingFits(conflict)) => {
                    board["conflict"] = contradiction(lists, clues, &conflict)
                }
                Err(error) => return Err(error),
            }
            board["rows"] = rows.into();
            Ok(board)
        };
        let boards: Vec<_> = self.clues(lists)?.iter().map(board).collect::<Result<_>>()?;
        Ok(json!({"boards": boards, "limit": self.rules().limit}))
    }

    pub fn advice(&self, lab: &Lab) -> Reply {
        let status = lab.status(&self.game(lab)?, GUESSES_SHOWN, &Posted::default())?;
        let shown = |guess: &Suggestion| {
            json!({
                "word": guess.word,
                "guesses": guess.expected_guesses().map(|guesses| Cell::from(guesses).short()),
                "left": Cell::from(guess.split.expected_remaining).short(),
                "can_win": guess.can_win,
            })
        };
        let mut reply = json!(status.verdict());
        reply["guesses"] = status.advice.suggestions.iter().map(shown).collect();
        Ok(reply)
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
