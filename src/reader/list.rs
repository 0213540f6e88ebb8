//! From a file to its words: decode it, cut it into cells, find the words, and check each one.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::layout::Layout;
use super::numbers::Numbers;
use super::options::{Choice, ListOptions, Role, numbered};
use super::sheet::Sheet;
use super::{dates, literals, numbers, text};
use crate::error::{Error, Fault, Problem, Result, WordFault};
use crate::game::{Alphabet, Word, distinct};
use crate::lists::{History, Named};
use crate::phrase::counted;

const MAX_FILE_BYTES: u64 = 64 << 20;
/// Each cell or token takes memory, and comes with a separator or some other mark.
const MAX_MARKS: usize = 16_000_000;
pub(super) const FAULTS_KEPT: usize = 5;

pub(super) struct Reader<'a> {
    options: &'a ListOptions,
    pub alphabet: Alphabet,
    pub notes: Vec<String>,
    /// The columns that were chosen, and that no file has had so far.
    pub unused_columns: Vec<&'a String>,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ListOptions) -> Result<Self> {
        options.check()?;
        let alphabet = Alphabet::with_tiling(&options.same_letters, options.tiling.clone())?;
        let unused_columns = options.columns.iter().collect();
        Ok(Self { options, alphabet, notes: Vec::new(), unused_columns })
    }

    pub fn words(&mut self, path: &Path, role: Role) -> Result<Named> {
        let length = self.options.length;
        self.read(path, role, length, |_, words, skipped| {
            let (listed, words) = (words.len(), distinct(words.into_iter().map(|w| w.0).collect()));
            if words.is_empty() && role != Role::Exclude {
                return Err(length.map_or(Problem::NoWords, Problem::NoWordsOfLength));
            }
            skipped.extend((listed > words.len()).then(|| counted(listed - words.len(), "repeat")));
            Ok(words)
        })
    }

    /// The words of the lists' length in a table, each with its number.
    pub fn numbers(&mut self, path: &Path, role: Role, length: usize) -> Result<(String, Numbers)> {
        let choice = self.options.weight_column.as_deref();
        self.read(path, role, Some(length), |table, words, _| numbers::beside(table, words, choice))
    }

    pub fn history(&mut self, path: &Path) -> Result<History> {
        let (name, (words, dates)) =
            self.read(path, Role::History, self.options.length, |table, words, _| {
                dates::beside(table, words)
            })?;
        History::new(name, words, dates)
    }

    /// `take` gets the words with their rows. With `only_length`, others are skipped.
    fn read<T>(
        &mut self,
        path: &Path,
        role: Role,
        only_length: Option<usize>,
        take: impl FnOnce(&Layout, Vec<(Word, u32)>, &mut Vec<String>) -> Result<T, Problem>,
    ) -> Result<(String, T)> {
        let (name, text) = (path.display().to_string(), self.text(path, role)?);
        let read = || {
            let choice = Choice::among(&self.options.columns, role);
            let (sheet, column) = self.sheet(&text, choice.map(|choice| choice.value))?;
            let layout = Layout::find(&sheet, self.options.length, column)?;
            if let Some(choice) = choice.filter(|_| layout.has_choice || column.is_none()) {
                self.unused_columns.retain(|&unused| unused != choice.typed);
            }
            if matches!(role, Role::Guesses | Role::Answers) {
                let sample = layout.word_cells().rev().take(1000).filter(|cell| cell.length > 0);
                self.options.tiling.check(&Vec::from_iter(sample.map(|c| (&*c.text, c.length))))?;
            }
            let mut skipped =
                layout.skipped(matches!(role, Role::Weights | Role::Commonness | Role::History));
            let words = checked_words(&self.alphabet, &layout, only_length, &mut skipped)?;
            let taken = take(&layout, words, &mut skipped)?;
            let note = format!("{name}: skipped {}", skipped.join(", "));
            // One file may serve as both lists.
            if !skipped.is_empty() && !self.notes.contains(&note) {
                self.notes.push(note);
            }
            Ok(taken)
        };
        read().map_err(|problem: Problem| problem.of(&name)).map(|taken| (name, taken))
    }

    pub fn text(&self, path: &Path, role: Role) -> Result<String> {
        let (file, mut bytes) = (path.display().to_string(), Vec::new());
        let bytes = match self.options.contents.get(path) {
            Some(bytes) => bytes,
            None => {
                let read = File::open(path)
                    .and_then(|f| f.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
                read.map_err(|cause| Error::Read { file: file.clone(), cause })?;
                &bytes
            }
        };
        let text = decode(bytes, self.options.encoding_for(role)?);
        text.map(Cow::into_owned).map_err(|problem| problem.of(file))
    }

    /// The file's cells, and the `column` that was asked for unless it has served to pick a list.
    pub fn sheet<'t, 'c>(
        &self,
        text: &'t str,
        column: Option<&'c str>,
    ) -> Result<(Sheet<'t>, Option<&'c str>), Problem> {
        let table = || Ok(vec![(String::new(), text::sheet(text, self.options.tiling.symbols)?)]);
        let mut lists = literals::lists(text)?.map_or_else(table, Ok)?;
        let names = Vec::from_iter(lists.iter().map(|(name, _)| name.clone()));
        let named = column.and_then(|c| names.iter().position(|name| name.eq_ignore_ascii_case(c)));
        let number = column.and_then(numbered).filter(|_| names.len() > 1).map(|i| i as usize);
        let (mut sheet, column) = match named.or(number).filter(|&index| index < names.len()) {
            Some(index) => (lists.swap_remove(index).1, None),
            None if names.len() > 1 => return Err(Problem::WhichList(names)),
            None => (lists.pop().unwrap_or_default().1, column),
        };
        for cell in &mut sheet.cells {
            cell.length = self.alphabet.length_of(&cell.text).unwrap_or(0);
        }
        Ok((sheet, column))
    }
}

fn decode<'b>(bytes: &'b [u8], encoding: &'static Encoding) -> Result<Cow<'b, str>, Problem> {
    let is_mark = |two: &&[u8]| two[1] < 128 && !two[1].is_ascii_alphanumeric() && *two != b"  ";
    let is_utf_8 = || !bytes.is_ascii() && !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Problem::TooLarge);
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Problem::Workbook);
    }
    let (text, encoding, malformed) = encoding.decode(bytes);
    let marks = || text.as_bytes().windows(2).filter(is_mark).count();
    if encoding != UTF_8 && is_utf_8() {
        Err(Problem::IsUtf8 { encoding: encoding.name() })
    } else if malformed || text.contains('\0') {
        Err(Problem::NotText { encoding: encoding.name() })
    } else if text.len() > MAX_MARKS && marks() > MAX_MARKS {
        Err(Problem::TooManyCells)
    } else if text.contains('\r') {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n").into())
    } else {
        Ok(text)
    }
}

/// Checks every cell that should hold a word. With `only_length`, others are skipped; without, they
/// are errors.
fn checked_words(
    alphabet: &Alphabet,
    layout: &Layout,
    only_length: Option<usize>,
    skipped: &mut Vec<String>,
) -> Result<Vec<(Word, u32)>, Problem> {
    let length = only_length.unwrap_or(layout.length);
    let mut words = Vec::with_capacity(layout.body.len().min(1 << 16));
    let (mut faults, mut count, mut has_mixed_lengths) = (Vec::new(), 0, false);
    for cell in layout.word_cells() {
        // Most of a dictionary is skipped, so spare it the work of parsing.
        let is_wanted =
            cell.length == length || only_length.is_none() && faults.len() < FAULTS_KEPT;
        match is_wanted.then(|| alphabet.parse(&cell.text)) {
            Some(Ok(word)) if word.length() == length || length == 0 => {
                words.push((word, cell.row));
                continue;
            }
            Some(parsed) if faults.len() < FAULTS_KEPT => {
                let fault =
                    parsed.err().unwrap_or(WordFault::OddLength { has: cell.length, most: length });
                let (line, may_be_header) = (cell.line as usize, layout.could_be_header(cell));
                faults.push(Fault { line, text: cell.shown(), fault, may_be_header });
            }
            _ => {}
        }
        count += 1;
        has_mixed_lengths |= cell.length > 0 && cell.length != length;
    }
    if count > 0 && only_length.is_none() {
        return Err(Problem::Faults { faults, count, has_mixed_lengths });
    }
    let entries =
        if count == 1 { "entry that is not a word" } else { "entries that are not words" };
    skipped.extend((count > 0).then(|| format!("{count} {entries} of {length} letters")));
    Ok(words)
}
