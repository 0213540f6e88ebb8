//! `rank-openers --exact`: making the solved tables.

use anyhow::{Result, ensure};
use wordlab::phrase::counted;
use wordlab::solver::Scope;
use wordlab::{Lab, Mode, Rules};

use super::console::Console;
use super::folder::{Folder, Staged};
use super::interrupt::{self, Interrupted};
use super::saved::Saved;

pub const TABLES: [(Mode, &str); 2] =
    [(Mode::Normal, "solved-normal.txt"), (Mode::Hard, "solved-hard.txt")];
const ADVICE: &str = "Ctrl-C keeps what is known; --exact 100 and --familiar have less to do";

/// Solves the openers in each mode as far as `scope`, into progress files in the folder.
pub fn solve(lab: &Lab, scope: Scope, folder: &Folder, console: &Console) -> Result<()> {
    interrupt::be_gentle();
    for (mode, _) in TABLES {
        let start = lab.start(Rules { mode, ..Rules::default() });
        if lab.table(&start)?.reaches(&lab.openers(), scope) {
            continue;
        }
        let job = lab.job(&start, lab.openers(), scope)?;
        // `solve` resumes from the same files, so nothing of a built-in table may get into them.
        lab.read_tables_into(job.table())?;
        let (mode, path) = (mode.name(), folder.path.display());
        console.note(&match job.tried() {
            0 => format!("solving {mode} mode into {path}"),
            tried => format!(
                "resuming {mode} mode with {} already tried in {path}",
                counted(tried, "opener")
            ),
        });
        let saved = Saved::new(job.table(), folder, "");
        console.with_progress(ADVICE, |bar| job.prove(Some(&|line| saved.append(line)), bar))?;
        if let Some(path) = saved.close()?.filter(|_| interrupt::has_come()) {
            console
                .aside(&format!("Saved {}; the same command resumes from it.", path.display()))?;
        }
        ensure!(!interrupt::has_come(), Interrupted);
    }
    Ok(())
}

/// Each mode's finished table, as far as `scope`.
pub fn stage(lab: &Lab, scope: Scope, folder: &Folder) -> Result<Vec<Staged>> {
    let stage = |(mode, name)| {
        let table = lab.table(&lab.start(Rules { mode, ..Rules::default() }))?;
        folder.stage_bytes(name, &[table.finished_text(scope)])
    };
    TABLES.into_iter().map(stage).collect()
}
