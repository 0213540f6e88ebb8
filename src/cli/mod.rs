//! Arguments, and one file a command. Nothing outside this folder prints.

mod advice;
mod audit;
mod completions;
mod console;
mod exact;
mod explain;
mod folder;
mod interrupt;
mod lists;
mod matrix;
mod opener;
mod options;
mod progress;
mod prompt;
mod rank_openers;
mod rank_openings;
mod review;
mod saved;
mod simulate;
mod solve;
mod suggest;
mod summary;
mod temporary;
mod terminal;
mod trees;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "Example:\n  wordlab rank-openers\n\n\
    WORDLAB_LISTS and WORDLAB_HISTORY are the defaults for --lists and --history.";

/// Ranks Wordle openers, solves the game exactly, and helps with a game in progress.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    RankOpeners(rank_openers::Args),
    Opener(opener::Args),
    RankPairs(rank_openings::Pairs),
    RankTriples(rank_openings::Triples),
    Suggest(suggest::Args),
    Review(review::Args),
    Solve(solve::Args),
    Simulate(simulate::Args),
    Audit(audit::Args),
    Matrix(matrix::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::RankOpeners(args) => rank_openers::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Opener(args) => opener::run(&args),
        Command::RankPairs(args) => rank_openings::pairs(&args),
        Command::RankTriples(args) => rank_openings::triples(&args),
        Command::Suggest(args) => suggest::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<interrupt::Interrupted>() {
        return ExitCode::from(130);
    }
    let _ = writeln!(io::stderr(), "error: {}", explain::message(&error));
    explain::exit_code(&error)
}
