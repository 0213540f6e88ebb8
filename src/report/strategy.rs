//! A strategy tree as files.

use serde::Serialize;

use super::in_file_name;
use crate::game::{Clue, Limit, Word};
use crate::lists::Lists;
use crate::phrase::{counted, some_of};
use crate::play::Game;
use crate::solver::{Audit, Figure, SolvedOpener, SolvedTable, Tree};

/// What a tree is for. Both of its files start with this.
#[derive(Serialize)]
pub struct Label {
    /// As [`SolvedTable::fingerprint`]: equal only for the same lists, rules and clues.
    pub fingerprint: String,
    lists: String,
    mode: &'static str,
    guesses_left: Limit,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<usize>,
    clues: Vec<Clue>,
    #[serde(rename = "method", serialize_with = "method")]
    figure: Figure,
    /// The average by weight, if the answers differ in weight.
    #[serde(skip_serializing_if = "Option::is_none")]
    weighted_average_guesses: Option<f64>,
    /// Answers that the tree leaves out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    without: Vec<Word>,
}

fn method<S: serde::Serializer>(figure: &Figure, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(figure.method())
}

impl Label {
    /// For the tree of a row that was solved where `game` stands.
    pub fn of_row(lists: &Lists, game: &Game, row: &SolvedOpener) -> Self {
        let weighted_average_guesses =
            row.figure.average().filter(|_| game.position().is_weighted());
        Self { weighted_average_guesses, ..Self::new(lists, game, row.figure) }
    }

    /// For the tree of an audit of the `game` that is about to start.
    pub fn of_audit(lists: &Lists, game: &Game, audit: &Audit, tree: &Tree) -> Self {
        let figure = Figure::AtMost(tree.total_guesses as f64 / tree.answers as f64);
        Self { without: audit.drop.clone(), ..Self::new(lists, game, figure) }
    }

    fn new(lists: &Lists, game: &Game, figure: Figure) -> Self {
        let position = game.position();
        Self {
            fingerprint: SolvedTable::new(position).fingerprint().into(),
            lists: lists.description(),
            mode: position.mode().name(),
            guesses_left: position.guesses_left(),
            within: position.goal().guesses(),
            clues: game.board().clues().into(),
            figure,
            weighted_average_guesses: None,
            without: Vec::new(),
        }
    }
}

/// For [`json`], [`text`] and [`games`].
pub fn file_names(opener: &Word) -> [String; 3] {
    let word = in_file_name(opener);
    [format!("tree-{word}.json"), format!("tree-{word}.txt"), format!("games-{word}.txt")]
}

/// Whether [`file_names`] could have given this name to a file with a label.
pub fn is_file_name(name: &str) -> bool {
    name.starts_with("tree-") && (name.ends_with(".json") || name.ends_with(".txt"))
}

/// Indented, a node within a node. The root has the label's fields too.
pub fn json(tree: &Tree, label: &Label) -> String {
    #[derive(Serialize)]
    struct Root<'a> {
        #[serde(flatten)]
        label: &'a Label,
        #[serde(flatten)]
        tree: &'a Tree,
    }
    serde_json::to_string_pretty(&Root { label, tree }).expect("a tree has only text as keys")
        + "\n"
}

/// A line for each answer, sorted by pattern so that a player can look theirs up.
pub fn text(tree: &Tree, label: &Label) -> String {
    let Label { fingerprint, lists, mode, guesses_left, clues, .. } = label;
    let kind = if label.figure.is_exact() {
        "An optimal strategy"
    } else {
        "A strategy, not proven optimal,"
    };
    let weighted = label
        .weighted_average_guesses
        .map(|average| format!("; by their weights, {average:.3} a game"));
    let without = (!label.without.is_empty())
        .then(|| format!("\nWithout: {}.", some_of(&label.without, usize::MAX)));
    let start = match clues.len() {
        0 => "from the start".into(),
        all => format!("after {}", some_of(clues, all)),
    };
    let goal = label.within.map(|k| format!(", for the most wins within {k}")).unwrap_or_default();
    let mut text = format!(
        "# {kind} from {}: {} for {}{}.\n\
         # Fingerprint: {fingerprint}\n\
         # Rules: {mode} mode, at most {guesses_left} {start}{goal}.\n\
         # {}\n\
         # Play a word, find your colours to its right, and play the word after them.\n\
         # G is green, Y yellow and B grey.\n",
        tree.guess,
        counted(tree.total_guesses, "guess"),
        counted(tree.answers, "answer"),
        weighted.unwrap_or_default(),
        (lists.clone() + &without.unwrap_or_default()).replace('\n', "\n# "),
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

/// A line for each answer, with its guesses in order: the form of a public leaderboard, which has no room
/// for a label.
pub fn games(tree: &Tree, label: &Label) -> String {
    let start = String::from_iter(label.clues.iter().map(|clue| format!("{},", clue.guess)));
    let (mut lines, mut trees) = (Vec::new(), vec![(start, tree)]);
    while let Some((before, tree)) = trees.pop() {
        lines.extend(tree.can_win.then(|| format!("{before}{}\n", tree.guess)));
        trees.extend(tree.next.iter().map(|(_, next)| (format!("{before}{},", tree.guess), next)));
    }
    lines.sort_unstable();
    lines.concat()
}
