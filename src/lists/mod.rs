//! The lists of guesses and answers, and the one reader of list files.

mod built_in;
mod json;
mod layout;
mod load;
mod numbers;
mod reader;
mod shape;
mod sheet;
mod source_code;
#[cfg(test)]
mod tests;
mod top;

use std::ops::Index;
use std::sync::OnceLock;

pub use built_in::BuiltIn;
pub(crate) use load::whole_weights;
pub use load::{ListOptions, Origin};

use crate::{Alphabet, Clue, Error, Pattern, Result, Word};

/// The words of one game. Results refer to a word by its index in [`guesses`](Self::guesses), and
/// `lists[index]` is that word.
#[derive(Debug)]
pub struct Lists {
    alphabet: Alphabet,
    guesses: Vec<Word>,
    answers: Vec<usize>,
    is_answer: Vec<bool>,
    letter_count: usize,
    /// By guess, and zero for those that are not answers.
    weights: Option<Vec<u64>>,
    commonness: OnceLock<Vec<f64>>,
    options: ListOptions,
    origin: Origin,
}

impl Lists {
    /// Lists from words in memory. The answers are added to the guesses.
    pub fn from_words(guesses: &[impl AsRef<str>], answers: &[impl AsRef<str>]) -> Result<Self> {
        let alphabet = Alphabet::default();
        let parse = |text: &str| alphabet.word(text);
        let guesses: Vec<_> = guesses.iter().map(|w| parse(w.as_ref())).collect::<Result<_>>()?;
        let answers: Vec<_> = answers.iter().map(|w| parse(w.as_ref())).collect::<Result<_>>()?;
        let first =
            answers.first().ok_or_else(|| Error::Argument("there are no answers".into()))?;
        if let Some(odd) = guesses.iter().chain(&answers).find(|w| w.length() != first.length()) {
            return Err(Error::Argument(format!("{odd} and {first} differ in length")));
        }
        Ok(Self::merge(alphabet, reader::distinct(guesses), reader::distinct(answers)))
    }

    /// Joins two lists without repeats. An answer's spelling wins over an equal guess's.
    fn merge(alphabet: Alphabet, mut guesses: Vec<Word>, answers: Vec<Word>) -> Self {
        let listed_guesses = guesses.len();
        let mut is_answer = vec![false; listed_guesses];
        let mut next = 0;
        for answer in answers {
            next += guesses[next..listed_guesses]
                .iter()
                .take_while(|g| g.letters() < answer.letters())
                .count();
            if next < listed_guesses && guesses[next] == answer {
                (guesses[next], is_answer[next]) = (answer, true);
            } else {
                guesses.push(answer);
                is_answer.push(true);
            }
        }
        if !guesses.is_sorted_by_key(Word::as_str) {
            let mut both: Vec<_> = guesses.into_iter().zip(is_answer).collect();
            both.sort_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
            (guesses, is_answer) = both.into_iter().unzip();
        }
        let last_letter = guesses.iter().flat_map(Word::letters).max();
        Self {
            alphabet,
            answers: (0..guesses.len()).filter(|&i| is_answer[i]).collect(),
            is_answer,
            letter_count: last_letter.map_or(0, |&letter| usize::from(letter) + 1),
            weights: None,
            commonness: OnceLock::new(),
            options: ListOptions::default(),
            origin: Origin { answers_added: guesses.len() - listed_guesses, ..Origin::default() },
            guesses,
        }
    }

    /// Every word that may be played, in code point order.
    pub fn guesses(&self) -> &[Word] {
        &self.guesses
    }

    /// The indices of the words that may be the secret, ascending.
    pub fn answers(&self) -> &[usize] {
        &self.answers
    }

    /// Whether the guess at this index may be the secret.
    pub fn is_answer(&self, guess: usize) -> bool {
        self.is_answer[guess]
    }

    /// The number of letters in each word.
    pub fn word_length(&self) -> usize {
        self.guesses[0].length()
    }

    /// Whether some answers are likelier than others.
    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    /// The chance that the secret is one of these answers.
    pub fn chance(&self, answers: &[usize]) -> f64 {
        chance_among(answers, &self.answers, self.weights())
    }

    /// Where the lists came from, and what was skipped in reading them.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Reads a typed word of the right length, whether or not it is listed.
    pub fn word(&self, text: &str) -> Result<Word> {
        let word = self.alphabet.word(text.trim())?;
        if word.length() != self.word_length() {
            let (has, needs) = (word.length(), self.word_length());
            let problem = format!("{text:?} has {has} letters, but the lists' words have {needs}");
            return Err(Error::Argument(problem));
        }
        Ok(self.find(&word).map_or(word, |index| self[index].clone()))
    }

    /// Reads a typed clue, such as `crane:bbggb`. A space may stand for the colon.
    pub fn clue(&self, text: &str) -> Result<Clue> {
        let text = text.trim();
        let Some(split) =
            text.find(|c: char| matches!(c, ':' | '⬛' | '⬜' | '🟦'..='🟩') || c.is_whitespace())
        else {
            return Err(Error::Argument(format!(
                "{text:?} is not a clue: give the word and its colours, like crane:bbggb"
            )));
        };
        let guess = self.word(&text[..split])?;
        let pattern: Pattern = text[split..].trim_start().trim_start_matches(':').parse()?;
        let (colours, letters) = (pattern.tiles().len(), guess.length());
        if colours != letters {
            let problem = format!("{text:?} has {colours} colours for {letters} letters");
            return Err(Error::Argument(problem));
        }
        Ok(Clue { guess, pattern })
    }

    /// The index of `word`, if it is an allowed guess.
    pub fn find(&self, word: &Word) -> Option<usize> {
        let same_spelling = self.guesses.binary_search_by_key(&word.as_str(), Word::as_str);
        same_spelling.ok().or_else(|| self.guesses.iter().position(|guess| guess == word))
    }

    /// One more than the highest letter number in the lists.
    pub(crate) fn letter_count(&self) -> usize {
        self.letter_count
    }

    pub(crate) fn weights(&self) -> Option<&[u64]> {
        self.weights.as_deref()
    }

    /// How often each guess is used, in any unit; zero where that is unknown.
    pub(crate) fn commonness(&self) -> &[f64] {
        self.commonness.get_or_init(|| self.english_commonness())
    }

    /// The letters of every guess, renumbered so that only the game that they make shows, and not
    /// the order in which the files introduced them.
    pub fn canonical_letters(&self) -> impl Iterator<Item = u32> {
        let (mut numbers, mut next) = (vec![None; self.letter_count], 0..);
        self.guesses.iter().flat_map(Word::letters).filter_map(move |&letter| {
            let number = &mut numbers[usize::from(letter)];
            *number = number.or_else(|| next.next());
            *number
        })
    }
}

/// The chance of `some` among `all`. `weights` are by guess index; if `all` weigh nothing, they count
/// equally.
pub(crate) fn chance_among(some: &[usize], all: &[usize], weights: Option<&[u64]>) -> f64 {
    let weigh = |words: &[usize]| weights.map(|w| words.iter().map(|&word| w[word]).sum::<u64>());
    match weigh(some).zip(weigh(all)) {
        Some((part, whole)) if whole > 0 => part as f64 / whole as f64,
        _ => some.len() as f64 / all.len() as f64,
    }
}

impl Index<usize> for Lists {
    type Output = Word;

    fn index(&self, guess: usize) -> &Word {
        &self.guesses[guess]
    }
}
