//! The ranking as a workbook, where words stay text and numbers stay numbers in every locale.

mod sheet;

use std::io::{self, PipeWriter, Read};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

use crate::phrase::capitalised;
use crate::report::{Criterion, Openers, Table};
use crate::solver::Figure;

/// The file's bytes, which are the same for the same ranking.
pub fn encode(openers: &Openers) -> io::Result<Vec<u8>> {
    // Streamed, since a workbook held whole takes twenty times the memory of its file.
    let (mut reader, writer) = io::pipe()?;
    std::thread::scope(|scope| {
        let writing =
            std::thread::Builder::new().spawn_scoped(scope, || stream(openers, writer))?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        writing.join().expect("writing does not panic").map_err(io::Error::other)?;
        Ok(bytes)
    })
}

fn stream(openers: &Openers, writer: PipeWriter) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    let fixed_date = ExcelDateTime::from_ymd(1980, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&fixed_date));
    // The quickest level: the workbook is the slowest file of a run.
    workbook.set_zip_compression_level(1).save_to_writer_start(writer)?;

    let key = key(openers);
    let about = Table::of(&key).column("item", |row| row.0).column("meaning", |row| &*row.1);
    let costs = &openers.costs[0];
    let is_estimate =
        |row: usize| matches!(costs.figure(costs.best_first()[row]), Some(Figure::Estimate(_)));
    let sheet = workbook.add_worksheet_with_low_memory_streaming()?.set_name("By guesses")?;
    sheet::write(sheet, &openers.by_guesses(), is_estimate)?;
    for (name, table) in [
        ("Best", openers.extremes(&openers.best)),
        ("Worst", openers.extremes(&openers.worst)),
        ("All openers", openers.table()),
        ("About", about.done()),
    ] {
        let sheet = workbook.add_worksheet_with_low_memory_streaming()?.set_name(name)?;
        sheet::write(sheet, &table, |_| false)?;
    }
    workbook.save_to_writer_finish()
}

/// What the other sheets come to, and what their columns mean.
fn key(openers: &Openers) -> Vec<(&'static str, String)> {
    let (best, by) = (openers.recommendation(), openers.by.label());
    let rank = format!(
        "The word's place: in By guesses by guesses, in All openers by {by}, and in Best and Worst by that row's measure. Equal scores share a rank."
    );
    let mut rows = vec![
        ("best opener", format!("{}. {}", best.word, best.reason)),
        ("lists", openers.lists.description()),
        ("By guesses", "Which word should I open with? Every opener, the fewest guesses first. Rows in grey italics are estimates.".into()),
        ("All openers", "Why? Every opener by six measures that look one guess ahead. Its guesses are exact, or empty.".into()),
        ("rank", rank),
        ("word", "The opener.".into()),
        ("is_answer", "Whether the word may be the secret.".into()),
    ];
    rows.extend(Criterion::ALL.map(|by| {
        let better = if by.higher_is_better() { "higher" } else { "lower" };
        (by.column(), format!("{} ({better} is better).", capitalised(by.meaning())))
    }));
    let notes = [
        (
            "method, hard_method",
            "exact: by exhaustive search. at-most: a real strategy that may not be the best. estimate: from the groups of answers, with no search. can-lose: no strategy always wins.",
        ),
        (
            "extra_guesses_a_year",
            "The guesses that 365 games take beyond those from the best opener.",
        ),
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
