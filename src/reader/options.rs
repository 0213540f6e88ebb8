//! Which files to read, and how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use jiff::civil::Date;

use crate::error::{Error, Result};
use crate::game::{MAX_LENGTH, MIN_LENGTH, Tiling};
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
    /// The weight of the answers that that file lacks. Without it they are an error.
    pub default_weight: Option<f64>,
    /// A file of past answers, from which the weights come in place of any others.
    pub history: Option<PathBuf>,
    /// The day of the game: only the history's earlier days count. Without it they all do.
    pub on: Option<Date>,
    /// A file that says how common words are, in place of the built-in English figures.
    pub commonness: Option<PathBuf>,
    /// A file of the guesses that [`Lists::openers`](crate::Lists::openers) gives.
    pub openers: Option<PathBuf>,
    /// Picks the words of this length out of the files, and skips the rest.
    pub length: Option<usize>,
    /// The files' encoding, by its WHATWG label; UTF-8 if none. A prefix such as `answers=` limits
    /// one to a single file.
    pub encodings: Vec<String>,
    /// Headings or 1-based numbers of the columns that hold the words, with the same prefixes.
    pub columns: Vec<String>,
    /// The heading or 1-based number of the column that holds weights or commonness.
    pub weight_column: Option<String>,
    /// Letters that count as one, as [`Alphabet::new`](crate::game::Alphabet::new) takes them.
    pub same_letters: String,
    /// How words are cut into tiles.
    pub tiling: Tiling,
    /// Files that are already in memory. A path that is not among them is read from the disk.
    pub contents: BTreeMap<PathBuf, Vec<u8>>,
}

impl ListOptions {
    /// Every file that loading reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let files = [&self.guesses, &self.answers, &self.exclude, &self.weights, &self.commonness];
        files.into_iter().chain([&self.history, &self.openers]).filter_map(Option::as_deref)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.encodings.iter().try_for_each(|typed| encoding(Choice::of(typed)).map(drop))?;
        let length = self.length.filter(|length| !(MIN_LENGTH..=MAX_LENGTH).contains(length));
        length.map_or(Ok(()), |length| Err(Error::Length(length)))
    }

    pub(super) fn encoding_for(&self, role: Role) -> Result<&'static Encoding> {
        Choice::among(&self.encodings, role).map_or(Ok(UTF_8), encoding)
    }
}

fn encoding(Choice { value, .. }: Choice) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(value.as_bytes()).ok_or(Error::Encoding(value.into()))
}

/// A column or an encoding, for every file or for one.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub typed: &'a str,
    role: Option<usize>,
    pub value: &'a str,
}

impl<'a> Choice<'a> {
    fn of(typed: &'a str) -> Self {
        let (prefix, rest) = typed.split_once('=').unwrap_or_default();
        let role = ROLE_NAMES.iter().position(|&name| name == prefix);
        Self { typed, role, value: if role.is_some() { rest } else { typed } }
    }

    /// The one that applies to a file.
    pub fn among(typed: &'a [String], role: Role) -> Option<Self> {
        let choices = typed.iter().map(|typed| Self::of(typed));
        choices.filter(|c| c.role.is_none_or(|r| r == role as usize)).max_by_key(|c| c.role)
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
    History,
    Games,
}

/// In the order of [`Role`].
const ROLE_NAMES: [&str; 8] =
    ["guesses", "answers", "exclude", "weights", "commonness", "openers", "history", "games"];
