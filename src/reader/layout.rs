//! Finding the words in a sheet: which rows are a title or header, and which columns hold words.

use super::options::numbered;
use super::shape::{Profile, Shape};
use super::sheet::{Cell, Sheet, rows};
use super::top::{self, is_heading, is_word_with_remark};
use crate::error::Problem;
use crate::phrase::counted;

/// A title and header end within this many rows.
pub(super) const TOP_ROWS: usize = 12;

pub(super) struct Layout<'s, 't> {
    pub sheet: &'s Sheet<'t>,
    /// The commonest length of the words.
    pub length: usize,
    titles: usize,
    pub header: &'s [Cell<'t>],
    pub body: &'s [Cell<'t>],
    /// `None` when every cell holds a word.
    pub column: Option<u32>,
    /// Whether the file has the column that the user chose.
    pub has_choice: bool,
}

impl<'s, 't> Layout<'s, 't> {
    pub fn find(
        sheet: &'s Sheet<'t>,
        length: Option<usize>,
        choice: Option<&str>,
    ) -> Result<Self, Problem> {
        // Where there are rows to spare, leave out those that may be a title and a header.
        let top = Vec::from_iter(rows(&sheet.cells).take(2 * TOP_ROWS));
        let below = |count: usize| &sheet.cells[top[..count].iter().map(|row| row.len()).sum()..];
        let shape = Shape::of(below(top.len() / 2), length, None);
        let top = &top[..top.len().min(TOP_ROWS)];

        let number = choice.and_then(numbered);
        let name = choice.filter(|_| number.is_none()).map(str::to_lowercase);
        let is_named = |cell: &&Cell| name.as_ref().is_some_and(|n| *n == cell.text.to_lowercase());
        let named = |row: &[Cell]| row.iter().find(is_named).map(|cell| cell.column);
        // A word further down a plain list is not its header, whatever another file's column is.
        let is_data =
            |row: &[Cell], width| row.len() >= width && row.iter().any(|c| shape.is_word(c));
        let chosen = top.iter().position(|row| named(row).is_some());
        let chosen = chosen.filter(|&i| !top[..i].iter().any(|row| is_data(row, top[i].len())));
        let (count, has_header) = match (&sheet.keys, chosen) {
            (Some(_), _) => (0, false),
            (None, Some(row)) => (row + 1, true),
            (None, None) => top::split(top, sheet, &shape, number.is_some())?,
        };
        let header =
            if has_header { top[count - 1] } else { sheet.keys.as_deref().unwrap_or_default() };
        let (titles, body) = (count - usize::from(has_header), below(count));
        let chosen = named(header).or(number.filter(|&n| body.iter().any(|cell| cell.column == n)));
        let has_choice = chosen.is_some();
        let mut layout = Self { sheet, length: 0, titles, header, body, column: None, has_choice };

        let headed = header.iter().find(|cell| is_heading(&cell.text)).map(|cell| cell.column);
        let shape = Shape::of(body, length, chosen.or(headed));
        let is_one_column =
            header.len() < 2 && body.iter().all(|cell| cell.column == body[0].column);
        // The choice may be meant for another file, so a list of one column lets it pass.
        if !is_one_column && !body.is_empty() {
            let is_told = length.is_some() || headed == Some(shape.main);
            layout.column = chosen
                .map_or_else(|| layout.word_column(&shape, is_told, choice), |c| Ok(Some(c)))?;
        }
        let words = Vec::from_iter(layout.word_cells().rev().take(1000));
        layout.length = length.unwrap_or_else(|| Profile::of(&words).length);
        layout.check_rows(&shape).map(|()| layout)
    }

    fn word_column(
        &self,
        shape: &Shape,
        length_is_known: bool,
        unmatched_choice: Option<&str>,
    ) -> Result<Option<u32>, Problem> {
        let has_header = !self.header.is_empty();
        let is_candidate = |&(&column, p): &(&u32, &Profile)| {
            let differs =
                has_header && (p.is_ragged || length_is_known && p.length != shape.length);
            column == shape.main || shape.holds_words(column) && !differs
        };
        let (candidates, others): (Vec<_>, Vec<_>) = shape.columns.iter().partition(is_candidate);
        // A few stray cells make no column, so they are checked as words and not passed over.
        let row_count = shape.columns.values().map(|profile| profile.cells).max().unwrap_or(0);
        let is_column = |(_, p): &(_, &Profile)| {
            2 * p.cells > row_count && p.cells > 1 || p.holds_numbers && candidates.len() == 1
        };
        match (&candidates[..], unmatched_choice) {
            _ if !has_header && !others.iter().any(is_column) => Ok(None),
            (_, Some(choice)) if self.header.len() > 1 => {
                let columns = self.header.iter().map(Cell::quoted).collect();
                Err(Problem::NoColumn { choice: choice.into(), columns })
            }
            (&[(&only, _)], _) => Ok(Some(only)),
            _ => Err(Problem::WhichColumn(candidates.iter().map(|c| self.name_of(*c.0)).collect())),
        }
    }

    /// In a row with a cell too many or too few, the columns may have slipped.
    fn check_rows(&self, shape: &Shape) -> Result<(), Problem> {
        let Some(column) = self.column else { return Ok(()) };
        let width_of = |row| self.sheet.width_of(row);
        let most = match self.header {
            _ if self.sheet.keys.is_some() => None,
            [] => rows(self.body).filter(|row| row.len() > 1).map(width_of).min(),
            header => Some(width_of(header).max(column + 1)),
        };
        for row in rows(self.body) {
            let (line, has) = (row[0].line, row[row.len() - 1].column + 1);
            if let Some(most) = most.filter(|&most| has > most) {
                return Err(Problem::Ragged { line, has, most });
            }
            let has_slipped =
                row.iter().all(|c| c.column != column) && shape.holds_numbers(row[0].column);
            let is_text = row[0].text.starts_with(char::is_alphabetic);
            if has_slipped && is_text && is_word_with_remark(row, self.length) {
                return Err(Problem::Misplaced { line, text: row[0].shown() });
            }
        }
        Ok(())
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
        is_first && self.sheet.keys.is_none() && cell.length > 0
    }

    /// What lies outside the words, for a note.
    pub fn skipped(&self, other_columns_are_used: bool) -> Vec<String> {
        let mut skipped = Vec::new();
        if self.titles > 0 {
            let first = self.sheet.cells[0].shown();
            skipped.push(format!("{} (starting '{first}')", counted(self.titles, "title line")));
        }
        if let (Some(first), None) = (self.header.first(), &self.sheet.keys) {
            skipped.push(format!(
                "the header on line {} (starting {})",
                first.line,
                first.quoted()
            ));
        }
        if let Some(column) = self.column {
            let wordless = rows(self.body).count() - self.word_cells().count();
            skipped.extend((wordless > 0).then(|| counted(wordless, "row") + " without a word"));
            if !other_columns_are_used && self.body.iter().any(|cell| cell.column != column) {
                skipped.push(format!("every column but {}", self.name_of(column)));
            }
        }
        skipped
    }
}
