//! The answers of past days.

use jiff::civil::Date;

use super::Lists;
use crate::error::{Problem, Result};
use crate::game::Word;

/// The answers of past days, with their dates if those are known. See [`Lists::on_day`].
#[derive(Clone, Debug)]
pub struct History {
    pub(super) name: String,
    /// Oldest first, if their order is known.
    words: Vec<Word>,
    /// One for each word, ascending.
    dates: Option<Vec<Date>>,
}

impl History {
    /// Days in any order. One day cannot have two answers.
    pub fn dated(lists: &Lists, days: &[(Date, impl AsRef<str>)]) -> Result<Self> {
        let words = days.iter().map(|(_, word)| lists.alphabet.word(word.as_ref()));
        let dates = days.iter().map(|&(date, _)| date).collect();
        Self::new("the history".into(), words.collect::<Result<_>>()?, Some(dates))
    }

    /// Words with the oldest first, or else in alphabetical order.
    pub fn undated(lists: &Lists, words: &[impl AsRef<str>]) -> Result<Self> {
        let words = words.iter().map(|word| lists.alphabet.word(word.as_ref()));
        Self::new("the history".into(), words.collect::<Result<_>>()?, None)
    }

    pub(crate) fn new(name: String, words: Vec<Word>, dates: Option<Vec<Date>>) -> Result<Self> {
        let dates = dates.or(words.is_empty().then(Vec::new));
        let Some(dates) = dates else { return Ok(Self { name, words, dates: None }) };
        let mut days = Vec::from_iter(dates.into_iter().zip(words));
        days.sort_by_key(|&(date, _)| date);
        days.dedup();
        if let Some([(date, one), (_, other)]) = days.windows(2).find(|two| two[0].0 == two[1].0) {
            return Err(Problem::TwoAnswers {
                date: *date,
                words: vec![one.clone(), other.clone()],
            }
            .of(name));
        }
        let (dates, words) = days.into_iter().unzip();
        Ok(Self { name, words, dates: Some(dates) })
    }

    /// Each day with its answer, oldest first. It fails if the history has no dates.
    pub fn days(&self) -> Result<impl DoubleEndedIterator<Item = (Date, &Word)>> {
        let dates = self.dates.as_ref().ok_or_else(|| Problem::Undated.of(&self.name))?;
        Ok(dates.iter().copied().zip(&self.words))
    }

    /// The answers before `day`, and the date of the last. Without dates, every one counts.
    pub(crate) fn before(&self, day: Date) -> (&[Word], Option<Date>) {
        let Some(dates) = &self.dates else { return (&self.words, None) };
        let count = dates.partition_point(|&date| date < day);
        (&self.words[..count], dates[..count].last().copied())
    }

    /// An alphabetical list says nothing of which days are recent.
    pub(super) fn is_alphabetical(&self) -> bool {
        self.dates.is_none() && self.words.len() > 1 && self.words.is_sorted_by_key(Word::as_str)
    }
}
