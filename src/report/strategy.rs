//! A strategy tree as JSON and as text, and the reason why there is none.

use serde_json::{Value, json};
use wordlab::{Lists, Obstacle, Tree, Word};

use super::text::{counted, some_of};

pub fn file_names(opener: &Word) -> [String; 2] {
    ["json", "txt"].map(|extension| format!("tree-{opener}.{extension}"))
}

fn answers_and_total(tree: &Tree) -> (usize, usize) {
    let games = tree.games_by_length();
    (games.iter().sum(), games.iter().zip(1..).map(|(games, length)| games * length).sum())
}

pub fn json(tree: &Tree) -> Value {
    let (answers, total) = answers_and_total(tree);
    json!({
        "guess": tree.guess.as_str(),
        "can_win": tree.can_win,
        "answers": answers,
        "total_guesses": total,
        "next": Value::from_iter(tree.next.iter().map(|(pattern, next)| (pattern.to_string(), json(next)))),
    })
}

/// A line for each answer, sorted by pattern so that a player can look theirs up.
pub fn text(tree: &Tree) -> String {
    let (answers, total) = answers_and_total(tree);
    let mut text = format!(
        "# An optimal strategy from {}: {} for {}.\n\
         # Play a word, find your colours to its right, and play the word after them.\n\
         # G is green, Y yellow and B grey.\n",
        tree.guess,
        counted(total, "guess"),
        counted(answers, "answer"),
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

/// `{"2": 44, "3": 1217}`, from the games won in one guess, in two, and so on.
pub fn distribution(games_by_length: &[usize]) -> Value {
    let played = games_by_length.iter().zip(1_u32..).filter(|&(&games, _)| games > 0);
    Value::from_iter(played.map(|(&games, length)| (length.to_string(), games)))
}

/// A clause that says what defeats `guess`, or every guess.
pub fn obstacle(lists: &Lists, guess: Option<&Word>, obstacle: &Obstacle) -> String {
    let words: Vec<_> = obstacle.answers.iter().map(|&answer| &lists[answer]).collect();
    let who = match &obstacle.family {
        Some(family) => format!("the {} words of the family {family}", words.len()),
        None => counted(words.len(), "answer"),
    };
    let when =
        guess.zip(obstacle.pattern).map(|(guess, pattern)| format!("after {guess} {pattern}, "));
    let guesses = counted(obstacle.guesses_left, "guess");
    format!(
        "{}{who} cannot all be found in {guesses}: {}",
        when.unwrap_or_default(),
        some_of(&words, 8)
    )
}

pub fn obstacle_json(lists: &Lists, obstacle: &Obstacle) -> Value {
    json!({
        "pattern": obstacle.pattern.map(|pattern| pattern.to_string()),
        "family": obstacle.family,
        "answers": super::table::words_json(lists, &obstacle.answers),
        "guesses_left": obstacle.guesses_left,
    })
}
