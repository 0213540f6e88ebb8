//! From options to checked lists: guesses, answers, exclusions and weights.

use std::path::Path;

use super::list::Reader;
use super::options::{ListOptions, Role};
use crate::error::{Problem, Result};
use crate::game::Alphabet;
use crate::lists::Lists;

impl Lists {
    /// Reads and checks the lists that `options` name.
    pub fn load(options: &ListOptions) -> Result<Self> {
        let alphabet = Alphabet::new(&options.same_letters)?;
        let mut reader = Reader::new(options)?;
        let answers = match &options.answers {
            Some(path) => reader.words(&alphabet, path, Role::Answers)?,
            None => options.built_in.answers(&alphabet)?,
        };
        let is_one_list = options.guesses == options.answers
            && options.column_for(Role::Guesses) == options.column_for(Role::Answers);
        let guesses = match &options.guesses {
            Some(_) if is_one_list => answers.clone(),
            Some(path) => reader.words(&alphabet, path, Role::Guesses)?,
            None => options.built_in.guesses(&alphabet)?,
        };
        if let Some(length) = options.length.filter(|&length| length != answers.1[0].length()) {
            return Err(Problem::NoWordsOfLength(length).of(answers.0));
        }

        let mut lists = Self::join(alphabet, guesses, answers)?;
        if let Some(path) = &options.exclude {
            let words = reader.words(&lists.alphabet, path, Role::Exclude)?;
            lists.origin.notes = reader.take_notes();
            lists = lists.without(words)?;
        }
        if let Some(path) = &options.weights {
            let (name, weights) = reader.numbers(&lists, path, Role::Weights)?;
            lists = lists.weighed(&name, weights)?;
        }
        if let Some(path) = &options.commonness {
            let (_, uses) = reader.numbers(&lists, path, Role::Commonness)?;
            lists = lists.with_uses(uses);
        }
        lists.origin.notes.extend(reader.take_notes());
        Ok(lists)
    }

    /// Reads a further file of allowed guesses, such as the openers to try, and returns their
    /// indices with any notes on what was skipped.
    pub fn read_openers(
        &self,
        path: &Path,
        options: &ListOptions,
    ) -> Result<(Vec<usize>, Vec<String>)> {
        let mut reader = Reader::new(options)?;
        let (name, words) = reader.words(&self.alphabet, path, Role::Openers)?;
        match self.look_up(words).map_err(|problem| problem.of(&name))? {
            (known, unknown) if unknown.is_empty() => Ok((known, reader.take_notes())),
            (_, unknown) => Err(Problem::NotGuesses(unknown).of(name)),
        }
    }
}
