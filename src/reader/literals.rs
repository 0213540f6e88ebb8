//! The arrays and objects of JSON, JavaScript and Python as cells.

use std::collections::HashMap;

use super::sheet::Sheet;
use super::tokens::{Token, tokens, within};
use crate::error::Problem;

const LIST: &str = "bracket of JSON or source code";

/// An element of an array, or an entry of an object with its key.
type Item<'s, 't> = (Option<&'s Token<'t>>, &'s [Token<'t>]);

/// Each list with the name before it, or `None` if the text is neither JSON nor source with a list.
pub(super) fn lists(text: &str) -> Result<Option<Vec<(String, Sheet<'_>)>>, Problem> {
    if !text.bytes().any(|byte| b"[({".contains(&byte)) {
        return Ok(None);
    }
    let tokens = tokens(text);
    let at = |i: usize| tokens.get(i).map_or("", |token| token.text);
    // `[Daily words]` is a title.
    let is_json =
        matches!(at(0), "[" | "{") && (!at(1).starts_with(char::is_alphabetic) || at(2) == ":");
    if is_json && tokens.len() > tokens[0].span as usize + 1 {
        // JSON Lines, unless something is amiss.
        return Ok(Some(vec![(String::new(), table(&tokens)?)]));
    }
    let (mut lists, mut minor, mut name, mut i) = (Vec::new(), Vec::new(), String::new(), 0);
    while let Some(token) = tokens.get(i) {
        let before = at(i.wrapping_sub(1));
        let is_typed = at(i.wrapping_sub(2)) == ":" && at(i + 1) == "=";
        if matches!(before, "const" | "let" | "var")
            || matches!(at(i + 1), "=" | ":") && token.text != "]" && !is_typed
        {
            name = token.content().into();
        }
        let inside = within(&tokens[i..]);
        // `require("fs")` is a call, and `row["word"]` an index.
        let is_literal = matches!(before, "" | "=" | "(" | ":" | "," | "default" | "return")
            || token.text == "[" && inside.len() > 1;
        if token.is_string() && [at(i + 1), at(i + 2)] == [".", "split"] {
            let mut sheet = Sheet { keys: Some(Vec::new()), ..Sheet::default() };
            for (row, word) in (0..).zip(token.content().split([' ', '\t', '\n', ','])) {
                sheet.push(word.to_owned(), token.line, row, 0);
            }
            lists.push((name.clone(), sheet));
        } else if token.is_unclosed() && tokens.get(i + 1).is_some_and(Token::is_string) {
            return Err(Problem::Unclosed { line: token.line, what: LIST });
        } else if let Some(is_minor) = is_literal.then(|| is_minor(inside, i == 0)).flatten() {
            if !is_minor || is_json || before == "=" {
                if is_minor { &mut minor } else { &mut lists }.push((name.clone(), table(inside)?));
            }
            i += inside.len();
        }
        i += 1;
    }
    let lists = if lists.is_empty() { minor } else { lists };
    Ok((is_json || !lists.is_empty()).then_some(lists))
}

/// `None` if the brackets hold no list. A minor one counts only where there is no other: beside an
/// array of words, some numbers or a small object more likely describe it.
fn is_minor(inside: &[Token], is_whole_file: bool) -> Option<bool> {
    let (key, first) = items(inside).next()?;
    let is_scalar = |(_, value): Item| !value[0].opens();
    let Some(key) = key else {
        let has_string = |(_, value): Item| value[0].is_string();
        let is_record = fields(first).any(has_string) && fields(first).any(is_scalar);
        let is_word = first[0].is_string() && (first.len() == 1 || first[1].is_string());
        let is_numbers = first.len() == 1 && first[0].is_number() || is_whole_file;
        return (is_word || is_record || is_numbers).then_some(!is_word && !is_record);
    };
    let first_key = |value| fields(value).next().and_then(|(key, _)| Some(key?.text));
    let are_records = first_key(first).is_some()
        && items(inside).all(|(_, value)| first_key(value) == first_key(first))
        && items(inside).count() >= fields(first).count().max(2);
    let is_by_day = key.content().starts_with(|c: char| c.is_ascii_digit());
    let are_values = items(inside)
        .all(|item| item.1[0].is_number() || (is_whole_file || is_by_day) && is_scalar(item));
    (are_records || are_values).then(|| !key.is_string() || items(inside).nth(3).is_none())
}

/// A row for each item. An entry's key comes first, and then its value or the fields of that.
fn table<'t>(inside: &[Token<'t>]) -> Result<Sheet<'t>, Problem> {
    let (mut sheet, mut keys, mut columns) = (Sheet::default(), Sheet::default(), HashMap::new());
    for (row, (key, value)) in (0..).zip(items(inside)) {
        let (first, after) = (&value[0], value.get(value[0].span as usize));
        if first.is_unclosed() {
            return Err(Problem::Unclosed { line: first.line, what: LIST });
        }
        let is_name = !(first.is_string() || first.is_number() || first.opens() || key.is_some());
        if let Some(stray) = after.or(is_name.then_some(first)) {
            let text = stray.text.chars().take(40).collect();
            return Err(Problem::Unquoted { line: stray.line, text });
        }
        key.inspect(|key| sheet.push(key.content(), key.line, row, 0));
        let whole = (!first.opens()).then_some((None, value));
        for (place, (name, field)) in (0..).zip(fields(value).chain(whole)) {
            let (known, start) = (columns.len() as u32, u32::from(key.is_some()));
            let column = name.map_or(start + place, |name| {
                *columns.entry(name.content()).or_insert_with(|| {
                    keys.push(name.content(), name.line, 0, start + known);
                    start + known
                })
            });
            let text = match field {
                [token] if token.is_string() || token.is_number() => token.content(),
                // In brackets, so that `null` or `false` is not taken for a word.
                _ => format!("({})", field[0].text).into(),
            };
            sheet.push(text, field[0].line, row, column);
        }
    }
    Ok(Sheet { keys: Some(keys.cells), ..sheet })
}

/// The items within a value's brackets, if it has any.
fn fields<'s, 't>(value: &'s [Token<'t>]) -> impl Iterator<Item = Item<'s, 't>> {
    items(within(value))
}

/// An item ends at a comma, or between two pairs of brackets.
fn items<'s, 't>(mut rest: &'s [Token<'t>]) -> impl Iterator<Item = Item<'s, 't>> {
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|token| token.text != ",")?..];
        let mut end = rest[0].span as usize;
        let goes_on = |next: &&Token| next.text != "," && !(next.opens() && rest[0].opens());
        while let Some(next) = rest.get(end).filter(goes_on) {
            end += next.span as usize;
        }
        let item;
        (item, rest) = rest.split_at(end);
        Some(match item {
            [key, Token { text: ":", .. }, value @ ..] if !key.opens() && !value.is_empty() => {
                (Some(key), value)
            }
            _ => (None, item),
        })
    })
}
