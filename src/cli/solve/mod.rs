//! `solve`

mod summary;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wordlab::game::Goal;
use wordlab::phrase::counted;
use wordlab::report::csv;
use wordlab::report::strategy::{self, Label};
use wordlab::solver::{Job, Scope};
use wordlab::{Error, Game, Lab, Lists, Progress};

use super::console::Console;
use super::explain::Usage;
use super::folder::{Folder, name_unless_partial};
use super::interrupt::{self, Interrupted};
use super::options::{Common, Familiar, GoalArgs, Json, Out, RuleArgs, memory_size, up_to};
use super::saved::{self, Saved};
use super::trees;

const OPTIMAL_CSV: &str = "optimal.csv";

/// Find what an opener costs under perfect play, or prove which is best
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab solve salet crane --tree\n  wordlab solve --after salet:bbbbb --top 5"
)]
pub struct Args {
    /// The openers to solve [default: find the best]
    #[arg(value_name = "WORD", conflicts_with_all = ["top", "all", "openers", "familiar"])]
    named: Vec<String>,

    /// Prove the best N, ties included
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX.into()))]
    top: Option<usize>,

    /// Solve every opener; an interrupted run resumes
    #[arg(long, conflicts_with = "top")]
    all: bool,

    /// Only the words in this file compete
    #[arg(long, value_name = "FILE")]
    openers: Option<PathBuf>,

    #[command(flatten)]
    familiar: Familiar,

    /// Start after this clue, such as crane:bbggb
    #[arg(long, value_name = "CLUE")]
    after: Vec<String>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    goal: GoalArgs,

    /// Try only N guesses a position: quick, but no proof
    #[arg(long, value_name = "N", value_parser = up_to(u32::MAX.into()))]
    width: Option<usize>,

    /// Do worker I's part; a last run without it merges all N
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with_all = ["named", "width", "tree"])]
    shard: Option<[usize; 2]>,

    /// Write the strategy of each named word, or of the best
    #[arg(long)]
    tree: bool,

    /// The most that the memo may take
    #[arg(long, value_name = "SIZE", default_value = "768MiB", value_parser = memory_size)]
    memory: u64,

    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

fn shard(text: &str) -> Result<[usize; 2], &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| Some([i.parse().ok()?, n.parse().ok()?]));
    parts.filter(|[i, n]| (1..=*n).contains(i)).ok_or("give I/N with I from 1 to N, such as 3/8")
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.openers.as_deref(), args.json.json)?;
    let lab = args.out.lab(args.familiar.narrow(lists)?).with_memory(args.memory);
    let clues: Vec<_> = args.after.iter().map(|clue| lab.clue(clue)).collect::<Result<_, _>>()?;
    let game = Game::new(&lab, args.goal.added_to(args.rules.rules()), &clues)?;
    let guesses = args.guesses(&lab, &game)?;
    let mut names = vec![OPTIMAL_CSV.to_owned()];
    if args.tree && !args.named.is_empty() {
        names.extend(guesses.iter().flat_map(|&guess| strategy::file_names(&lab[guess])));
    }
    let folder = args.out.prepare(&names, &args.common, args.openers.as_deref())?;
    let job = lab.job(game.position(), guesses.clone(), args.scope())?;

    interrupt::be_gentle();
    let advice = "Ctrl-C shows and keeps what is known; --width N is quick, but proves less";
    let (solution, kept) = console.with_progress(advice, |progress| {
        let kept = args.work(&lab, &job, &folder, &console, progress)?;
        anyhow::Ok((job.solution(args.named.len().max(1), progress)?, kept))
    })?;

    // A worker's part is no result, and a run that found nothing must not replace one.
    let (mut written, is_partial) = (None, interrupt::has_come());
    let file = name_unless_partial(OPTIMAL_CSV, is_partial);
    if args.shard.is_none() && (solution.undecided == 0 || !solution.openers.is_empty()) {
        let mut files = vec![folder.stage_bytes(
            &file,
            &csv::encode(&summary::rows(&solution, solution.openers.len(), true)),
        )?];
        for row in solution.openers.iter().filter(|_| args.tree && !is_partial) {
            let staged = row
                .tree
                .as_ref()
                .map(|tree| trees::stage(&folder, tree, &Label::of_row(&lab, &game, row)));
            files.extend(staged.transpose()?.into_iter().flatten());
        }
        written = Some(folder.commit(files)?);
        trees::name_others(&folder, || job.table().fingerprint(), &console);
    }
    console.show(&solution, || args.describe(&solution, &game, guesses.len(), &file, &console))?;
    written.iter().chain(&kept).try_for_each(|sentence| console.aside(sentence))?;
    ensure!(!interrupt::has_come(), Interrupted);
    Ok(())
}

impl Args {
    fn scope(&self) -> Scope {
        if self.all || !self.named.is_empty() {
            Scope::Each
        } else {
            Scope::Best(self.top.unwrap_or(1))
        }
    }

    /// The named words, or those that may be tried.
    fn guesses(&self, lists: &Lists, game: &Game) -> Result<Vec<usize>> {
        let (position, usage) = (game.position(), |text: &str| Usage(text.into()));
        ensure!(!game.is_won(), usage("these clues end with a win, so nothing is left to solve"));
        ensure!(
            !position.answers().is_empty(),
            "no listed answer fits these clues; `wordlab suggest` goes on to other words"
        );
        ensure!(
            position.guesses_left().allows(1),
            usage("these clues use up every guess; raise --max-guesses")
        );
        ensure!(
            position.goal() != Goal::Within(0),
            usage("these clues use up every guess of --within; raise it")
        );
        if self.named.is_empty() {
            let (legal, illegal): (Vec<_>, Vec<_>) =
                lists.openers().into_iter().partition(|&g| position.allows(&lists[g]));
            ensure!(!legal.is_empty(), Error::Illegal(lists[illegal[0]].clone(), position.mode()));
            let [worker, workers] = self.shard.unwrap_or([1, 1]);
            return Ok(legal.into_iter().skip(worker - 1).step_by(workers).collect());
        }
        let mut guesses = Vec::new();
        for word in &self.named {
            let Some(guess) = lists.find(&lists.word(word)?) else {
                bail!(Usage(format!(
                    "{word} is not an allowed guess; `wordlab opener` scores any word"
                )));
            };
            guesses.extend((!guesses.contains(&guess)).then_some(guess));
        }
        Ok(guesses)
    }

    /// Works until the job is done or interrupted. Returns a sentence if it leaves more to do later.
    fn work(
        &self,
        lab: &Lab,
        job: &Job,
        folder: &Folder,
        console: &Console,
        progress: &dyn Progress,
    ) -> Result<Option<String>> {
        if let Some(width) = self.width {
            return Ok(job.cut(width, progress).map(|()| None)?);
        }
        if !self.named.is_empty() {
            // Named words are always searched, which checks what is stored of them.
            job.prove(None, progress)?;
            let found = job.table().survey_text();
            lab.read_tables_into(job.table())?;
            return found.iter().try_for_each(|text| saved::keep(text, folder)).map(|()| None);
        }
        lab.read_tables_into(job.table())?;
        let suffix = self.shard.map(|[worker, workers]| format!("-{worker}-of-{workers}"));
        let saved = Saved::new(job.table(), folder, suffix.as_deref().unwrap_or_default());
        if let done @ 1.. = job.tried() {
            console.note(&format!(
                "resuming with {} already tried in {}",
                counted(done, "opener"),
                folder.path.display()
            ));
        }
        job.prove(Some(&|line| saved.append(line)), progress)?;
        let next_step = match self.shard {
            _ if interrupt::has_come() => Some("the same command resumes from it"),
            Some(_) => {
                Some("with every worker's file in one folder, run the command without --shard")
            }
            None => None,
        };
        let saved = saved.close()?.zip(next_step);
        Ok(saved.map(|(path, step)| format!("Saved {}; {step}.", path.display())))
    }
}
