//! The ranking, and one opener's scorecard.

use serde::Deserialize;
use serde_json::{Value, json};
use wordlab::report::{Cell, Criterion, Openers, Table, csv, in_file_name, page};
use wordlab::{Clue, Lists, Measure, Mode, Rules, Scorecard, SecondGuess, rank_openers};

use crate::progress::{Posted, post};
use crate::{Reply, row};

fn ranked(lists: &Lists) -> Openers<'_> {
    let ranking = rank_openers(lists, &Posted::default());
    Openers::new(lists, ranking, Criterion::Measure(Measure::Entropy))
}

/// As HTML, with every word escaped.
pub fn report(lists: &Lists) -> Value {
    page::content(&ranked(lists)).into()
}

/// The text of `openers.csv`.
pub fn ranking(lists: &Lists) -> Reply {
    Ok(String::from_utf8(csv::encode(&ranked(lists).table()).concat())?.into())
}

#[derive(Deserialize)]
pub struct Opener {
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    word: String,
}

impl Opener {
    /// The second guesses are posted first, since the exact figures that it returns may take long.
    pub fn scorecard(&self, lists: &Lists) -> Reply {
        let (rules, progress) = (Rules { mode: self.mode, ..Rules::default() }, &Posted::default());
        let word = &lists.word(&self.word)?;
        let mut card = Scorecard::new(lists, rules, word, progress)?;
        let shown = |reply: &SecondGuess| {
            let at_most = if reply.method == Some("exact") { "" } else { "≤ " };
            json!({
                "row": row(lists, &Clue { guess: word.clone(), pattern: reply.pattern }),
                "chance": reply.chance,
                "left": reply.answers_left,
                "word": reply.second_guess,
                "guesses": reply.expected_guesses.map(|mean| format!("{at_most}{}", Cell::from(mean).short())),
            })
        };
        let file = Table::of_records(&card.second_guesses, csv::encode).concat();
        post(&json!({"second_guesses": {
            "rows": Vec::from_iter(card.second_guesses.iter().map(shown)),
            "name": format!("second-guesses-{}.csv", in_file_name(word)),
            "csv": String::from_utf8(file)?,
        }}));

        card.solve(lists, rules, progress)?;
        card.solve_hard_mode(lists, rules, false, progress)?;
        let perfect =
            card.perfect_play.iter().map(|play| play.describe(std::slice::from_ref(word), rules));
        Ok(perfect.chain(card.hard_mode.iter().map(|play| play.describe(word, rules))).collect())
    }
}
