//! `solve`

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use wordlab::phrase::{capitalised, counted, some_of};
use wordlab::report::{Table, csv, strategy};
use wordlab::{Game, Lists, Position, Progress, Solution, SolvedOpener, SolvedTable, Solver};

use super::console::Console;
use super::explain::Usage;
use super::folder::Folder;
use super::options::{Common, Json, Out, RuleArgs, memory_size, up_to};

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

struct Job<'a> {
    args: &'a Args,
    console: &'a Console,
    solver: Solver<'a>,
    position: Position<'a>,
    /// The named words, or those that may be tried.
    guesses: Vec<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start_with(args.openers.as_deref(), args.json.json)?;
    let game = args.rules.game(&lists, &args.after)?;
    let job = Job::new(args, &lists, &game, &console)?;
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
    let solution = console.with_progress(advice, |progress| {
        let (totals, in_detail) = (job.totals(&folder, progress)?, args.named.len().max(1));
        anyhow::Ok(job.solver.solution(&job.position, totals, in_detail, progress)?)
    })?;

    let label = LazyCell::new(|| strategy::Label::new(&lists, &game));
    let mut files = vec![folder.stage_bytes(OPTIMAL_CSV, &csv::encode(&table(&solution.openers)))?];
    for tree in solution.openers.iter().filter_map(|row| row.tree.as_ref()).filter(|_| args.tree) {
        let [json_name, text_name] = strategy::file_names(&tree.guess);
        files.push(folder.stage_bytes(&json_name, &[strategy::json(tree, &label)])?);
        files.push(folder.stage_bytes(&text_name, &[strategy::text(tree, &label)])?);
    }
    let written = folder.commit(files)?;
    let mut others = folder.file_names();
    others
        .retain(|name| strategy::is_file_name(name) && !folder.mentions(name, &label.fingerprint));
    if !others.is_empty() {
        let (names, path) = (some_of(&others, 10), args.out.path().display());
        console.note(&format!("{path} still has trees for other lists, rules or clues: {names}"));
    }
    console.show(&solution, || job.describe(&solution))?;
    Ok(console.aside(&written)?)
}

fn table(rows: &[SolvedOpener]) -> Table<'_> {
    Table::of(rows)
        .column("rank", |row| row.rank)
        .column("word", |row| &row.word)
        .column("total_guesses", |row| row.total_guesses)
        .column("average_guesses", |row| row.average_guesses)
        .done()
}

impl<'a> Job<'a> {
    fn new(
        args: &'a Args,
        lists: &'a Lists,
        game: &Game<'a>,
        console: &'a Console,
    ) -> Result<Self> {
        let solver = Solver::new(lists, args.memory)?;
        let position = game.position().clone();
        ensure!(
            !game.is_won(),
            Usage("these clues end with a win, so nothing is left to solve".into())
        );
        ensure!(
            !position.answers().is_empty(),
            "no listed answer fits these clues; `wordlab suggest` goes on to other words"
        );
        ensure!(
            position.guesses_left().allows(1),
            Usage("these clues use up every guess; raise --max-guesses".into())
        );

        let mut guesses = Vec::new();
        if args.named.is_empty() {
            guesses = lists.openers();
            guesses.retain(|&guess| position.allows(&lists[guess]));
        }
        for word in &args.named {
            let Some(guess) = lists.find(&lists.word(word)?) else {
                bail!(Usage(format!(
                    "{word} is not an allowed guess; `wordlab opener` scores any word"
                )));
            };
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        Ok(Self { args, console, solver, position, guesses })
    }

    fn totals(
        &self,
        folder: &Folder,
        progress: &dyn Progress,
    ) -> Result<Vec<(usize, Option<u64>)>> {
        let Self { args, solver, position, guesses, .. } = self;
        if args.all {
            let table = self.fill_table(folder, progress)?;
            Ok(guesses.iter().map(|&guess| (guess, table.total(guess).flatten())).collect())
        } else if args.named.is_empty() {
            let best = solver.best(position, guesses, args.top.unwrap_or(1), progress)?;
            Ok(best.iter().map(|solved| (solved.guess, Some(solved.total))).collect())
        } else {
            let total = |guess: usize| solver.total(position, &position.words()[guess], progress);
            guesses.iter().map(|&guess| Ok((guess, total(guess)?))).collect()
        }
    }

    /// Each job has a file of its own, so other lists or rules neither reuse nor destroy it.
    fn fill_table(&self, folder: &Folder, progress: &dyn Progress) -> Result<SolvedTable<'a>> {
        let mut table = SolvedTable::new(&self.position);
        let name = format!("solve-{}.progress", &table.fingerprint()[..12]);
        let path = folder.target(&name)?;
        let mut resume = || {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            let mut saved = Vec::new();
            file.read_to_end(&mut saved)?;
            file.write_all(table.resume(&String::from_utf8_lossy(&saved))?.as_bytes())?;
            anyhow::Ok(file)
        };
        let file = resume().with_context(|| format!("cannot resume from {}", path.display()))?;
        let done = self.guesses.iter().filter(|&&guess| table.total(guess).is_some()).count();
        if done > 0 {
            let done = counted(done, "opener");
            self.console
                .note(&format!("resuming with {done} already solved in {}", path.display()));
        }
        let append = |line: &str| {
            (&file)
                .write_all(line.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))
        };
        table.fill(&self.solver, &self.guesses, append, progress)?;
        Ok(table)
    }

    fn describe(&self, solution: &Solution) -> io::Result<()> {
        let (Self { args, console, position, guesses, .. }, rows) = (self, &solution.openers);
        let (answers, mode) = (counted(solution.answers, "answer"), position.mode().name());
        let game = format!("{answers}, {mode} mode, at most {}", solution.guesses_left);
        let field = match &args.openers {
            Some(file) => format!("the {} in {}", counted(guesses.len(), "guess"), file.display()),
            None => format!("all {}", counted(guesses.len(), "guess")),
        };
        if rows.is_empty() {
            console.say(&format!("No strategy always wins, proven over {field} ({game})."))?;
            let why = solution.obstacle.as_ref().map(|why| capitalised(&why.describe(None)) + ".");
            return why.map_or(Ok(()), |why| console.say(&why));
        }
        console.say(&match args.all || !args.named.is_empty() {
            true => format!("Exact totals under perfect play ({game}):"),
            false => format!("The best, proven over {field} ({game}):"),
        })?;
        let shown = SHOWN.max(args.named.len()).min(rows.len());
        console.first_rows(&table(&rows[..shown]), rows.len(), OPTIMAL_CSV)?;
        if args.top.is_some_and(|top| rows.len() < top.min(guesses.len())) {
            console.say("No other guess has a strategy that always wins.")?;
        }
        for SolvedOpener { word, distribution, obstacle, .. } in rows {
            if let Some(games) = distribution {
                let games =
                    Vec::from_iter(games.iter().map(|(n, games)| format!("{games} in {n}")));
                console.say(&format!("{word} wins {}.", games.join(", ")))?;
            } else if let Some(why) = obstacle {
                console.say(&format!(
                    "{word}: no strategy always wins; {}.",
                    why.describe(Some(word))
                ))?;
            }
        }
        Ok(())
    }
}
