//! Arrays of strings in JavaScript or Python source, as cells.

use super::sheet::{Sheet, Top, tidy};
use crate::error::Problem;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Clone, Copy)]
enum Token<'t> {
    /// Without its quotes.
    String(&'t str),
    /// A name, a number, or one mark of punctuation.
    Other(&'t str),
}

/// Each array, or string that is split into one, with the name before it; `None` if there is none.
pub(super) fn arrays(text: &str) -> Option<Result<Vec<(String, Sheet<'_>)>, Problem>> {
    if !text.bytes().any(|byte| matches!(byte, b'"' | b'\'' | b'`')) {
        return None;
    }
    let tokens = tokens(text);
    let mut arrays = Vec::new();
    let mut name = "";
    for (i, window) in tokens.windows(3).enumerate() {
        match [window[0].0, window[1].0, window[2].0] {
            [Token::Other("const" | "let" | "var"), Token::Other(declared), _] => name = declared,
            [Token::Other(before), Token::Other("=" | ":"), Token::Other("[" | "(" | "{")]
                if before != "]" =>
            {
                name = before
            }
            [Token::Other(open), Token::String(_), Token::Other(next)]
                if open.starts_with(OPENING) =>
            {
                // `require("fs")` and `print("a", b)` are calls, not tuples.
                let is_call = open == "("
                    && !matches!(tokens[i.saturating_sub(1)].0, Token::Other("=" | "("));
                if !is_call && (next == "," || next == "]") {
                    match elements(&tokens[i + 1..], window[0].1) {
                        Ok(sheet) => arrays.push((name.to_owned(), sheet)),
                        Err(problem) => return Some(Err(problem)),
                    }
                }
            }
            [Token::String(words), Token::Other("."), Token::Other("split")] => {
                let mut sheet = Sheet { top: Top::Data, ..Sheet::default() };
                for (line, text) in (window[0].1..).zip(words.lines()) {
                    text.split([' ', '\t', ',']).for_each(|word| sheet.push(word, line, 0));
                }
                arrays.push((name.to_owned(), sheet));
            }
            [Token::Other(before), Token::Other("="), Token::String(_)] => name = before,
            _ => {}
        }
    }
    (!arrays.is_empty()).then_some(Ok(arrays))
}

fn elements<'t>(tokens: &[(Token<'t>, u32)], first_line: u32) -> Result<Sheet<'t>, Problem> {
    let mut sheet = Sheet { top: Top::Data, ..Sheet::default() };
    for &(token, line) in tokens {
        match token {
            Token::String(word) => sheet.push(tidy(word), line, 0),
            Token::Other(",") => {}
            Token::Other(mark) if mark.starts_with(CLOSING) => return Ok(sheet),
            Token::Other(text) => {
                return Err(Problem::Unquoted { line, text: text.into() });
            }
        }
    }
    Err(Problem::Unclosed { line: first_line })
}

/// The tokens with their lines, leaving out comments.
fn tokens(text: &str) -> Vec<(Token<'_>, u32)> {
    let (mut tokens, mut line, mut rest) = (Vec::new(), 1, text);
    while let Some(first) = rest.chars().next() {
        let until = |open: &str, close: &str| {
            let inside = rest.strip_prefix(open)?;
            Some(open.len() + inside.find(close).map_or(inside.len(), |i| i + close.len()))
        };
        let comments = [("//", "\n"), ("#", "\n"), ("/*", "*/")];
        let long_quotes = ["\"\"\"", "'''"];
        let length = if let Some(length) =
            comments.iter().find_map(|(open, close)| until(open, close))
        {
            length
        } else if let Some(length) = long_quotes.iter().find_map(|quotes| until(quotes, quotes)) {
            tokens.push((Token::String(rest[..length].trim_matches(first)), line));
            length
        } else if let Some(end) = closing_quote(rest) {
            tokens.push((Token::String(&rest[1..end]), line));
            end + 1
        } else {
            let name = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let length = name.max(first.len_utf8());
            if !first.is_whitespace() {
                tokens.push((Token::Other(&rest[..length]), line));
            }
            length
        };
        line += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    tokens
}

/// Where the string that starts `text` ends, if it does so on the same line.
fn closing_quote(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\'' | '`'))?;
    let end = 1 + text[1..].find([quote, '\n'])?;
    text[end..].starts_with(quote).then_some(end)
}
