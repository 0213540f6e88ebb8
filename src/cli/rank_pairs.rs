//! `rank-pairs`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use wordlab::{Measure, Pairs, Split, Word, rank_additions, rank_pairs, shared_ranks};

use super::options::{self, Common, Json, Out, one_of, up_to};
use crate::report::csv;
use crate::report::table::Table;
use crate::report::text::{counted, direction, thousands};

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
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

type Row<'a> = ([&'a Word; 2], Split);

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let with = args.with.as_ref().map(|word| console.word_to_score(&lists, word)).transpose()?;
    let words = options::openers(&lists, args.openers.as_deref(), &console)?;
    let folder = args.out.prepare(&[PAIRS_CSV], &args.common, args.openers.as_deref())?;

    let (rows, tried): (Vec<Row>, _) = if let Some(first) = &with {
        let partners = console.with_progress(ADVICE, |progress| {
            rank_additions(&lists, std::slice::from_ref(first), &words, args.by, progress)
        });
        let ranks = shared_ranks(partners.iter().map(|(_, split)| split.value(args.by)));
        let top = partners.iter().take(ranks.take_while(|&rank| rank <= args.top).count());
        (top.map(|&(second, split)| ([first, &lists[second]], split)).collect(), partners.len())
    } else {
        let pairs = console.with_progress(ADVICE, |progress| {
            rank_pairs(&lists, &words, args.by, args.top, progress)
        })?;
        if pairs.ties_were_cut {
            console.note(&format!(
                "more than {} further pairs tie for the last place; the rest are left out",
                thousands(Pairs::MOST_TIES)
            ));
        }
        let rows = pairs.best.iter().map(|pair| (pair.words.map(|word| &lists[word]), pair.split));
        (rows.collect(), words.len() * (words.len() - 1) / 2)
    };
    ensure!(!rows.is_empty(), "a pair needs two different words, and there is only one");

    let ranks = shared_ranks(rows.iter().map(|(_, split)| split.value(args.by)));
    let rows: Vec<_> = ranks.zip(rows.iter().copied()).collect();
    let written =
        folder.commit(vec![folder.stage_bytes(PAIRS_CSV, &csv::encode(&table(&rows)))?])?;
    if console.json {
        console.print_json(&table(&rows).json())?;
    } else {
        console.say(&format!(
            "The best of all {} by {} ({}):",
            counted(tried, "pair"),
            args.by.label(),
            direction(args.by)
        ))?;
        console.table(&table(&rows[..SHOWN.min(rows.len())]))?;
        if rows.len() > SHOWN {
            console.say(&format!(
                "  and {} in {PAIRS_CSV}",
                counted(rows.len() - SHOWN, "more row")
            ))?;
        }
    }
    Ok(console.aside(&written)?)
}

fn table<'a>(rows: &'a [(usize, Row)]) -> Table<'a> {
    Table::of(rows)
        .column("rank", |&(rank, _)| rank)
        .column("first", |(_, (words, _))| words[0])
        .column("second", |(_, (words, _))| words[1])
        .measures(&Measure::OF_BUCKETS, |(_, (_, split)), measure| split.value(measure))
        .done()
}
