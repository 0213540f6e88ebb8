//! Telling a title and a header from the data below them. The manual has the same table of rules.

use super::shape::{SAMPLE_COLUMNS, Shape};
use super::sheet::{Cell, Sheet};
use crate::error::Problem;

/// What people call a column of words, and the columns beside it. Plurals in -s count too.
const HEADINGS: &str = "word guess guesses answer solution opener wordle wordlist wort wörter \
                        lösung mot palabra palavra parola woord слово";
const OTHER_HEADINGS: &str = "count weight freq frequency prob probability prior score rank index \
                              id num number date day use value total puzzle anzahl datum poids";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Data,
    Header,
    Title,
    HeaderOrWord,
    /// These two are titles above a header.
    TitleOrWord,
    DataUnlessAboveHeader,
}

/// The first rule that fits decides.
fn kind(row: &[Cell], sheet: &Sheet, shape: &Shape) -> Kind {
    let row = &row[..row.len().min(SAMPLE_COLUMNS)];
    let is_listed = |cell: &&Cell| shape.holds_words(cell.column) || cell.column >= shape.width();
    let (listed, beside): (Vec<_>, Vec<_>) = row.iter().partition(is_listed);
    let words = listed.iter().filter(|cell| shape.is_word(cell)).count();
    let all_words = words > 0 && words == listed.len();
    let headings = listed.iter().filter(|cell| is_heading(&cell.text)).count();
    let names_words = listed.iter().any(|cell| is_heading(&cell.text) && !shape.is_word(cell));
    let over_numbers = || row.iter().filter(|cell| shape.holds_numbers(cell.column));
    let has_number = over_numbers().any(Cell::is_number_like);
    let text_over_numbers = !has_number && over_numbers().next().is_some();
    let is_lone = row.len() == 1 && shape.columns.len() > 1;
    let is_wide = sheet.separator.is_none() && row.len() > shape.columns.len();
    let is_aside = row[0].text.ends_with(':') || row.iter().any(|cell| cell.text.starts_with('('));
    let is_prose = is_aside || row.len() == 1 && row[0].text.contains(' ');
    let is_phrase = is_wide || is_prose || listed.len() > (2 * words).max(1);
    let has_remark = (is_phrase || listed.is_empty()) && is_word_with_remark(row, shape.length);
    let all_text = !listed.iter().any(|cell| cell.is_number_like());
    let names_others = beside.iter().any(|cell| is_name(cell));
    let signs = headings + usize::from(names_others) + usize::from(text_over_numbers);
    let has_heading = row.iter().any(|cell| is_heading(&cell.text));
    let is_all_names = has_heading && row.len() > 1 && row.iter().all(is_name);
    let is_headed = names_words || is_all_names || all_text && signs > 1 && !is_aside;
    // pandas heads a table's columns with nothing over the index, and then 0.
    let is_unnamed = listed.is_empty() || is_lone && row[0].text == "0";

    let rules = [
        (has_number && words > 0 && !names_words, Kind::Data),
        (is_headed && !is_lone && !is_wide && words <= 3, Kind::Header),
        (all_words && is_lone, Kind::DataUnlessAboveHeader),
        (all_words && is_wide && headings > 0, Kind::TitleOrWord),
        (all_words && (text_over_numbers || headings == words), Kind::HeaderOrWord),
        (all_words, Kind::Data),
        (has_remark, Kind::TitleOrWord),
        (is_phrase || is_unnamed || names_words || all_text && text_over_numbers, Kind::Title),
    ];
    rules.iter().find(|(fits, _)| *fits).map_or(Kind::DataUnlessAboveHeader, |&(_, kind)| kind)
}

/// `cigar (repeat)` and `new: cigar`, but not `Daily words` or `All answers since 2021`.
pub(super) fn is_word_with_remark(row: &[Cell], length: usize) -> bool {
    let parts = Vec::from_iter(row.iter().flat_map(|cell| cell.text.split_whitespace()).take(3));
    let is_word = |part: &&str| bare(part).chars().count() == length;
    let is_title = matches!(parts[..], [one, two, ..] if two.starts_with(char::is_alphabetic)
        && !one.ends_with(':') && (is_heading(one) || is_heading(bare(two))));
    !is_title && parts.iter().take(if parts.len() == 2 { 2 } else { 1 }).any(is_word)
}

fn bare(part: &str) -> &str {
    part.trim_matches(|c| "()[]:,.!?".contains(c))
}

/// How many of the `top` rows lie above the data, and whether the last of them is a header.
pub(super) fn split(
    top: &[&[Cell]],
    sheet: &Sheet,
    shape: &Shape,
    doubt_is_data: bool,
) -> Result<(usize, bool), Problem> {
    let kinds = Vec::from_iter(top.iter().map(|row| kind(row, sheet, shape)));
    let ends_top = |kind: &Kind| matches!(kind, Kind::Header | Kind::Data | Kind::HeaderOrWord);
    if let Some(first) = kinds.iter().position(ends_top).filter(|&i| kinds[i] == Kind::Header) {
        // Where spaces part the cells, the title `Wordle answers` looks like a header too.
        let has_second = top.get(first + 1).is_some_and(|r| r.len() > 1 && r.iter().all(is_name));
        return Ok((first + 1 + usize::from(has_second), true));
    }
    let titles = kinds.iter().take_while(|&&kind| kind == Kind::Title).count();
    // A last title in the shape of a header is one, in words that we do not know.
    let has_header = top[..titles].last().is_some_and(|row| {
        let has_names = sheet.separator.is_some() && !row.iter().any(|c| c.text.contains(' '));
        row.len() > 1 && (row.len() == shape.columns.len() || has_names)
    });
    let Some(row) = top.get(titles).filter(|_| !has_header && top.len() > 1) else {
        return Ok((titles, has_header));
    };
    let cell = row.iter().find(|cell| cell.column == shape.main).unwrap_or(&row[0]);
    let (line, text, column) = (cell.line, cell.shown(), cell.column + 1);
    match kinds[titles] {
        Kind::TitleOrWord if !doubt_is_data => Err(Problem::TitleOrWord { line, text }),
        Kind::HeaderOrWord if !doubt_is_data => Err(Problem::HeaderOrWord { line, text, column }),
        _ => Ok((titles, false)),
    }
}

fn is_name(cell: &Cell) -> bool {
    is_heading(&cell.text) || cell.text.split('_').any(|part| is_one_of(OTHER_HEADINGS, part))
}

pub(super) fn is_heading(text: &str) -> bool {
    is_one_of(HEADINGS, text)
}

pub(super) fn is_one_of(names: &str, text: &str) -> bool {
    let text = text.trim_end_matches(':').to_lowercase();
    names.split(' ').any(|name| matches!(text.strip_prefix(name), Some("" | "s")))
}
