//! From options to checked lists: guesses, answers, exclusions, weights, history and openers.

use jiff::civil::Date;

use super::list::Reader;
use super::options::{Choice, ListOptions, Role};
use crate::error::{Error, Problem, Result};
use crate::lists::{History, Lists};

impl Lists {
    /// Reads and checks the lists that `options` name.
    pub fn load(options: &ListOptions) -> Result<Self> {
        Self::load_on(options, || Date::MAX)
    }

    /// Like [`load`](Self::load), for a game that is played `today` unless `options` give another day.
    pub fn load_on(options: &ListOptions, today: impl FnOnce() -> Date) -> Result<Self> {
        let (lists, history) = Self::load_with_history(options)?;
        let Some(history) = history else { return Ok(lists) };
        if options.on.is_some() {
            // Without dates, the day's own answer may be among the words.
            history.days().map(drop)?;
        }
        lists.on_day(&history, options.on.unwrap_or_else(today))
    }

    /// Like [`load`](Self::load), but keeps any history apart, for [`on_day`](Self::on_day).
    pub fn load_with_history(options: &ListOptions) -> Result<(Self, Option<History>)> {
        let mut reader = Reader::new(options)?;
        let answers = match &options.answers {
            Some(path) => reader.words(path, Role::Answers)?,
            None => options.built_in.answers(&reader.alphabet)?,
        };
        let column = |role| Choice::among(&options.columns, role).map(|choice| choice.typed);
        let is_one_list =
            options.guesses == options.answers && column(Role::Guesses) == column(Role::Answers);
        let guesses = match &options.guesses {
            Some(_) if is_one_list => answers.clone(),
            Some(path) => reader.words(path, Role::Guesses)?,
            None => options.built_in.guesses(&reader.alphabet)?,
        };
        let length = answers.1[0].length();
        if let Some(wanted) = options.length.filter(|&wanted| wanted != length) {
            return Err(Problem::NoWordsOfLength(wanted).of(answers.0));
        }

        let mut lists = Self::join(reader.alphabet.clone(), guesses, answers)?;
        if options.answers.is_none() {
            lists = lists.with_outsiders_of(options.built_in)?;
        }
        if let Some(path) = &options.exclude {
            lists = lists.without(reader.words(path, Role::Exclude)?)?;
        }
        if let Some(path) = &options.weights {
            let (name, weights) = reader.numbers(path, Role::Weights, length)?;
            lists = lists.weighed(&name, weights, options.default_weight)?;
        }
        if let Some(path) = &options.commonness {
            lists = lists.with_uses(reader.numbers(path, Role::Commonness, length)?.1);
        }
        if let Some(path) = &options.openers {
            lists = lists.opening_with(reader.words(path, Role::Openers)?)?;
        }
        let history = options.history.as_ref().map(|path| reader.history(path)).transpose()?;
        lists.origin.notes.splice(..0, reader.notes);
        let unused = reader.unused_columns.first().map(|&column| column.clone());
        unused.map_or(Ok((lists, history)), |column| Err(Error::UnusedColumn(column)))
    }
}
