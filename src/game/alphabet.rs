//! From typed text to letters: case, Unicode normalisation, and letters that count as one.

use std::collections::HashMap;
use std::sync::Mutex;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::{Letter, MAX_LENGTH, MIN_LENGTH, Word};
use crate::error::{Error, Result, WordFault};

/// Greek and Hebrew write some letters differently at the end of a word.
const FINAL_FORMS: &str = "ς=σ,ך=כ,ם=מ,ן=נ,ף=פ,ץ=צ";

/// Numbers the letters of one game. Only words from the same alphabet can be compared.
#[derive(Debug)]
pub struct Alphabet {
    /// Capitals whose small letter is not Unicode's default, as in Turkish.
    small_letters: Vec<(String, String)>,
    /// Letters that count as another.
    stand_ins: HashMap<String, String>,
    /// The letters met so far beyond `a` to `z`, which are 0 to 25.
    numbers: Mutex<HashMap<String, Letter>>,
    /// No rule touches `a` to `z`, so words of those letters need no Unicode work.
    ascii_is_plain: bool,
}

impl Alphabet {
    /// An alphabet in which the pairs in `same_letters`, such as `á=a,é=e`, are one letter each.
    /// A capital paired with a small letter, such as `I=ı`, sets that capital's lower case.
    pub fn new(same_letters: &str) -> Result<Self> {
        let mut alphabet = Self {
            small_letters: Vec::new(),
            stand_ins: HashMap::new(),
            numbers: Mutex::default(),
            ascii_is_plain: true,
        };
        let pairs = FINAL_FORMS.split(',').chain(same_letters.split(','));
        for pair in pairs.filter(|pair| !pair.trim().is_empty()) {
            let (from, to) = parse_pair(pair).ok_or_else(|| Error::NotALetterPair(pair.into()))?;
            alphabet.add_rule(from, to);
        }
        let rules = alphabet.small_letters.iter().map(|(from, _)| from);
        alphabet.ascii_is_plain = !rules.chain(alphabet.stand_ins.keys()).any(|l| l.is_ascii());
        Ok(alphabet)
    }

    fn add_rule(&mut self, from: String, to: String) {
        if from != lower_case(&from) && to == lower_case(&to) {
            self.small_letters.push((from, to));
            return;
        }
        let [from, to] = [from, to].map(|letter| self.stand_in(&lower_case(&letter)).to_owned());
        if from != to {
            for letter in self.stand_ins.values_mut().filter(|l| **l == from) {
                letter.clone_from(&to);
            }
            self.stand_ins.insert(from, to);
        }
    }

    fn stand_in<'a>(&'a self, letter: &'a str) -> &'a str {
        self.stand_ins.get(letter).map_or(letter, String::as_str)
    }

    /// Reads a word, in any case and any Unicode normal form.
    pub fn word(&self, text: &str) -> Result<Word> {
        self.parse(text).map_err(|fault| Error::Word { text: text.into(), fault })
    }

    pub(crate) fn parse(&self, text: &str) -> Result<Word, WordFault> {
        if !is_letters(text) {
            return Err(WordFault::NotLetters);
        }
        let mut letters = [0; MAX_LENGTH];
        let mut length = 0;
        let mut push = |letter| {
            letters[length.min(MAX_LENGTH - 1)] = letter;
            length += 1;
        };
        let spelling;
        if self.ascii_is_plain && text.is_ascii() {
            spelling = text.to_ascii_lowercase();
            spelling.bytes().for_each(|byte| push((byte - b'a').into()));
        } else {
            spelling = self.spell(text);
            for letter in spelling.graphemes(true) {
                push(self.number(letter).ok_or(WordFault::TooManyLetters)?);
            }
        }
        if !(MIN_LENGTH..=MAX_LENGTH).contains(&length) {
            return Err(WordFault::PastLimit(length));
        }
        Ok(Word::new(spelling, &letters[..length]))
    }

    fn spell(&self, text: &str) -> String {
        let mut text: String = text.nfc().collect();
        for (capital, small) in &self.small_letters {
            text = text.replace(capital, small);
        }
        lower_case(&text)
    }

    fn number(&self, letter: &str) -> Option<Letter> {
        let letter = self.stand_in(letter);
        if let &[byte @ b'a'..=b'z'] = letter.as_bytes() {
            return Some((byte - b'a').into());
        }
        let mut numbers = self.numbers.lock().expect("no panic holds this lock");
        if let Some(&number) = numbers.get(letter) {
            return Some(number);
        }
        let number = Letter::try_from(26 + numbers.len()).ok()?;
        numbers.insert(letter.to_owned(), number);
        Some(number)
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::new("").expect("the final forms are valid pairs")
    }
}

/// Whether `text` is letters throughout, with their marks and the joiners that some scripts need.
pub(crate) fn is_letters(text: &str) -> bool {
    let continues = |c: char| is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}');
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphabetic() || continues(c))
}

fn lower_case(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

fn parse_pair(pair: &str) -> Option<(String, String)> {
    let letter = |text: &str| {
        let text: String = text.trim().nfc().collect();
        (is_letters(&text) && text.graphemes(true).count() == 1).then_some(text)
    };
    let (from, to) = pair.split_once('=')?;
    Some((letter(from)?, letter(to)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(rules: &str, a: &str, b: &str) -> bool {
        let alphabet = Alphabet::new(rules).unwrap();
        alphabet.word(a).unwrap() == alphabet.word(b).unwrap()
    }

    #[test]
    fn case_and_normal_form_change_nothing() {
        assert!(same("", "PÖLLÖ", "po\u{308}llo\u{308}"));
        assert!(same("", "ΛΟΓΟΣ", "λογοσ"));
        assert!(same("", "שלום", "שלומ"));
    }

    #[test]
    fn accents_make_other_letters_unless_paired() {
        assert!(!same("", "papá", "papa"));
        assert!(same("á=a", "PAPÁ", "papa"));
        assert!(same("a=á", "papá", "papa"));
        assert!(same("à=á, á=a, a=à", "pàpá", "papa"));
        assert_eq!(Alphabet::new("á=a").unwrap().word("PAPÁ").unwrap().as_str(), "papá");
    }

    #[test]
    fn turkish_capitals_get_their_own_small_letters() {
        let turkish = Alphabet::new("I=ı,İ=i").unwrap();
        assert_eq!(turkish.word("KIRIK").unwrap().as_str(), "kırık");
        assert_eq!(turkish.word("İZMİR").unwrap().as_str(), "izmir");
        assert!(!same("I=ı,İ=i", "kırık", "kirik"));
    }

    #[test]
    fn a_letter_is_a_grapheme() {
        assert_eq!(Alphabet::default().word("किताब").unwrap().length(), 3);
    }

    #[test]
    fn malformed_words_and_pairs_are_refused() {
        for text in ["", "a", "twelveletter", "=1+23", "it's", "\u{301}ab"] {
            assert!(Alphabet::default().word(text).is_err(), "{text}");
        }
        for rules in ["á", "ab=c", "1=2"] {
            assert!(Alphabet::new(rules).is_err(), "{rules}");
        }
    }
}
