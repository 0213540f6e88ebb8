//! From typed text to letters: case, Unicode normalisation, and letters that count as one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

use super::{Letter, MAX_LENGTH, MIN_LENGTH, Tiling, Word};
use crate::error::{Error, Result, WordFault};
use crate::phrase::capital;

/// Greek and Hebrew write some letters differently at the end of a word.
const FINAL_FORMS: &str = "ς=σ,ך=כ,ם=מ,ן=נ,ף=פ,ץ=צ";

/// Numbers the letters of one game. Only words from the same alphabet can be compared.
#[derive(Clone, Debug)]
pub struct Alphabet {
    tiling: Tiling,
    /// Capitals whose small letter is not Unicode's default, as in Turkish.
    small_letters: Vec<(String, String)>,
    /// Letters that count as another.
    stand_ins: HashMap<String, String>,
    /// The letters met so far beyond `a` to `z`, which are 0 to 25. Clones share them.
    numbers: Arc<Mutex<HashMap<String, Letter>>>,
    /// No rule touches `a` to `z`, so words of those letters need no Unicode work.
    ascii_is_plain: bool,
}

impl Alphabet {
    /// An alphabet in which the pairs in `same_letters`, such as `á=a,é=e`, are one letter each.
    /// A capital paired with a small letter, such as `I=ı`, sets that capital's lower case.
    pub fn new(same_letters: &str) -> Result<Self> {
        Self::with_tiling(same_letters, Tiling::default())
    }

    /// Like [`new`](Self::new), for a game whose tiles are not simply its letters.
    ///
    /// ```
    /// use wordlab::game::{Alphabet, Tiling};
    ///
    /// let welsh = Tiling { digraphs: vec!["ll".into(), "ch".into()], ..Tiling::default() };
    /// let word = Alphabet::with_tiling("", welsh)?.word("Llwch")?;
    /// assert_eq!(Vec::from_iter(word.spelled_letters()), ["ll", "w", "ch"]);
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn with_tiling(same_letters: &str, mut tiling: Tiling) -> Result<Self> {
        for digraph in std::mem::take(&mut tiling.digraphs) {
            let normal = tiling.normalised(digraph.trim());
            if !tiling.is_letters(&normal) || normal.chars().count() < 2 {
                return Err(Error::NotADigraph(digraph));
            }
            tiling.digraphs.push(normal);
        }
        let mut alphabet = Self {
            tiling,
            small_letters: Vec::new(),
            stand_ins: HashMap::new(),
            numbers: Arc::default(),
            ascii_is_plain: true,
        };
        let pairs = FINAL_FORMS.split(',').chain(same_letters.split(','));
        for pair in pairs.filter(|pair| !pair.trim().is_empty()) {
            let (from, to) = alphabet.pair(pair).ok_or(Error::NotALetterPair(pair.into()))?;
            alphabet.add_rule(from, to);
        }
        let rules = alphabet.small_letters.iter().map(|(from, _)| from);
        let mut rules = rules.chain(alphabet.stand_ins.keys()).chain(&alphabet.tiling.digraphs);
        alphabet.ascii_is_plain = !rules.any(|letter| letter.is_ascii());
        Ok(alphabet)
    }

    fn pair(&self, pair: &str) -> Option<(String, String)> {
        let letter = |text: &str| {
            let text: String = text.trim().nfc().collect();
            (self.length_of(&text) == Some(1)).then_some(text)
        };
        let (from, to) = pair.split_once('=')?;
        Some((letter(from)?, letter(to)?))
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
        let (mut letters, mut ends, mut length) = ([0; MAX_LENGTH], [0; MAX_LENGTH], 0);
        let mut push = |letter, end: usize| {
            let position = length.min(MAX_LENGTH - 1);
            (letters[position], ends[position]) = (letter, end as u8);
            length += 1;
        };
        let spelling;
        if self.is_plain(text) {
            spelling = text.to_ascii_lowercase();
            spelling.bytes().zip(1..).for_each(|(byte, end)| push((byte - b'a').into(), end));
        } else if self.tiling.is_letters(text) {
            spelling = self.spell(text);
            let mut end = 0;
            for letter in self.tiling.cut(&spelling) {
                end += letter.len();
                push(self.number(letter).ok_or(WordFault::TooManyLetters)?, end);
            }
        } else {
            return Err(WordFault::NotLetters);
        }
        match length {
            MIN_LENGTH..=MAX_LENGTH if spelling.len() > u8::MAX.into() => {
                Err(WordFault::TooManyMarks)
            }
            MIN_LENGTH..=MAX_LENGTH => Ok(Word::new(spelling, &letters[..length], ends)),
            _ => Err(WordFault::PastLimit(length)),
        }
    }

    /// How many tiles `text` fills, unless it has something that is no letter.
    pub(crate) fn length_of(&self, text: &str) -> Option<usize> {
        if self.is_plain(text) {
            return Some(text.len());
        }
        self.tiling.is_letters(text).then(|| self.tiling.cut(&self.spell(text)).count())
    }

    /// What the tiles show for `text`, which may be only the start of a word.
    pub fn tiles(&self, text: &str) -> Vec<String> {
        self.tiling.cut(&self.spell(text)).map(|letter| self.capital(letter)).collect()
    }

    /// A letter as a tile shows it.
    pub fn capital(&self, letter: &str) -> String {
        let paired = self.small_letters.iter().find(|(_, small)| small == letter);
        paired.map_or_else(|| capital(letter), |(capital, _)| capital.clone())
    }

    fn is_plain(&self, text: &str) -> bool {
        self.ascii_is_plain && !text.is_empty() && text.bytes().all(|b| b.is_ascii_alphabetic())
    }

    fn spell(&self, text: &str) -> String {
        let mut text: String = text.nfc().collect();
        for (capital, small) in &self.small_letters {
            text = text.replace(capital, small);
        }
        self.tiling.normalised(&text)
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

fn lower_case(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Tiles;

    fn tiles(tiling: &Tiling, text: &str) -> String {
        let word = Alphabet::with_tiling("", tiling.clone()).unwrap().word(text).unwrap();
        Vec::from_iter(word.spelled_letters()).join(" ")
    }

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
        assert_eq!(["i", "ı", "k"].map(|letter| turkish.capital(letter)), ["İ", "I", "K"]);
        assert_eq!(turkish.tiles("iI"), ["İ", "I"]);
    }

    #[test]
    fn a_letter_is_a_grapheme() {
        assert_eq!(Alphabet::default().word("किताब").unwrap().length(), 3);
    }

    #[test]
    fn code_points_part_syllables_but_not_accents() {
        let tiling = Tiling { tiles: Some(Tiles::CodePoints), ..Tiling::default() };
        assert_eq!(tiles(&tiling, "사람"), "\u{1109} \u{1161} \u{1105} \u{1161} \u{11b7}");
        assert_eq!(tiles(&tiling, "किताब").split(' ').count(), 5);
        assert_eq!(tiles(&tiling, "cafe\u{301}"), "c a f é");
    }

    #[test]
    fn the_longest_digraph_is_taken_from_the_left() {
        let digraphs = ["ng", "NGH", "gh", "ll"].map(String::from).into();
        let tiling = Tiling { digraphs, ..Tiling::default() };
        assert_eq!(tiles(&tiling, "Anghlll"), "a ngh ll l");
        assert_eq!(tiles(&tiling, "ang\u{303}"), "a n g\u{303}");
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
