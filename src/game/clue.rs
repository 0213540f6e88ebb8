//! A guess with its pattern.

use std::fmt;

use serde::Serialize;

use super::{Pattern, Tile, Word};

/// A guess with the pattern that it got, typed `crane:bbggb`. See [`Lists::clue`](crate::Lists::clue).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub struct Clue {
    /// The word played.
    pub guess: Word,
    /// Its colours.
    pub pattern: Pattern,
}

impl Clue {
    /// The clue that `guess` gets when `answer` is the secret.
    pub fn of(guess: &Word, answer: &Word) -> Self {
        Self { guess: guess.clone(), pattern: Pattern::of(guess, answer) }
    }

    /// Whether `word` could be the secret.
    pub fn fits(&self, word: &Word) -> bool {
        word.length() == self.guess.length() && Pattern::of(&self.guess, word) == self.pattern
    }

    /// Every clue that differs from this one in the colour of one tile.
    pub(crate) fn one_tile_changes(&self) -> impl Iterator<Item = Self> {
        let changes = (0..self.guess.length()).flat_map(|i| Tile::ALL.map(|tile| (i, tile)));
        changes
            .map(|(position, tile)| {
                let mut tiles: Vec<_> = self.pattern.tiles().collect();
                tiles[position] = tile;
                Pattern::from_tiles(&tiles)
            })
            .filter(|&pattern| pattern != self.pattern)
            .map(|pattern| Self { guess: self.guess.clone(), pattern })
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.guess, self.pattern.to_string().to_lowercase())
    }
}

impl From<Clue> for String {
    fn from(clue: Clue) -> Self {
        clue.to_string()
    }
}
