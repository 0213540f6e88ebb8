//! From a file to its words: decode it, cut it into cells, find the words, and check each one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::layout::Layout;
use super::options::{ListOptions, Role, numbered};
use super::sheet::{Cell, Sheet};
use super::{json, numbers, source_code};
use crate::error::{Error, Fault, Problem, Result, WordFault};
use crate::game::{Alphabet, MAX_LENGTH, MIN_LENGTH, Word, distinct};
use crate::lists::{Lists, Named};
use crate::phrase::counted;

const MAX_FILE_BYTES: u64 = 64 << 20;
const FAULTS_KEPT: usize = 5;

pub(super) struct Reader<'a> {
    options: &'a ListOptions,
    encoding: &'static Encoding,
    notes: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ListOptions) -> Result<Self> {
        if let Some(length) = options.length.filter(|n| !(MIN_LENGTH..=MAX_LENGTH).contains(n)) {
            return Err(Error::Length(length));
        }
        let named = |label: &String| {
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or(Error::Encoding(label.clone()))
        };
        Ok(Self {
            options,
            encoding: options.encoding.as_ref().map_or(Ok(UTF_8), named)?,
            notes: Vec::new(),
        })
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        // One file may serve as both lists.
        self.notes.dedup();
        std::mem::take(&mut self.notes)
    }

    pub fn words(&mut self, alphabet: &Alphabet, path: &Path, role: Role) -> Result<Named> {
        let length = self.options.length;
        self.read(path, role, |layout, skipped| {
            let mut words = Vec::with_capacity(layout.body.len().min(1 << 16));
            each_word(alphabet, layout, length, skipped, |word, _| words.push(word))?;
            let (listed, words) = (words.len(), distinct(words));
            if words.is_empty() && role != Role::Exclude {
                return Err(length.map_or(Problem::NoWords, Problem::NoWordsOfLength));
            }
            skipped.extend((listed > words.len()).then(|| counted(listed - words.len(), "repeat")));
            Ok(words)
        })
    }

    /// The words of the lists' length in a table, each with its number.
    pub fn numbers(
        &mut self,
        lists: &Lists,
        path: &Path,
        role: Role,
    ) -> Result<(String, Vec<(Word, f64)>)> {
        let (length, choice) = (Some(lists.word_length()), self.options.weight_column.as_deref());
        self.read(path, role, |layout, skipped| {
            let mut rows = Vec::new();
            each_word(&lists.alphabet, layout, length, skipped, |word, cell| {
                rows.push((word, cell.row))
            })?;
            numbers::beside(layout, rows, choice)
        })
    }

    fn read<T>(
        &mut self,
        path: &Path,
        role: Role,
        take: impl FnOnce(&Layout, &mut Vec<String>) -> Result<T, Problem>,
    ) -> Result<(String, T)> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read =
            File::open(path).and_then(|f| f.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|cause| Error::Read { file: name.clone(), cause })?;
        let taken = self.decode(&bytes).and_then(|text| {
            let (sheet, column) = sheet(&text, self.options.column_for(role))?;
            let layout = Layout::find(&sheet, self.options.length, column)?;
            let mut skipped = layout.skipped(matches!(role, Role::Weights | Role::Commonness));
            let taken = take(&layout, &mut skipped)?;
            self.notes.extend(
                (!skipped.is_empty()).then(|| format!("{name}: skipped {}", skipped.join(", "))),
            );
            Ok(taken)
        });
        taken.map_err(|problem| problem.of(&name)).map(|taken| (name, taken))
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Problem> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Problem::TooLarge);
        }
        let (text, encoding, malformed) = self.encoding.decode(bytes);
        if malformed || text.contains('\0') {
            return Err(Problem::NotText { encoding: encoding.name() });
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

/// The file's cells, and the `column` that was asked for unless it has served to pick a list.
fn sheet<'t, 'c>(
    text: &'t str,
    column: Option<&'c str>,
) -> Result<(Sheet<'t>, Option<&'c str>), Problem> {
    let mut lists = match (json::lists(text), source_code::arrays(text)) {
        (Some(Ok(lists)), _) | (_, Some(Ok(lists))) => lists,
        (Some(Err(problem)), _) | (_, Some(Err(problem))) => return Err(problem),
        (None, None) => return Ok((Sheet::from_text(text), column)),
    };
    if lists.len() <= 1 {
        return Ok((lists.pop().map(|(_, sheet)| sheet).unwrap_or_default(), column));
    }
    let named = |choice: &str| lists.iter().position(|(name, _)| name.eq_ignore_ascii_case(choice));
    let index = column.and_then(|c| named(c).or(numbered(c).map(|i| i as usize)));
    match index.filter(|&index| index < lists.len()) {
        Some(index) => Ok((lists.swap_remove(index).1, None)),
        None => Err(Problem::WhichList(lists.into_iter().map(|(name, _)| name).collect())),
    }
}

/// Checks every cell that should hold a word. With `only_length`, others are skipped; without, they
/// are errors.
fn each_word(
    alphabet: &Alphabet,
    layout: &Layout,
    only_length: Option<usize>,
    skipped: &mut Vec<String>,
    mut keep: impl FnMut(Word, &Cell),
) -> Result<(), Problem> {
    let length = only_length.unwrap_or(layout.length);
    let (mut faults, mut count, mut has_mixed_lengths) = (Vec::new(), 0, false);
    for cell in layout.word_cells() {
        // Most of a dictionary is skipped, so spare it the work of parsing.
        if only_length.is_some() && cell.letter_count() != only_length {
            count += 1;
            continue;
        }
        let fault = match alphabet.parse(&cell.text) {
            Ok(word) if word.length() == length || length == 0 => {
                keep(word, cell);
                continue;
            }
            Ok(word) => WordFault::OddLength { has: word.length(), most: length },
            Err(fault) => fault,
        };
        count += 1;
        has_mixed_lengths |= cell.letter_count().is_some_and(|has| has != length && length > 0);
        if faults.len() < FAULTS_KEPT {
            let (line, may_be_header) = (layout.sheet.line_of(cell), layout.could_be_header(cell));
            faults.push(Fault { line, text: cell.shown(), fault, may_be_header });
        }
    }
    match (count, only_length) {
        (0, _) => {}
        (1, Some(_)) => skipped.push(format!("1 entry that is not a word of {length} letters")),
        (_, Some(_)) => {
            skipped.push(format!("{count} entries that are not words of {length} letters"))
        }
        (_, None) => return Err(Problem::Faults { faults, count, has_mixed_lengths }),
    }
    Ok(())
}
