//! `simulate`

use anyhow::{Result, bail, ensure};
use wordlab::Rules;
use wordlab::lists::Date;
use wordlab::phrase::{counted, percent, spaced};
use wordlab::play::{Secrets, Simulation, SimulationOptions, Strategy};
use wordlab::reader::read_date;
use wordlab::report::{Table, csv};

use super::console::Console;
use super::explain::Usage;
use super::options::{BoardArgs, Common, GoalArgs, Json, Out, RuleArgs, one_of, up_to};
use super::terminal::{bar, bold};

const GAMES_CSV: &str = "games.csv";

/// Play every answer, and compare ways of playing
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab simulate --strategy entropy --strategy optimal --opener crane\n  wordlab simulate --boards 4 --opener parse clint"
)]
pub struct Args {
    /// Ways of playing [default: all; on several boards, the advice of suggest]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = one_of(&Strategy::ALL, Strategy::name))]
    strategy: Vec<Strategy>,

    /// The first guess, or several in turn [default: its own]
    #[arg(long, value_name = "WORD", num_args = 1..)]
    opener: Vec<String>,

    /// The player takes every allowed word for possible
    #[arg(long)]
    blind: bool,

    /// Replay the real days of --history from this one on
    #[arg(long, value_name = "DATE", value_parser = read_date, conflicts_with = "boards")]
    since: Option<Date>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    boards: BoardArgs,

    /// Games to draw, on several boards [default: 1000]
    #[arg(long, value_name = "N", value_parser = up_to(10_000_000))]
    games: Option<usize>,

    /// For the random strategy and the draw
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
    let boards = args.boards.count();
    ensure!(
        args.games.is_none() || boards > 1,
        Usage("--games is for --boards 2 or more; on one board, every answer is played".into())
    );
    let ((lists, console), days) = match args.since {
        None => (args.common.start(None, args.json.json)?, None),
        Some(since) => {
            let ((lists, console), history, until) =
                args.common.start_with_history(args.json.json)?;
            let Some(history) = history else {
                bail!(Usage("--since needs a history; give one with --history FILE".into()))
            };
            ensure!(
                history.days()?.any(|(day, _)| (since..until).contains(&day)),
                "the history has no day from {since} and before {until}"
            );
            let first = lists.on_day(&history, since)?;
            let new_notes = first.origin().notes.iter().skip(lists.origin().notes.len());
            new_notes.for_each(|note| console.note(note));
            first
                .origin()
                .history
                .iter()
                .try_for_each(|kinds| console.aside(&format!("On the first day: {kinds}")))?;
            ((lists, console), Some((history, since, until)))
        }
    };
    let lab = args.out.lab(lists);
    let opening = console.words_to_score(&lab, &args.opener)?;
    let options = SimulationOptions {
        secrets: match &days {
            Some((history, since, until)) => {
                Secrets::Days { history, since: *since, until: *until }
            }
            None if boards > 1 => Secrets::Drawn { games: args.games.unwrap_or(1000), boards },
            None => Secrets::EveryAnswer,
        },
        opening,
        blind: args.blind,
        rules: args.goal.added_to(args.rules.for_boards(boards)),
        seed: args.seed,
    };
    let folder = args.out.prepare(&[GAMES_CSV], &args.common, None)?;

    let mut runs = Vec::<Simulation>::new();
    let usual = if boards > 1 { &[Strategy::Advice][..] } else { &Strategy::ALL };
    for &strategy in if args.strategy.is_empty() { usual } else { &args.strategy } {
        if runs.iter().all(|run| run.strategy != strategy) {
            runs.push(
                console.with_progress("try fewer answers", |bar| {
                    lab.simulate(strategy, &options, bar)
                })?,
            );
        }
    }
    let written = folder.commit(vec![folder.stage_bytes(GAMES_CSV, &games(&runs))?])?;
    show(&runs, options.rules, &console)?;
    Ok(console.aside(&written)?)
}

fn games(runs: &[Simulation]) -> Vec<Vec<u8>> {
    let games = runs.iter().flat_map(|run| {
        run.played.iter().map(|game| {
            (run.strategy, game, spaced(&game.answers), game.day.map(|day| day.to_string()))
        })
    });
    let games = Vec::from_iter(games);
    let mut table = Table::of(&games)
        .column("strategy", |(strategy, ..)| strategy.name())
        .column("answer", |(_, _, answers, _)| answers.as_str())
        .column("guesses", |(_, game, ..)| game.is_found.then_some(game.guesses))
        .column("words", |(_, game, ..)| game.words.as_str());
    if games.iter().any(|(.., day)| day.is_some()) {
        table = table.column("date", |(.., day)| day.as_deref());
    }
    csv::encode(&table.done())
}

fn show(runs: &[Simulation], rules: Rules, console: &Console) -> std::io::Result<()> {
    let mut comparison = Table::of(runs)
        .column("strategy", |run| run.strategy.name())
        .column("opener", |run| &run.opener)
        .column("total_guesses", |run| run.total_guesses)
        .column(if runs[0].weighted { "weighted_average" } else { "average_guesses" }, |run| {
            run.average_guesses
        })
        .column("lost", |run| run.lost);
    if rules.goal.guesses().is_some() {
        comparison = comparison.column("won_within", |run| run.won_within);
    }
    console.show(&runs, || {
        runs.iter()
            .try_for_each(|run| console.say(&describe(run, rules, console.bar_width(20))))?;
        if runs.len() > 1 { console.table(&comparison.done()) } else { Ok(()) }
    })
}

fn describe(run: &Simulation, Rules { limit, goal, .. }: Rules, bar_width: usize) -> String {
    let Simulation { opening, average_guesses, distribution, .. } = run;
    let opener = spaced(opening);
    let average = format!("{} from {opener}: {average_guesses:.3}", bold(run.strategy.name()));
    let mut lines = vec![if run.boards > 1 {
        let error = run.standard_error.map(|error| format!(" ± {error:.3}")).unwrap_or_default();
        let (games, won) =
            (counted(run.games, "game"), percent(1.0 - run.lost as f64 / run.games as f64));
        let drawn = if run.weighted { "drawn by weight" } else { "drawn at random" };
        format!(
            "{average}{error} guesses on {} boards, over {games} {drawn}; {won} won within {limit}",
            run.boards
        )
    } else {
        let (four, six) = (percent(run.won_in_four), percent(run.won_in_six));
        let weighted =
            if run.weighted { " (all weighted; below, each answer counts once)" } else { "" };
        let won = match goal.guesses().zip(run.won_within) {
            Some((guesses, won)) => format!("{} won within {guesses}", percent(won)),
            None => format!("{four} won in four"),
        };
        format!("{average} guesses on average; {won}, {six} in six{weighted}")
    }];
    lines.extend(run.notes.iter().map(|note| format!("  ({note})")));
    lines.extend(
        (run.lost > 0).then(|| format!("  {} not won within {limit}", counted(run.lost, "game"))),
    );
    let most = distribution.values().copied().max().unwrap_or(1) as f64;
    for length in run.boards..=distribution.keys().copied().max().unwrap_or(0) {
        let count = distribution.get(&length).copied().unwrap_or(0);
        let line = format!("  {length:>2} {count:>6} {}", bar(count as f64, most, bar_width));
        lines.push(line.trim_end().into());
    }
    let longest_first =
        distribution.iter().rev().flat_map(|(&length, &games)| std::iter::repeat_n(length, games));
    let hardest = run
        .hardest
        .iter()
        .zip(longest_first)
        .map(|(answer, length)| format!("{answer} ({length})"));
    format!("{}\n  hardest: {}\n", lines.join("\n"), Vec::from_iter(hardest).join(", "))
}
