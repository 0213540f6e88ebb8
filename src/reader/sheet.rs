//! The grid of cells that every form of list becomes.

use std::borrow::Cow;

/// How spreadsheets and data tools write a number that is missing or not finite.
const NON_NUMBERS: [&str; 7] = ["na", "n/a", "nan", "null", "none", "inf", "infinity"];

pub(super) struct Cell<'t> {
    pub text: Cow<'t, str>,
    pub line: u32,
    pub row: u32,
    pub column: u32,
    /// The tiles that it fills, once the sheet is measured. Zero if it is not letters throughout.
    pub length: usize,
}

impl Cell<'_> {
    /// Counts, dates, an index, and their stand-ins.
    pub fn is_number_like(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit() || c == '#')
            || !self.text.contains(char::is_alphabetic)
            || NON_NUMBERS.iter().any(|mark| self.text.trim_matches('-').eq_ignore_ascii_case(mark))
    }

    pub fn shown(&self) -> String {
        shown(&self.text)
    }

    pub fn quoted(&self) -> String {
        format!("'{}'", self.shown())
    }
}

/// The cells that are not empty, row by row.
#[derive(Default)]
pub(super) struct Sheet<'t> {
    pub cells: Vec<Cell<'t>>,
    /// For JSON and source code, where every row is data: the keys of its records, if any.
    pub keys: Option<Vec<Cell<'t>>>,
    /// For text with a separator: that, and the number of cells in each row, empty ones included.
    pub separator: Option<u8>,
    pub widths: Vec<u32>,
}

impl<'t> Sheet<'t> {
    pub fn push(&mut self, text: impl Into<Cow<'t, str>>, line: u32, row: u32, column: u32) {
        let cell = Cell { text: text.into(), line, row, column, length: 0 };
        self.cells.extend(Some(cell).filter(|cell| !cell.text.is_empty()));
    }

    pub fn width_of(&self, row: &[Cell]) -> u32 {
        self.widths.get(row[0].row as usize).copied().unwrap_or(row.len() as u32)
    }
}

pub(super) fn rows<'s, 't>(
    cells: &'s [Cell<'t>],
) -> impl DoubleEndedIterator<Item = &'s [Cell<'t>]> + Clone {
    cells.chunk_by(|a, b| a.row == b.row)
}

/// For a message: escaped, and cut short if long.
pub(super) fn shown(text: &str) -> String {
    let shown = String::from_iter(text.chars().take(40)).replace(char::is_control, "\u{fffd}");
    shown + if text.chars().nth(40).is_some() { "…" } else { "" }
}

/// Without surrounding spaces or invisible marks.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}')
    })
}
