//! The words of one game: which may be played, and which may be the secret.

use std::fmt;
use std::ops::Index;

use super::{Place, Word, whole_weights};
use crate::error::{Error, Result, WordFault};

/// The most words in one list.
pub(crate) const MAX_WORDS: usize = 200_000;

/// The guesses and answers of some [`Lists`](crate::Lists), which dereference to this. Whatever has a row
/// for every guess, such as the matrix or a ranking, refers to a word by its index in [`guesses`](Self::guesses), and `lists[index]` is that word.
#[derive(Clone)]
pub struct Vocabulary {
    guesses: Vec<Word>,
    answers: Vec<usize>,
    is_answer: Vec<bool>,
    letter_count: usize,
    /// By guess, and zero for those that are not answers.
    weights: Option<Vec<u64>>,
}

impl Vocabulary {
    /// Joins two [`distinct`] lists. An answer's spelling wins over an equal guess's.
    pub(crate) fn new(mut guesses: Vec<Word>, answers: Vec<Word>) -> Self {
        let listed_guesses = guesses.len();
        let mut is_answer = vec![false; listed_guesses];
        let mut next = 0;
        for answer in answers {
            let later = guesses[next..listed_guesses].iter();
            next += later.take_while(|guess| guess.letters() < answer.letters()).count();
            if next < listed_guesses && guesses[next] == answer {
                (guesses[next], is_answer[next]) = (answer, true);
            } else {
                guesses.push(answer);
                is_answer.push(true);
            }
        }
        if !guesses.is_sorted_by_key(Word::as_str) {
            let mut both: Vec<_> = guesses.into_iter().zip(is_answer).collect();
            both.sort_by_cached_key(|(word, _)| word.to_string());
            (guesses, is_answer) = both.into_iter().unzip();
        }
        let last_letter = guesses.iter().flat_map(Word::letters).max();
        let letter_count = last_letter.map_or(0, |&letter| usize::from(letter) + 1);
        let answers = (0..guesses.len()).filter(|&i| is_answer[i]).collect();
        Self { guesses, answers, is_answer, letter_count, weights: None }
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

    /// Whether `word` is one of the answers.
    pub fn has_answer(&self, word: &Word) -> bool {
        self.find(word).is_some_and(|guess| self.is_answer[guess])
    }

    /// The number of letters in each word.
    pub fn word_length(&self) -> usize {
        self.guesses[0].length()
    }

    /// Whether some answers are likelier than others.
    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    /// The index of `word`, if it is an allowed guess.
    pub fn find(&self, word: &Word) -> Option<usize> {
        let same_spelling = self.guesses.binary_search_by_key(&word.as_str(), Word::as_str);
        same_spelling.ok().or_else(|| self.guesses.iter().position(|guess| guess == word))
    }

    /// A quick [`find`](Self::find), for many words.
    pub(crate) fn finder(&self) -> impl Fn(&Word) -> Option<usize> {
        // Each guess under a hash of its letters, so that the search compares only numbers.
        let hash = |word: &Word| {
            let letters = word.letters().iter();
            letters.fold(0_u64, |hash, &letter| hash.wrapping_mul(37).wrapping_add(letter.into()))
                << Place::BITS
        };
        let keys = self.guesses.iter().zip(0..).map(|(word, guess)| hash(word) | guess);
        let mut keys = Vec::from_iter(keys);
        keys.sort_unstable();
        move |word| {
            let (hash, guess) = (hash(word), |&key: &u64| Place(key as u32).guess());
            let later = keys[keys.partition_point(|&key| key < hash)..].iter();
            let alike = later.take_while(|&key| (key ^ hash) >> Place::BITS == 0);
            alike.map(guess).find(|&guess| self[guess] == *word)
        }
    }

    /// The words at these indices.
    pub fn spell(&self, guesses: &[usize]) -> Vec<Word> {
        guesses.iter().map(|&guess| self[guess].clone()).collect()
    }

    pub(crate) fn check_length(&self, word: &Word) -> Result<()> {
        let (has, needs) = (word.length(), self.word_length());
        let fault = WordFault::OtherLength { has, needs };
        if has == needs { Ok(()) } else { Err(Error::Word { text: word.to_string(), fault }) }
    }

    /// One more than the highest letter number in the lists.
    pub(crate) fn letter_count(&self) -> usize {
        self.letter_count
    }

    pub(crate) fn weights(&self) -> Option<&[u64]> {
        self.weights.as_deref()
    }

    pub(crate) fn set_weights(&mut self, of_answer: impl Fn(usize) -> f64) {
        let weight = |guess| if self.is_answer[guess] { of_answer(guess) } else { 0.0 };
        self.weights = Some(whole_weights(&Vec::from_iter((0..self.guesses.len()).map(weight))));
    }

    pub(crate) fn retain_answers(&mut self, keep: impl Fn(usize) -> bool) {
        for &answer in self.answers.iter().filter(|&&answer| !keep(answer)) {
            self.is_answer[answer] = false;
            self.weights.iter_mut().for_each(|weights| weights[answer] = 0);
        }
        self.answers.retain(|&answer| self.is_answer[answer]);
    }
}

impl Index<usize> for Vocabulary {
    type Output = Word;

    fn index(&self, guess: usize) -> &Word {
        &self.guesses[guess]
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} guesses and {} answers", self.guesses.len(), self.answers.len())
    }
}

/// Sorts by letters and drops repeats. Of two spellings of one word, the first in code point order
/// stays, so the order of a list does not matter.
pub(crate) fn distinct(mut words: Vec<Word>) -> Vec<Word> {
    if !words.is_sorted_by(|a, b| a.letters() < b.letters()) {
        words.sort_unstable_by(|a, b| {
            a.letters().cmp(b.letters()).then_with(|| a.as_str().cmp(b.as_str()))
        });
        words.dedup();
    }
    words
}
