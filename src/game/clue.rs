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

    /// The colours that `earlier` clues have already promised `guess`, with grey for the rest. It looks
    /// at no list, so it gives nothing away.
    pub fn promised(guess: &Word, earlier: &[Self]) -> Self {
        let (letters, mut tiles) = (guess.letters(), vec![Tile::Grey; guess.length()]);
        let shown = |clue: &Self| {
            Vec::from_iter(clue.guess.letters().iter().copied().zip(clue.pattern.tiles()))
        };
        let earlier = Vec::from_iter(earlier.iter().map(shown));
        for (position, &letter) in letters.iter().enumerate() {
            if earlier.iter().any(|clue| clue.get(position) == Some(&(letter, Tile::Green))) {
                tiles[position] = Tile::Green;
            }
        }
        for (position, &letter) in letters.iter().enumerate() {
            let is_copy = |&(other, tile): &(_, Tile)| other == letter && tile != Tile::Grey;
            let known = earlier.iter().map(|clue| clue.iter().copied().filter(is_copy).count());
            let placed = letters.iter().copied().zip(tiles.iter().copied()).filter(is_copy).count();
            if tiles[position] == Tile::Grey && known.max() > Some(placed) {
                tiles[position] = Tile::Yellow;
            }
        }
        Self { guess: guess.clone(), pattern: Pattern::from_tiles(&tiles) }
    }

    /// Whether `word` could be the secret.
    pub fn fits(&self, word: &Word) -> bool {
        // The greens alone rule out most words, and are far quicker.
        let mut tiles = self.guess.letters().iter().zip(word.letters()).zip(self.pattern.tiles());
        word.length() == self.guess.length()
            && tiles.all(|((own, other), tile)| (own == other) == (tile == Tile::Green))
            && Pattern::of(&self.guess, word) == self.pattern
    }

    /// Every other clue that may have been meant: this one with at most one tile changed, and with its
    /// yellows on the first copies of their letters, where the game puts them.
    pub(crate) fn small_changes(&self) -> Vec<Self> {
        let (letters, mut patterns) = (self.guess.letters(), Vec::new());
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
            let pattern = Pattern::from_tiles(&tiles);
            patterns.extend(
                (pattern != self.pattern && !patterns.contains(&pattern)).then_some(pattern),
            );
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Alphabet;

    #[test]
    fn greens_and_known_copies_are_promised_and_nothing_else() {
        let word = |text| Alphabet::default().word(text).unwrap();
        let earlier = ["crane", "lolly"].map(|guess| Clue::of(&word(guess), &word("label")));
        let promised = |guess| Clue::promised(&word(guess), &earlier).to_string();
        assert_eq!(promised("label"), "label:gybyy");
        assert_eq!(promised("eerie"), "eerie:ybbbb");
        assert_eq!(promised("allll"), "allll:yyybb");
    }
}
