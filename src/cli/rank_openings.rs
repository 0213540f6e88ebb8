//! `rank-pairs` and `rank-triples`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wordlab::game::{Limit, STANDARD_GUESSES};
use wordlab::openings::{OpeningKind, OpeningOptions, Openings};
use wordlab::phrase::{counted, thousands};
use wordlab::ranking::Measure;
use wordlab::report::{Criterion, Table};
use wordlab::{Budget, Figure, Lab, Progress};

use super::console::Console;
use super::explain::Usage;
use super::folder::name_unless_partial;
use super::interrupt::{self, Interrupted};
use super::options::{Common, Familiar, Json, Out, one_of, up_to};

const ADVICE: &str = "Ctrl-C shows the best found so far. --best-found skips the proof, and \
    --with WORD, --familiar and --openers FILE have less to prove";
const SOLVING_ADVICE: &str = "the ranking is done; Ctrl-C writes it with the totals so far";
const SHOWN: usize = 15;
/// After Ctrl-C, the totals get about a fifth of a second.
const LAST_WORK: u64 = 200_000_000;

const PAIRS_BY: [Criterion; 5] = [
    Criterion::Measure(Measure::Entropy),
    Criterion::Measure(Measure::ExpectedRemaining),
    Criterion::Measure(Measure::WorstCase),
    Criterion::Measure(Measure::Patterns),
    Criterion::Guesses,
];

/// Find the best two words to open with, whatever the colours
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab rank-pairs --by guesses --familiar\n  wordlab rank-pairs --with crane"
)]
pub struct Pairs {
    /// What sets the order
    #[arg(long, value_name = "MEASURE", default_value = "entropy", value_parser = one_of(&PAIRS_BY, Criterion::name))]
    by: Criterion,

    #[command(flatten)]
    args: Args,
}

/// Find the three opening words that leave the fewest answers
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab rank-triples --familiar\n  wordlab rank-triples --with crane"
)]
pub struct Triples {
    #[command(flatten)]
    args: Args,
}

#[derive(clap::Args)]
struct Args {
    /// Prove the best N, ties included
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = up_to(u32::MAX.into()))]
    top: usize,

    /// Rank only the openings that start with this word
    #[arg(long, value_name = "WORD")]
    with: Option<String>,

    /// Only the words in this file compete
    #[arg(long, value_name = "FILE")]
    openers: Option<PathBuf>,

    #[command(flatten)]
    familiar: Familiar,

    /// Try only promising openings: quick, but no proof
    #[arg(long)]
    best_found: bool,

    /// The guesses that a whole game allows
    #[arg(long, value_name = "N", default_value_t = STANDARD_GUESSES, value_parser = up_to(1000))]
    max_guesses: usize,

    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn pairs(Pairs { by, args }: &Pairs) -> Result<()> {
    match *by {
        Criterion::Measure(measure) => run(args, OpeningKind::Pairs(measure)),
        _ => run(args, OpeningKind::PairsByGuesses),
    }
}

pub fn triples(Triples { args }: &Triples) -> Result<()> {
    run(args, OpeningKind::Triples)
}

fn run(args: &Args, kind: OpeningKind) -> Result<()> {
    let (noun, limit) = (kind.noun(), Limit::Guesses(args.max_guesses));
    if args.max_guesses <= kind.words() {
        bail!(Usage(format!("--max-guesses {} leaves no guess after a {noun}", args.max_guesses)));
    }
    let (lists, console) = args.common.start(args.openers.as_deref(), args.json.json)?;
    let lab = args.out.lab(args.familiar.narrow(lists)?);
    let with = args.with.as_ref().map(|word| console.word_to_score(&lab, word)).transpose()?;
    let options = OpeningOptions { top: args.top, with, limit, best_found: args.best_found };
    let file = format!("{noun}s.csv");
    let folder = args.out.prepare(&[&file], &args.common, args.openers.as_deref())?;

    interrupt::be_gentle();
    let mut openings =
        console.with_progress(ADVICE, |progress| lab.rank_openings(kind, &options, progress))?;
    if openings.best.is_empty() {
        ensure!(!interrupt::has_come(), Interrupted);
        ensure!(
            openings.out_of > 0,
            "a {noun} needs {} different words to choose from",
            kind.words()
        );
        let tried = if openings.is_proven { "" } else { " that was tried" };
        bail!("no {noun}{tried} always wins within {limit}; --max-guesses N allows more");
    }
    if openings.ties_were_cut {
        let most = thousands(Openings::MOST_TIES);
        console.note(&format!(
            "more than {most} further {noun}s tie for the last place; the rest are left out"
        ));
    }
    solve(&mut openings, &lab, limit, &console)?;
    let file = name_unless_partial(&file, interrupt::has_come());
    let rows = openings.records();
    let written = folder.commit(vec![folder.stage_records(&file, &rows)?])?;
    console.show(&rows, || {
        console.say(&heading(&openings, kind))?;
        let shown = &rows[..SHOWN.min(rows.len())];
        Table::of_records(shown, |table| console.first_rows(table, rows.len(), &file))
    })?;
    console.aside(&written)?;
    ensure!(!interrupt::has_come(), Interrupted);
    Ok(())
}

/// Adds the totals, and explains any that are missing.
fn solve(openings: &mut Openings, lab: &Lab, limit: Limit, console: &Console) -> Result<()> {
    let mut solve = |progress: &dyn Progress| lab.solve_openings(openings, limit, progress);
    console.if_it_fits(match interrupt::has_come() {
        true => solve(&Budget::of(LAST_WORK, &())),
        false => console.with_progress(SOLVING_ADVICE, solve),
    })?;
    let can_lose = format!("no strategy always wins within {limit}; --max-guesses N allows more");
    for (figure, why) in [(Some(Figure::CanLose), can_lose.as_str()), (None, "not all were solved")]
    {
        if let rows @ 1.. = openings.best.iter().filter(|row| row.figure == figure).count() {
            console.note(&format!("the total is empty in {}: {why}", counted(rows, "row")));
        }
    }
    Ok(())
}

fn heading(openings: &Openings, kind: OpeningKind) -> String {
    let all = counted(usize::try_from(openings.out_of).unwrap_or(usize::MAX), kind.noun());
    let by = match kind.measure() {
        Some(by) => format!("{} ({})", by.label(), by.direction()),
        None => "guesses, with perfect play after them".into(),
    };
    match openings.is_proven {
        true => format!("The best of all {all} by {by}:"),
        false => format!("The best found among {all} by {by}, which is no proof:"),
    }
}
