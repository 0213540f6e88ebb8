//! `simulate`

use std::cmp::Reverse;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wordlab::{Lists, STANDARD_GUESSES, Simulation, SimulationOptions, Solver, Strategy, simulate};

use super::console::Console;
use super::options::{Common, Json, Out, one_of};
use crate::report::table::{Table, rounded};
use crate::report::text::{self, bold};
use crate::report::{csv, strategy};

const GAMES_CSV: &str = "games.csv";
/// Past this many possible words, perfect play takes too long to include unasked.
const MOST_WORDS_FOR_OPTIMAL: usize = 4000;
const HARDEST: usize = 5;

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

    /// Hard mode: greens stay in place, and every coloured letter is reused
    #[arg(long)]
    hard: bool,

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

/// One answer, as one strategy played it.
struct Played {
    strategy: Strategy,
    answer: usize,
    guesses: usize,
    words: String,
}

struct Run<'a> {
    lists: &'a Lists,
    strategy: Strategy,
    opener: String,
    /// What a reader must know to interpret it.
    caveats: Vec<String>,
    games: Vec<Played>,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let opener =
        args.opener.as_ref().map(|word| console.word_to_score(&lists, word)).transpose()?;
    let options = SimulationOptions { opener, blind: args.blind, hard: args.hard, seed: args.seed };
    let folder = args.out.prepare(&[GAMES_CSV], &args.common, None)?;

    let mut runs = Vec::new();
    for strategy in strategies(args, &lists, &console) {
        let advice = "try a strategy other than optimal, or fewer answers";
        let simulation = console
            .with_progress(advice, |progress| simulate(&lists, strategy, &options, progress))?;
        runs.push(Run::new(&lists, strategy, &simulation, args.opener.is_none())?);
    }

    let games: Vec<_> = runs.iter().flat_map(|run| &run.games).collect();
    let games = Table::of(&games)
        .column("strategy", |game| game.strategy.name())
        .column("answer", |game| &lists[game.answer])
        .column("guesses", |game| game.guesses)
        .column("words", |game| game.words.as_str());
    let written =
        folder.commit(vec![folder.stage_bytes(GAMES_CSV, &csv::encode(&games.done()))?])?;

    if console.json {
        console.print_json(&runs.iter().map(Run::json).collect())?;
    } else {
        runs.iter().try_for_each(|run| console.say(&run.describe(console.bar_width(20))))?;
        if runs.len() > 1 {
            console.table(&comparison(&runs))?;
        }
    }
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

impl<'a> Run<'a> {
    fn new(
        lists: &'a Lists,
        strategy: Strategy,
        simulation: &Simulation,
        own_opener: bool,
    ) -> Result<Self> {
        let play = |&answer: &usize| {
            let words =
                simulation.tree.play(&lists[answer]).context("a strategy missed an answer")?;
            let words: Vec<_> = words.iter().map(|word| word.as_str()).collect();
            Ok(Played { strategy, answer, guesses: words.len(), words: words.join(" ") })
        };
        let mut caveats = Vec::new();
        if strategy == Strategy::Optimal && own_opener {
            caveats.push(format!(
                "the opener is the best of a shortlist of {}, not proven best",
                Solver::SHORTLIST
            ));
        }
        if simulation.ignores_the_limit {
            caveats.push(
                "no strategy from this opener always wins in six, so this one has no limit".into(),
            );
        }
        let games = lists.answers().iter().map(play).collect::<Result<_>>()?;
        Ok(Self { lists, strategy, opener: simulation.tree.guess.to_string(), caveats, games })
    }

    fn total(&self) -> usize {
        self.games.iter().map(|game| game.guesses).sum()
    }

    fn longest(&self) -> usize {
        self.games.iter().map(|game| game.guesses).max().unwrap_or(0)
    }

    fn games_by_length(&self) -> Vec<usize> {
        (1..=self.longest())
            .map(|length| self.games.iter().filter(|g| g.guesses == length).count())
            .collect()
    }

    /// The chance of winning within `guesses`, by the answers' weights if they have any.
    fn won_in(&self, guesses: usize) -> f64 {
        let won: Vec<_> =
            self.games.iter().filter(|g| g.guesses <= guesses).map(|g| g.answer).collect();
        self.lists.chance(&won)
    }

    fn average(&self) -> f64 {
        (0..self.longest()).map(|guesses| 1.0 - self.won_in(guesses)).sum()
    }

    fn hardest(&self) -> Vec<&Played> {
        let mut games: Vec<_> = self.games.iter().collect();
        games.sort_by_key(|game| Reverse(game.guesses));
        games.truncate(HARDEST);
        games
    }

    fn describe(&self, bar_width: usize) -> String {
        let percent = |guesses| text::percent(self.won_in(guesses));
        let mut lines = vec![format!(
            "{} from {}: {:.3} guesses on average; {} won in four, {} in six",
            bold(self.strategy.name()),
            self.opener,
            self.average(),
            percent(4),
            percent(STANDARD_GUESSES),
        )];
        lines.extend(self.caveats.iter().map(|caveat| format!("  ({caveat})")));
        let games = self.games_by_length();
        let most = games.iter().copied().max().unwrap_or(1) as f64;
        for (count, length) in games.into_iter().zip(1..) {
            lines.push(
                format!("  {length:>2} {count:>6} {}", text::bar(count as f64, most, bar_width))
                    .trim_end()
                    .into(),
            );
        }
        let hardest: Vec<_> = self
            .hardest()
            .iter()
            .map(|g| format!("{} ({})", self.lists[g.answer], g.guesses))
            .collect();
        format!("{}\n  hardest: {}\n", lines.join("\n"), hardest.join(", "))
    }

    fn json(&self) -> Value {
        json!({
            "strategy": self.strategy.name(),
            "opener": self.opener,
            "games": self.games.len(),
            "total_guesses": self.total(),
            "distribution": strategy::distribution(&self.games_by_length()),
            "average_guesses": rounded(self.average()),
            "won_in_four": rounded(self.won_in(4)),
            "won_in_six": rounded(self.won_in(STANDARD_GUESSES)),
            "hardest": Value::from_iter(self.hardest().iter().map(|game| self.lists[game.answer].as_str())),
            "notes": self.caveats,
        })
    }
}

fn comparison<'a>(runs: &'a [Run]) -> Table<'a> {
    Table::of(runs)
        .column("strategy", |run| run.strategy.name())
        .column("opener", |run| run.opener.as_str())
        .column("total_guesses", Run::total)
        .column("average_guesses", Run::average)
        .column("over_six", |run| {
            run.games.iter().filter(|game| game.guesses > STANDARD_GUESSES).count()
        })
        .done()
}
