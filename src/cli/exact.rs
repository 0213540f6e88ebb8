//! `rank-openers --exact`: making the solved tables.

use anyhow::{Result, bail};
use wordlab::phrase::counted;
use wordlab::{Error, Goal, Job, Lists, Mode, Position, Rules, SolvedTable, Solver};

use super::console::Console;
use super::folder::{Folder, Staged};
use super::interrupt::{self, Interrupted};
use super::saved::Saved;

pub const TABLES: [(Mode, &str); 2] =
    [(Mode::Normal, "solved-normal.txt"), (Mode::Hard, "solved-hard.txt")];
const ADVICE: &str = "Ctrl-C keeps what is known; --exact 100 and --familiar have less to do";

/// Reaches `goal` for the openers in each mode, and leaves the result in the folder's progress files.
pub fn solve(lists: &Lists, goal: Goal, folder: &Folder, console: &Console) -> Result<()> {
    interrupt::be_gentle();
    for (mode, _) in TABLES {
        let known = known(lists, mode);
        if !known.reaches(&lists.openers(), goal) {
            // `solve` resumes from the same files, so nothing of a built-in table may get into them.
            fill(lists, &SolvedTable::new(known.position()), goal, folder, console)?;
        }
    }
    Ok(())
}

/// Each mode's finished table, as far as `goal`.
pub fn stage(lists: &Lists, goal: Goal, folder: &Folder) -> Result<Vec<Staged>> {
    let stage = |(mode, name)| folder.stage_bytes(name, &[known(lists, mode).finished_text(goal)]);
    TABLES.into_iter().map(stage).collect()
}

fn known(lists: &Lists, mode: Mode) -> SolvedTable<'_> {
    let start = Position::new(lists, Rules { mode, ..Rules::default() }, &[]);
    SolvedTable::stored(lists, &start).unwrap_or_else(|| SolvedTable::new(&start))
}

fn fill(
    lists: &Lists,
    table: &SolvedTable,
    goal: Goal,
    folder: &Folder,
    console: &Console,
) -> Result<()> {
    let (solver, openers) = (Solver::new(lists, Solver::DEFAULT_MEMORY)?, lists.openers());
    let job = Job::new(&solver, table, openers.clone(), goal)?;
    let saved = Saved::resume(table, folder, "")?;
    let (mode, path) = (table.position().mode().name(), saved.path.display().to_string());
    console.note(&match job.tried() {
        0 => format!("solving {mode} mode into {path}"),
        tried => format!(
            "resuming {mode} mode with {} already tried in {path}",
            counted(tried, "opener")
        ),
    });
    let append = |line: &str| saved.append(line);
    let proof = console.with_progress(ADVICE, |progress| job.prove(Some(&append), progress));
    if proof.is_ok() && goal != Goal::Each {
        saved.replace_appended(&table.closing_lines(&openers, goal))?;
    }
    saved.close(true)?;
    if let Err(Error::Stopped { .. }) = proof {
        console.aside(&format!("Saved {path}; the same command resumes from it."))?;
        bail!(Interrupted);
    }
    Ok(proof?)
}
