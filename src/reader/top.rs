//! Telling a title and a header from the data below them.

use super::shape::Shape;
use super::sheet::Cell;
use crate::error::Problem;

/// What people call a column of words.
const HEADINGS: [&str; 24] = [
    "word",
    "words",
    "guess",
    "guesses",
    "answer",
    "answers",
    "solution",
    "solutions",
    "opener",
    "openers",
    "wordle",
    "wordlist",
    "wort",
    "wörter",
    "lösung",
    "mot",
    "mots",
    "palabra",
    "palabras",
    "palavra",
    "palavras",
    "parola",
    "woord",
    "слово",
];

/// Parts of what they call the columns beside it.
const OTHER_HEADINGS: [&str; 16] = [
    "count", "weight", "freq", "prob", "prior", "score", "rank", "index", "num", "dat", "uses",
    "value", "total", "puzzle", "anzahl", "poids",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowKind {
    Data,
    /// A title or a header.
    Top,
    /// Either a header, or data with a word of the right length.
    Doubtful,
    /// Data with a fault, unless a header follows.
    Faulty,
}

impl Shape {
    pub fn kind(&self, row: &[Cell]) -> RowKind {
        let over_numbers = |cell: &&Cell| self.holds_numbers(cell.column);
        let is_word = |cell: &Cell| cell.letter_count() == Some(self.length);
        let main = row.iter().find(|cell| cell.column == self.main);
        if row.iter().filter(over_numbers).any(Cell::is_number_like)
            && main.is_some_and(|cell| !is_heading(cell) || is_word(cell))
        {
            return if main.is_some_and(is_word) { RowKind::Data } else { RowKind::Faulty };
        }
        // pandas heads a table's columns with nothing over the index, and then 0.
        let is_unnamed = matches!(row, [cell] if cell.column > 0 && cell.text == "0");
        if is_unnamed || row.iter().any(|cell| over_numbers(&cell)) {
            // `cigar,today` over a column of dates may be a word with a remark.
            let is_known = |cell: &Cell| {
                is_heading(cell)
                    || OTHER_HEADINGS.iter().any(|part| cell.text.to_lowercase().contains(part))
            };
            let is_doubtful = main.is_some_and(is_word)
                && row.len() <= self.columns.len()
                && !row.iter().any(is_known);
            return if is_doubtful { RowKind::Doubtful } else { RowKind::Top };
        }

        let is_label = |cell: &&Cell| {
            let profile = self.columns.get(&cell.column).filter(|_| cell.column != self.main);
            profile.is_some_and(|p| !p.holds_words() || p.holds_labels(self.length))
        };
        let cells: Vec<_> = row.iter().filter(|cell| !is_label(cell)).collect();
        let odd: Vec<_> = cells.iter().filter(|cell| !is_word(cell)).collect();
        let headings = cells.iter().filter(|cell| is_heading(cell)).count();
        let is_wider = row.len() > self.columns.len();
        if odd.is_empty() {
            let is_doubtful = headings > 0 && (headings == cells.len() || is_wider);
            return if is_doubtful { RowKind::Doubtful } else { RowKind::Data };
        }
        let is_phrase = cells.len() == 1 && cells[0].text.contains(' ')
            || cells.len() > 1 && (2 * odd.len() > cells.len() || is_wider);
        let names_words =
            odd.iter().any(|cell| is_heading(cell)) || headings > 0 && cells.len() <= 3;
        if is_phrase || names_words { RowKind::Top } else { RowKind::Faulty }
    }

    /// Whether a row above the data names its columns, as a title does not.
    pub fn is_header(&self, row: &[Cell]) -> bool {
        let fills = |&column: &u32| row.iter().any(|cell| cell.column == column);
        let has_numbers = self.columns.keys().any(|&column| self.holds_numbers(column));
        let is_grid = !has_numbers && self.columns.len() > 2;
        match self.columns.len() {
            1 => row.len() == 1 && !row[0].text.contains(' '),
            _ if is_grid => self.columns.keys().all(fills) && row.len() == self.columns.len(),
            _ => {
                fills(&self.main)
                    && row.len() > 1
                    && (has_numbers || row.len() == self.columns.len())
            }
        }
    }

    pub fn count_top_rows(&self, top: &[&[Cell]], doubt_is_data: bool) -> Result<usize, Problem> {
        let kinds: Vec<_> = top.iter().map(|row| self.kind(row)).collect();
        // A one-word title over a table looks like a row that lacks its other cells.
        let is_data =
            |i: usize| kinds[i] == RowKind::Data && (top[i].len() > 1 || self.columns.len() == 1);
        let first_data = (0..top.len()).find(|&i| is_data(i)).unwrap_or(top.len());
        // Only a header shows that doubtful rows above it are no data. A mere phrase does not.
        let ends_top = |&i: &usize| {
            kinds[i] == RowKind::Top
                && (self.is_header(top[i]) || kinds[..i].iter().all(|&kind| kind == RowKind::Top))
        };
        let count = (0..first_data).rfind(ends_top).map_or(0, |last| last + 1);
        // Rows below a table's usual heading are data, however little they look like it.
        let is_headed = |row: &&[Cell]| {
            row.len() > 1 && row.len() == self.columns.len() && row.iter().any(is_heading)
        };
        let count = top[..count].iter().rposition(is_headed).map_or(count, |header| header + 1);
        let below_header = count > 0 && self.is_header(top[count - 1]);
        match top.get(count).filter(|_| kinds[count] == RowKind::Doubtful) {
            Some(row) if row.len() > 1 && self.is_header(row) && row.iter().any(is_heading) => {
                Ok(count + 1)
            }
            Some(row) if !below_header && !doubt_is_data && top.len() > 1 => {
                let cell = row.iter().find(|cell| cell.column == self.main).unwrap_or(&row[0]);
                Err(Problem::HeaderOrWord {
                    line: cell.row,
                    text: cell.shown(),
                    column: cell.column + 1,
                })
            }
            _ => Ok(count),
        }
    }
}

pub(super) fn is_heading(cell: &Cell) -> bool {
    HEADINGS.contains(&cell.text.trim_end_matches(':').to_lowercase().as_str())
}
