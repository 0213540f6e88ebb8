//! The answers of past days.

use std::cmp::Ordering;

use jiff::civil::Date;

use super::Lists;
use super::kinds::RECENT_DAYS;
use crate::error::{Problem, Result};
use crate::game::Word;
use crate::phrase::counted;

/// The day of the first Wordle.
const FIRST_DAY: Date = Date::constant(2021, 6, 19);
/// Its days before it began to repeat answers, on 2026-02-02.
const DAYS_WITHOUT_REPEATS: usize = 1689;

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
    /// One day or more, in any order. One day cannot have two answers.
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
        if words.is_empty() {
            return Err(Problem::NoWords.of(name));
        }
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

    /// A list that is mostly sorted, either way, says nothing of which days are recent.
    pub(super) fn is_alphabetical(&self) -> bool {
        let steps = self.words.len() - 1;
        let count = |order| {
            self.words
                .windows(2)
                .filter(|two| two[0].as_str().cmp(two[1].as_str()) == order)
                .count()
        };
        let unsorted = count(Ordering::Less).min(count(Ordering::Greater));
        self.dates.is_none() && steps > 1 && 4 * unsorted < steps
    }

    /// Why it seems to be only a part of a history, if it does. An `is_english` game is taken to be as
    /// old as Wordle.
    pub(super) fn sign_of_a_part(&self, is_english: impl Fn() -> bool) -> Option<String> {
        let (days, is_short) = (self.words.len(), self.words.len() < RECENT_DAYS);
        let Some(dates) = &self.dates else {
            let is_part = is_short || days < DAYS_WITHOUT_REPEATS && is_english();
            return is_part.then(|| format!("it has only {}", counted(days, "day")));
        };
        if dates[0] > FIRST_DAY && (is_short || is_english()) {
            return Some(format!("it starts on {}", dates[0]));
        }
        let gap = dates.windows(2).find(|two| (two[1] - two[0]).get_days() > 1)?;
        Some(format!("it has nothing between {} and {}", gap[0], gap[1]))
    }
}
