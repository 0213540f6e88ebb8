//! `rank-openers --exact`: making the solved tables.

use anyhow::{Result, ensure};
use wordlab::phrase::counted;
use wordlab::solver::{Scope, SolvedTable};
use wordlab::{Lab, Mode, Rules};

use super::console::Console;
use super::folder::{Folder, Staged};
use super::interrupt::{self, Interrupted};
use super::saved::Saved;

pub const MODES: [Mode; 2] = [Mode::Normal, Mode::Hard];
const ADVICE: &str = "Ctrl-C keeps what is known; --exact 100 and --familiar have less to do";

/// Solves the openers in each of `modes` as far as `scope`, and the popular ones, into progress files in the folder.
pub fn solve(
    lab: &Lab,
    scope: Scope,
    modes: &[Mode],
    folder: &Folder,
    console: &Console,
) -> Result<()> {
    interrupt::be_gentle();
    for &mode in modes {
        let start = lab.start(Rules { mode, ..Rules::default() });
        let (known, saved) =
            (lab.table(&start)?, Saved::new(&SolvedTable::new(&start), folder, ""));
        let mut jobs = vec![(lab.openers(), scope), (lab.popular(), Scope::Each)];
        jobs.retain(|(guesses, scope)| !known.reaches(guesses, *scope));
        jobs.truncate(if scope == Scope::Each { 1 } else { 2 });
        for (index, (guesses, scope)) in jobs.into_iter().enumerate() {
            let job = lab.job(&start, guesses, scope)?;
            // `solve` resumes from the same files, so nothing of a built-in table may get into them.
            lab.read_tables_into(job.table())?;
            let (mode, path) = (mode.name(), folder.path.display());
            match job.tried() {
                _ if index > 0 => {}
                0 => console.note(&format!("solving {mode} mode into {path}")),
                tried => console.note(&format!(
                    "resuming {mode} mode with {} already tried in {path}",
                    counted(tried, "opener")
                )),
            }
            console
                .with_progress(ADVICE, |bar| job.prove(Some(&|line| saved.append(line)), bar))?;
        }
        if let Some(path) = saved.close()?.filter(|_| interrupt::has_come()) {
            console
                .aside(&format!("Saved {}; the same command resumes from it.", path.display()))?;
        }
        ensure!(!interrupt::has_come(), Interrupted);
    }
    Ok(())
}

pub fn table_name(mode: Mode) -> String {
    format!("solved-{}.txt", mode.name())
}

/// The finished table of each of `modes`, as far as `scope`.
pub fn stage(lab: &Lab, scope: Scope, modes: &[Mode], folder: &Folder) -> Result<Vec<Staged>> {
    let stage = |&mode: &Mode| {
        let table = lab.table(&lab.start(Rules { mode, ..Rules::default() }))?;
        folder.stage_bytes(&table_name(mode), &[table.finished_text(scope, &lab.popular())])
    };
    modes.iter().map(stage).collect()
}
