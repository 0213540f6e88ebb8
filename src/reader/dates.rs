//! The dates beside the words of a history, in any usual spelling.

use std::iter::zip;
use std::ops::Range;

use jiff::civil::Date;

use super::layout::Layout;
use super::sheet::{Cell, rows};
use super::top::is_one_of;
use crate::error::{Error, Problem, Result};
use crate::game::Word;

const MONTHS: &str =
    "january february march april may june july august september october november december";
/// Where the year, the month and the day stand.
const ORDERS: [[usize; 3]; 3] = [[0, 1, 2], [2, 1, 0], [2, 0, 1]];
/// Spaces or commas may cut one date into this many cells.
const MOST_CELLS: u32 = 3;
/// Dates follow each other if they are on average at most this many days apart.
const USUAL_GAP: usize = 3;
pub(super) const DATE_HEADINGS: &str = "date datum fecha";

/// What a text means in each of the [`ORDERS`].
type Readings = [Option<Date>; 3];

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
    let text = |row: &[Cell], columns: &Range<u32>| {
        let cells =
            row.iter().filter(|cell| cell.column != column && columns.contains(&cell.column));
        (row[0].line, Vec::from_iter(cells.map(|cell| &*cell.text)).join(" "))
    };
    let sample = Vec::from_iter(days.iter().step_by(days.len() / 50 + 1));
    let width = sample.iter().map(|row| row[row.len() - 1].column + 1).max().unwrap_or(0).min(50);
    let read = |span: &_| Vec::from_iter(sample.iter().map(|row| readings(&text(row, span).1)));
    if let Some(span) = date_columns(layout, width, read)? {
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
    let others = |cell: &&Cell| cell.column != column;
    if let Some(cell) = days.iter().copied().flatten().filter(others).find(is_unread) {
        return Err(Problem::NotADate { line: cell.line, text: cell.shown() });
    }
    // Puzzle numbers that count down, a few slips apart, show that the newest is first.
    let numbers = Vec::from_iter(days.iter().map(|row| row.iter().filter(others).find_map(number)));
    let falls = numbers.windows(2).filter(|two| two[1].is_some() && two[0] > two[1]).count();
    if 3 * falls >= 2 * numbers.len().saturating_sub(1) {
        words.reverse();
    }
    Ok((words, None))
}

/// The columns that hold the dates, if any do. `read` gives the readings of a sample of rows.
fn date_columns(
    layout: &Layout,
    width: u32,
    read: impl Fn(&Range<u32>) -> Vec<Readings>,
) -> Result<Option<Range<u32>>, Problem> {
    let dated = |span: &_| read(span).into_iter().filter(|&dates| dates != [None; 3]).count();
    let headed = layout.header.iter().filter(|cell| is_one_of(DATE_HEADINGS, &cell.text));
    if let Some(span) = headed.map(|cell| cell.column..cell.column + 1).find(|s| dated(s) > 0) {
        return Ok(Some(span));
    }
    let spans =
        (1..=MOST_CELLS).flat_map(|cells| (0..width).map(move |first| first..first + cells));
    let Some(best) = spans.clone().rev().max_by_key(dated).filter(|span| dated(span) > 0) else {
        return Ok(None);
    };
    let differ = |(one, other): &(Readings, Readings)| {
        *other != [None; 3] && !one.iter().flatten().any(|&date| other.contains(&Some(date)))
    };
    let mut apart = spans.filter(|span| span.end <= best.start || best.end <= span.start);
    match apart.find(|span| 2 * zip(read(&best), read(span)).filter(differ).count() > dated(&best))
    {
        Some(rival) => Err(Problem::WhichDates([best, rival].map(|s| layout.name_of(s.start)))),
        None => Ok(Some(best)),
    }
}

/// The dates of these lines, in the one order that fits them all, or that has them follow each other.
pub(super) fn all_in_one_order(lines: &[(u32, String)]) -> Result<Vec<Date>, Problem> {
    let readings = Vec::from_iter(lines.iter().map(|(_, text)| readings(text)));
    let in_order = |order: usize| Vec::from_iter(readings.iter().map_while(|dates| dates[order]));
    let mut attempts = [0, 1, 2].map(in_order);
    attempts.sort_by_cached_key(|dates| (dates.len(), follow_each_other(dates)));
    let [rivals @ .., best] = attempts;
    let shown = |i: usize| (lines[i].0, lines[i].1.chars().take(40).collect());
    if best.len() < lines.len() {
        let (line, text) = shown(best.len());
        return Err(Problem::NotADate { line, text });
    }
    let mut rivals = rivals.iter().filter(|rival| {
        rival.len() == best.len() && follow_each_other(rival) == follow_each_other(&best)
    });
    match rivals.find_map(|rival| (0..best.len()).find(|&i| rival[i] != best[i])).map(shown) {
        Some((line, text)) => Err(Problem::DateOrder { line, text }),
        None => Ok(best),
    }
}

/// Two dates may lie close by chance, so it takes three.
fn follow_each_other(dates: &[Date]) -> bool {
    let Some((&first, &last)) = dates.iter().min().zip(dates.iter().max()) else { return false };
    dates.len() > 2 && (last - first).get_days().unsigned_abs() as usize <= USUAL_GAP * dates.len()
}

/// A weekday and a time of day are passed over.
pub(super) fn readings(text: &str) -> Readings {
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
        // A spreadsheet's count of days, from 2009 on, Unix time, and pandas' milliseconds.
        [(days @ 40_000..60_000, _)] => [since(1899, 12, 30, days); 3],
        [(seconds, 10)] => [since(1970, 1, 1, seconds / 86_400); 3],
        [(milliseconds, 13)] => [since(1970, 1, 1, milliseconds / 86_400_000); 3],
        [_, _, _] => {
            let has_name = fields.iter().any(|&(_, digits)| digits == 0);
            let dates = ORDERS.map(|order| {
                let [year, month, day] = order.map(|place| fields[place]);
                let is_usual = match order {
                    [0, ..] => year.1 == 4 || !has_name,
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
pub(super) fn month(text: &str) -> Option<i64> {
    let name = text.to_ascii_lowercase();
    let is_named = |month: &str| name.len() >= 3 && month.starts_with(&name);
    MONTHS.split(' ').position(is_named).map(|index| index as i64 + 1)
}
