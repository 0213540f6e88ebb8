//! `rank-pairs`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use wordlab::phrase::{counted, thousands};
use wordlab::report::Table;
use wordlab::{Measure, Pairs, rank_pairs, rank_partners};

use super::options::{Common, Familiar, Json, Out, one_of, up_to};

const PAIRS_CSV: &str = "pairs.csv";
const ADVICE: &str =
    "try a shorter list of words in --openers FILE, or one word's partners with --with WORD";
const SHOWN: usize = 15;

/// Find the best two words to open with, whatever the colours
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab rank-pairs --by worst-case\n  wordlab rank-pairs --with crane"
)]
pub struct Args {
    /// The measure that sets the order
    #[arg(long, value_name = "MEASURE", default_value = "entropy", value_parser = one_of(&Measure::OF_BUCKETS, Measure::name))]
    by: Measure,

    /// How many pairs to find, ties included
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = up_to(u32::MAX.into()))]
    top: usize,

    /// Rank the partners of this word
    #[arg(long, value_name = "WORD")]
    with: Option<String>,

    /// Try only the openers in this file
    #[arg(long, value_name = "FILE")]
    openers: Option<PathBuf>,

    #[command(flatten)]
    familiar: Familiar,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) =
        args.common.start_in(&args.out, args.openers.as_deref(), args.json.json)?;
    let lists = args.familiar.narrow(lists)?;
    let with = args.with.as_ref().map(|word| console.word_to_score(&lists, word)).transpose()?;
    let words = lists.openers();
    let folder = args.out.prepare(&[PAIRS_CSV], &args.common, args.openers.as_deref())?;

    let pairs = console.with_progress(ADVICE, |progress| match &with {
        Some(first) => rank_partners(&lists, first, &words, args.by, args.top, progress),
        None => rank_pairs(&lists, &words, args.by, args.top, progress),
    })?;
    ensure!(!pairs.best.is_empty(), "a pair needs two different words, and there is only one");
    if pairs.ties_were_cut {
        let most = thousands(Pairs::MOST_TIES);
        console.note(&format!(
            "more than {most} further pairs tie for the last place; the rest are left out"
        ));
    }
    let written = folder.commit(vec![folder.stage_records(PAIRS_CSV, &pairs.best)?])?;
    console.show(&pairs.best, || {
        let (all, by) = (counted(pairs.out_of, "pair"), args.by);
        console.say(&format!("The best of all {all} by {} ({}):", by.label(), by.direction()))?;
        let shown = &pairs.best[..SHOWN.min(pairs.best.len())];
        Table::of_records(shown, |table| console.first_rows(table, pairs.best.len(), PAIRS_CSV))
    })?;
    Ok(console.aside(&written)?)
}
