//! The grid of cells that every form of list becomes, and how plain text is cut into it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::game::is_letters;

/// In order of preference: a comma may also be a decimal mark, and a colon part of a time.
const SEPARATORS: [u8; 5] = *b"\t;|,:";

/// How spreadsheets and data tools write a number that is missing or not finite.
const NON_NUMBERS: [&str; 7] = ["na", "n/a", "nan", "null", "none", "inf", "infinity"];

pub(super) struct Cell<'t> {
    pub text: Cow<'t, str>,
    /// In a table or source code, the line. In JSON, the element's number.
    pub row: u32,
    pub column: u32,
}

impl Cell<'_> {
    /// `None` unless the cell is letters throughout.
    pub fn letter_count(&self) -> Option<usize> {
        // Below the combining marks, every character is a letter of its own.
        is_letters(&self.text).then(|| match self.text.chars().all(|c| c < '\u{300}') {
            true => self.text.chars().count(),
            false => self.text.nfc().collect::<String>().graphemes(true).count(),
        })
    }

    /// Counts, dates, an index, and their stand-ins.
    pub fn is_number_like(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit() || c == '#')
            || !self.text.contains(char::is_alphabetic)
            || NON_NUMBERS.iter().any(|mark| self.text.trim_matches('-').eq_ignore_ascii_case(mark))
    }

    /// For a message: escaped, and cut short if long.
    pub fn shown(&self) -> String {
        let shown: String = self.text.chars().take(40).collect();
        let shown = shown.replace(char::is_control, "\u{fffd}");
        shown + if self.text.chars().nth(40).is_some() { "…" } else { "" }
    }

    pub fn quoted(&self) -> String {
        format!("'{}'", self.shown())
    }
}

/// What a form's syntax already says about its first rows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Top {
    /// Text: there may be a title and a header.
    #[default]
    Unknown,
    /// An array: every element is data.
    Data,
    /// Records: the first row holds their keys.
    Header,
}

/// The cells that are not empty, row by row.
#[derive(Default)]
pub(super) struct Sheet<'t> {
    pub cells: Vec<Cell<'t>>,
    pub top: Top,
    /// Semicolons part the columns, as they do where the decimal mark is a comma.
    pub semicolons: bool,
    /// The text to search for a cell's line, where rows are not lines.
    pub json: Option<&'t str>,
}

impl<'t> Sheet<'t> {
    pub fn from_text(text: &'t str) -> Self {
        let mut sheet = Self::default();
        sheet.cells.reserve(text.len() / 6 + 1);
        let lines = text.split('\n').map(without_comment);
        // Only the end of a file is sampled, which keeps titles out of it.
        let sample = text.rsplit('\n').map(without_comment).filter(|line| !line.trim().is_empty());
        let sample: Vec<_> = sample.take(200).collect();
        let Some(separator) = separator(&sample) else {
            let has_spaces = |line: &str| line.trim().contains(char::is_whitespace);
            let is_a_word_a_line =
                2 * sample.iter().filter(|line| has_spaces(line)).count() < sample.len();
            for (row, line) in (1..).zip(lines) {
                let first = sheet.cells.len();
                for (column, token) in (0..).zip(line.split_whitespace()) {
                    sheet.push(tidy(token.trim_end_matches([',', ';'])), row, column);
                }
                // Among single words, `ice cream` is one phrase, and no word may be picked out of it.
                let differ = |pair: &[Cell]| pair[0].letter_count() != pair[1].letter_count();
                if is_a_word_a_line && sheet.cells[first..].windows(2).any(differ) {
                    sheet.cells.truncate(first);
                    sheet.push(tidy(line), row, 0);
                }
            }
            return sheet;
        };

        sheet.semicolons = separator == b';';
        let text = lines.collect::<Vec<_>>().join("\n");
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        while reader.read_record(&mut record).expect("the text is UTF-8, and in memory") {
            // The reader's position is from before any empty lines that it then passed over.
            let start = record.position().expect("a record that was read has a position");
            let empty_lines =
                text[start.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
            let row = start.line() as u32 + empty_lines as u32;
            for (column, field) in (0..).zip(&record) {
                sheet.push(tidy(field).to_owned(), row, column);
            }
        }
        sheet
    }

    pub fn push(&mut self, text: impl Into<Cow<'t, str>>, row: u32, column: u32) {
        let text = text.into();
        if !text.is_empty() {
            self.cells.push(Cell { text, row, column });
        }
    }

    pub fn line_of(&self, cell: &Cell) -> usize {
        let Some(json) = self.json else { return cell.row as usize };
        let offset = json.find(&format!("\"{}\"", cell.text)).or_else(|| json.find(&*cell.text));
        1 + json[..offset.unwrap_or(0)].matches('\n').count()
    }
}

pub(super) fn rows<'s, 't>(
    cells: &'s [Cell<'t>],
) -> impl DoubleEndedIterator<Item = &'s [Cell<'t>]> + Clone {
    cells.chunk_by(|a, b| a.row == b.row)
}

/// Without surrounding spaces, invisible marks or a pair of quotes.
pub(super) fn tidy(text: &str) -> &str {
    let is_blank = |c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    };
    let is_quote = |c| matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’');
    let text = text.trim_matches(is_blank);
    let inside = text.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    inside.map_or(text, |inside| inside.trim_matches(is_blank))
}

fn without_comment(line: &str) -> &str {
    let start = line.trim_start().trim_start_matches('"');
    // `#12` is a puzzle's number, and `#N/A` or `#REF!` is a spreadsheet's fault that must be seen.
    let is_data = |rest: &str| {
        let after_code =
            rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || "/0".contains(c));
        let is_fault = after_code.len() < rest.len() && after_code.starts_with(['!', '?'])
            || rest.starts_with("N/A");
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_prose =
            after_number.starts_with(' ') && after_number.split_whitespace().count() != 1;
        is_fault || after_number.len() < rest.len() && !is_prose
    };
    // A rule under a header, like `|---|---|`, and Excel's `sep=;` line are no data either.
    let is_rule = || start.contains("---") && !start.contains(char::is_alphanumeric);
    match start.strip_prefix('#') {
        Some(rest) if !is_data(rest) => "",
        _ if start.bytes().all(|byte| byte.is_ascii_alphabetic()) => line,
        _ if start.starts_with("sep=") || is_rule() => "",
        _ => line
            .split_once(" # ")
            .filter(|(_, rest)| !rest.contains('"'))
            .map_or(line, |(data, _)| data),
    }
}

/// The separator on the most of these lines, if it is on half of them.
fn separator(sample: &[&str]) -> Option<u8> {
    let parts = |line: &[u8], separator: u8| {
        let digit_at = |i: usize| line.get(i).is_some_and(u8::is_ascii_digit);
        let in_number =
            |i: usize| b",:".contains(&separator) && digit_at(i.wrapping_sub(1)) && digit_at(i + 1);
        // A tab at either end of a line is only a stray space.
        let is_stray = |i: usize| {
            separator == b'\t'
                && (line[..i].trim_ascii().is_empty() || line[i..].trim_ascii().is_empty())
        };
        (0..line.len()).any(|i| line[i] == separator && !in_number(i) && !is_stray(i))
    };
    let lines_with =
        |separator| sample.iter().filter(|line| parts(line.as_bytes(), separator)).count();
    let best = SEPARATORS.into_iter().rev().max_by_key(|&separator| lines_with(separator))?;
    (2 * lines_with(best) >= sample.len().max(1)).then_some(best)
}
