//! JSON as cells: an array, an array of records, an object of word to number, or an object that
//! holds such lists.

use serde_json::{Map, Value};

use super::sheet::{Sheet, Top, tidy};
use crate::error::Problem;

/// Each list with its name, or `None` if the text does not set out to be JSON.
pub(super) fn lists(text: &str) -> Option<Result<Vec<(String, Sheet<'_>)>, Problem>> {
    let is_comment = |line: &&str| line.starts_with(['#', '/', '\n']);
    let comments: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let rest = text[comments..].trim_start().strip_prefix(['[', '{'])?;
    // `[Daily words]` is a title.
    if rest.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut lists = Vec::new();
    // The comments' line ends stay, so that an error names the right line.
    Some(
        match serde_json::from_str(
            &(text[..comments].matches('\n').collect::<String>() + &text[comments..]),
        ) {
            Err(error) => Err(Problem::Json(error.to_string())),
            Ok(value) => {
                collect("", &value, &mut lists);
                lists.iter_mut().for_each(|(_, sheet)| sheet.json = Some(text));
                lists.retain(|(_, sheet)| !sheet.cells.is_empty());
                Ok(lists)
            }
        },
    )
}

fn collect(name: &str, value: &Value, lists: &mut Vec<(String, Sheet)>) {
    match value {
        Value::Array(elements) => lists.push((name.to_owned(), from_array(elements))),
        Value::Object(object) if object.values().any(|v| v.is_array() || v.is_object()) => {
            let before = lists.len();
            object.iter().for_each(|(name, value)| collect(name, value, lists));
            // Beside an array of words, a small object of numbers is more likely a description.
            let is_small = |sheet: &Sheet| {
                sheet.top == Top::Data
                    && sheet.cells.len() <= 6
                    && sheet.cells.iter().any(|c| c.column == 1)
            };
            if lists[before..].iter().any(|(_, sheet)| !is_small(sheet)) {
                lists.retain(|(_, sheet)| !is_small(sheet));
            }
        }
        Value::Object(object) if name.is_empty() || object.values().all(Value::is_number) => {
            lists.push((name.to_owned(), from_object(object)));
        }
        _ => {}
    }
}

fn from_array<'t>(elements: &[Value]) -> Sheet<'t> {
    let mut sheet = Sheet { top: Top::Data, ..Sheet::default() };
    let keys: Vec<_> =
        elements.first().and_then(Value::as_object).into_iter().flat_map(Map::keys).collect();
    for (column, key) in (0..).zip(&keys) {
        sheet.top = Top::Header;
        sheet.push(key.to_string(), 0, column);
    }
    for (row, element) in (1..).zip(elements) {
        let fields: Vec<_> = match element {
            Value::Object(record) if !keys.is_empty() => {
                keys.iter().map(|&key| record.get(key).unwrap_or(&Value::Null)).collect()
            }
            Value::Array(fields) => fields.iter().collect(),
            single => vec![single],
        };
        (0..).zip(fields).for_each(|(column, field)| sheet.push(text_of(field), row, column));
    }
    sheet
}

fn from_object<'t>(object: &Map<String, Value>) -> Sheet<'t> {
    let mut sheet = Sheet { top: Top::Data, ..Sheet::default() };
    for (row, (word, number)) in (1..).zip(object) {
        sheet.push(tidy(word).to_owned(), row, 0);
        sheet.push(text_of(number), row, 1);
    }
    sheet
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => tidy(text).to_owned(),
        // In brackets, so that it is not taken for the four-letter word.
        Value::Null => "(null)".into(),
        other => other.to_string(),
    }
}
