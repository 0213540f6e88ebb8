//! Hard mode: a guess must keep every fact that the clues have confirmed.

use super::{Fact, MAX_LENGTH, Pattern, Tile, Word};

/// What hard mode demands of the next guess: greens stay in place, and each letter appears at
/// least as often as one clue showed it green or yellow. The default demands nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct HardMode {
    // No word has this many facts, so once it is full nothing is allowed, whatever else is demanded.
    facts: [Fact; 2 * MAX_LENGTH + 1],
    count: usize,
}

impl HardMode {
    /// The demands once `guess` has got `pattern`.
    pub fn after(mut self, guess: &Word, pattern: Pattern) -> Self {
        let (mut coloured, mut count) = ([0; MAX_LENGTH], 0);
        for (position, (&letter, tile)) in guess.letters().iter().zip(pattern.tiles()).enumerate() {
            if tile == Tile::Green {
                self.demand(Fact::at(letter, position));
            }
            if tile != Tile::Grey {
                coloured[count] = letter;
                count += 1;
                let copies = coloured[..count].iter().filter(|&&l| l == letter).count();
                self.demand(Fact::copies(letter, copies as u8));
            }
        }
        self
    }

    fn demand(&mut self, fact: Fact) {
        if !self.facts().contains(&fact) && self.count < self.facts.len() {
            self.facts[self.count] = fact;
            self.count += 1;
        }
    }

    pub(super) fn without(&self, dropped: Fact) -> Self {
        let mut rest = Self::default();
        self.facts().iter().filter(|&&fact| fact != dropped).for_each(|&fact| rest.demand(fact));
        rest
    }

    /// Whether `guess` may be played.
    pub fn allows(&self, guess: &Word) -> bool {
        guess.has_all(self.facts())
    }

    pub(crate) fn facts(&self) -> &[Fact] {
        &self.facts[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Alphabet;

    fn allows(played: &str, answer: &str, guess: &str) -> bool {
        let alphabet = Alphabet::default();
        let [played, answer, guess] = [played, answer, guess].map(|w| alphabet.word(w).unwrap());
        HardMode::default().after(&played, Pattern::of(&played, &answer)).allows(&guess)
    }

    #[test]
    fn a_yellow_need_not_move_and_greys_may_return() {
        assert!(allows("tarse", "bagel", "pagle"));
        assert!(allows("tarse", "bagel", "tarse"));
    }

    #[test]
    fn greens_stay_and_every_coloured_copy_is_needed() {
        assert!(!allows("tarse", "bagel", "ample"));
        assert!(!allows("alley", "skill", "slows"));
        assert!(allows("alley", "skill", "lolls"));
    }
}
