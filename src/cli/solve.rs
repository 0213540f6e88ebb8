//! `solve`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde_json::{Value, json};
use wordlab::{Error, Lists, Obstacle, Position, Progress, Solver, Tree, shared_ranks};

use super::console::Console;
use super::options::{Common, Json, Out, RuleArgs, memory_size, up_to};
use crate::report::checkpoint::Checkpoint;
use crate::report::folder::Folder;
use crate::report::table::{Table, rounded};
use crate::report::text::{self, counted};
use crate::report::{csv, strategy};

const OPTIMAL_CSV: &str = "optimal.csv";
/// The most rows that are printed; the file has them all.
const SHOWN: usize = 25;

/// Find what an opener costs under perfect play, or prove which is best
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab solve salet crane --tree\n  wordlab solve --after salet:bbbbb --top 5"
)]
pub struct Args {
    /// The openers to solve [default: find the best]
    #[arg(value_name = "WORD", conflicts_with_all = ["top", "all", "openers"])]
    named: Vec<String>,

    /// Prove the best N, ties included
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX.into()))]
    top: Option<usize>,

    /// Solve every opener; an interrupted run resumes
    #[arg(long, conflicts_with = "top")]
    all: bool,

    /// Try only the openers in this file
    #[arg(long, value_name = "FILE")]
    openers: Option<PathBuf>,

    /// Start after this clue, such as crane:bbggb, and count from the next guess
    #[arg(long, value_name = "CLUE")]
    after: Vec<String>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Write the whole strategy of each named word, or of the best
    #[arg(long)]
    tree: bool,

    /// The most that the memo may take, such as 500MiB; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = memory_size)]
    memory: u64,

    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

/// One opener's result.
struct Row {
    guess: usize,
    rank: usize,
    total: Option<u32>,
    /// For the named words, or else the best.
    tree: Option<Tree>,
    obstacle: Option<Obstacle>,
}

struct Job<'a> {
    args: &'a Args,
    lists: &'a Lists,
    solver: Solver<'a>,
    position: Position,
    /// The named words, or those that may be tried.
    guesses: Vec<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let job = Job::new(args, &lists, &console)?;
    let mut names = vec![OPTIMAL_CSV.to_owned()];
    if args.tree && !args.named.is_empty() {
        names.extend(job.guesses.iter().flat_map(|&guess| strategy::file_names(&lists[guess])));
    }
    let folder = args.out.prepare(&names, &args.common, args.openers.as_deref())?;

    let advice = match args.named.is_empty() {
        true => "try a few named words, a shortlist in --openers FILE, or fewer answers",
        false => {
            "try fewer answers, or `simulate --strategy entropy --opener WORD` for an estimate"
        }
    };
    let rows = console.with_progress(advice, |progress| {
        let totals = job.totals(&folder, &console, progress)?;
        job.rows(totals)
    })?;
    let answers = job.position.answers.len() as f64;
    let table = |rows| {
        Table::of(rows)
            .column("rank", |row: &Row| row.rank)
            .column("word", |row| &lists[row.guess])
            .column("total_guesses", |row| row.total)
            .column("average_guesses", move |row| row.total.map(|total| f64::from(total) / answers))
    };

    let mut files = vec![folder.stage_bytes(OPTIMAL_CSV, &csv::encode(&table(&rows).done()))?];
    for tree in rows.iter().filter_map(|row| row.tree.as_ref()).filter(|_| args.tree) {
        let [json_name, text_name] = strategy::file_names(&tree.guess);
        files.push(folder.stage_bytes(&json_name, &[format!("{:#}\n", strategy::json(tree))])?);
        files.push(folder.stage_bytes(&text_name, &[strategy::text(tree)])?);
    }
    let written = folder.commit(files)?;

    let obstacle = rows.is_empty().then(|| job.solver.obstacle(&job.position, None)).flatten();
    if console.json {
        console.print_json(&job.json(&rows, obstacle.as_ref()))?;
    } else {
        console.say(&job.heading(&rows, obstacle.as_ref()))?;
        if !rows.is_empty() {
            let shown = if args.named.is_empty() { SHOWN.min(rows.len()) } else { rows.len() };
            console.table(&table(&rows[..shown]).done())?;
            job.details(&rows, rows.len() - shown).iter().try_for_each(|line| console.say(line))?;
        }
    }
    Ok(console.aside(&written)?)
}

impl<'a> Job<'a> {
    fn new(args: &'a Args, lists: &'a Lists, console: &Console) -> Result<Self> {
        let solver = Solver::new(lists, args.memory)?;
        let game = args.rules.game(lists, &args.after)?;
        if game.is_won() {
            bail!(Error::Argument(
                "these clues end with a win, so nothing is left to solve".into()
            ));
        }
        let position = game.position().clone();
        if position.answers.is_empty() {
            bail!("no listed answer fits these clues; `wordlab suggest` goes on to other words");
        }

        if position.guesses_left == 0 {
            bail!(Error::Argument("these clues use up every guess; raise --max-guesses".into()));
        }

        let mut guesses = Vec::new();
        if args.named.is_empty() {
            guesses = super::options::openers(lists, args.openers.as_deref(), console)?;
            guesses.retain(|&guess| position.allows(&lists[guess]));
        }
        for word in &args.named {
            let Some(guess) = lists.find(&lists.word(word)?) else {
                bail!(Error::Argument(format!(
                    "{word} is not an allowed guess; `wordlab opener` scores any word"
                )));
            };
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        Ok(Self { args, lists, solver, position, guesses })
    }

    fn totals(
        &self,
        folder: &Folder,
        console: &Console,
        progress: &dyn Progress,
    ) -> Result<HashMap<usize, Option<u32>>> {
        let Self { args, lists, solver, position, guesses } = self;
        if args.all {
            self.all_totals(folder, console, progress)
        } else if args.named.is_empty() {
            let best = solver.best(position, guesses, args.top.unwrap_or(1), progress)?;
            Ok(best.iter().map(|solved| (solved.guess, Some(solved.total))).collect())
        } else {
            guesses
                .iter()
                .map(|&guess| Ok((guess, solver.total(position, &lists[guess], progress)?)))
                .collect()
        }
    }

    fn all_totals(
        &self,
        folder: &Folder,
        console: &Console,
        progress: &dyn Progress,
    ) -> Result<HashMap<usize, Option<u32>>> {
        let Self { lists, solver, position, guesses, .. } = self;
        let mut to_do = solver.most_promising_first(position, guesses)?;
        let checkpoint = Checkpoint::open(folder, lists, position)?;
        let known = checkpoint.totals();
        to_do.retain(|guess| !known.contains_key(guess));
        if to_do.len() < guesses.len() {
            let done = counted(guesses.len() - to_do.len(), "opener");
            console.note(&format!(
                "resuming with {done} already solved in {}",
                checkpoint.path().display()
            ));
        }

        progress.start("Solving each opener", to_do.len() as u64);
        solver.each_total(position, &to_do, |guess, total| {
            if let Some((total, best)) = checkpoint.record(guess, total)? {
                progress.best_so_far(&format!("{} {total}", lists[best]));
            }
            progress.advance(1);
            anyhow::Ok(())
        })?;
        let known = checkpoint.totals();
        Ok(guesses.iter().map(|guess| (*guess, known[guess])).collect())
    }

    fn rows(&self, totals: HashMap<usize, Option<u32>>) -> Result<Vec<Row>> {
        let Self { args, lists, solver, position, .. } = self;
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|&(guess, total)| {
            (total.is_none(), total, !position.can_win(guess), guess)
        });
        let ranks: Vec<_> = shared_ranks(totals.iter().map(|(_, total)| total)).collect();
        let row = |(place, (&(guess, total), rank))| {
            let in_detail = place == 0 || !args.named.is_empty();
            let mut row = Row { guess, rank, total, tree: None, obstacle: None };
            match total {
                Some(_) if in_detail => row.tree = solver.tree(position, &lists[guess], &())?,
                None if in_detail => row.obstacle = solver.obstacle(position, Some(&lists[guess])),
                _ => {}
            }
            Ok(row)
        };
        totals.par_iter().zip(ranks).enumerate().map(row).collect()
    }

    fn heading(&self, rows: &[Row], obstacle: Option<&Obstacle>) -> String {
        let Self { args, lists, position, guesses, .. } = self;
        let mode = if position.hard.is_some() { "hard" } else { "normal" };
        let game = format!(
            "{}, {mode} mode, at most {}",
            counted(position.answers.len(), "answer"),
            counted(position.guesses_left, "guess")
        );
        let field = match &args.openers {
            Some(file) => format!("the {} in {}", counted(guesses.len(), "guess"), file.display()),
            None => format!("all {}", counted(guesses.len(), "guess")),
        };
        if rows.is_empty() {
            let why = obstacle
                .map(|o| format!("\n{}.", text::capitalised(&strategy::obstacle(lists, None, o))));
            format!(
                "No strategy always wins, proven over {field} ({game}).{}",
                why.unwrap_or_default()
            )
        } else if args.all || !args.named.is_empty() {
            format!("Exact totals under perfect play ({game}):")
        } else {
            format!("The best, proven over {field} ({game}):")
        }
    }

    fn details(&self, rows: &[Row], unshown: usize) -> Vec<String> {
        let mut lines = Vec::from_iter(
            (unshown > 0)
                .then(|| format!("  and {} in {OPTIMAL_CSV}", counted(unshown, "more row"))),
        );
        if self.args.named.is_empty()
            && !rows.is_empty()
            && self.args.top.is_some_and(|top| rows.len() < top.min(self.guesses.len()))
        {
            lines.push("No other guess has a strategy that always wins.".into());
        }
        for row in rows {
            let word = &self.lists[row.guess];
            if let Some(tree) = &row.tree {
                let games =
                    tree.games_by_length().into_iter().zip(1..).filter(|&(games, _)| games > 0);
                let games: Vec<_> =
                    games.map(|(games, length)| format!("{games} in {length}")).collect();
                lines.push(format!("{word} wins {}.", games.join(", ")));
            } else if let Some(obstacle) = &row.obstacle {
                lines.push(format!(
                    "{word}: no strategy always wins; {}.",
                    strategy::obstacle(self.lists, Some(word), obstacle)
                ));
            }
        }
        lines
    }

    fn json(&self, rows: &[Row], obstacle: Option<&Obstacle>) -> Value {
        let answers = self.position.answers.len();
        let obstacle_json =
            |obstacle: Option<&Obstacle>| obstacle.map(|o| strategy::obstacle_json(self.lists, o));
        let row = |row: &Row| {
            json!({
                "rank": row.rank,
                "word": self.lists[row.guess].as_str(),
                "total_guesses": row.total,
                "average_guesses": row.total.map(|total| rounded(f64::from(total) / answers as f64)),
                "distribution": row.tree.as_ref().map(|tree| strategy::distribution(&tree.games_by_length())),
                "obstacle": obstacle_json(row.obstacle.as_ref()),
            })
        };
        json!({
            "answers": answers,
            "hard": self.position.hard.is_some(),
            "guesses_left": self.position.guesses_left,
            "openers": Value::from_iter(rows.iter().map(row)),
            "obstacle": obstacle_json(obstacle),
        })
    }
}
