//! Numbers and lists in English, as every message spells them.

use std::fmt::Display;

/// `12,972`
pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `1 answer`, `2,315 answers`, `6 guesses`
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match (count, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", thousands(count))
}

/// 100% means always, and 0% never.
pub fn percent(chance: f64) -> String {
    match (1000.0 * chance).round() / 10.0 {
        0.0 if chance > 0.0 => "under 0.1%".into(),
        100.0 if chance < 1.0 - 1e-12 => "99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// `aback, abase and 7 more`
pub fn some_of(items: &[impl Display], most: usize) -> String {
    joined(&items[..most.min(items.len())], ", ", items.len())
}

/// The items `shown`, and how many more there are in `all`.
pub fn joined(shown: &[impl Display], separator: &str, all: usize) -> String {
    let text = shown.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator);
    match all - shown.len() {
        0 => text,
        more => format!("{text} and {} more", thousands(more)),
    }
}

/// `parse clint`
pub fn spaced(words: &[impl Display]) -> String {
    joined(words, " ", words.len())
}

/// With its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A letter as a tile shows it. ß has no capital of one letter, and ı must not turn into i's.
pub fn capital(letter: &str) -> String {
    let capital = letter.to_uppercase();
    if capital.chars().count() == letter.chars().count() && letter != "ı" {
        capital
    } else {
        letter.into()
    }
}

/// Whether a spreadsheet would take `text` for a formula. A leading `'` stops that, so a word that
/// has one of its own there needs another.
pub fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// A CSV's cell without the `'` that [`needs_guard`] asks for.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_claims_neither_always_nor_never_falsely() {
        assert_eq!(
            [0.0, 0.0004, 0.58, 0.9999, 1.0].map(percent),
            ["0.0%", "under 0.1%", "58.0%", "99.9%", "100.0%"]
        );
    }
}
