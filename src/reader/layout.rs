//! Finding the words in a sheet: which rows are a title or header, and which columns hold words.

use super::options::numbered;
use super::shape::{Profile, Shape};
use super::sheet::{Cell, Sheet, Top, rows};
use super::top::{RowKind, is_heading};
use crate::error::Problem;
use crate::phrase::counted;

/// A title and header end within this many rows.
const TOP_ROWS: usize = 12;
/// What a column holds is judged from this many rows at each end.
const SAMPLE_ROWS: usize = 50;

pub(super) struct Layout<'s, 't> {
    pub sheet: &'s Sheet<'t>,
    /// The commonest length of the words.
    pub length: usize,
    titles: usize,
    pub header: &'s [Cell<'t>],
    pub body: &'s [Cell<'t>],
    /// `None` when every cell holds a word.
    pub column: Option<u32>,
}

impl<'s, 't> Layout<'s, 't> {
    pub fn find(
        sheet: &'s Sheet<'t>,
        length: Option<usize>,
        choice: Option<&str>,
    ) -> Result<Self, Problem> {
        // Where there are rows to spare, leave out those that may be a title and a header.
        let top: Vec<_> = rows(&sheet.cells).take(2 * TOP_ROWS).collect();
        let cells_in = |rows: &[&[Cell]]| rows.iter().map(|row| row.len()).sum::<usize>();
        let shape =
            Shape::of(sample(&sheet.cells[cells_in(&top[..top.len() / 2])..]), length, None);
        let top = &top[..top.len().min(TOP_ROWS)];
        let mut layout =
            Self { sheet, length: 0, titles: 0, header: &[], body: &sheet.cells, column: None };

        let is_choice =
            |cell: &Cell| choice.is_some_and(|c| c.to_lowercase() == cell.text.to_lowercase());
        let number = choice.and_then(numbered);
        let named = top.iter().enumerate().filter(|_| number.is_none() && sheet.top != Top::Data);
        let named =
            named.filter_map(|(i, row)| Some((i, row.iter().find(|c| is_choice(c))?.column)));
        // A word further down a plain list is not its header, whatever another file's column is.
        let named = named.take(1).find(|&(i, _)| {
            top[..i].iter().all(|row| row.len() < top[i].len() || shape.kind(row) != RowKind::Data)
        });

        let top_rows = match (named, sheet.top) {
            (Some((row, _)), _) => row + 1,
            (None, Top::Data) => 0,
            (None, Top::Header) => 1,
            (None, Top::Unknown) => shape.count_top_rows(top, number.is_some())?,
        };
        layout.body = &sheet.cells[cells_in(&top[..top_rows])..];
        layout.titles = top_rows;
        // A column may be too short for the sample to have seen it.
        let spans_body = |row: &[Cell]| {
            row.len() > 1
                && layout.body.iter().map(|cell| cell.column).max() == Some(row.len() as u32 - 1)
        };
        let is_header = |row: &&&[Cell]| named.is_some() || shape.is_header(row) || spans_body(row);
        if let Some(&last) = top[..top_rows].last().filter(is_header) {
            (layout.header, layout.titles) = (last, top_rows - 1);
        }

        layout.column = match (named, number) {
            (Some((_, column)), _) => Some(column),
            // The choice may be meant for another file, so a list of one column lets it pass.
            _ if layout.body.iter().all(|cell| cell.column == layout.body[0].column) => None,
            (None, Some(column)) if layout.body.iter().any(|cell| cell.column == column) => {
                Some(column)
            }
            _ => layout.word_column(length, choice)?,
        };
        // The first guess at the length left out some rows, and took in other columns.
        let words: Vec<_> = layout.word_cells().rev().take(SAMPLE_ROWS * 20).collect();
        layout.length = length.unwrap_or_else(|| Profile::of(&words).length);
        Ok(layout)
    }

    fn word_column(
        &self,
        length: Option<usize>,
        unmatched_choice: Option<&str>,
    ) -> Result<Option<u32>, Problem> {
        let headed = self.header.iter().find(|cell| is_heading(cell)).map(|cell| cell.column);
        let shape = Shape::of(sample(self.body), length, headed);
        let has_header = !self.header.is_empty();
        let holds_words = |(&column, profile): (&u32, &Profile)| {
            let is_ragged = 4 * profile.regular < 3 * profile.words;
            let is_known_to_differ =
                profile.length != shape.length && (headed.is_some() || length.is_some());
            let is_beside_words = profile.holds_labels(shape.length)
                || has_header && (is_ragged || is_known_to_differ);
            (column == shape.main || profile.holds_words() && !is_beside_words).then_some(column)
        };
        let candidates: Vec<_> = shape.columns.iter().filter_map(holds_words).collect();
        // A few stray cells make no column, so they are checked as words and not passed over.
        let row_count = shape.columns.values().map(|profile| profile.cells).max().unwrap_or(0);
        let is_other = |(column, profile): (&u32, &Profile)| {
            let is_full = 2 * profile.cells > row_count && profile.cells > 1;
            !candidates.contains(column)
                && (is_full || profile.holds_numbers() && candidates.len() == 1)
        };
        if !has_header && !shape.columns.iter().any(is_other) {
            return Ok(None);
        }

        match (&candidates[..], unmatched_choice) {
            (_, Some(choice)) if has_header && self.header.len() > 1 => {
                let columns = self.header.iter().map(Cell::quoted).collect();
                Err(Problem::NoColumn { choice: choice.into(), columns })
            }
            (&[only], _) => Ok(Some(only)),
            _ => Err(Problem::WhichColumn(candidates.iter().map(|&c| self.name_of(c)).collect())),
        }
    }

    /// A column's heading, or else its number.
    pub fn name_of(&self, column: u32) -> String {
        let heading = self.header.iter().find(|cell| cell.column == column);
        heading.map_or_else(|| format!("column {}", column + 1), Cell::quoted)
    }

    pub fn word_cells(&self) -> impl DoubleEndedIterator<Item = &'s Cell<'t>> + use<'s, 't> {
        let column = self.column;
        self.body.iter().filter(move |cell| column.is_none_or(|c| c == cell.column))
    }

    pub fn could_be_header(&self, cell: &Cell) -> bool {
        let is_first = self.header.is_empty() && cell.row == self.body[0].row;
        is_first && self.sheet.top == Top::Unknown && cell.letter_count().is_some()
    }

    /// What lies outside the words, for a note.
    pub fn skipped(&self, other_columns_are_used: bool) -> Vec<String> {
        let mut skipped = Vec::new();
        if self.titles > 0 {
            let first = self.sheet.cells[0].quoted();
            skipped.push(format!("{} (starting {first})", counted(self.titles, "title line")));
        }
        if let (Some(first), Top::Unknown) = (self.header.first(), self.sheet.top) {
            skipped.push(format!("the header on line {} (starting {})", first.row, first.quoted()));
        }
        if let Some(column) = self.column.filter(|_| !other_columns_are_used) {
            let has_word = |row: &&[Cell]| row.iter().any(|cell| cell.column == column);
            let wordless = rows(self.body).filter(|row| !has_word(row)).count();
            if wordless > 0 {
                skipped.push(counted(wordless, "row") + " without a word");
            }
            if self.sheet.top != Top::Data && self.body.iter().any(|cell| cell.column != column) {
                skipped.push(format!("every column but {}", self.name_of(column)));
            }
        }
        skipped
    }
}

/// The cells of the first and the last few rows.
fn sample<'s, 't>(cells: &'s [Cell<'t>]) -> impl Iterator<Item = &'s Cell<'t>> {
    let head = rows(cells).take(SAMPLE_ROWS).map(<[Cell]>::len).sum();
    cells[..head].iter().chain(rows(&cells[head..]).rev().take(SAMPLE_ROWS).flatten())
}
