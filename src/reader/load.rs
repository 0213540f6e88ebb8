//! From options to checked lists: guesses, answers, exclusions, weights and openers.

use super::list::Reader;
use super::options::{Choice, ListOptions, Role};
use crate::error::{Error, Problem, Result};
use crate::lists::Lists;

impl Lists {
    /// Reads and checks the lists that `options` name.
    pub fn load(options: &ListOptions) -> Result<Self> {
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
        if let Some(path) = &options.exclude {
            lists = lists.without(reader.words(path, Role::Exclude)?)?;
        }
        if let Some(path) = &options.weights {
            let (name, weights) = reader.numbers(path, Role::Weights, length)?;
            lists = lists.weighed(&name, weights)?;
        }
        if let Some(path) = &options.commonness {
            lists = lists.with_uses(reader.numbers(path, Role::Commonness, length)?.1);
        }
        if let Some(path) = &options.openers {
            lists = lists.opening_with(reader.words(path, Role::Openers)?)?;
        }
        lists.origin.notes.splice(..0, reader.notes);
        reader.unused_columns.first().map_or(Ok(lists), |&c| Err(Error::UnusedColumn(c.clone())))
    }
}
