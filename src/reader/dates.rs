//! The dates beside the words of a history, in any usual spelling.

use jiff::civil::Date;

use super::layout::Layout;
use super::sheet::{Cell, rows};
use crate::error::{Error, Problem, Result};
use crate::game::Word;

const MONTHS: &str =
    "january february march april may june july august september october november december";
/// Where the year, the month and the day stand.
const ORDERS: [[usize; 3]; 3] = [[0, 1, 2], [2, 1, 0], [2, 0, 1]];
/// Spaces or commas may cut one date into this many cells.
const MOST_CELLS: u32 = 3;

/// Reads a date as a history's are read: `2026-08-21`, `21.8.2026`, `Aug 21, 2026` and so on. One
/// that could be either day first or month first is an error.
pub fn read_date(text: &str) -> Result<Date> {
    match all_in_one_order(&[(0, text.into())]) {
        Ok(dates) => Ok(dates[0]),
        Err(_) => Err(Error::NotADate(text.into())),
    }
}

/// The words with their dates; or without, if the file has none, and then oldest first.
pub(super) fn beside(
    layout: &Layout,
    words: Vec<(Word, u32)>,
) -> Result<(Vec<Word>, Option<Vec<Date>>), Problem> {
    let has_word = |row: &&[Cell]| words.binary_search_by_key(&row[0].row, |word| word.1).is_ok();
    let days = Vec::from_iter(rows(layout.body).filter(has_word));
    let mut words = Vec::from_iter(words.into_iter().map(|(word, _)| word));
    let Some(column) = layout.column else { return Ok((words, None)) };
    let text = |row: &[Cell], columns: &std::ops::Range<u32>| {
        let cells =
            row.iter().filter(|cell| cell.column != column && columns.contains(&cell.column));
        (row[0].line, Vec::from_iter(cells.map(|cell| &*cell.text)).join(" "))
    };
    let sample = &days[..days.len().min(50)];
    let width = sample.iter().map(|row| row[row.len() - 1].column + 1).max().unwrap_or(0).min(50);
    let spans =
        (1..=MOST_CELLS).flat_map(|cells| (0..width).map(move |first| first..first + cells));
    let dated =
        |span: &_| sample.iter().filter(|row| readings(&text(row, span).1) != [None; 3]).count();
    if let Some(span) = spans.rev().max_by_key(dated).filter(|span| dated(span) > 0) {
        let dates = all_in_one_order(&Vec::from_iter(days.iter().map(|row| text(row, &span))))?;
        return Ok((words, Some(dates)));
    }

    // Taking unread dates for none would let in the very day of the game.
    let number =
        |cell: &Cell| cell.text.trim_matches(['#', '.', ')']).replace(',', "").parse::<u32>().ok();
    let is_unread = |cell: &&Cell| {
        month(&cell.text).is_some()
            || cell.text.contains(char::is_numeric) && number(cell).is_none()
    };
    if let Some(cell) =
        sample.iter().take(1).copied().flatten().filter(|c| c.column != column).find(is_unread)
    {
        return Err(Problem::NotADate { line: cell.line, text: cell.shown() });
    }
    // Puzzle numbers that count down show that the newest is first.
    let numbers = Vec::from_iter(
        days.iter().map(|row| row.iter().filter(|c| c.column != column).find_map(number)),
    );
    if numbers.is_sorted_by(|newer, older| newer > older) {
        words.reverse();
    }
    Ok((words, None))
}

/// The dates of these lines, if every order that fits them all gives the same.
fn all_in_one_order(lines: &[(u32, String)]) -> Result<Vec<Date>, Problem> {
    let readings = Vec::from_iter(lines.iter().map(|(_, text)| readings(text)));
    let in_order = |order: usize| Vec::from_iter(readings.iter().map_while(|dates| dates[order]));
    let mut attempts = [0, 1, 2].map(in_order);
    attempts.sort_by_cached_key(Vec::len);
    let [rivals @ .., best] = attempts;
    let shown = |i: usize| (lines[i].0, lines[i].1.chars().take(40).collect());
    if best.len() < lines.len() {
        let (line, text) = shown(best.len());
        return Err(Problem::NotADate { line, text });
    }
    let mut rivals = rivals.iter().filter(|rival| rival.len() == best.len());
    match rivals.find_map(|rival| (0..best.len()).find(|&i| rival[i] != best[i])).map(shown) {
        Some((line, text)) => Err(Problem::DateOrder { line, text }),
        None => Ok(best),
    }
}

/// What `text` means in each of the [`ORDERS`]. A weekday and a time of day are passed over.
fn readings(text: &str) -> [Option<Date>; 3] {
    let date =
        text.split_once(':').map_or(text, |(before, _)| before.trim_end_matches(char::is_numeric));
    let parts = date.split(|c: char| !c.is_ascii_alphanumeric());
    let digits = |part: &'_ str| part.trim_end_matches(char::is_alphabetic).to_owned();
    let fields = parts.filter_map(|part| match month(part) {
        Some(month) => Some((month, 0)),
        None => Some((digits(part).parse::<i64>().ok()?, digits(part).len())),
    });
    // Each number with its count of digits, which is zero for a month's name.
    let fields = Vec::from_iter(fields.take(4));
    let civil = |year: i64, month: i64, day: i64| {
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let since = |year, month, day, days| {
        civil(year, month, day)?.checked_add(jiff::Span::new().try_days(days).ok()?).ok()
    };
    match fields[..] {
        [(packed, 8)] => [civil(packed / 10_000, packed / 100 % 100, packed % 100); 3],
        // A spreadsheet's count of days, from 2009 on, and pandas' milliseconds.
        [(days @ 40_000..60_000, _)] => [since(1899, 12, 30, days); 3],
        [(milliseconds, 13)] => [since(1970, 1, 1, milliseconds / 86_400_000); 3],
        [_, _, _] => {
            let has_name = fields.iter().any(|&(_, digits)| digits == 0);
            let dates = ORDERS.map(|order| {
                let [year, month, day] = order.map(|place| fields[place]);
                let is_usual = match order {
                    [0, ..] => year.1 == 4 || !has_name && text.contains('-'),
                    // Nobody puts the month first between points.
                    [_, 0, _] => has_name || !text.contains('.'),
                    _ => true,
                };
                let fits = is_usual && matches!(year.1, 2 | 4) && has_name == (month.1 == 0);
                civil(year.0 + if year.1 == 2 { 2000 } else { 0 }, month.0, day.0).filter(|_| fits)
            });
            // A date that starts with its year or names its month may stand among any others.
            if has_name || fields[0].1 == 4 {
                [dates.into_iter().flatten().next(); 3]
            } else {
                dates
            }
        }
        _ => [None; 3],
    }
}

/// From 1, for an English name or its usual short form.
fn month(text: &str) -> Option<i64> {
    let name = text.to_ascii_lowercase();
    let is_named = |month: &str| name.len() >= 3 && month.starts_with(&name);
    MONTHS.split(' ').position(is_named).map(|index| index as i64 + 1)
}
