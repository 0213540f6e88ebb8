//! The numbers beside the words of a table: weights, or how common each word is.

use std::collections::{BTreeMap, HashMap};

use super::layout::Layout;
use super::options::numbered;
use super::sheet::Cell;
use crate::error::Problem;
use crate::game::Word;
use crate::lists::numbers::is_weight;

const HEADINGS: [&str; 6] = ["weight", "count", "freq", "prob", "prior", "chance"];

pub(super) type Numbers = Vec<(Word, f64)>;

/// Pairs each word, given with its row, with that row's number.
pub(super) fn beside(
    layout: &Layout,
    words: Vec<(Word, u32)>,
    choice: Option<&str>,
) -> Result<Numbers, Problem> {
    let column = number_column(layout, choice)?;
    let cells: Vec<_> = layout.body.iter().filter(|cell| cell.column == column).collect();
    let decimal = decimal_mark(layout, &cells)?;

    let (mut numbers, mut faults) = (Vec::with_capacity(words.len()), Vec::new());
    for (word, row) in words {
        let Ok(index) = cells.binary_search_by_key(&row, |cell| cell.row) else { continue };
        let cell = cells[index];
        match parse(&cell.text, decimal).filter(|&number| is_weight(number)) {
            Some(number) => numbers.push((word, number)),
            None => faults.push((word.to_string(), cell.shown())),
        }
    }
    if !faults.is_empty() {
        return Err(Problem::BadWeights(faults));
    }

    numbers.sort_by_cached_key(|(word, _)| word.to_string());
    numbers.dedup_by(|a, b| a.0.as_str() == b.0.as_str() && a.1 == b.1);
    match numbers.windows(2).find(|pair| pair[0].0.as_str() == pair[1].0.as_str()) {
        Some([(word, first), (_, second)]) => {
            Err(Problem::TwoWeights { word: word.clone(), weights: [*first, *second] })
        }
        _ => Ok(numbers),
    }
}

fn number_column(layout: &Layout, choice: Option<&str>) -> Result<u32, Problem> {
    let headings: HashMap<_, _> =
        layout.header.iter().map(|c| (c.column, c.text.to_lowercase())).collect();
    if let Some(choice) = choice {
        let named = headings.iter().find(|(_, heading)| **heading == choice.to_lowercase());
        return named
            .map(|(&column, _)| column)
            .or_else(|| numbered(choice))
            .ok_or_else(|| Problem::NoNumberColumn(choice.into()));
    }

    let mut columns = BTreeMap::<u32, Vec<Option<f64>>>::new();
    for cell in layout.body.iter().take(1000).filter(|cell| Some(cell.column) != layout.column) {
        let number = parse(&cell.text, '.').or_else(|| parse(&cell.text, ','));
        columns.entry(cell.column).or_default().push(number);
    }
    columns.retain(|_, numbers| 2 * numbers.iter().flatten().count() >= numbers.len());
    // Of several, prefer one whose heading says so, and then one that is not an index.
    let is_named = |column: &u32| {
        headings.get(column).is_some_and(|h| HEADINGS.iter().any(|name| h.contains(name)))
    };
    let is_index =
        |column: &u32| columns[column].windows(2).all(|pair| pair[0].map(|n| n + 1.0) == pair[1]);
    let preference = |column: &u32| (is_named(column), !is_index(column));
    let best = columns.keys().map(preference).max();
    let candidates: Vec<_> =
        columns.keys().copied().filter(|c| Some(preference(c)) == best).collect();
    let is_only_index =
        |c: u32| !is_named(&c) && is_index(&c) && columns[&c].len() > 2 && Some(c) < layout.column;
    match candidates[..] {
        [] => Err(Problem::NoNumbers),
        [only] if is_only_index(only) => Err(Problem::OnlyAnIndex(layout.name_of(only))),
        [only] => Ok(only),
        _ => Err(Problem::WhichNumbers(candidates.iter().map(|&c| layout.name_of(c)).collect())),
    }
}

/// The mark under which more of the column reads as numbers.
fn decimal_mark(layout: &Layout, cells: &[&Cell]) -> Result<char, Problem> {
    let marked: Vec<_> = cells.iter().filter(|cell| cell.text.contains(['.', ','])).collect();
    let readable = |mark| marked.iter().filter(|cell| parse(&cell.text, mark).is_some()).count();
    let (by_point, by_comma) = (readable('.'), readable(','));
    if by_point != by_comma {
        return Ok(if by_point > by_comma { '.' } else { ',' });
    }
    // Every mark is followed by three digits. If every number has one, either reading gives the
    // same proportions; and a point is a decimal point unless the file suggests otherwise.
    let is_doubtful = |cell: &&&Cell| {
        parse(&cell.text, '.').is_some()
            && (cell.text.contains(',') || layout.sheet.separator == Some(b';'))
    };
    let doubtful = marked.iter().copied().find(is_doubtful).filter(|_| marked.len() < cells.len());
    doubtful
        .map_or(Ok('.'), |c| Err(Problem::DecimalMark { line: c.line as usize, text: c.shown() }))
}

/// A number with this decimal mark, perhaps with its thousands grouped or as a percentage.
fn parse(text: &str, decimal: char) -> Option<f64> {
    if let Some(percent) = text.strip_suffix('%') {
        return Some(parse(percent.trim_end(), decimal)? / 100.0);
    }
    if decimal == '.'
        && let Ok(number) = text.parse()
    {
        return Some(number);
    }
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<_> = whole.split(['.', ',', '\'', '’', ' ', '\u{a0}', '\u{202f}']).collect();
    let leads =
        (1..=3).contains(&groups[0].trim_start_matches('-').len()) && !groups[0].starts_with('0');
    if groups.len() > 1 && !(leads && groups[1..].iter().all(|group| group.len() == 3)) {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", groups.concat()).parse().ok()
}
