//! A guess with its pattern on each of several boards.

use std::fmt;

use serde::Serialize;

use super::{Clue, Pattern, Word};
use crate::phrase::joined;

/// A guess with its pattern on each board, typed `crane:bbggb,bybbb`. See [`Game::round`](crate::Game::round).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Round {
    /// The word played.
    pub guess: Word,
    /// `None`, typed `-`, for a board that was won earlier.
    pub patterns: Vec<Option<Pattern>>,
}

impl From<&Clue> for Round {
    fn from(clue: &Clue) -> Self {
        Self { guess: clue.guess.clone(), patterns: vec![Some(clue.pattern)] }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |pattern: &Option<Pattern>| {
            pattern.map_or("-".into(), |p| p.to_string().to_lowercase())
        };
        let patterns = Vec::from_iter(self.patterns.iter().map(text));
        write!(f, "{}:{}", self.guess, joined(&patterns, ",", patterns.len()))
    }
}

impl From<Round> for String {
    fn from(round: Round) -> Self {
        round.to_string()
    }
}
