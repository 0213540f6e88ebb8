//! The ranking as a workbook, where words stay text and numbers stay numbers in every locale.

mod archive;
mod package;
mod sheet;

use super::{Criterion, Openers, Table};
use crate::phrase::capitalised;

/// The file's bytes, which are the same for the same ranking.
pub fn encode(openers: &Openers) -> std::io::Result<Vec<u8>> {
    let key = key(openers);
    let about = Table::of(&key).column("item", |row| row.0).column("meaning", |row| &*row.1);
    package::encode(&[
        ("Best", openers.extremes(&openers.best)),
        ("Worst", openers.extremes(&openers.worst)),
        ("All openers", openers.table()),
        ("About", about.done()),
    ])
}

/// What the other sheets come to, and what their columns mean.
fn key(openers: &Openers) -> Vec<(&'static str, String)> {
    let (best, by) = (openers.recommendation(), openers.by.label());
    let rank = format!(
        "The word's place by {by}, or in Best and Worst by that row's measure. Equal scores share a rank."
    );
    let mut rows = vec![
        ("best opener", format!("{}. {}", best.word, best.reason)),
        ("lists", openers.lists.description()),
        ("rank", rank),
        ("word", "The opener.".into()),
        ("is_answer", "Whether the word may be the secret.".into()),
    ];
    rows.extend(Criterion::ALL.map(|by| {
        let better = if by.higher_is_better() { "higher" } else { "lower" };
        (by.column(), format!("{} ({better} is better).", capitalised(by.meaning())))
    }));
    let notes = [
        ("can_lose_hard", "Whether even perfect play can lose in hard mode."),
        ("is_familiar", "Whether it is an answer, or at least as common as a quarter of them."),
        ("…_rank", "The word's place by that measure alone."),
        ("measure, value", "In Best and Worst: the row's measure, and the word's score by it."),
        ("empty cells", "The word is not solved, or no strategy always wins."),
        ("shading", "Greener is better."),
    ];
    rows.extend(notes.map(|(item, meaning)| (item, meaning.into())));
    rows.extend(openers.unsolved().map(|sentence| ("solved", sentence)));
    rows
}
