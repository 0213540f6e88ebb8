//! The ranking as one web page that needs no other file.

mod charts;
mod cost_charts;
mod data;
mod plot;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Criterion, Highlight, Openers};
use crate::lists::Lists;
use crate::phrase::{capitalised, counted, thousands};
use crate::ranking::Measure;

/// The page can load nothing, whatever a list or a file name holds.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

const SOURCES: &str = r#"<script id="sources" type="application/json">"#;

/// The file's bytes.
pub fn encode(openers: &Openers) -> Vec<u8> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                (PreEscaped(format!("{SOURCES}{}</script>", data::in_script(&openers.sources()))))
                link rel="icon" href="data:,";
                title { "The best and worst openers · wordlab" }
                style { (PreEscaped(include_str!("look.css"))) (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main { (PreEscaped(content(openers))) }
                footer { p { (openers.lists.description()) " Made by wordlab." } }
                script type="module" { (PreEscaped(include_str!("page.js"))) "showOpeners(document);" }
                script type="module" { (PreEscaped(include_str!("save.js"))) "offerCharts(document);" }
            }
        }
    };
    page.into_string().into_bytes()
}

/// The page without its frame, styles and scripts, for the browser app to put in its own.
pub fn content(openers: &Openers) -> String {
    let content = html! {
        (finding(openers))
        (news(openers))
        (lookup(openers))
        section {
            h2 { "The whole field" }
            div.grid { (cost_charts::all(openers)) (charts::all(openers)) }
        }
        (measures(openers))
        script #openers type="application/json" { (PreEscaped(data::of(openers))) }
    };
    content.into_string()
}

/// Which lists a page was made from, given the `top` of its file.
pub fn sources(top: &str) -> Option<String> {
    serde_json::from_str(top.split_once(SOURCES)?.1.split_once('<')?.0).ok()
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
    let (lists, advice) = (openers.lists, openers.recommendation());
    let highlights = openers.highlights();
    let highlight = |role: &str, mode: usize| {
        highlights.iter().find(|row| row.role == role)?.modes[mode].as_ref()
    };
    let others = [
        ("Best in hard mode", "best", highlight("best", 1)),
        (
            "Best familiar word",
            "best",
            highlight("best familiar", 0).filter(|h| h.guess != advice.guess),
        ),
        ("Worst", "worst", highlight("worst", 0)),
    ];
    let left = Measure::ExpectedRemaining;
    let estimated_worst = openers.best_and_worst(left).1.filter(|_| !advice.proven);
    html! {
        header {
            p.label { "wordlab" }
            h1 { "Open with " (tiles(lists, advice.guess, "best")) }
            p.lead { (advice.reason) " " a href="#search" { "Look up your word." } }
            div.finding {
                @for (label, kind, highlight) in others {
                    @if let Some(highlight) = highlight {
                        div { p.label { (label) } (tiles(lists, highlight.guess, kind)) p { (cost(highlight)) } }
                    }
                }
                @if let Some(guess) = estimated_worst {
                    div {
                        p.label { "Worst" }
                        (tiles(lists, guess, "worst"))
                        p { "Leaves " strong { (openers.value(guess, left).short()) } " on average" }
                    }
                }
            }
            p.meaning {
                @if let Some(losers) = openers.losers() { (losers) " " }
                @if let Some(unsolved) = openers.unsolved() {
                    span.command { (unsolved) " Give that option to " code { "wordlab rank-openers" } "." }
                }
            }
        }
    }
}

fn cost(highlight: &Highlight) -> Markup {
    html! {
        @if let Some(average) = highlight.figure.average() { strong { (format!("{average:.3}")) } " guesses a game" }
        @if let Some(extra @ 0.5..) = highlight.extra_guesses_a_year { (format!(", {extra:.0} more a year")) }
    }
}

fn news(openers: &Openers) -> Markup {
    let (news, changes) = (openers.news(), openers.changes_table().rows);
    html! {
        @if changes > 0 {
            section #changes .card {
                h2 { "Since the last run" }
                ul { @for sentence in &news { li { (isolated(sentence)) } } }
                details {
                    summary { "Every change (" (counted(changes, "word")) ")" }
                    ul tabindex="0" aria-label="Every change" {}
                }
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
    let result = |kind: &str, guess: usize, measure: Measure| {
        let tied = openers.tied_with(guess, measure.into());
        html! {
            p.result {
                span.label { (kind) }
                (tiles(openers.lists, guess, kind))
                span { (openers.value(guess, measure).short()) @if tied > 1 { small { " (" (thousands(tied)) " tie)" } } }
            }
        }
    };
    html! {
        section #measures {
            h2 { "Six measures that look only one guess ahead" }
            div.grid.three {
                @for measure in Measure::ALL {
                    article.card {
                        h3 { (capitalised(measure.label())) }
                        p.meaning { (capitalised(measure.meaning())) "; " (measure.direction()) "." }
                        @match openers.best_and_worst(measure) {
                            (best, Some(worst)) => { (result("best", best, measure)) (result("worst", worst, measure)) }
                            (best, None) => p.result { "Every opener ties at " (openers.value(best, measure).short()) "." }
                        }
                    }
                }
            }
        }
    }
}

/// In rem, and enough for the widest: the columns must not move as the rows change.
fn word_width(lists: &Lists) -> f64 {
    let width = |c: char| if c < '\u{1100}' { 0.72 } else { 1.0 };
    let widths = lists.guesses().iter().map(|word| word.as_str().chars().map(width).sum());
    widths.fold(3.0, f64::max)
}

/// The frame that `page.js` fills.
fn lookup(openers: &Openers) -> Markup {
    let mut criteria = Vec::from_iter(Criterion::EXACT.into_iter().filter(|&by| openers.has(by)));
    criteria.extend(Measure::ALL.map(Criterion::from));
    // Entropy is only the default order of the files, and the table should agree with the headline.
    let first = match (openers.by, openers.recommendation().proven) {
        (Criterion::Measure(Measure::Entropy), true) => Criterion::Guesses,
        (Criterion::Measure(Measure::Entropy), false) => Measure::ExpectedRemaining.into(),
        (by, _) => by,
    };
    let heading = |label: &str, column: &str, class: &str| {
        html! { th class=(class) scope="col" data-column=(column) { button type="button" { (capitalised(label)) } } }
    };
    html! {
        section {
            h2 { label for="search" { "How good is my word?" } }
            input #search type="search" dir="auto" autocomplete="off" autocapitalize="none" spellcheck="false"
                placeholder="A word, or part of one";
            p #verdict aria-live="polite" {}
            dl #scores {
                @for by in &criteria {
                    div.card data-column=(by.column()) title=(capitalised(by.meaning())) { dt { (capitalised(by.label())) } dd {} }
                }
            }
            slot {}
            noscript { p { "The table needs JavaScript. openers.csv and openers.xlsx hold the same rows." } }
            div.controls {
                label { "Show" select #show {
                    option value="" { "All openers" }
                    option value="is_answer" { "Possible answers" }
                    option value="is_familiar" { "Familiar words" }
                } }
                label { "Rank by" select #by {
                    @for &by in &criteria { option value=(by.column()) selected[by == first] { (capitalised(by.label())) } }
                } }
                label { "Go to row" input #row type="number" min="1" inputmode="numeric"; }
            }
            div.scroller tabindex="0" role="region" aria-label="Every opener" {
                table style=(format!("--word-width: {:.1}rem", word_width(openers.lists))) {
                    thead { tr {
                        th.key scope="col" data-column="rank" { "Rank" }
                        (heading("word", "word", "key"))
                        @for (index, by) in criteria.iter().enumerate() {
                            (heading(by.label(), by.column(), if index < 2 { "key" } else { "" }))
                        }
                        (heading("possible answer", "is_answer", ""))
                        (heading("familiar", "is_familiar", ""))
                    } }
                    tbody {}
                }
            }
            nav aria-label="Pages of the table" {
                span #showing aria-live="polite" {}
                @for name in ["first", "previous", "next", "last"] { button id=(name) type="button" { (capitalised(name)) } }
            }
            p.meaning {
                "Choose a heading to sort by it, and again to reverse. A rank is among all the openers, whichever are shown. "
                "A familiar word is a possible answer, or at least as common as a quarter of them."
            }
        }
    }
}
