//! From a file to its words: decode it, cut it into cells, find the words, and check each one.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::layout::Layout;
use super::sheet::{Cell, Sheet};
use super::{ListOptions, json, numbers, source_code};
use crate::game::{MAX_LENGTH, MIN_LENGTH};
use crate::{Alphabet, Error, Result, Word};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_WORDS: usize = 200_000;

/// What is wrong with a file, to follow its name.
pub(super) type Problem = String;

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

pub(super) struct Text {
    pub name: String,
    pub content: Cow<'static, str>,
}

impl Text {
    pub fn built_in(name: &str, content: &'static str) -> Self {
        Self { name: format!("built-in {name}"), content: content.into() }
    }
}

pub(super) struct Reader<'a> {
    alphabet: &'a Alphabet,
    options: &'a ListOptions,
    encoding: &'static Encoding,
    notes: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(alphabet: &'a Alphabet, options: &'a ListOptions) -> Result<Self> {
        if let Some(length) = options.length.filter(|n| !(MIN_LENGTH..=MAX_LENGTH).contains(n)) {
            return Err(Error::Argument(format!(
                "--length {length} is past the limit: words have {MIN_LENGTH} to {MAX_LENGTH} letters"
            )));
        }
        let encoding = match &options.encoding {
            None => UTF_8,
            Some(label) => {
                Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                    Error::Argument(format!(
                        "unknown encoding {label:?}; try windows-1252 or utf-16le"
                    ))
                })?
            }
        };
        Ok(Self { alphabet, options, encoding, notes: Vec::new() })
    }

    pub fn into_notes(mut self) -> Vec<String> {
        // One file may serve as both lists.
        self.notes.dedup();
        self.notes
    }

    pub fn open(&self, path: &Path) -> Result<Text> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|f| f.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if let Err(cause) = read {
            return Err(Error::Read { file: name, cause });
        }
        let fail = |problem| Err(Error::List { file: name.clone(), problem });
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return fail("it is larger than the limit of 64 MiB".into());
        }
        let (content, encoding, malformed) = self.encoding.decode(&bytes);
        if malformed || content.contains('\0') {
            return fail(format!(
                "it is not {} text; name its encoding, as in --encoding windows-1252, \
                 or save it as CSV in UTF-8",
                encoding.name()
            ));
        }
        Ok(Text { content: content.replace("\r\n", "\n").replace('\r', "\n").into(), name })
    }

    /// The distinct words of a list, in the order of their letters.
    pub fn words(&mut self, text: &Text, role: Role) -> Result<Vec<Word>> {
        self.read(text, role, |reader, layout, skipped| {
            let mut words =
                Vec::with_capacity(layout.word_cells().size_hint().1.unwrap_or(0).min(MAX_WORDS));
            reader.each_word(layout, reader.options.length, skipped, |word, _| words.push(word))?;
            let listed = words.len();
            let words = distinct(words);
            if words.len() > MAX_WORDS {
                return Err(format!("it has {} words, past the limit of 200,000", words.len()));
            }
            if words.is_empty() && role != Role::Exclude {
                return Err(match reader.options.length {
                    Some(length) => format!("it has no words of {length} letters"),
                    None => "it has no words".into(),
                });
            }
            if listed > words.len() {
                skipped.push(counted(listed - words.len(), "repeat", "repeats"));
            }
            Ok(words)
        })
    }

    /// The words of this length in a table, each with its number.
    pub fn numbers(&mut self, text: &Text, role: Role, length: usize) -> Result<Vec<(Word, f64)>> {
        self.read(text, role, |reader, layout, skipped| {
            let mut rows = Vec::new();
            reader.each_word(layout, Some(length), skipped, |word, cell| {
                rows.push((word, cell.row))
            })?;
            numbers::beside(layout, rows, reader.options.weight_column.as_deref())
        })
    }

    fn read<T>(
        &mut self,
        text: &Text,
        role: Role,
        take: impl FnOnce(&Self, &Layout, &mut Vec<String>) -> std::result::Result<T, Problem>,
    ) -> Result<T> {
        let mut skipped = Vec::new();
        let result = self.sheet(&text.content, role).and_then(|(sheet, column)| {
            let layout = Layout::find(&sheet, self.options.length, column)?;
            skipped = layout.skipped(matches!(role, Role::Weights | Role::Commonness));
            take(self, &layout, &mut skipped)
        });
        if !skipped.is_empty() {
            self.notes.push(format!("{}: skipped {}", text.name, skipped.join(", ")));
        }
        result.map_err(|problem| Error::List { file: text.name.clone(), problem })
    }

    /// The file's cells, and the column that was asked for unless it has served to pick a list.
    fn sheet<'t>(
        &self,
        text: &'t str,
        role: Role,
    ) -> std::result::Result<(Sheet<'t>, Option<&'a str>), Problem> {
        let column = self.column_for(role);
        let mut lists = match (json::lists(text), source_code::arrays(text)) {
            (Some(Ok(lists)), _) | (_, Some(Ok(lists))) => lists,
            (Some(Err(problem)), _) | (_, Some(Err(problem))) => return Err(problem),
            (None, None) => return Ok((Sheet::from_text(text)?, column)),
        };
        if lists.len() <= 1 {
            return Ok((lists.pop().map(|(_, sheet)| sheet).unwrap_or_default(), column));
        }
        let names: Vec<_> = lists.iter().map(|(name, _)| name.as_str()).collect();
        let named = |choice: &str| names.iter().position(|name| name.eq_ignore_ascii_case(choice));
        match column
            .and_then(|c| named(c).or(numbered(c).map(|i| i as usize)))
            .filter(|&i| i < lists.len())
        {
            Some(index) => Ok((lists.swap_remove(index).1, None)),
            None => Err(format!(
                "it is ambiguous which list to read ({}); choose one with --column, by name or number",
                first_few(&names, ", ")
            )),
        }
    }

    pub fn column_for(&self, role: Role) -> Option<&'a str> {
        let role_of = |choice: &'a String| match choice.split_once('=') {
            Some((name, column)) if ROLE_NAMES.contains(&name) => (Some(name), column),
            _ => (None, choice.as_str()),
        };
        let choices = self.options.columns.iter().map(role_of);
        let applying =
            choices.filter(|(name, _)| name.is_none_or(|n| n == ROLE_NAMES[role as usize]));
        applying.max_by_key(|(name, _)| name.is_some()).map(|(_, column)| column)
    }

    /// Checks every cell that should hold a word. With `only_length`, others are skipped; without,
    /// they are errors.
    fn each_word(
        &self,
        layout: &Layout,
        only_length: Option<usize>,
        skipped: &mut Vec<String>,
        mut keep: impl FnMut(Word, &Cell),
    ) -> std::result::Result<(), Problem> {
        let length = only_length.unwrap_or(layout.length);
        let (mut faults, mut fault_count, mut mixed_lengths) = (Vec::new(), 0, false);
        for cell in layout.word_cells() {
            // Most of a dictionary is skipped, so spare it the work of parsing.
            if only_length.is_some() && cell.letter_count() != only_length {
                fault_count += 1;
                continue;
            }
            let fault = match self.alphabet.parse(&cell.text) {
                Ok(word) if word.length() == length || length == 0 => {
                    keep(word, cell);
                    continue;
                }
                Ok(word) => format!("has {} letters where most have {length}", word.length()),
                Err(problem) => problem,
            };
            fault_count += 1;
            mixed_lengths |= cell.letter_count().is_some_and(|count| count != length && length > 0);
            if faults.len() < FEW {
                let hint = if layout.could_be_header(cell) {
                    " (if it is a header, name it with --column)"
                } else {
                    ""
                };
                faults.push(format!(
                    "line {}: {} {fault}{hint}",
                    layout.sheet.line_of(cell),
                    cell.quoted()
                ));
            }
        }
        if fault_count == 0 {
            return Ok(());
        }
        if only_length.is_some() {
            let others =
                counted(fault_count, "entry that is not a word", "entries that are not words");
            skipped.push(format!("{others} of {length} letters"));
            return Ok(());
        }
        if fault_count > FEW {
            faults.push(format!("and {} more", fault_count - FEW));
        }
        if mixed_lengths {
            faults.push("to take only the words of one length, use --length N".into());
        }
        Err(faults.join("; "))
    }
}

/// Sorts by letters and drops repeats. Of two spellings of one word, the first in code point order
/// stays, so the order of the file does not matter.
pub(super) fn distinct(mut words: Vec<Word>) -> Vec<Word> {
    words.sort_unstable_by(|a, b| {
        a.letters().cmp(b.letters()).then_with(|| a.as_str().cmp(b.as_str()))
    });
    words.dedup();
    words
}

/// The index from 0 of a column or list that the user chose by its number from 1.
pub(super) fn numbered(choice: &str) -> Option<u32> {
    choice.parse::<u32>().ok()?.checked_sub(1)
}

/// How many faults or words a message lists.
const FEW: usize = 5;

pub(super) fn first_few(items: &[impl Display], separator: &str) -> String {
    let mut shown: Vec<_> = items.iter().take(FEW).map(ToString::to_string).collect();
    if items.len() > FEW {
        shown.push(format!("and {} more", items.len() - FEW));
    }
    shown.join(separator)
}

pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
