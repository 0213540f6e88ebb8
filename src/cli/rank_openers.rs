//! `rank-openers`

use std::fs::File;
use std::io::{self, ErrorKind};

use anyhow::Result;
use rayon::prelude::*;
use wordlab::phrase::capitalised;
use wordlab::report::{Openers, Previous, csv, page, workbook};
use wordlab::{Lists, Measure, rank_openers};

use super::console::Console;
use super::options::{Common, Json, Out, one_of};
use super::terminal::bold;

/// Score every opener, and write the ranking as CSV, a workbook and a web page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wordlab rank-openers --lists nyt --by worst-case")]
pub struct Args {
    /// The measure that sets the order
    #[arg(long, value_name = "MEASURE", default_value = "entropy", value_parser = one_of(&Measure::ALL, Measure::name))]
    by: Measure,

    /// The formats to write
    #[arg(long, value_delimiter = ',', default_value = "csv,xlsx,html")]
    format: Vec<Format>,

    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Xlsx,
    Html,
}

type Encoder = fn(&Openers) -> Result<Vec<Vec<u8>>>;

const OPENERS_CSV: &str = "openers.csv";

const FILES: [(&str, Format, Encoder); 6] = [
    (OPENERS_CSV, Format::Csv, |openers| Ok(csv::encode(&openers.table()))),
    ("best-openers.csv", Format::Csv, |openers| Ok(csv::encode(&openers.extremes(&openers.best)))),
    ("worst-openers.csv", Format::Csv, |openers| {
        Ok(csv::encode(&openers.extremes(&openers.worst)))
    }),
    ("changes.csv", Format::Csv, |openers| Ok(csv::encode(&openers.changes_table()))),
    ("openers.xlsx", Format::Xlsx, |openers| Ok(vec![workbook::encode(openers)?])),
    ("report.html", Format::Html, |openers| Ok(vec![page::encode(openers)])),
];

pub fn run(args: &Args) -> Result<()> {
    let files: Vec<_> =
        FILES.iter().filter(|(_, format, _)| args.format.contains(format)).collect();
    let names: Vec<_> = files.iter().map(|(name, ..)| name).collect();
    let rank = || {
        let (lists, console) = args.common.load(args.json.json)?;
        let folder = args.out.prepare(&names, &args.common, None)?;
        let ranking =
            console.with_progress("try shorter lists", |progress| rank_openers(&lists, progress));
        anyhow::Ok((lists, console, folder, ranking))
    };
    // Loading the lists takes one core, so another reads the old ranking meanwhile.
    let old_path = args.out.path().join(OPENERS_CSV);
    args.common.start_threads()?;
    let (ranked, previous) = rayon::join(rank, || match File::open(&old_path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => Previous::read(file?, args.by).map(Some),
    });
    let (lists, console, folder, ranking) = ranked?;
    let previous = previous.unwrap_or_else(|why| {
        console.note(&format!("cannot compare with the old {}: {why}", old_path.display()));
        None
    });
    let changes =
        previous.as_ref().map(|old| wordlab::changes(old.standings(), &lists, &ranking, args.by));
    let openers = Openers::new(&lists, &ranking, args.by, changes);

    let staged = files
        .par_iter()
        .with_max_len(1)
        .map(|(name, _, encode)| folder.stage_bytes(name, &encode(&openers)?));
    let written = folder.commit(staged.collect::<Result<_>>()?)?;

    console.show(&openers, || summarise(&lists, &openers, &console))?;
    Ok(console.aside(&written)?)
}

fn summarise(lists: &Lists, openers: &Openers, console: &Console) -> io::Result<()> {
    let shown = if lists.word_length() <= 6 { 4 } else { 3 };
    let mut lines = Vec::new();
    for measure in Measure::ALL {
        lines.push(format!(
            "{}: {} ({})",
            bold(capitalised(measure.label())),
            measure.meaning(),
            measure.direction()
        ));
        for (label, extremes) in [("best ", &openers.best), ("worst", &openers.worst)] {
            let words = extremes.iter().filter(|(of, _)| *of == measure).take(shown);
            let words = words.map(|&(_, guess)| {
                format!("  {} {:<8}", lists[guess], openers.value(guess, measure).short())
            });
            lines.push(format!("  {label}{}", words.collect::<String>().trim_end()));
        }
    }
    lines.extend(openers.news());
    if openers.changes.as_ref().is_some_and(Vec::is_empty) {
        lines.push("No word or rank has changed since the last run.".into());
    }
    console.say(&lines.join("\n"))
}
