//! `matrix`

use anyhow::Result;
use wordlab::report::npy;

use super::options::{Common, Out};

const FILES: [&str; 3] = ["matrix.npy", "matrix-guesses.txt", "matrix-answers.txt"];

/// Write the guesses-by-answers table of pattern codes for NumPy
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wordlab matrix --lists nyt")]
pub struct Args {
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(None, false)?;
    let folder = args.out.prepare(&FILES, &args.common, None)?;
    let [matrix, guesses, answers] = FILES;
    let guess_lines: String = lists.guesses().iter().map(|guess| format!("{guess}\n")).collect();
    let answer_lines: String = lists.answers().iter().map(|&a| format!("{}\n", lists[a])).collect();
    let files = vec![
        console.with_progress("try shorter lists", |progress| {
            folder.stage(matrix, |file| Ok(npy::write(&lists, file, progress)?))
        })?,
        folder.stage_bytes(guesses, &[guess_lines])?,
        folder.stage_bytes(answers, &[answer_lines])?,
    ];
    Ok(console.aside(&folder.commit(files)?)?)
}
