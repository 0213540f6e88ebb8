//! The typed table of columns that feeds every format.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Text(&'a str),
    Count(u64),
    Number(f64),
    YesNo(bool),
    Empty,
}

impl Cell<'_> {
    pub fn of_measure(measure: wordlab::Measure, value: f64) -> Self {
        if measure.is_count() { Self::Count(value as u64) } else { Self::Number(value) }
    }

    pub fn json(self) -> Value {
        match self {
            Self::Text(text) => text.into(),
            Self::Count(count) => count.into(),
            Self::Number(number) => rounded(number).into(),
            Self::YesNo(yes) => yes.into(),
            Self::Empty => Value::Null,
        }
    }

    /// For people, who need fewer decimals than files hold.
    pub fn short(self) -> String {
        match self {
            Self::Text(text) => text.into(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => format!("{number:.3}"),
            Self::YesNo(yes) => yes_or_no(yes).into(),
            Self::Empty => "-".into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a wordlab::Word> for Cell<'a> {
    fn from(word: &'a wordlab::Word) -> Self {
        Self::Text(word.as_str())
    }
}

impl From<bool> for Cell<'_> {
    fn from(yes: bool) -> Self {
        Self::YesNo(yes)
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<u32> for Cell<'_> {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

pub struct Column<'a> {
    pub name: String,
    pub cell: Box<dyn Fn(usize) -> Cell<'a> + Sync + 'a>,
}

/// Cells are worked out when a format asks for them, so a table costs nothing to make.
pub struct Table<'a> {
    pub rows: usize,
    pub columns: Vec<Column<'a>>,
}

/// Builds a [`Table`] with a row for each item.
pub struct TableOf<'a, T> {
    items: &'a [T],
    columns: Vec<Column<'a>>,
}

impl<'a, T: Sync> TableOf<'a, T> {
    pub fn column<C: Into<Cell<'a>>>(
        mut self,
        name: impl Into<String>,
        cell: impl Fn(&'a T) -> C + Sync + 'a,
    ) -> Self {
        let items = self.items;
        self.columns.push(Column {
            name: name.into(),
            cell: Box::new(move |row| cell(&items[row]).into()),
        });
        self
    }

    /// A column for each measure.
    pub fn measures(
        self,
        measures: &[wordlab::Measure],
        value: impl Fn(&'a T, wordlab::Measure) -> f64 + Copy + Sync + 'a,
    ) -> Self {
        measures.iter().fold(self, |table, &measure| {
            table.column(measure.column(), move |item| {
                Cell::of_measure(measure, value(item, measure))
            })
        })
    }

    pub fn done(self) -> Table<'a> {
        Table { rows: self.items.len(), columns: self.columns }
    }
}

impl<'a> Table<'a> {
    pub fn of<T>(items: &'a [T]) -> TableOf<'a, T> {
        TableOf { items, columns: Vec::new() }
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.columns.iter().map(move |column| (column.cell)(row))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// An array of records.
    pub fn json(&self) -> Value {
        (0..self.rows)
            .map(|row| Value::from_iter(self.names().zip(self.row(row).map(Cell::json))))
            .collect()
    }
}

/// `number` × 10⁶, rounded as `{:.6}` rounds it, and several times faster.
pub fn millionths(number: f64) -> u64 {
    let scaled = number * 1e6;
    let nearest = (scaled + 0.5) as u64;
    // So near a half that the multiplication's own rounding could decide it.
    if (scaled - nearest as f64).abs() > 0.4999 {
        return format!("{number:.6}").replace('.', "").parse().unwrap_or(nearest);
    }
    nearest
}

/// To the six decimals that every format agrees on.
pub fn rounded(number: f64) -> f64 {
    (millionths(number.abs()) as f64 / 1e6).copysign(number) + 0.0
}

pub fn words_json(lists: &wordlab::Lists, words: &[usize]) -> Value {
    words.iter().map(|&word| lists[word].as_str()).collect()
}

pub fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}
