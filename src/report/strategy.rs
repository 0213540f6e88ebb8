//! A strategy tree as files.

use crate::game::Word;
use crate::phrase::counted;
use crate::solver::Tree;

/// For [`json`] and [`text`].
pub fn file_names(opener: &Word) -> [String; 2] {
    ["json", "txt"].map(|extension| format!("tree-{opener}.{extension}"))
}

/// Indented, a node within a node.
pub fn json(tree: &Tree) -> String {
    serde_json::to_string_pretty(tree).expect("a tree has only text as keys") + "\n"
}

/// A line for each answer, sorted by pattern so that a player can look theirs up.
pub fn text(tree: &Tree) -> String {
    let mut text = format!(
        "# An optimal strategy from {}: {} for {}.\n\
         # Play a word, find your colours to its right, and play the word after them.\n\
         # G is green, Y yellow and B grey.\n",
        tree.guess,
        counted(tree.total_guesses, "guess"),
        counted(tree.answers, "answer"),
    );
    add_lines(tree, "", &mut text);
    text
}

fn add_lines(tree: &Tree, so_far: &str, text: &mut String) {
    let guess = &tree.guess;
    if tree.can_win {
        *text += &format!("{so_far}{guess} {}\n", "G".repeat(guess.length()));
    }
    let mut next: Vec<_> = tree.next.iter().collect();
    next.sort_by_cached_key(|(pattern, _)| pattern.to_string());
    for (pattern, next) in next {
        add_lines(next, &format!("{so_far}{guess} {pattern}  "), text);
    }
}
