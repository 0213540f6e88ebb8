//! Results as text for a terminal: tables, tiles and bars.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};
use wordlab::game::{Pattern, Tile};
use wordlab::phrase::counted;
use wordlab::report::{Cell, Table};
use wordlab::{Lists, Word};

pub fn bold(text: impl Display) -> String {
    const BOLD: Style = Style::new().bold();
    format!("{BOLD}{text}{BOLD:#}")
}

/// Aligned columns. To fit `width` it stacks the headings, and then leaves out the last columns.
pub fn table(table: &Table, width: Option<u16>) -> String {
    let all = table.names().count();
    let attempts = [(all, " ")].into_iter().chain((1..=all).rev().map(|columns| (columns, "\n")));
    let fits = |text: &String| {
        width.is_none_or(|width| text.lines().all(|line| line.chars().count() <= width.into()))
    };
    let mut texts = attempts.map(|(columns, space)| match all - columns {
        0 => aligned(table, columns, space),
        hidden => format!(
            "{}\n  +{} in --json",
            aligned(table, columns, space),
            counted(hidden, "column")
        ),
    });
    texts.find(fits).unwrap_or_else(|| aligned(table, all, " "))
}

fn aligned(table: &Table, columns: usize, space: &str) -> String {
    let mut text = comfy_table::Table::new();
    text.load_style(presets::NOTHING);
    text.set_header(table.names().take(columns).map(|name| name.replace('_', space)));
    text.add_rows(
        (0..table.rows).map(|row| Vec::from_iter(table.row(row).take(columns).map(Cell::short))),
    );
    for (index, column) in text.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if (0..table.rows)
            .any(|row| matches!(table.row(row).nth(index), Some(Cell::Count(_) | Cell::Number(_))))
        {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    text.trim_fmt()
}

/// Coloured tiles. Brackets mark green and yellow as well, so that they read without colour.
pub fn tiles(lists: &Lists, guess: &Word, pattern: Pattern) -> String {
    let tile = |(letter, tile): (&str, Tile)| {
        let (background, ink, [open, close]) = match tile {
            Tile::Green => (AnsiColor::Green, AnsiColor::Black, ['[', ']']),
            Tile::Yellow => (AnsiColor::Yellow, AnsiColor::Black, ['(', ')']),
            Tile::Grey => (AnsiColor::BrightBlack, AnsiColor::BrightWhite, [' ', ' ']),
        };
        let style = ink.on(background);
        format!("{style}{open}{}{close}{style:#}", lists.alphabet().capital(letter))
    };
    guess.spelled_letters().zip(pattern.tiles()).map(tile).collect()
}

/// A bar of up to `width` characters. Anything above zero shows.
pub fn bar(value: f64, largest: f64, width: usize) -> String {
    match (value / largest * width as f64).round() as usize {
        0 if value > 0.0 => "▏".into(),
        cells => "█".repeat(cells),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_table_stacks_its_headings_and_never_breaks_a_number() {
        let wide = Table::of(&[10.125])
            .column("first_value", |&n| n)
            .column("second_value", |&n| n)
            .done();
        assert_eq!(
            table(&wide, Some(40)),
            "  first value  second value\n       10.125        10.125"
        );
        assert_eq!(table(&wide, Some(20)), "   first  second\n   value   value\n  10.125  10.125");
    }
}
