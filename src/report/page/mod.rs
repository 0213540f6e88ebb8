//! The ranking as one web page that needs no other file.

mod charts;
mod plot;

use super::openers::{Openers, rank_column};
use super::table::{Cell, Column, Table, millionths, yes_or_no};
use crate::lists::Lists;
use crate::phrase::{capitalised, counted, thousands};
use crate::ranking::Measure;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

/// The page can load nothing, whatever a list or a file name holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The file's bytes.
pub fn encode(openers: &Openers) -> Vec<u8> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "The best and worst openers · wordlab" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    (finding(openers))
                    (news(openers))
                    (measures(openers))
                    section {
                        h2 { "The whole field" }
                        div.grid { (charts::all(openers)) }
                    }
                    (search(openers))
                }
                footer { p { (openers.lists.description()) " Made by wordlab." } }
                script #openers type="application/json" { (PreEscaped(data(&openers.table()))) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string().into_bytes()
}

fn tiles(lists: &Lists, guess: usize, kind: &str) -> Markup {
    let word = &lists[guess];
    html! {
        span.tiles.(kind) dir="auto" role="img" aria-label=(word) {
            @for letter in word.spelled_letters() { span { (lists.alphabet().capital(letter)) } }
        }
    }
}

fn finding(openers: &Openers) -> Markup {
    let Openers { lists, by, .. } = *openers;
    let [best, worst] = openers.best_and_worst(by);
    let side = |label: &str, kind: &str, guess: usize| {
        html! {
            div {
                p.label { (label) }
                (tiles(lists, guess, kind))
                p { (capitalised(by.label())) " " strong { (openers.value(guess, by).short()) } (ties(openers, guess, by)) }
            }
        }
    };
    html! {
        header {
            p.label { "wordlab" }
            h1 { "By " (by.label()) ", the best opener is " bdi { (lists[best]) } }
            p.lead {
                "Each of " (counted(lists.guesses().len(), "guess")) " was scored against "
                (counted(lists.answers().len(), "answer")) ". These measures look one guess ahead, so they "
                "estimate a word's worth; " code { "wordlab solve" } " finds it exactly. "
                a href="#search" { "Look up your word." }
            }
            div.finding { (side("Best", "best", best)) (side("Worst", "worst", worst)) }
        }
    }
}

fn ties(openers: &Openers, guess: usize, measure: Measure) -> String {
    let rank = |guess| openers.ranking.rank(guess, measure);
    match (0..openers.lists.guesses().len()).filter(|&other| rank(other) == rank(guess)).count() {
        1 => String::new(),
        tied => format!(" ({} tie)", thousands(tied)),
    }
}

fn news(openers: &Openers) -> Markup {
    let news = openers.news();
    html! {
        @if !news.is_empty() {
            section #changes .card {
                h2 { "Since the last run" }
                ul { @for sentence in &news { li { (isolated(sentence)) } } }
            }
        }
    }
}

/// Keeps a right-to-left word from pulling the numbers and words beside it along.
fn isolated(sentence: &str) -> Markup {
    html! {
        @for piece in sentence.split_inclusive(' ') {
            @let word = piece.trim_end_matches([' ', ',', ';', '.']);
            @if word.is_ascii() { (piece) } @else { bdi { (word) } (piece[word.len()..]) }
        }
    }
}

fn measures(openers: &Openers) -> Markup {
    html! {
        section {
            h2 { "Six ways to judge an opener" }
            div.grid.three {
                @for measure in Measure::ALL {
                    article.card {
                        h3 { (capitalised(measure.label())) }
                        p.meaning { (capitalised(measure.meaning())) "; " (measure.direction()) "." }
                        @for (kind, guess) in ["best", "worst"].into_iter().zip(openers.best_and_worst(measure)) {
                            p.result {
                                span.label { (kind) }
                                (tiles(openers.lists, guess, kind))
                                span { (openers.value(guess, measure).short()) small { (ties(openers, guess, measure)) } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn search(openers: &Openers) -> Markup {
    let heading = |label: &str, shows: &str, sorts_by: &str, is_measure: bool| {
        html! {
            th scope="col" data-shows=(shows) data-sorts-by=(sorts_by) data-measure[is_measure] {
                button type="button" { (capitalised(label)) }
            }
        }
    };
    html! {
        section {
            h2 { label for="search" { "How good is my word?" } }
            input #search type="search" dir="auto" autocomplete="off" autocapitalize="none" spellcheck="false"
                placeholder="A word, or part of one";
            div #verdict aria-live="polite" {}
            noscript { p { "The table needs JavaScript. openers.csv and openers.xlsx hold the same rows." } }
            div.scroller tabindex="0" role="region" aria-label="Every opener" {
                table {
                    thead { tr {
                        (heading("rank", "rank", "rank", false))
                        (heading("word", "word", "word", false))
                        (heading("answer", "is_answer", "is_answer", false))
                        @for m in Measure::ALL { (heading(m.label(), m.column(), &rank_column(m), true)) }
                    } }
                    tbody {}
                }
            }
            nav aria-label="Pages of the table" {
                button #previous type="button" { "Previous" }
                span #showing aria-live="polite" {}
                button #next type="button" { "Next" }
            }
            p.meaning { "Rank is by " (openers.by.label()) ". Choose a heading to sort by it, and again to reverse." }
        }
    }
}

/// The table as JSON, an array a column. Decimals are sent as thousandths, which is all that the
/// page shows, and the names of those columns are listed.
fn data(table: &Table) -> String {
    let encode = |column: &Column| {
        let cells = (0..table.rows).map(|row| match (column.cell)(row) {
            Cell::Number(number) => Cell::Count(millionths(number / 1000.0)),
            Cell::YesNo(yes) => Cell::Text(yes_or_no(yes)),
            cell => cell,
        });
        format!(
            "{}:{}",
            Value::from(column.name.as_str()),
            serde_json::to_string(&Vec::from_iter(cells)).unwrap_or_default()
        )
    };
    let columns = table.columns.iter().map(encode).collect::<Vec<_>>().join(",");
    let decimals =
        table.columns.iter().filter(|column| matches!((column.cell)(0), Cell::Number(_)));
    let decimals = Value::from_iter(decimals.map(|column| column.name.as_str()));
    // `<` could close the script element, and means the same to JSON when escaped.
    format!(r#"{{"columns":{{{columns}}},"thousandths":{decimals}}}"#).replace('<', "\\u003c")
}
