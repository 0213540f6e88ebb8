//! The tokens that JSON, JavaScript and Python have in common.

use std::borrow::Cow;

use super::sheet::trimmed;

/// A string with its quotes, a name or number, or one mark of punctuation.
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub line: u32,
    /// For an opening bracket that is closed, the tokens up to and with its partner. Otherwise 1.
    pub span: u32,
}

impl<'t> Token<'t> {
    pub fn opens(&self) -> bool {
        matches!(self.text, "[" | "(" | "{")
    }

    pub fn is_unclosed(&self) -> bool {
        self.opens() && self.span == 1
    }

    pub fn is_string(&self) -> bool {
        self.text.len() > 1 && self.text.starts_with(['"', '\'', '`'])
    }

    pub fn is_number(&self) -> bool {
        self.text.trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit())
    }

    /// What a string says, or any other token as it stands.
    pub fn content(&self) -> Cow<'t, str> {
        let is_long =
            self.text.len() > 5 && ["\"\"\"", "'''"].iter().any(|q| self.text.starts_with(q));
        let quotes = if is_long { 3 } else { self.is_string().into() };
        let inside = self.text.get(quotes..self.text.len() - quotes).unwrap_or(self.text);
        let as_json = || serde_json::from_str(&format!("\"{}\"", inside.replace("\\'", "'"))).ok();
        let unescaped: Option<String> = inside.contains('\\').then(as_json).flatten();
        unescaped.map_or(trimmed(inside).into(), |text| trimmed(&text).to_owned().into())
    }
}

/// The tokens between the first one and its partner, if it has one.
pub(super) fn within<'s, 't>(tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
    tokens.get(1..tokens[0].span as usize - 1).unwrap_or_default()
}

/// Leaves out comments and white space.
pub(super) fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut open, mut line) = (Vec::<Token>::new(), Vec::new(), 1);
    while let Some(first) = rest.chars().next() {
        let until = |&(start, end): &(&str, &str)| {
            let inside = rest.strip_prefix(start)?;
            Some(start.len() + inside.find(end).map_or(inside.len(), |i| i + end.len()))
        };
        let comment =
            [("//", "\n"), ("#", "\n"), ("```", "\n"), ("/*", "*/")].iter().find_map(until);
        let long_string =
            || [("\"\"\"", "\"\"\""), ("'''", "'''"), ("`", "`")].iter().find_map(until);
        let is_number = first.is_ascii_digit() || first == '-';
        let goes_on = |c: char| c.is_alphanumeric() || c == '_' || is_number && "+-.".contains(c);
        let name = || rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8());
        let length = comment.or_else(long_string).or_else(|| string(rest)).unwrap_or_else(name);
        if comment.is_none() && !first.is_whitespace() {
            let here = tokens.len();
            tokens.push(Token { text: &rest[..length], line, span: 1 });
            if tokens[here].opens() {
                open.push(here);
            } else if let Some(start) = open.pop_if(|_| matches!(first, ']' | ')' | '}')) {
                tokens[start].span = (here + 1 - start) as u32;
            }
        }
        line += rest[..length].bytes().filter(|&byte| byte == b'\n').count() as u32;
        rest = &rest[length..];
    }
    tokens
}

/// The length of the string that starts `text`. One that is not closed ends with its line.
fn string(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (text.bytes().next().filter(|b| b"\"'".contains(b))?, false);
    let end = text.bytes().skip(1).position(|byte| {
        let ends = byte == b'\n' || byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    Some(end.map_or(text.len(), |end| end + 2))
}
