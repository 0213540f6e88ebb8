//! The ranking as one web page that needs no other file.

mod charts;
mod cost_charts;
mod data;
mod plot;

use maud::{DOCTYPE, Html, html};

use super::{Criterion, Openers};
use crate::lab::Costs;
use crate::lists::Lists;
use crate::phrase::{capitalised, counted, thousands};
use crate::ranking::Measure;
use crate::solver::Figure;
use crate::wording::qualifier;

const STYLES: Html =
    Html::from_already_escaped_const(concat!(include_str!("look.css"), include_str!("page.css")));
const PAGE_SCRIPT: Html = Html::from_already_escaped_const(include_str!("page.js"));
const SAVE_SCRIPT: Html = Html::from_already_escaped_const(include_str!("save.js"));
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
                (Html::from_already_escaped(format!("{SOURCES}{}</script>", data::in_script(&openers.sources()))))
                link rel="icon" href="data:,";
                title { "The best and worst openers · wordlab" }
                style { (STYLES) }
            }
            body {
                main { (sections(openers, openers.unsolved())) }
                footer { p { (openers.lists.description()) " Made by wordlab." } }
                script type="module" { (PAGE_SCRIPT) "showOpeners(document);" }
                script type="module" { (SAVE_SCRIPT) "offerCharts(document);" }
            }
        }
    };
    page.into_string().into_bytes()
}

/// The page for the browser app, which has its own frame, styles and scripts, and no command line.
pub fn content(openers: &Openers) -> String {
    sections(openers, None).into_string()
}

fn sections(openers: &Openers, unsolved: Option<String>) -> Html {
    let charts = cost_charts::all(openers).into_iter().chain(charts::all(openers));
    let charts = Vec::from_iter(charts.flatten());
    html! {
        (finding(openers, unsolved))
        (news(openers))
        (lookup(openers))
        @if !charts.is_empty() {
            section {
                h2 { "The whole field" }
                div.grid { @for chart in charts { (chart) } }
            }
        }
        (measures(openers))
        script #openers type="application/json" { (Html::from_already_escaped(data::of(openers))) }
    }
}

/// Which lists a page was made from, given the `top` of its file.
pub fn sources(top: &str) -> Option<String> {
    serde_json::from_str(top.split_once(SOURCES)?.1.split_once('<')?.0).ok()
}

fn tiles(lists: &Lists, guess: usize, kind: &str) -> Html {
    let word = &lists[guess];
    html! {
        span.tiles.(kind) dir="auto" role="img" aria-label=(word) {
            @for letter in word.spelled_letters() { span { (lists.alphabet().capital(letter)) } }
        }
    }
}

/// An estimate is good to about 0.02, so it has one decimal fewer.
fn digits(figure: Figure) -> Option<String> {
    let decimals = if is_estimate(figure) { 2 } else { 3 };
    Some(format!("{:.decimals$}", figure.average()?))
}

fn is_estimate(figure: Figure) -> bool {
    matches!(figure, Figure::Estimate(_))
}

/// A [`qualifier`] where there is no room for words.
fn sign(figure: Figure) -> &'static str {
    match figure {
        Figure::AtMost(_) => "≤ ",
        Figure::Estimate(_) => "≈ ",
        _ => "",
    }
}

/// The worst opener. Where those that always win all tie, it is one that can lose, if any does.
fn to_avoid(openers: &Openers) -> Option<usize> {
    let costs = openers.costs(Criterion::Guesses);
    let &[best, .., last] = costs.best_first() else { return None };
    let loses_alone = costs.rank(best).is_some() && costs.rank(last).is_none();
    openers.worst_in_guesses(Criterion::Guesses).or(loses_alone.then_some(last))
}

fn finding(openers: &Openers, unsolved: Option<String>) -> Html {
    let (lists, advice) = (openers.lists, openers.recommendation());
    let [normal, hard] = &openers.costs;
    let highlights = openers.highlights();
    let highlight = |role: &str, mode: usize| {
        Some(highlights.iter().find(|row| row.role == role)?.modes[mode].as_ref()?.guess)
    };
    let familiar = highlight("best familiar", 0).filter(|&guess| guess != advice.guess);
    let others = [
        ("Best in hard mode", "best", hard, highlight("best", 1)),
        ("Best familiar word", "best", normal, familiar),
        ("Avoid", "worst", normal, to_avoid(openers)),
    ];
    html! {
        header {
            p.label { "wordlab" }
            @if let Some(news) = openers.headline_news() { p #headline-news .card { (isolated(&news)) } }
            h1 { "Open with " (tiles(lists, advice.guess, "best")) }
            p.lead { (advice.reason) " " a href="#search" { "Look up your word." } }
            div.finding {
                @for (label, kind, costs, guess) in others {
                    @if let Some(guess) = guess {
                        @let is_in_doubt = kind == "best" && costs.proven_rank(guess).is_none();
                        div {
                            p.label { (label) @if is_in_doubt { ", not proven" } }
                            (tiles(lists, guess, kind))
                            p { (cost(costs, guess)) }
                        }
                    }
                }
            }
            p.meaning {
                @if let Some(losers) = openers.losers() { (losers) " " }
                @if let Some(unsolved) = unsolved { (unsolved) " Give that option to " code { "wordlab rank-openers" } "." }
            }
        }
    }
}

fn cost(costs: &Costs, guess: usize) -> Html {
    let known = costs.figure(guess).and_then(|figure| Some((figure, digits(figure)?)));
    let Some((figure, digits)) = known else { return html! { "Can lose, even with perfect play" } };
    html! {
        (capitalised(qualifier(figure))) strong { (digits) } " guesses a game"
        @if let Some(extra @ 0.5..) = costs.extra_a_year(guess) { (format!(", {extra:.0} more a year")) }
        @if is_estimate(figure) { " (an estimate)" }
    }
}

fn news(openers: &Openers) -> Html {
    let (news, changes) = (openers.news(), openers.changes_table().rows);
    html! {
        @if changes > 0 {
            section #changes .card {
                h2 { "Since the last run" }
                ul { @for sentence in &news { li { (isolated(sentence)) } } }
                h3 { "Word by word, the most important first" }
                ul #changed tabindex="0" aria-label="Changes, word by word" {}
                button type="button" { "Show all " (counted(changes, "change")) }
            }
        }
    }
}

/// Keeps a right-to-left word from pulling the numbers and words beside it along.
fn isolated(sentence: &str) -> Html {
    html! {
        @for piece in sentence.split_inclusive(' ') {
            @let word = piece.trim_end_matches([' ', ',', ';', '.']);
            @if word.is_ascii() { (piece) } @else { bdi { (word) } (piece[word.len()..]) }
        }
    }
}

fn measures(openers: &Openers) -> Html {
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
            p.meaning { "They help to explain why a word is good. The best by one of them need not take the fewest guesses." }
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

/// What the marks in the table mean, as far as it has any.
fn key(openers: &Openers) -> Html {
    let [normal, hard] = &openers.costs;
    let is_bound = |figure| matches!(figure, Figure::AtMost(_));
    let searched = hard.best_first().len();
    html! {
        @if !normal.is_complete { "≈ marks an estimate, and a rank that is not proven. " }
        @if normal.count(is_bound) + hard.count(is_bound) > 0 { "≤ means at most: the search was cut short. " }
        @if (1..openers.order.len()).contains(&searched) {
            "Hard mode ranks only the " (counted(searched, "opener")) " searched; the rest come last in either order."
        }
    }
}

/// The frame that `page.js` fills. Without `autocomplete="off"`, going back would restore the controls but not the table.
fn lookup(openers: &Openers) -> Html {
    let mut criteria = Vec::from_iter(Criterion::EXACT.into_iter().filter(|&by| openers.has(by)));
    criteria.extend(Measure::ALL.map(Criterion::from));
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
            noscript { p { "The table needs JavaScript. openers-by-guesses.csv and openers.xlsx hold the same rows." } }
            div.controls {
                label { "Show" select #show autocomplete="off" {
                    option value="" { "All openers" }
                    option value="is_answer" { "Possible answers" }
                    option value="is_familiar" { "Familiar words" }
                } }
                label { "Rank by" select #by autocomplete="off" {
                    @for &by in &criteria { option value=(by.column()) data-label=(by.label()) { (capitalised(by.label())) } }
                } }
                label { "Go to row" input #row type="number" min="1" inputmode="numeric" autocomplete="off"; }
            }
            p #key .meaning { (key(openers)) }
            div.scroller tabindex="0" role="region" aria-label="Every opener" {
                table style=(format!("--word-width: {:.1}rem", word_width(openers.lists))) {
                    thead { tr {
                        th.key scope="col" data-column="rank" { "Rank" }
                        (heading("word", "word", "key"))
                        @for by in &criteria {
                            (heading(by.label(), by.column(), if Criterion::EXACT.contains(by) { "guesses" } else { "" }))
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
