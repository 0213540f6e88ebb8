//! Words within file names.

use crate::game::Word;

/// The word, with each symbol that some file system forbids written as in a URL: `28%2F7=4`.
pub fn in_file_name(word: &Word) -> String {
    let escape = |c: char| match r#"/\:*?"<>|%"#.contains(c) {
        true => format!("%{:02X}", c as u8),
        false => c.into(),
    };
    word.as_str().chars().map(escape).collect()
}
