//! Patterns, and the plain colouring rule that the fast kernel is held against.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{MAX_LENGTH, Word};
use crate::error::{Error, Result};

/// The colour of one letter. Its number is its digit in a [code](Pattern::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// The answer has no unmatched copy of the letter.
    Grey,
    /// The answer has the letter elsewhere.
    Yellow,
    /// The answer has the letter here.
    Green,
}

impl Tile {
    pub(crate) const ALL: [Self; 3] = [Self::Grey, Self::Yellow, Self::Green];

    /// `B`, `Y` or `G`.
    pub fn symbol(self) -> char {
        ['B', 'Y', 'G'][self as usize]
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        // The game's high-contrast mode shows green as orange and yellow as blue. Nerdle's yellow is purple.
        match symbol.to_ascii_lowercase() {
            'g' | '2' | '🟩' | '🟧' => Some(Self::Green),
            'y' | '1' | '🟨' | '🟦' | '🟪' => Some(Self::Yellow),
            'b' | 'k' | 'x' | '.' | '-' | '_' | '0' | '⬛' | '⬜' => Some(Self::Grey),
            _ => None,
        }
    }
}

/// The colours that a guess gets. It prints and parses as letters, like `BYGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    code: u32,
    length: u8,
}

impl Pattern {
    /// Colours `guess` against `answer`. A word of another length shares nothing with it.
    ///
    /// ```
    /// use wordlab::game::{Alphabet, Pattern};
    ///
    /// let alphabet = Alphabet::default();
    /// let pattern = Pattern::of(&alphabet.word("error")?, &alphabet.word("elder")?);
    /// assert_eq!((pattern.to_string().as_str(), pattern.code()), ("GBBBG", 164));
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn of(guess: &Word, answer: &Word) -> Self {
        let (guess, answer) = (guess.letters(), answer.letters());
        let mut tiles = [Tile::Grey; MAX_LENGTH];
        if guess.len() != answer.len() {
            return Self::from_tiles(&tiles[..guess.len()]);
        }
        // A bit for each position of the answer that no tile has claimed.
        let mut unmatched = 0_u32;
        for (position, (own, other)) in guess.iter().zip(answer).enumerate() {
            tiles[position] = if own == other { Tile::Green } else { Tile::Grey };
            unmatched |= u32::from(own != other) << position;
        }
        for (tile, letter) in tiles.iter_mut().zip(guess) {
            let places = answer.iter().rfold(0, |places, l| places << 1 | u32::from(l == letter));
            let copies = places & unmatched;
            if *tile == Tile::Grey && copies != 0 {
                (*tile, unmatched) = (Tile::Yellow, unmatched ^ 1 << copies.trailing_zeros());
            }
        }
        Self::from_tiles(&tiles[..guess.len()])
    }

    pub(crate) fn from_tiles(tiles: &[Tile]) -> Self {
        Self {
            code: tiles.iter().rfold(0, |code, &tile| 3 * code + tile as u32),
            length: tiles.len() as u8,
        }
    }

    /// The pattern in base 3: grey 0, yellow 1, green 2, first letter least significant.
    pub fn code(self) -> u32 {
        self.code
    }

    /// The colours, first letter first.
    pub fn tiles(self) -> impl ExactSizeIterator<Item = Tile> {
        let mut rest = self.code;
        (0..self.length).map(move |_| {
            let digit = rest % 3;
            rest /= 3;
            Tile::ALL[digit as usize]
        })
    }

    /// Whether every tile is green.
    pub fn is_win(self) -> bool {
        self.code + 1 == 3u32.pow(self.length.into())
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Phones add variation selectors to the black and white squares.
        let symbols =
            text.chars().filter(|c| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        match symbols.map(Tile::from_symbol).collect::<Option<Vec<_>>>() {
            Some(tiles) if tiles.len() <= MAX_LENGTH => Ok(Self::from_tiles(&tiles)),
            _ => Err(Error::NotAPattern(text.into())),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.tiles().map(Tile::symbol).collect::<String>())
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Alphabet;

    #[test]
    fn repeated_letters_accents_and_final_forms_get_the_right_colours() {
        let alphabet = Alphabet::default();
        for (guess, answer, colours, code) in [
            ("sease", "essay", "YYYYB", 40),
            ("error", "elder", "GBBBG", 164),
            ("rigor", "vigor", "BGGGG", 240),
            ("marine", "nature", "BGYBYG", 582),
            ("pöllö", "potku", "GBBBB", 2),
            ("λογος", "σοφια", "BGBBY", 87),
        ] {
            let [guess, answer] = [guess, answer].map(|word| alphabet.word(word).unwrap());
            let pattern = Pattern::of(&guess, &answer);
            assert_eq!((pattern.to_string().as_str(), pattern.code()), (colours, code));
        }
    }

    #[test]
    fn colours_may_be_letters_or_squares() {
        for text in
            ["bygbb", "KYGxX", ".yg-_", "01200", "⬛🟨🟩⬜⬛\u{fe0f}", "⬜🟦🟧⬜⬜", "⬛🟪🟩⬛⬛"]
        {
            assert_eq!(text.parse::<Pattern>().unwrap().to_string(), "BYGBB");
        }
        assert!("01300".parse::<Pattern>().is_err());
    }
}
