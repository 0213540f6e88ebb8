//! The typed table of columns that feeds every format.

use serde::{Serialize, Serializer};

use crate::game::Word;
use crate::ranking::Value;

/// One value of a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Cell<'a> {
    Text(&'a str),
    Count(u64),
    Number(f64),
    YesNo(bool),
    Empty,
}

impl Cell<'_> {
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

macro_rules! cells_from {
    ($($value:ident: $type:ty => $cell:expr,)*) => {$(
        impl<'a> From<$type> for Cell<'a> {
            fn from($value: $type) -> Self {
                $cell
            }
        }
    )*};
}

cells_from! {
    text: &'a str => Self::Text(text),
    word: &'a Word => Self::Text(word.as_str()),
    yes: bool => Self::YesNo(yes),
    count: usize => Self::Count(count as u64),
    number: f64 => Self::Number(number),
    value: Value => match value {
        Value::Count(count) => Self::Count(count),
        Value::Number(number) => Self::Number(number),
    },
    field: &'a serde_json::Value => (field.as_u64().map(Self::Count))
        .or(field.as_f64().map(Self::Number))
        .or(field.as_str().map(Self::Text))
        .unwrap_or(field.as_bool().into()),
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

pub(super) struct Column<'a> {
    pub name: String,
    of_row: Box<dyn Fn(usize) -> Cell<'a> + Sync + 'a>,
}

impl<'a> Column<'a> {
    pub fn cell(&self, row: usize) -> Cell<'a> {
        (self.of_row)(row)
    }
}

/// Cells are worked out when a format asks for them, so a table costs nothing to make. It serialises
/// as an array of records.
pub struct Table<'a> {
    /// How many rows it has.
    pub rows: usize,
    pub(super) columns: Vec<Column<'a>>,
}

/// Builds a [`Table`] with a row for each item.
pub struct TableOf<'a, T> {
    items: &'a [T],
    columns: Vec<Column<'a>>,
}

impl<'a, T: Sync> TableOf<'a, T> {
    /// Adds a column.
    pub fn column<C: Into<Cell<'a>>>(
        mut self,
        name: impl Into<String>,
        cell: impl Fn(&'a T) -> C + Sync + 'a,
    ) -> Self {
        let items = self.items;
        let of_row = Box::new(move |row: usize| cell(&items[row]).into());
        self.columns.push(Column { name: name.into(), of_row });
        self
    }

    /// The finished table.
    pub fn done(self) -> Table<'a> {
        Table { rows: self.items.len(), columns: self.columns }
    }
}

impl<'a> Table<'a> {
    /// Starts a table with a row for each item.
    pub fn of<T>(items: &'a [T]) -> TableOf<'a, T> {
        TableOf { items, columns: Vec::new() }
    }

    /// Calls `take` with a table that has a column for each field of the `records`, so that it agrees
    /// with their JSON.
    pub fn of_records<T>(records: &[impl Serialize], take: impl FnOnce(&Table) -> T) -> T {
        let value = |record| serde_json::to_value(record).expect("a record has names as keys");
        let records = Vec::from_iter(records.iter().map(value));
        let names = records.first().and_then(|first| first.as_object()).into_iter().flatten();
        let table = names.fold(Table::of(&records), |table, (name, _)| {
            table.column(name, move |record| &record[name])
        });
        take(&table.done())
    }

    /// The cells of one row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.columns.iter().map(move |column| column.cell(row))
    }

    /// The names of the columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.rows).map(|row| Record(self, row)))
    }
}

struct Record<'t, 'a>(&'t Table<'a>, usize);

impl Serialize for Record<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.names().zip(self.0.row(self.1)))
    }
}

pub(super) fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}
