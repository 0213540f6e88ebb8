//! Results as text for a terminal: tables, tiles, bars and phrases.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentArrangement, presets};
use wordlab::{Clue, Lists, Measure, Tile};

use super::table::{Cell, Table};

pub fn bold(text: impl Display) -> String {
    const BOLD: Style = Style::new().bold();
    format!("{BOLD}{text}{BOLD:#}")
}

/// Aligned columns, folded to fit `width` if there is one.
pub fn table(table: &Table, width: Option<u16>) -> String {
    let mut text = comfy_table::Table::new();
    text.load_style(presets::NOTHING).set_header(table.names().map(|name| name.replace('_', " ")));
    text.add_rows((0..table.rows).map(|row| table.row(row).map(Cell::short).collect::<Vec<_>>()));
    for (column, source) in text.column_iter_mut().zip(&table.columns) {
        column.set_padding((2, 0));
        if (0..table.rows).any(|row| matches!((source.cell)(row), Cell::Count(_) | Cell::Number(_)))
        {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    if let Some(width) = width {
        text.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    text.trim_fmt()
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
