//! What `rank-openers` prints.

use wordlab::Lists;
use wordlab::ranking::Measure;
use wordlab::report::{Comparison, Highlight, Highlights, Openers, Table};
use wordlab::wording::qualifier;

use super::terminal::{self, bold};

/// Whether the answer has changed, the answer, any other news, and then the measures that explain it.
pub fn lines(lists: &Lists, openers: &Openers) -> Vec<String> {
    let recommendation = openers.recommendation();
    let advice = bold(format!("Open with {}.", recommendation.word));
    let mut lines = Vec::from_iter(openers.headline_news());
    lines.push(format!("{advice} {}", recommendation.reason));
    lines.extend(costs(&openers.highlights()));
    lines.extend(openers.losers());
    lines.extend(openers.unsolved());
    lines.extend(openers.news());
    if openers.comparison.as_ref().is_some_and(Comparison::is_unchanged) {
        lines.push("No word or rank has changed since the last run.".into());
    }
    lines.push(bold("Six measures that look only one guess ahead:"));
    lines.push(measures(lists, openers));
    lines
}

/// Which of the `written` files answers which question.
pub fn guide(written: &[&str]) -> Option<String> {
    let questions = [
        ("Which words take the fewest guesses?", &["openers.xlsx", "openers-by-guesses.csv"][..]),
        ("How good is my word?", &["report.html"]),
        ("Which lead by entropy or another measure?", &["openers.csv"]),
    ];
    let line = |(question, files): &(&str, &[&str])| {
        let files = Vec::from_iter(files.iter().copied().filter(|file| written.contains(file)));
        (!files.is_empty()).then(|| format!("  {question:<43}{}", files.join(", ")))
    };
    questions.iter().filter_map(line).reduce(|lines, line| format!("{lines}\n{line}"))
}

fn costs(highlights: &[Highlights]) -> Option<String> {
    let describe = |&Highlight { word, figure, extra_guesses_a_year, .. }: &Highlight| {
        let Some(average) = figure.average() else { return format!("{word} can lose") };
        let cost = format!("{word} {}{average:.3}", qualifier(figure));
        match extra_guesses_a_year {
            None | Some(0.0) => cost,
            Some(extra @ ..0.95) => format!("{cost}  +{extra:.1} a year"),
            Some(extra) => format!("{cost}  +{extra:.0} a year"),
        }
    };
    let rows = highlights
        .iter()
        .map(|row| (row.role, row.modes.each_ref().map(|m| m.as_ref().map(describe))));
    let rows = Vec::from_iter(rows);
    let table = Table::of(&rows)
        .column("guesses a game", |(role, _)| *role)
        .column("normal mode", |(_, modes)| modes[0].as_deref())
        .column("hard mode", |(_, modes)| modes[1].as_deref());
    (!rows.is_empty()).then(|| terminal::table(&table.done(), None))
}

fn measures(lists: &Lists, openers: &Openers) -> String {
    let describe = |measure: Measure| {
        let scored =
            |guess: usize| format!("{} {}", lists[guess], openers.value(guess, measure).short());
        match openers.best_and_worst(measure) {
            (best, Some(worst)) => {
                [format!("best   {}", scored(best)), format!("worst  {}", scored(worst))]
            }
            (best, None) => {
                [format!("all tie at {}", openers.value(best, measure).short()), String::new()]
            }
        }
    };
    let rows = Measure::ALL.map(describe);
    let width = |side: usize| rows.iter().map(|row| row[side].chars().count()).max().unwrap_or(0);
    let (left, right) = (width(0), width(1));
    let lines = Measure::ALL.iter().zip(&rows).map(|(measure, [best, worst])| {
        format!("  {:<18}  {best:<left$}  {worst:<right$}  {}", measure.label(), measure.unit())
    });
    Vec::from_iter(lines).join("\n")
}
