//! What each column of a sheet holds, judged from a sample of its rows.

use std::collections::{BTreeMap, HashSet};

use super::sheet::Cell;

/// What one column holds.
#[derive(Default)]
pub(super) struct Profile {
    pub cells: usize,
    numbers: usize,
    /// The cells made of letters.
    pub words: usize,
    /// Their commonest length.
    pub length: usize,
    /// How many have that length, and how many of those differ.
    pub regular: usize,
    distinct: usize,
}

impl Profile {
    pub fn of(cells: &[&Cell]) -> Self {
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

    pub fn holds_numbers(&self) -> bool {
        2 * self.numbers >= self.cells
    }

    pub fn holds_words(&self) -> bool {
        2 * self.words > self.cells && !self.holds_numbers()
    }

    /// Like yes and no, or the days of the week.
    pub fn holds_labels(&self, word_length: usize) -> bool {
        let repeats = 2 * self.distinct <= self.regular;
        let is_constant = self.distinct == 1 && self.regular > 2;
        is_constant || repeats && (self.length != word_length || self.regular < self.words)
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
    pub fn of<'s>(
        sample: impl Iterator<Item = &'s Cell<'s>>,
        length: Option<usize>,
        headed: Option<u32>,
    ) -> Self {
        let mut by_column = BTreeMap::<u32, Vec<&Cell>>::new();
        sample.for_each(|cell| by_column.entry(cell.column).or_default().push(cell));
        let columns: BTreeMap<_, _> =
            by_column.iter().map(|(&c, cells)| (c, Profile::of(cells))).collect();
        let headed = headed.filter(|column| columns.get(column).is_some_and(Profile::holds_words));

        // Over all the columns, so that one typo cannot set the length of a list on one line.
        let mut by_length = BTreeMap::<usize, usize>::new();
        for (_, profile) in
            columns.iter().filter(|(c, _)| headed.is_none_or(|headed| headed == **c))
        {
            *by_length.entry(profile.length).or_default() += profile.distinct;
        }
        let commonest = by_length.into_iter().max_by_key(|&(_, words)| words).map_or(0, |(l, _)| l);
        let length = length.unwrap_or(commonest);
        let likeness = |p: &Profile| (p.holds_words(), p.length == length, p.distinct);
        let likeliest =
            columns.iter().rev().max_by_key(|(_, p)| likeness(p)).map_or(0, |(&c, _)| c);
        Self { main: headed.unwrap_or(likeliest), columns, length }
    }

    pub fn holds_numbers(&self, column: u32) -> bool {
        column != self.main && self.columns.get(&column).is_some_and(Profile::holds_numbers)
    }
}
