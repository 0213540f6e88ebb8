//! `simulate`

use anyhow::Result;
use wordlab::report::{Table, csv};
use wordlab::{
    Lists, Rules, STANDARD_GUESSES, Simulation, SimulationOptions, Strategy, Word, simulate,
};

use super::console::Console;
use super::options::{Common, Json, ModeArgs, Out, one_of};
use super::terminal::{bar, bold, percent};

const GAMES_CSV: &str = "games.csv";
/// Past this many possible words, perfect play takes too long to include unasked.
const MOST_WORDS_FOR_OPTIMAL: usize = 4000;

/// Play every answer, and compare ways of playing
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wordlab simulate --strategy entropy --strategy optimal --opener crane"
)]
pub struct Args {
    /// A way of playing; give several to compare them [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = one_of(&Strategy::ALL, Strategy::name))]
    strategy: Vec<Strategy>,

    /// The first guess [default: each strategy's own]
    #[arg(long, value_name = "WORD")]
    opener: Option<String>,

    /// The player does not know the answers, and takes every allowed word for possible
    #[arg(long)]
    blind: bool,

    #[command(flatten)]
    mode: ModeArgs,

    /// The seed of the random strategy
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let opener =
        args.opener.as_ref().map(|word| console.word_to_score(&lists, word)).transpose()?;
    let rules = Rules { mode: args.mode.mode(), ..Rules::default() };
    let options = SimulationOptions { opener, blind: args.blind, rules, seed: args.seed };
    let folder = args.out.prepare(&[GAMES_CSV], &args.common, None)?;

    let mut runs = Vec::new();
    for strategy in strategies(args, &lists, &console) {
        let advice = "try a strategy other than optimal, or fewer answers";
        runs.push(console.with_progress(advice, |bar| simulate(&lists, strategy, &options, bar))?);
    }

    let games = runs.iter().flat_map(|run| run.played.iter().map(|game| (run.strategy, game)));
    let games = Vec::from_iter(games);
    let games = Table::of(&games)
        .column("strategy", |(strategy, _)| strategy.name())
        .column("answer", |(_, game)| &lists[game.answer])
        .column("guesses", |(_, game)| game.guesses)
        .column("words", |(_, game)| game.words.as_str());
    let written =
        folder.commit(vec![folder.stage_bytes(GAMES_CSV, &csv::encode(&games.done()))?])?;

    console.show(&runs, || {
        runs.iter().try_for_each(|run| console.say(&describe(run, console.bar_width(20))))?;
        if runs.len() > 1 { console.table(&comparison(&runs)) } else { Ok(()) }
    })?;
    Ok(console.aside(&written)?)
}

fn strategies(args: &Args, lists: &Lists, console: &Console) -> Vec<Strategy> {
    let mut strategies = Vec::new();
    for &strategy in if args.strategy.is_empty() { &Strategy::ALL[..] } else { &args.strategy } {
        if !strategies.contains(&strategy) {
            strategies.push(strategy);
        }
    }
    let possible = if args.blind { lists.guesses().len() } else { lists.answers().len() };
    if args.strategy.is_empty() && (lists.is_weighted() || possible > MOST_WORDS_FOR_OPTIMAL) {
        strategies.retain(|&strategy| strategy != Strategy::Optimal);
        console.note(match lists.is_weighted() {
            true => "optimal is left out, since it cannot use --weights",
            false => "optimal is left out, since it may take hours with so many possible words; --strategy optimal runs it",
        });
    }
    strategies
}

fn describe(run: &Simulation, bar_width: usize) -> String {
    let Simulation { opener, average_guesses, distribution, .. } = run;
    let (name, four, six) =
        (bold(run.strategy.name()), percent(run.won_in_four), percent(run.won_in_six));
    let mut lines = vec![format!(
        "{name} from {opener}: {average_guesses:.3} guesses on average; {four} won in four, {six} in six"
    )];
    lines.extend(run.notes.iter().map(|note| format!("  ({note})")));
    let most = distribution.values().copied().max().unwrap_or(1) as f64;
    for length in 1..=distribution.keys().copied().max().unwrap_or(0) {
        let count = distribution.get(&length).copied().unwrap_or(0);
        let line = format!("  {length:>2} {count:>6} {}", bar(count as f64, most, bar_width));
        lines.push(line.trim_end().into());
    }
    let with_guesses =
        |word: &Word| format!("{word} ({})", run.tree.play(word).map_or(0, |g| g.len()));
    let hardest = Vec::from_iter(run.hardest.iter().map(with_guesses));
    format!("{}\n  hardest: {}\n", lines.join("\n"), hardest.join(", "))
}

fn comparison(runs: &[Simulation]) -> Table<'_> {
    Table::of(runs)
        .column("strategy", |run| run.strategy.name())
        .column("opener", |run| &run.opener)
        .column("total_guesses", |run| run.total_guesses)
        .column("average_guesses", |run| run.average_guesses)
        .column("over_six", |run| {
            run.played.iter().filter(|g| g.guesses > STANDARD_GUESSES).count()
        })
        .done()
}
