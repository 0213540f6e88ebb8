//! `completions`

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

/// Print a script that completes wordlab's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  eval \"$(wordlab completions bash)\"")]
pub struct Args {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<()> {
    // The generator panics if it cannot write, as on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "wordlab", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
