//! Finding the words in a sheet: which rows are a title or header, and which columns hold words.

use std::collections::{BTreeMap, HashSet};

use super::reader::{Problem, counted, first_few};
use super::sheet::{Cell, Sheet, Top, rows};

/// A title and header end within this many rows.
const TOP_ROWS: usize = 12;
/// What a column holds is judged from this many rows at the end.
const SAMPLE_ROWS: usize = 100;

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

/// What one column holds.
#[derive(Default)]
struct Profile {
    cells: usize,
    numbers: usize,
    /// The cells made of letters.
    words: usize,
    /// Their commonest length.
    length: usize,
    /// How many have that length, and how many of those differ.
    regular: usize,
    distinct: usize,
}

impl Profile {
    fn of(cells: &[&Cell]) -> Self {
        let mut by_length = BTreeMap::<usize, Vec<&str>>::new();
        for cell in cells {
            by_length.entry(cell.letter_count().unwrap_or(0)).or_default().push(&cell.text);
        }
        let not_words = by_length.remove(&0).map_or(0, |cells| cells.len());
        let (length, regular) =
            by_length.into_iter().max_by_key(|(_, words)| words.len()).unwrap_or_default();
        Self {
            cells: cells.len(),
            numbers: cells.iter().filter(|cell| cell.is_number_like()).count(),
            words: cells.len() - not_words,
            length,
            regular: regular.len(),
            distinct: regular.iter().collect::<HashSet<_>>().len(),
        }
    }

    fn holds_numbers(&self) -> bool {
        2 * self.numbers >= self.cells
    }

    fn holds_words(&self) -> bool {
        2 * self.words > self.cells && !self.holds_numbers()
    }

    /// Like yes and no, or the days of the week.
    fn holds_labels(&self, word_length: usize) -> bool {
        let repeats = 2 * self.distinct <= self.regular;
        repeats && (self.length != word_length || self.regular < self.words)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RowKind {
    Data,
    /// A title or a header.
    Top,
    /// A heading that is also a word of the right length.
    Doubtful,
    /// Data with a fault, unless a header follows.
    Faulty,
}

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
        let row_count = rows(&sheet.cells).take(SAMPLE_ROWS + TOP_ROWS).count();
        let sample = rows(&sheet.cells).rev().take(row_count - (row_count / 2).min(TOP_ROWS));
        let shape = Shape::of(sample.flatten(), length);
        let mut layout = Self {
            sheet,
            length: shape.length,
            titles: 0,
            header: &[],
            body: &sheet.cells,
            column: None,
        };

        let top: Vec<_> = rows(&sheet.cells).take(TOP_ROWS).collect();
        let is_choice =
            |cell: &Cell| choice.is_some_and(|c| c.to_lowercase() == cell.text.to_lowercase());
        let number = choice.and_then(|c| c.parse::<u32>().ok()?.checked_sub(1));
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
            (None, Top::Unknown) => shape.count_top_rows(&top, number.is_some())?,
        };
        layout.body = &sheet.cells[top[..top_rows].iter().map(|row| row.len()).sum()..];
        layout.titles = top_rows;
        if let Some(&last) =
            top[..top_rows].last().filter(|row| named.is_some() || shape.is_header(row))
        {
            (layout.header, layout.titles) = (last, top_rows - 1);
        }

        layout.column = match (named, number) {
            (Some((_, column)), _) => Some(column),
            // The choice may be meant for another file, so a list of one column lets it pass.
            _ if layout.body.iter().all(|cell| cell.column == layout.body[0].column) => None,
            (None, Some(column)) if layout.body.iter().any(|cell| cell.column == column) => {
                Some(column)
            }
            _ => layout.word_column(choice)?,
        };
        Ok(layout)
    }

    fn word_column(&self, unmatched_choice: Option<&str>) -> Result<Option<u32>, Problem> {
        let shape = Shape::of(rows(self.body).rev().take(SAMPLE_ROWS).flatten(), Some(self.length));
        let has_header = !self.header.is_empty();
        let holds_words = |(&column, profile): (&u32, &Profile)| {
            let is_beside_words = profile.holds_labels(self.length)
                || has_header
                    && (profile.length != self.length || 4 * profile.regular < 3 * profile.words);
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

        let names = |columns: &[u32]| {
            first_few(&columns.iter().map(|&c| self.name_of(c)).collect::<Vec<_>>(), ", ")
        };
        match (&candidates[..], unmatched_choice) {
            (_, Some(choice)) if has_header && self.header.len() > 1 => {
                let all: Vec<_> = self.header.iter().map(|cell| cell.column).collect();
                Err(format!(
                    "it has no column '{choice}', only {}; --column answers=NAME applies to one list",
                    names(&all)
                ))
            }
            (&[only], _) => Ok(Some(only)),
            _ => Err(format!(
                "it is ambiguous which column holds the words ({}); choose one with --column",
                names(&candidates)
            )),
        }
    }

    /// A column's heading, or else its number.
    pub fn name_of(&self, column: u32) -> String {
        let heading = self.header.iter().find(|cell| cell.column == column);
        heading.map_or_else(|| format!("column {}", column + 1), Cell::quoted)
    }

    pub fn word_cells(&self) -> impl Iterator<Item = &'s Cell<'t>> + use<'s, 't> {
        let column = self.column;
        self.body.iter().filter(move |cell| column.is_none_or(|c| c == cell.column))
    }

    pub fn could_be_header(&self, cell: &Cell) -> bool {
        let is_first = self.header.is_empty() && cell.row == self.body[0].row;
        is_first && self.sheet.top == Top::Unknown && cell.letter_count().is_some()
    }

    pub fn line_of(&self, cell: &Cell) -> usize {
        self.sheet.line_of(cell)
    }

    /// What lies outside the words, for a note.
    pub fn skipped(&self, other_columns_are_used: bool) -> Vec<String> {
        let mut skipped = Vec::new();
        if self.titles > 0 {
            let first = self.sheet.cells[0].quoted();
            skipped.push(format!(
                "{} (starting {first})",
                counted(self.titles, "title line", "title lines")
            ));
        }
        if let (Some(first), Top::Unknown) = (self.header.first(), self.sheet.top) {
            skipped.push(format!("the header on line {} (starting {})", first.row, first.quoted()));
        }
        if let Some(column) = self.column.filter(|_| !other_columns_are_used) {
            let has_word = |row: &&[Cell]| row.iter().any(|cell| cell.column == column);
            let wordless = rows(self.body).filter(|row| !has_word(row)).count();
            if wordless > 0 {
                skipped.push(counted(wordless, "row without a word", "rows without a word"));
            }
            if self.sheet.top != Top::Data && self.body.iter().any(|cell| cell.column != column) {
                skipped.push(format!("every column but {}", self.name_of(column)));
            }
        }
        skipped
    }
}

/// What a sheet's typical rows look like.
struct Shape {
    columns: BTreeMap<u32, Profile>,
    /// The column most like a list of words.
    main: u32,
    length: usize,
}

impl Shape {
    fn of<'s>(sample: impl Iterator<Item = &'s Cell<'s>>, length: Option<usize>) -> Self {
        let mut by_column = BTreeMap::<u32, Vec<&Cell>>::new();
        sample.for_each(|cell| by_column.entry(cell.column).or_default().push(cell));
        let columns: BTreeMap<_, _> =
            by_column.iter().map(|(&c, cells)| (c, Profile::of(cells))).collect();
        // Over all the columns, so that one typo cannot set the length of a list on one line.
        let mut by_length = BTreeMap::<usize, usize>::new();
        columns.values().for_each(|p| *by_length.entry(p.length).or_default() += p.distinct);
        let commonest = by_length.into_iter().max_by_key(|&(_, words)| words).map_or(0, |(l, _)| l);
        let length = length.unwrap_or(commonest);
        let likeness = |p: &Profile| (p.holds_words(), p.length == length, p.distinct);
        let main = columns.iter().rev().max_by_key(|(_, p)| likeness(p)).map_or(0, |(&c, _)| c);
        Self { columns, main, length }
    }

    fn holds_numbers(&self, column: u32) -> bool {
        column != self.main && self.columns.get(&column).is_some_and(Profile::holds_numbers)
    }

    fn kind(&self, row: &[Cell]) -> RowKind {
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
            return RowKind::Top;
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
    fn is_header(&self, row: &[Cell]) -> bool {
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

    fn count_top_rows(&self, top: &[&[Cell]], doubt_is_data: bool) -> Result<usize, Problem> {
        let kinds: Vec<_> = top.iter().map(|row| self.kind(row)).collect();
        // A one-word title over a table looks like a row that lacks its other cells.
        let is_data =
            |i: usize| kinds[i] == RowKind::Data && (top[i].len() > 1 || self.columns.len() == 1);
        let first_data = (0..top.len()).find(|&i| is_data(i)).unwrap_or(top.len());
        let Some(count) = (0..=first_data).rev().find(|&i| i == 0 || kinds[i - 1] == RowKind::Top)
        else {
            return Ok(0);
        };
        let below_header = count > 0 && self.is_header(top[count - 1]);
        match top.get(count).filter(|_| kinds[count] == RowKind::Doubtful) {
            Some(row) if row.len() > 1 && self.is_header(row) => Ok(count + 1),
            Some([cell, ..]) if !below_header && !doubt_is_data && top.len() > 1 => Err(format!(
                "line {}: it is ambiguous whether {} is a header or a word; \
                 use --column {} if it is a header, or --column {} if it is a word",
                cell.row,
                cell.quoted(),
                cell.text,
                cell.column + 1
            )),
            _ => Ok(count),
        }
    }
}

fn is_heading(cell: &Cell) -> bool {
    HEADINGS.contains(&cell.text.trim_end_matches(':').to_lowercase().as_str())
}
