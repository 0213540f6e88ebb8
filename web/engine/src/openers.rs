//! The ranking, and one opener's scorecard.

use serde::Deserialize;
use serde_json::json;
use wordlab::play::SecondGuess;
use wordlab::ranking::{Measure, rank_openers};
use wordlab::report::{Cell, Criterion, Openers, Table, csv, in_file_name, page};
use wordlab::{Clue, Effort, Lab, Mode, Progress, Rules};

use crate::progress::{Posted, post};
use crate::{Reply, row};

/// The report, as HTML with every word escaped, and the files. They come together, since they share a long search.
pub fn ranking(lab: &Lab) -> Reply {
    let progress = &Posted::default();
    let ranking = rank_openers(lab, progress);
    progress.start("Estimating every opener", 0);
    let costs = lab.costs(Effort::Prompt, &[], progress)?;
    let openers = Openers::new(lab, ranking, costs, Criterion::Measure(Measure::Entropy));
    let text = |table: Table| String::from_utf8(csv::encode(&table).concat());
    Ok(json!({
        "report": page::content(&openers),
        "files": {
            "openers-by-guesses.csv": text(openers.by_guesses())?,
            "openers.csv": text(openers.table())?,
        },
    }))
}

#[derive(Deserialize)]
pub struct Opener {
    #[serde(deserialize_with = "crate::mode")]
    mode: Mode,
    word: String,
}

impl Opener {
    /// The second guesses are posted first, since the exact figures that it returns may take long.
    pub fn scorecard(&self, lab: &Lab) -> Reply {
        let (rules, progress) = (Rules { mode: self.mode, ..Rules::default() }, &Posted::default());
        let word = &lab.word(&self.word)?;
        let card = lab.scorecard(rules, word, progress)?;
        let shown = |reply: &SecondGuess| {
            let (best, at_most) = (
                reply.advice.suggestions.first(),
                if reply.advice.figure.is_exact() { "" } else { "≤ " },
            );
            json!({
                "row": row(lab, &Clue { guess: word.clone(), pattern: reply.pattern }),
                "chance": reply.chance,
                "left": reply.answers.len(),
                "word": best.map(|best| &best.word),
                "guesses": best.and_then(|best| best.expected_guesses()).map(|mean| format!("{at_most}{}", Cell::from(mean).short())),
            })
        };
        let file = Table::of_records(&card.second_guesses, csv::encode).concat();
        post(&json!({"second_guesses": {
            "rows": Vec::from_iter(card.second_guesses.iter().map(shown)),
            "name": format!("second-guesses-{}.csv", in_file_name(word)),
            "csv": String::from_utf8(file)?,
        }}));

        let opening = std::slice::from_ref(word);
        let perfect = lab.perfect_play(rules, opening, progress)?.describe(opening, rules);
        let hard =
            lab.hard_play(rules, word, false, progress)?.map(|play| play.describe(word, rules));
        Ok([perfect].into_iter().chain(hard).collect())
    }
}
