//! Results as text for a terminal: tables, tiles, bars and phrases.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};
use wordlab::{Clue, Lists, Measure, Tile};

use super::table::{Cell, Table};

pub fn bold(text: impl Display) -> String {
    const BOLD: Style = Style::new().bold();
    format!("{BOLD}{text}{BOLD:#}")
}

/// Aligned columns. To fit `width` it stacks the headings, and then leaves out the last columns.
pub fn table(table: &Table, width: Option<u16>) -> String {
    let all = table.columns.len();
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
    for (column, source) in text.column_iter_mut().zip(&table.columns) {
        column.set_padding((2, 0));
        if (0..table.rows).any(|row| matches!((source.cell)(row), Cell::Count(_) | Cell::Number(_)))
        {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    text.trim_fmt()
}

/// Rounded down, so that 100% means always; and 0% means never.
pub fn percent(chance: f64) -> String {
    match (1000.0 * chance + 1e-9).floor() / 10.0 {
        0.0 if chance > 0.0 => "under 0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// Coloured tiles. Brackets mark green and yellow as well, so that they read without colour.
pub fn tiles(clue: &Clue) -> String {
    let tile = |(letter, tile): (&str, Tile)| {
        let (background, ink, [open, close]) = match tile {
            Tile::Green => (AnsiColor::Green, AnsiColor::Black, ['[', ']']),
            Tile::Yellow => (AnsiColor::Yellow, AnsiColor::Black, ['(', ')']),
            Tile::Grey => (AnsiColor::BrightBlack, AnsiColor::BrightWhite, [' ', ' ']),
        };
        let style = ink.on(background);
        format!("{style}{open}{}{close}{style:#}", capital(letter))
    };
    clue.guess.spelled_letters().zip(clue.pattern.tiles()).map(tile).collect()
}

/// A letter as a tile shows it. ß has no capital of one letter, and ı must not turn into i's.
pub fn capital(letter: &str) -> String {
    let capital = letter.to_uppercase();
    if capital.chars().count() == letter.chars().count() && letter != "ı" {
        capital
    } else {
        letter.into()
    }
}

/// A bar of up to `width` characters. Anything above zero shows.
pub fn bar(value: f64, largest: f64, width: usize) -> String {
    match (value / largest * width as f64).round() as usize {
        0 if value > 0.0 => "▏".into(),
        cells => "█".repeat(cells),
    }
}

/// `12,972`
pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `1 answer`, `2,315 answers`, `6 guesses`
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match (count, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", thousands(count))
}

/// `aback, abase and 7 more`
pub fn some_of(items: &[impl Display], most: usize) -> String {
    let shown: Vec<_> = items.iter().take(most).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), thousands(more)),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn direction(measure: Measure) -> &'static str {
    if measure.higher_is_better() { "higher is better" } else { "lower is better" }
}

/// Which lists were used, in one sentence.
pub fn lists_used(lists: &Lists) -> String {
    let origin = lists.origin();
    let (guesses, answers) =
        (counted(lists.guesses().len(), "guess"), counted(lists.answers().len(), "answer"));
    let mut sentence = match origin.guesses == origin.answers {
        true => format!("Lists: {guesses} and {answers} ({})", origin.answers),
        false => {
            format!("Lists: {guesses} ({}) and {answers} ({})", origin.guesses, origin.answers)
        }
    };
    sentence += &format!("; {} added to the guesses", counted(origin.answers_added, "answer"));
    if origin.answers_excluded > 0 {
        sentence += &format!("; {} excluded", counted(origin.answers_excluded, "answer"));
    }
    if let Some(weights) = &origin.weights {
        sentence += &format!("; weights from {weights}");
    }
    sentence + "."
}

/// How advice was chosen, for files and JSON.
pub fn method(basis: wordlab::Basis) -> &'static str {
    match basis {
        wordlab::Basis::Exact => "exact",
        wordlab::Basis::BestChance(_) => "best-chance",
        wordlab::Basis::Entropy => "entropy",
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

    #[test]
    fn a_percentage_claims_neither_always_nor_never_falsely() {
        assert_eq!(
            [0.0, 0.0004, 0.58, 0.9999, 1.0].map(percent),
            ["0.0%", "under 0.1%", "58.0%", "99.9%", "100.0%"]
        );
    }
}
