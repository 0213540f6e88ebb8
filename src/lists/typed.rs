//! Words, clues and games as people type them.

use super::Lists;
use crate::error::{Error, Result};
use crate::game::{Clue, Pattern, Word};

impl Lists {
    /// Reads a typed word of the right length, whether or not it is listed.
    pub fn word(&self, text: &str) -> Result<Word> {
        let word = self.alphabet.word(text.trim())?;
        self.check_length(&word)?;
        Ok(self.find(&word).map_or(word, |index| self[index].clone()))
    }

    /// Reads a typed clue, such as `crane:bbggb`. A space may stand for the colon.
    pub fn clue(&self, text: &str) -> Result<Clue> {
        let (guess, colours) = self.guess_and_colours(text)?;
        Ok(Clue { pattern: pattern_for(&guess, colours, text)?, guess })
    }

    /// Reads a finished game: its guesses, each with or without its colours, and its answer, which is the
    /// last of them unless it is given.
    pub fn typed_game(&self, played: &[&str], answer: Option<&str>) -> Result<(Vec<Word>, Word)> {
        let turn = |text: &&str| match (self.word(text), self.clue(text)) {
            (word @ Ok(_), _) | (word, Err(Error::NotAClue(_))) => Ok((word?, None)),
            (_, clue) => clue.map(|clue| (clue.guess.clone(), Some(clue))),
        };
        let turns: Vec<_> = played.iter().map(turn).collect::<Result<_>>()?;
        let (last, _) = turns.last().ok_or(Error::NoGuesses)?;
        let answer = answer.map_or(Ok(last.clone()), |answer| self.word(answer))?;
        if let Some(typed) = turns.iter().flat_map(|turn| &turn.1).find(|clue| !clue.fits(&answer))
        {
            let actual = Clue::of(&typed.guess, &answer).into();
            return Err(Error::WrongColours { typed: typed.clone().into(), actual });
        }
        Ok((turns.into_iter().map(|(guess, _)| guess).collect(), answer))
    }

    pub(crate) fn guess_and_colours<'t>(&self, text: &'t str) -> Result<(Word, &'t str)> {
        let text = text.trim();
        let is_gap = |c: char| matches!(c, '⬛' | '⬜' | '🟦'..='🟪') || c.is_whitespace();
        // Where symbols are letters, the word may have colons of its own.
        let gap = text.find(is_gap).filter(|&gap| self.word(&text[..gap]).is_ok());
        let split = gap.or(text.rfind(':')).or(text.find(is_gap));
        let split = split.filter(|&split| split > 0).ok_or_else(|| Error::NotAClue(text.into()))?;
        Ok((self.word(&text[..split])?, text[split..].trim_start().trim_start_matches(':')))
    }
}

/// Reads the `colours` of `guess`, which are part of `text`.
pub(crate) fn pattern_for(guess: &Word, colours: &str, text: &str) -> Result<Pattern> {
    let pattern: Pattern = colours.parse()?;
    match (pattern.tiles().len(), guess.length()) {
        (colours, letters) if colours == letters => Ok(pattern),
        (colours, letters) => Err(Error::Colours { text: text.trim().into(), colours, letters }),
    }
}
