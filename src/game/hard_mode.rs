//! Hard mode: a guess must keep every fact that the clues have confirmed.

use super::{Fact, MAX_LENGTH, Word};

/// What hard mode demands of the next guess: greens stay in place, and each letter appears at
/// least as often as one clue showed it green or yellow. The default demands nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct HardMode {
    // All of these are facts of the secret, which has only so many.
    facts: [Fact; 2 * MAX_LENGTH],
    count: usize,
}

impl HardMode {
    /// The demands once `guess` has been played. `answer` is any word that fits every clue so far,
    /// this one included: they all confirm the same facts.
    pub fn after(mut self, guess: &Word, answer: &Word) -> Self {
        for fact in guess.facts().filter(|&fact| answer.has(fact)) {
            if !self.facts().contains(&fact) {
                self.facts[self.count] = fact;
                self.count += 1;
            }
        }
        self
    }

    /// Whether `guess` may be played.
    pub fn allows(&self, guess: &Word) -> bool {
        self.facts().iter().all(|&fact| guess.has(fact))
    }

    pub(crate) fn facts(&self) -> &[Fact] {
        &self.facts[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Alphabet;

    fn allows(played: &str, answer: &str, guess: &str) -> bool {
        let alphabet = Alphabet::default();
        let [played, answer, guess] = [played, answer, guess].map(|w| alphabet.word(w).unwrap());
        HardMode::default().after(&played, &answer).allows(&guess)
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
