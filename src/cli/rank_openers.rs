//! `rank-openers`

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use wordlab::ranking::{Ranking, rank_openers};
use wordlab::report::{Comparison, Criterion, Openers, Previous, csv, page, workbook};
use wordlab::solver::Scope;
use wordlab::{Effort, Figure, Lab, Mode};

use super::console::Console;
use super::folder::{Folder, top_of};
use super::interrupt::{self, Interrupted};
use super::options::{Common, Familiar, Json, Out, one_of, up_to};
use super::{exact, saved, summary};

/// Rank every opener, into CSVs, a workbook and a web page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab rank-openers --lists nyt --by guesses --familiar\n  wordlab rank-openers --words mine.txt --exact 100"
)]
pub struct Args {
    /// What sets the order of openers.csv
    #[arg(long, value_name = "MEASURE", default_value = "entropy", value_parser = one_of(&Criterion::ALL, Criterion::name))]
    by: Criterion,

    /// No search: solved tables, and estimates for the rest
    #[arg(long, conflicts_with = "exact")]
    quick: bool,

    /// Solve every opener, or prove the best N, for later runs too
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX.into()))]
    exact: Option<Option<usize>>,

    /// Limit --exact and --format table to normal or hard
    #[arg(long, value_name = "MODE", requires = "exact", value_parser = one_of(&exact::MODES, Mode::name), hide_possible_values = true)]
    mode: Option<Mode>,

    /// Ignore the built-in solved tables
    #[arg(long)]
    afresh: bool,

    /// Only the words in this file compete
    #[arg(long, value_name = "FILE")]
    openers: Option<PathBuf>,

    #[command(flatten)]
    familiar: Familiar,

    /// What to write; table is the solved tables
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
    Table,
}

type Encoder = fn(&Openers) -> Result<Vec<Vec<u8>>>;

const OPENERS_CSV: &str = "openers.csv";
const BY_GUESSES_CSV: &str = "openers-by-guesses.csv";
const PAGE: &str = "report.html";

const FILES: [(&str, Format, Encoder); 7] = [
    (BY_GUESSES_CSV, Format::Csv, |openers| Ok(csv::encode(&openers.by_guesses()))),
    (OPENERS_CSV, Format::Csv, |openers| Ok(csv::encode(&openers.table()))),
    ("best-openers.csv", Format::Csv, |openers| Ok(csv::encode(&openers.extremes(&openers.best)))),
    ("worst-openers.csv", Format::Csv, |openers| {
        Ok(csv::encode(&openers.extremes(&openers.worst)))
    }),
    ("changes.csv", Format::Csv, |openers| Ok(csv::encode(&openers.changes_table()))),
    ("openers.xlsx", Format::Xlsx, |openers| Ok(vec![workbook::encode(openers)?])),
    (PAGE, Format::Html, |openers| Ok(vec![page::encode(openers)])),
];

pub fn run(args: &Args) -> Result<()> {
    // Loading the lists takes one core, so another reads the old ranking meanwhile.
    let out = args.out.path();
    args.common.start_threads()?;
    let (ranked, previous) = rayon::join(|| args.rank(), || previous(out, args.by));
    let (mut lab, console, folder, ranking) = ranked?;
    if args.exact.is_some() {
        exact::solve(&lab, args.scope(), args.modes(), &folder, &console)?;
        lab = saved::with_tables(lab, out);
    }
    let old_word = previous.iter().flatten().flat_map(Previous::recommendation);
    let (effort, also) =
        (if args.quick { Effort::Quick } else { Effort::Prompt }, Vec::from_iter(old_word));
    let costs = console.with_progress(None, |bar| lab.costs(effort, &also, bar))?;
    ensure!(!interrupt::has_come(), Interrupted);
    ensure!(
        !args.format.contains(&Format::Table)
            || costs[0].count(Figure::is_proven) + costs[1].count(Figure::is_proven) > 0,
        "--format table would write empty tables, since nothing is solved; add --exact"
    );
    let found = Vec::from_iter(costs.iter().filter_map(|costs| costs.to_store.clone()));
    found.iter().try_for_each(|text| saved::keep(text, &folder))?;
    let (lab, mut openers) =
        (lab.clone().with_tables(found), Openers::new(&lab, ranking, costs, args.by));
    ensure!(
        openers.has(args.by),
        "--by {} needs a search, since no estimate sees what loses in hard mode; leave out --quick",
        args.by.name()
    );

    let cannot_compare = |why: &dyn std::fmt::Display| {
        let old = out.join(OPENERS_CSV);
        console.note(&format!("cannot compare with the old {}: {why}", old.display()));
    };
    let previous = previous.as_ref().inspect_err(|why| cannot_compare(why));
    if let Ok(Some(previous)) = previous {
        openers.comparison = previous.compare(&openers);
        if openers.comparison.is_none() {
            cannot_compare(&"it ranks an unrelated list");
        }
    }
    let written = args.write(&lab, &openers, &folder, &console)?;
    console.show(&openers, || console.say(&summary::lines(&lab, &openers).join("\n")))?;
    console.aside(&written)?;
    Ok(summary::guide(&Vec::from_iter(args.files().map(|(name, ..)| *name)))
        .map_or(Ok(()), |guide| console.aside(&guide))?)
}

impl Args {
    fn scope(&self) -> Scope {
        self.exact.flatten().map_or(Scope::Each, Scope::Best)
    }

    fn modes(&self) -> &[Mode] {
        self.mode.as_ref().map_or(&exact::MODES, std::slice::from_ref)
    }

    fn files(&self) -> impl Iterator<Item = &(&'static str, Format, Encoder)> {
        FILES.iter().filter(|(_, format, _)| self.format.contains(format))
    }

    fn rank(&self) -> Result<(Lab, Console, Folder, Ranking)> {
        let (lists, console) = self.common.load(self.openers.as_deref(), self.json.json)?;
        let lab = self.out.lab(self.familiar.narrow(lists)?);
        let lab = if self.afresh { lab.without_built_in_tables() } else { lab };
        let mut names = Vec::from_iter(self.files().map(|(name, ..)| name.to_string()));
        if self.format.contains(&Format::Table) {
            names.extend(self.modes().iter().copied().map(exact::table_name));
        }
        let folder = self.out.prepare(&names, &self.common, self.openers.as_deref())?;
        let ranking =
            console.with_progress("try shorter lists", |progress| rank_openers(&lab, progress));
        Ok((lab, console, folder, ranking))
    }

    /// Returns a sentence that names the files.
    fn write(
        &self,
        lab: &Lab,
        openers: &Openers,
        folder: &Folder,
        console: &Console,
    ) -> Result<String> {
        let out = self.out.path();
        // A file of the run that was compared with still holds, if nothing has changed since.
        let agreeing = written_at(out, OPENERS_CSV)
            .filter(|_| openers.comparison.as_ref().is_some_and(Comparison::is_identical));
        let outdated = FILES.iter().filter(|(name, format, _)| {
            !self.format.contains(format)
                && written_at(out, name).is_some_and(|time| Some(time) != agreeing)
        });
        let outdated = Vec::from_iter(outdated.map(|(name, ..)| *name));

        let files = Vec::from_iter(self.files());
        let names = Vec::from_iter(files.iter().map(|(name, ..)| *name));
        let mut staged = folder.stage_all(&names, &|index| files[index].2(openers))?;
        if self.format.contains(&Format::Table) {
            staged.extend(exact::stage(lab, self.scope(), self.modes(), folder)?);
        }
        let written = folder.commit(staged)?;
        if !outdated.is_empty() {
            let (path, names) = (out.display(), outdated.join(", "));
            console.note(&format!("{path} still has files of an earlier ranking: {names}"));
        }
        Ok(written)
    }
}

/// The last run's ranking, if there was a run.
fn previous(out: &Path, by: Criterion) -> Result<Option<Previous>, Box<dyn Error + Send + Sync>> {
    let Some(time) = written_at(out, OPENERS_CSV) else { return Ok(None) };
    let is_newer = |(name, format, _): &&(&str, Format, _)| {
        *format != Format::Csv && written_at(out, name) > Some(time)
    };
    if let Some((name, ..)) = FILES.iter().find(is_newer) {
        return Err(format!("it is older than {name}, so it is not the last run's").into());
    }
    let mut previous = Previous::read(File::open(out.join(OPENERS_CSV))?, by)?;
    if written_at(out, BY_GUESSES_CSV).is_some() {
        previous.read_leaders(File::open(out.join(BY_GUESSES_CSV))?);
    }
    if written_at(out, PAGE) == Some(time) {
        previous.sources = top_of(&out.join(PAGE)).and_then(|top| page::sources(&top));
    }
    Ok(Some(previous))
}

/// All the files of one run have the same time.
fn written_at(out: &Path, name: &str) -> Option<SystemTime> {
    out.join(name).metadata().ok().filter(|file| file.is_file())?.modified().ok()
}
