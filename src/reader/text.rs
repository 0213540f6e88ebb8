//! Plain text and CSV as cells.

use super::sheet::{Cell, Sheet, trimmed};
use crate::error::Problem;
use crate::phrase::unguarded;

/// In order of preference: a comma may also be a decimal mark, and a colon part of a time.
const SEPARATORS: [u8; 5] = *b"\t;|,:";
const FOOTNOTE_MARKS: [char; 3] = ['*', '†', '‡'];

/// With `symbols`, any mark may be a letter, so fewer are taken for syntax.
pub(super) fn sheet(text: &str, symbols: bool) -> Result<Sheet<'_>, Problem> {
    let lines = text.split('\n').map(|line| without_comment(line, symbols));
    // Only the end of a file is sampled, which keeps titles out of it.
    let sample = Vec::from_iter(lines.clone().rev().filter(|l| !l.trim().is_empty()).take(200));
    // A Klingon word may start and end with an apostrophe.
    let apostrophes = !symbols || sample.iter().all(|line| line.matches('\'').count() > 1);
    // Where every row has a word such as `a;b`, only a header shows the separator.
    let header = lines.clone().find(|line| !line.trim().is_empty()).filter(|_| symbols);
    let separator = separator(&[&sample, header.as_slice()].concat(), symbols);
    let mut sheet = Sheet { separator, ..Sheet::default() };
    let Some(separator) = sheet.separator else {
        let spaced = sample.iter().filter(|line| line.trim().contains(char::is_whitespace)).count();
        sheet.cells.reserve(text.len() / 6 + 1);
        for (number, line) in (1..).zip(lines) {
            let first = sheet.cells.len();
            for (column, token) in (0..).zip(line.split_whitespace()) {
                let token = if symbols { token } else { token.trim_end_matches([',', ';']) };
                sheet.push(bare(token, symbols, apostrophes), number, number, column);
            }
            // Among single words, `ice cream` is one phrase, and no word may be picked out of it.
            let letters = |cell: &Cell| cell.text.chars().filter(|c| c.is_alphabetic()).count();
            let differ = |pair: &[Cell]| letters(&pair[0]) != letters(&pair[1]);
            if 2 * spaced < sample.len() && sheet.cells[first..].windows(2).any(differ) {
                sheet.cells.truncate(first);
                sheet.push(bare(line, symbols, apostrophes), number, number, 0);
            }
        }
        return Ok(sheet);
    };

    let text = lines.collect::<Vec<_>>().join("\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    while reader.read_record(&mut record).expect("the text is UTF-8, and in memory") {
        // The reader's position is from before any empty lines that it then passed over.
        let start = record.position().expect("a record that was read has a position");
        let raw = &text.as_bytes()[start.byte() as usize..reader.position().byte() as usize];
        let line = start.line() as u32 + raw.iter().take_while(|&&b| b == b'\n').count() as u32;
        let quotes = || raw.iter().filter(|&&byte| byte == b'"').count();
        if record.as_slice().trim_end().contains('\n') && quotes() % 2 == 1 {
            return Err(Problem::Unclosed { line, what: "quote" });
        }
        for (column, field) in (0..).zip(&record) {
            sheet.push(
                bare(field, symbols, apostrophes).to_owned(),
                line,
                sheet.widths.len() as u32,
                column,
            );
        }
        sheet.widths.push(record.len() as u32);
    }
    Ok(sheet)
}

/// A cell without its quotes, or the mark of a footnote.
pub(super) fn bare(text: &str, symbols: bool, apostrophes: bool) -> &str {
    let is_quote = |c| matches!(c, '"' | '“' | '”') || apostrophes && matches!(c, '\'' | '‘' | '’');
    let text = trimmed(if symbols { text } else { trimmed(text).trim_end_matches(FOOTNOTE_MARKS) });
    let inside = text.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    inside.map_or(unguarded(text), trimmed)
}

pub(super) fn without_comment(line: &str, symbols: bool) -> &str {
    let start = line.trim_start().trim_start_matches('"');
    // `#12` is a puzzle's number, and `#N/A` or `#REF!` is a spreadsheet's fault that must be seen.
    let is_data = |rest: &str| {
        let after_code =
            rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || "/0".contains(c));
        let is_fault = after_code.len() < rest.len() && after_code.starts_with(['!', '?'])
            || rest.starts_with("N/A");
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_prose =
            after_number.starts_with(' ') && after_number.split_whitespace().count() != 1;
        let is_word = symbols && rest.starts_with(|c: char| !c.is_whitespace());
        is_word || is_fault || after_number.len() < rest.len() && !is_prose
    };
    // A rule under a header, like `|---|---|`, a code fence and Excel's `sep=;` are no data either.
    let is_rule = || start.contains("---") && !start.contains(char::is_alphanumeric);
    match start.strip_prefix('#') {
        Some(rest) if !is_data(rest) => "",
        _ if start.bytes().all(|byte| byte.is_ascii_alphabetic()) => line,
        _ if start.starts_with("sep=") || start.starts_with("```") || is_rule() => "",
        _ => line.split_once(" # ").filter(|(_, rest)| !rest.contains('"')).map_or(line, |s| s.0),
    }
}

/// The separator on the most of these lines, if it is on half of them.
fn separator(sample: &[&str], symbols: bool) -> Option<u8> {
    let parts = |line: &str, separator: u8| {
        // Trimmed, since a tab at either end of a line is only a stray space.
        let line = line.trim_ascii().as_bytes();
        let digit_at = |i: usize| line.get(i).is_some_and(u8::is_ascii_digit);
        let joins_digits = separator == b':' || separator == b',' && !symbols;
        let in_number = |i: usize| joins_digits && digit_at(i.wrapping_sub(1)) && digit_at(i + 1);
        // `Friday, August 21, 2026`
        let in_date = |i: usize| {
            let is_before_year = digit_at(i.wrapping_sub(1)) && line[i..].starts_with(b", 20");
            is_before_year || line[..i].ends_with(b"day") && line[i..].starts_with(b", ")
        };
        (0..line.len()).any(|i| line[i] == separator && !in_number(i) && !in_date(i))
    };
    let lines_with = |separator| sample.iter().filter(|line| parts(line, separator)).count();
    let best = SEPARATORS.into_iter().rev().max_by_key(|&separator| lines_with(separator))?;
    (2 * lines_with(best) >= sample.len().max(1)).then_some(best)
}
