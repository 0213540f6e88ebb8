//! Which files to read, and how.

use std::path::{Path, PathBuf};

use crate::lists::BuiltIn;

/// Which lists to load and how to read them. The default is the classic lists.
#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// Supplies whichever list no file replaces.
    pub built_in: BuiltIn,
    /// A file of the words that may be played.
    pub guesses: Option<PathBuf>,
    /// A file of the words that may be the secret.
    pub answers: Option<PathBuf>,
    /// A file of words that stay guesses but are no longer answers.
    pub exclude: Option<PathBuf>,
    /// A file that says how likely each answer is.
    pub weights: Option<PathBuf>,
    /// A file that says how common words are, in place of the built-in English figures.
    pub commonness: Option<PathBuf>,
    /// Picks the words of this length out of the files, and skips the rest.
    pub length: Option<usize>,
    /// The files' encoding, by its WHATWG label; UTF-8 if none.
    pub encoding: Option<String>,
    /// Headings or 1-based numbers of the columns that hold the words. A prefix such as
    /// `answers=` limits one to a single list.
    pub columns: Vec<String>,
    /// The heading or 1-based number of the column that holds weights or commonness.
    pub weight_column: Option<String>,
    /// Letters that count as one, as [`Alphabet::new`](crate::Alphabet::new) takes them.
    pub same_letters: String,
}

impl ListOptions {
    /// Every file that loading reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let files = [&self.guesses, &self.answers, &self.exclude, &self.weights, &self.commonness];
        files.into_iter().filter_map(Option::as_deref)
    }

    /// The column that was chosen for a list.
    pub(super) fn column_for(&self, role: Role) -> Option<&str> {
        let choices = self.columns.iter().map(|choice| match choice.split_once('=') {
            Some((name, column)) if ROLE_NAMES.contains(&name) => (Some(name), column),
            _ => (None, choice.as_str()),
        });
        let applying =
            choices.filter(|(name, _)| name.is_none_or(|n| n == ROLE_NAMES[role as usize]));
        applying.max_by_key(|(name, _)| name.is_some()).map(|(_, column)| column)
    }
}

/// The index from 0 of a column or list that the user chose by its number from 1.
pub(super) fn numbered(choice: &str) -> Option<u32> {
    choice.parse::<u32>().ok()?.checked_sub(1)
}

/// What a file is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Guesses,
    Answers,
    Exclude,
    Weights,
    Commonness,
    Openers,
}

/// In the order of [`Role`].
const ROLE_NAMES: [&str; 6] = ["guesses", "answers", "exclude", "weights", "commonness", "openers"];
