//! A guess with its pattern.

use std::collections::BTreeSet;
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

    /// Every other clue that may have been meant: this one with at most one tile changed, and with its
    /// yellows on the first copies of their letters, where the game puts them.
    pub(crate) fn small_changes(&self) -> Vec<Self> {
        let (letters, mut patterns) = (self.guess.letters(), BTreeSet::new());
        for (position, tile) in (0..letters.len()).flat_map(|i| Tile::ALL.map(|tile| (i, tile))) {
            let mut tiles: Vec<_> = self.pattern.tiles().collect();
            tiles[position] = tile;
            for (earlier, later) in
                (0..letters.len()).flat_map(|i| (i..letters.len()).map(move |j| (i, j)))
            {
                if letters[earlier] == letters[later]
                    && [tiles[earlier], tiles[later]] == [Tile::Grey, Tile::Yellow]
                {
                    tiles.swap(earlier, later);
                }
            }
            patterns.insert(Pattern::from_tiles(&tiles));
        }
        patterns.remove(&self.pattern);
        patterns.into_iter().map(|pattern| Self { guess: self.guess.clone(), pattern }).collect()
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
