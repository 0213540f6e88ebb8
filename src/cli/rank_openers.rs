//! `rank-openers`

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use rayon::prelude::*;
use wordlab::phrase::capitalised;
use wordlab::report::{Openers, Previous, csv, page, workbook};
use wordlab::{Goal, Lists, Measure, Mode, Position, Rules, SolvedTable, rank_openers};

use super::console::Console;
use super::options::{Common, Familiar, Json, Out, one_of, up_to};
use super::terminal::bold;
use super::{exact, saved};

/// Score every opener, and write the ranking as CSV, a workbook and a web page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wordlab rank-openers --lists nyt --by worst-case")]
pub struct Args {
    /// The measure that sets the order
    #[arg(long, value_name = "MEASURE", default_value = "entropy", value_parser = one_of(&Measure::ALL, Measure::name))]
    by: Measure,

    /// Solve every opener, or prove the best N, in both modes; it resumes, and later runs use it
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX.into()))]
    exact: Option<Option<usize>>,

    /// Ignore the built-in solved tables
    #[arg(long)]
    afresh: bool,

    /// The formats to write
    #[arg(long, value_delimiter = ',', default_value = "csv,xlsx,html")]
    format: Vec<Format>,

    #[command(flatten)]
    familiar: Familiar,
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
    Table,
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
        let (lists, console) = args.common.load(None, args.json.json)?;
        let lists = args.familiar.narrow(lists)?;
        let folder = args.out.prepare(&names, &args.common, None)?;
        let ranking =
            console.with_progress("try shorter lists", |progress| rank_openers(&lists, progress));
        anyhow::Ok((lists, console, folder, ranking))
    };
    // Loading the lists takes one core, so another reads the old ranking meanwhile.
    let out = args.out.path();
    args.common.start_threads()?;
    let (ranked, previous) = rayon::join(rank, || previous(out, args.by));
    let (mut lists, console, folder, ranking) = ranked?;
    if args.afresh {
        lists.forget_solved();
    }
    saved::offer_to(&mut lists, out);
    let goal = args.exact.flatten().map_or(Goal::Each, Goal::Best);
    if args.exact.is_some() {
        exact::solve(&lists, goal, &folder, &console)?;
        saved::offer_to(&mut lists, out);
    }
    let cannot_compare = |why: &dyn std::fmt::Display| {
        let old = out.join(OPENERS_CSV);
        console.note(&format!("cannot compare with the old {}: {why}", old.display()));
    };
    let previous = previous.inspect_err(|why| cannot_compare(why)).ok().flatten();
    let changes = previous.as_ref().and_then(|old| old.changes(&lists, &ranking));
    if previous.is_some() && changes.is_none() {
        cannot_compare(&"it ranks an unrelated list");
    }
    // A file of the run that was compared with still holds, if nothing has changed since.
    let agreeing =
        written_at(out, OPENERS_CSV).filter(|_| changes.as_ref().is_some_and(Vec::is_empty));
    let mut outdated = Vec::from_iter(FILES.iter().map(|(name, ..)| *name));
    outdated.retain(|name| {
        !names.contains(&name) && written_at(out, name).is_some_and(|time| Some(time) != agreeing)
    });
    let openers = Openers::new(&lists, &ranking, args.by, changes);

    let staged = files
        .par_iter()
        .with_max_len(1)
        .map(|(name, _, encode)| folder.stage_bytes(name, &encode(&openers)?));
    let mut staged = staged.collect::<Result<Vec<_>>>()?;
    if args.format.contains(&Format::Table) {
        for mode in [Mode::Normal, Mode::Hard] {
            let start = Position::new(&lists, Rules { mode, ..Rules::default() }, &[]);
            let table = SolvedTable::stored(&lists, &start).unwrap_or(SolvedTable::new(&start));
            let name = format!("solved-{}.txt", mode.name());
            staged.push(folder.stage_bytes(&name, &[table.finished_text(goal)])?);
        }
    }
    let written = folder.commit(staged)?;
    if !outdated.is_empty() {
        let (path, names) = (out.display(), outdated.join(", "));
        console.note(&format!("{path} still has files of an earlier ranking: {names}"));
    }

    console.show(&openers, || summarise(&lists, &openers, &console))?;
    Ok(console.aside(&written)?)
}

/// The last run's ranking, if there was a run.
fn previous(out: &Path, by: Measure) -> Result<Option<Previous>, Box<dyn Error + Send + Sync>> {
    let Some(time) = written_at(out, OPENERS_CSV) else { return Ok(None) };
    let is_newer = |(name, format, _): &&(&str, Format, _)| {
        *format != Format::Csv && written_at(out, name) > Some(time)
    };
    if let Some((name, ..)) = FILES.iter().find(is_newer) {
        return Err(format!("it is older than {name}, so it is not the last run's").into());
    }
    Previous::read(File::open(out.join(OPENERS_CSV))?, by).map(Some)
}

/// All the files of one run have the same time.
fn written_at(out: &Path, name: &str) -> Option<SystemTime> {
    out.join(name).metadata().ok().filter(|file| file.is_file())?.modified().ok()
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
