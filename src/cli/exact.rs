//! `rank-openers --exact`: making the solved tables.

use std::path::PathBuf;

use anyhow::{Result, bail};
use wordlab::phrase::counted;
use wordlab::{Error, Goal, Job, Lists, Mode, Position, Rules, SolvedTable, Solver};

use super::console::Console;
use super::folder::{Folder, Staged};
use super::interrupt::{self, Interrupted};
use super::saved::{self, Saved};

pub const TABLES: [(Mode, &str); 2] =
    [(Mode::Normal, "solved-normal.txt"), (Mode::Hard, "solved-hard.txt")];
const ADVICE: &str = "Ctrl-C keeps what is known; --exact 100 and --familiar have less to do";

/// Reaches `goal` for the openers in each mode, and leaves the result in the folder's progress files.
pub fn solve(lists: &Lists, goal: Goal, folder: &Folder, console: &Console) -> Result<()> {
    interrupt::be_gentle();
    for (mode, _) in TABLES {
        let known = known(lists, mode)?;
        if !known.reaches(&lists.openers(), goal) {
            // `solve` resumes from the same files, so nothing of a built-in table may get into them.
            fill(lists, &SolvedTable::new(known.position()), goal, folder, console)?;
        }
    }
    Ok(())
}

/// Each mode's finished table, as far as `goal`.
pub fn stage(lists: &Lists, goal: Goal, folder: &Folder) -> Result<Vec<Staged>> {
    let stage = |(mode, name)| folder.stage_bytes(name, &[known(lists, mode)?.finished_text(goal)]);
    TABLES.into_iter().map(stage).collect()
}

fn known(lists: &Lists, mode: Mode) -> Result<SolvedTable<'_>> {
    let start = Position::new(lists, Rules { mode, ..Rules::default() }, &[]);
    Ok(SolvedTable::stored(lists, &start)?.unwrap_or_else(|| SolvedTable::new(&start)))
}

fn fill(
    lists: &Lists,
    table: &SolvedTable,
    goal: Goal,
    folder: &Folder,
    console: &Console,
) -> Result<()> {
    let (solver, openers) = (Solver::new(lists, Solver::DEFAULT_MEMORY)?, lists.openers());
    saved::texts(&folder.path).iter().try_for_each(|text| table.read(text).map(drop))?;
    let (job, saved) = (Job::new(&solver, table, openers, goal)?, Saved::new(table, folder, ""));
    let (mode, path) = (table.position().mode().name(), folder.path.display());
    console.note(&match job.tried() {
        0 => format!("solving {mode} mode into {path}"),
        tried => format!(
            "resuming {mode} mode with {} already tried in {path}",
            counted(tried, "opener")
        ),
    });
    let append = |line: &str| saved.append(line);
    let proof = console.with_progress(ADVICE, |progress| job.prove(Some(&append), progress));
    let path = saved.close()?;
    if let Err(Error::Stopped) = proof {
        let sentence =
            |path: PathBuf| format!("Saved {}; the same command resumes from it.", path.display());
        path.map_or(Ok(()), |path| console.aside(&sentence(path)))?;
        bail!(Interrupted);
    }
    Ok(proof?)
}
