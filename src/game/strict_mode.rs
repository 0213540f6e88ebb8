//! Strict mode: a guess must fit every clue, as if it were the secret.

use super::{Fact, HardMode, Pattern, Tile, Word};

/// A word fits a clue exactly when it has the facts that the clue confirmed, and none that it denied.
#[derive(Clone, Debug, Default)]
pub(crate) struct StrictMode {
    pub confirmed: HardMode,
    pub denied: Vec<Fact>,
}

impl StrictMode {
    /// The same, once `guess` has got `pattern`.
    pub fn after(&self, guess: &Word, pattern: Pattern) -> Self {
        let mut denied = Vec::with_capacity(self.denied.len() + 2 * guess.length());
        denied.extend(&self.denied);
        let mut deny = |fact| denied.extend(Some(fact).filter(|fact| !denied.contains(fact)));
        let tiles = || guess.letters().iter().copied().zip(pattern.tiles());
        for (position, (letter, tile)) in tiles().enumerate() {
            let coloured = tiles().filter(|&(l, tile)| l == letter && tile != Tile::Grey).count();
            if tile == Tile::Grey {
                deny(Fact::copies(letter, coloured as u8 + 1));
            }
            // A letter that is nowhere needs no word about its places.
            if tile != Tile::Green && coloured > 0 {
                deny(Fact::at(letter, position));
            }
        }
        Self { confirmed: self.confirmed.after(guess, pattern), denied }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::game::{Clue, Mode, Position, Rules};
    use crate::lists::Lists;
    use crate::testing::{lists_of, seeded, words};

    fn after<'a>(lists: &'a Lists, mode: Mode, clues: &[Clue]) -> Position<'a> {
        Position::new(lists, Rules { mode, ..Rules::default() }, clues)
    }

    #[test]
    fn a_yellow_must_move_and_a_grey_copy_must_go() {
        let lists = Lists::from_words(&["array", "spray"], &["roman"]).unwrap();
        let (clues, spray) = ([lists.clue("array:yybbg").unwrap()], lists.word("spray").unwrap());
        assert!(after(&lists, Mode::Hard, &clues).allows(&spray));
        assert!(!after(&lists, Mode::Strict, &clues).allows(&spray));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_word_is_legal_exactly_when_it_fits(words in words("abcd", 4, 4..80), turns in 1..4_usize) {
            let lists = lists_of(&[], &words);
            let word = |index: usize| lists.word(&words[index]).unwrap();
            let clues = Vec::from_iter((1..=turns).map(|turn| Clue::of(&word(turn), &word(0))));
            let position = after(&lists, Mode::Strict, &clues);
            for guess in lists.guesses() {
                prop_assert_eq!(position.allows(guess), clues.iter().all(|clue| clue.fits(guess)));
            }
        }
    }
}
