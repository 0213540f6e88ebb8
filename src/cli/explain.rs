//! The library's errors, with the options that would help.

use std::process::ExitCode;

use wordlab::Error;
use wordlab::error::{Fault, Problem, WordFault};

/// Arguments that parse, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub fn exit_code(error: &anyhow::Error) -> ExitCode {
    use Error::*;
    let cause = error
        .downcast_ref()
        .map(|error| if let OnBoard { fault, .. } = error { fault } else { error });
    match cause {
        Some(
            Read { .. }
            | List { .. }
            | NothingFits(_)
            | UnusedColumn(_)
            | WrongTable { .. }
            | TooLarge { .. },
        )
        | Some(TooManyAnswers(_) | Stopped | Unsound(_)) => ExitCode::FAILURE,
        None if !error.is::<Usage>() => ExitCode::FAILURE,
        _ => ExitCode::from(2),
    }
}

pub fn message(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(Error::List { problem, .. }) => format!("{error:#}{}", remedy(problem)),
        Some(Error::WrongTable { .. }) => {
            format!("{error:#}; move the output folder's tables away to solve afresh")
        }
        Some(Error::TooLarge { .. }) => format!("{error}; ask for less, or use shorter lists"),
        Some(Error::Length(_)) => format!("--{error}"),
        Some(Error::NotALetterPair(_)) => format!("--same-letters: {error}"),
        Some(Error::DefaultWeight(_)) => format!("--default-weight: {error}"),
        Some(Error::NotADigraph(_)) => format!("--digraphs: {error}"),
        Some(Error::UnusedColumn(_)) => format!("--column: {error}"),
        _ => format!("{error:#}"),
    }
}

fn remedy(problem: &Problem) -> String {
    let remedy = match problem {
        Problem::NotText { .. } => {
            "name its encoding, as in --encoding windows-1252, or save it as CSV in UTF-8"
        }
        Problem::IsUtf8 { .. } => {
            "limit --encoding to the file that needs it, as in --encoding answers=NAME"
        }
        Problem::WhichTiles { .. } => "choose --tiles code-points or --tiles graphemes",
        Problem::WhichList(_) => "choose one with --column, by name or number",
        Problem::WhichColumn(_) => "choose one with --column",
        Problem::NoColumn { .. } => "--column answers=NAME applies to one list",
        Problem::HeaderOrWord { text, column, .. } => {
            &format!("use --column {text} if it is a header, or --column {column} if it is a word")
        }
        Problem::Faults { faults, .. } if faults[0].may_be_header => {
            "if the first is a header, name it with --column; or to take only the words of one length, use --length N"
        }
        Problem::Faults { has_mixed_lengths: true, .. } => {
            "to take only the words of one length, use --length N; if letters such as ch share a tile, use --digraphs"
        }
        Problem::Faults { faults, .. } if faults.iter().all(has_symbols) => {
            "if digits and punctuation are letters in this game, use --symbols"
        }
        Problem::UnlikeGuesses { .. } => {
            "give both --guesses and --answers, or one file for both with --words"
        }
        Problem::NoWeight(_) => "--default-weight W gives them one",
        Problem::OnlyAnIndex(_) => "if it holds the weights, name it with --weight-column",
        Problem::WhichNumbers(_) => "choose one with --weight-column",
        _ => return String::new(),
    };
    format!("; {remedy}")
}

fn has_symbols(fault: &Fault) -> bool {
    fault.fault == WordFault::NotLetters && !fault.text.contains(char::is_whitespace)
}
