//! What each column of a sheet holds, judged from a sample of its rows.

use std::collections::{BTreeMap, HashSet};

use super::sheet::{Cell, rows};

/// The rows at each end that are sampled, and the cells of each.
const SAMPLE_ROWS: usize = 50;
pub(super) const SAMPLE_COLUMNS: usize = 1000;

/// What one column holds.
pub(super) struct Profile {
    pub cells: usize,
    pub holds_numbers: bool,
    is_all_numbers: bool,
    pub holds_words: bool,
    /// The commonest length of its words, and whether many have another.
    pub length: usize,
    pub is_ragged: bool,
    /// How many different words have that length.
    distinct: usize,
    is_constant: bool,
    repeats: bool,
}

impl Profile {
    pub fn of(cells: &[&Cell]) -> Self {
        let mut words = Vec::from_iter(cells.iter().filter(|cell| cell.length > 0));
        words.sort_by_cached_key(|cell| cell.length);
        let regular = words.chunk_by(|a, b| a.length == b.length).max_by_key(|same| same.len());
        let regular = regular.unwrap_or_default();
        let distinct = regular.iter().map(|cell| &cell.text).collect::<HashSet<_>>().len();
        Self {
            cells: cells.len(),
            holds_numbers: 2 * cells.iter().filter(|c| c.is_number_like()).count() >= cells.len(),
            is_all_numbers: cells.iter().all(|cell| cell.is_number_like()),
            holds_words: 2 * words.len() > cells.len(),
            length: regular.first().map_or(0, |cell| cell.length),
            is_ragged: 4 * regular.len() < 3 * words.len(),
            distinct,
            is_constant: distinct == 1 && regular.len() > 2,
            repeats: 2 * distinct <= regular.len(),
        }
    }
}

pub(super) struct Shape {
    pub columns: BTreeMap<u32, Profile>,
    /// The column most like a list of words, and their length.
    pub main: u32,
    pub length: usize,
}

impl Shape {
    /// `length` is the words' if it was given, and `headed` their column if a heading says so.
    pub fn of(cells: &[Cell], length: Option<usize>, headed: Option<u32>) -> Self {
        let (mut rows, mut by_column) = (rows(cells), BTreeMap::<u32, Vec<&Cell>>::new());
        let head = Vec::from_iter(rows.by_ref().take(SAMPLE_ROWS));
        for row in head.into_iter().chain(rows.rev().take(SAMPLE_ROWS)) {
            row.iter()
                .take(SAMPLE_COLUMNS)
                .for_each(|c| by_column.entry(c.column).or_default().push(c));
        }
        let mut columns = BTreeMap::new();
        columns.extend(by_column.iter().map(|(&column, cells)| (column, Profile::of(cells))));
        let headed = headed.filter(|column| columns.get(column).is_some_and(|p| p.holds_words));

        // Over all the columns, so that one typo cannot set the length of a list on one line. Where
        // digits are letters, numbers decide only if nothing else does.
        let mut votes = BTreeMap::<usize, [usize; 2]>::new();
        for (_, p) in columns.iter().filter(|(c, _)| headed.is_none_or(|headed| headed == **c)) {
            votes.entry(p.length).or_default()[usize::from(p.holds_numbers)] += p.distinct;
        }
        let length = length.or(votes.into_iter().max_by_key(|v| v.1).map(|v| v.0)).unwrap_or(0);
        let likeness =
            |p: &Profile| (p.holds_words, !p.holds_numbers, p.length == length, p.distinct);
        let likeliest =
            columns.iter().rev().max_by_key(|(_, p)| likeness(p)).map_or(0, |(&c, _)| c);
        Self { main: headed.unwrap_or(likeliest), columns, length }
    }

    pub fn is_word(&self, cell: &Cell) -> bool {
        cell.length > 0 && cell.length == self.length
    }

    /// Whether a column may be the list. Labels, like yes and no or the days of the week, are not.
    pub fn holds_words(&self, column: u32) -> bool {
        let is_rival = |p: &Profile| {
            let holds_labels =
                p.is_constant || p.repeats && (p.length != self.length || p.is_ragged);
            let may_be_numbers =
                self.columns[&self.main].holds_numbers && !p.is_ragged && p.length > 1;
            p.holds_words && !holds_labels && (!p.holds_numbers || may_be_numbers)
        };
        column == self.main || self.columns.get(&column).is_some_and(is_rival)
    }

    pub fn holds_numbers(&self, column: u32) -> bool {
        let is_list = |p: &Profile| column == self.main && !(p.holds_words && p.is_all_numbers);
        self.columns.get(&column).is_some_and(|p| p.holds_numbers && !is_list(p))
    }

    pub fn width(&self) -> u32 {
        self.columns.keys().last().map_or(0, |last| last + 1)
    }
}
