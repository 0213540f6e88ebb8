//! What can go wrong, as data. Each message names the cause, and leaves the remedy to the caller.
#![allow(missing_docs, reason = "each message documents its variant and fields")]

mod problem;

use std::{fmt, io};

pub use problem::{Fault, Problem};

use crate::game::{Clue, Mode, Word};
use crate::phrase::some_of;

/// A failure, with a one-line message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {file}: {cause}")]
    Read { file: String, cause: io::Error },
    /// `file` is a file's name, or for words in memory, what they are for.
    #[error("{file}: {problem}")]
    List { file: String, problem: Problem },
    #[error("{text:?} {fault}")]
    Word { text: String, fault: WordFault },
    #[error("{0:?} is not a pattern: give each letter g (green), y (yellow) or b (grey)")]
    NotAPattern(String),
    #[error(
        "{0:?} is not a clue: the guessed word goes before its colours or squares, like crane:bbggb"
    )]
    NotAClue(String),
    #[error("{text:?} has {colours} colours for {letters} letters")]
    Colours { text: String, colours: usize, letters: usize },
    #[error("{0:?} is not a pair of single letters, like 'á=a'")]
    NotALetterPair(String),
    #[error("{0:?} is not a group of two or more letters, like ch")]
    NotADigraph(String),
    #[error("no file has a column or list '{0}'")]
    UnusedColumn(String),
    #[error("{0:?} is not a date, or could be two; write it like 2026-08-21")]
    NotADate(String),
    #[error("the default weight must be a finite number, zero or more, not {0}")]
    DefaultWeight(f64),
    #[error("length {0} is past the limit: words have 2 to 11 letters")]
    Length(usize),
    #[error("unknown encoding {0:?}; try windows-1252 or utf-16le")]
    Encoding(String),
    #[error("codes of {length} letters overflow {code_type}")]
    CodeOverflow { length: usize, code_type: &'static str },
    #[error("an opening needs at least one word")]
    EmptyOpening,
    #[error("a game needs at least one guess")]
    NoGuesses,
    #[error("ranking pairs by guesses needs a limit of at least 3")]
    NoGuessAfterPair,
    #[error("pairs cannot be ranked by {0}")]
    NotForPairs(&'static str),
    #[error("{0} won the game, so no clue can follow it")]
    ClueAfterWin(Clue),
    #[error("{0} is the answer, so no guess can follow it")]
    GuessAfterWin(Word),
    #[error("{typed} does not fit the answer, against which it is {actual}")]
    WrongColours { typed: Box<Clue>, actual: Box<Clue> },
    #[error("{mode} mode does not allow {0} after these clues", mode = .1.name())]
    Illegal(Word, Mode),
    #[error("{0}")]
    NothingFits(Box<Conflict>),
    #[error("a game has 1 to 32 boards, and no more than it has answers; not {0}")]
    Boards(usize),
    #[error("{0} boards need different secrets, but fewer answers have any weight")]
    TooFewSecrets(usize),
    #[error("{} mode is for one board", .0.name())]
    ModeOnBoards(Mode),
    #[error(
        "{text:?} needs colours for each of {boards} boards, with commas between them and - for one that is won"
    )]
    Patterns { text: String, boards: usize },
    #[error("it is not won yet, so it needs colours and not -")]
    NotWon,
    /// What went wrong on one of several boards, counting from 0.
    #[error("board {}: {fault}", board + 1)]
    OnBoard { board: usize, fault: Box<Error> },
    #[error("the position belongs to other lists than the lab's")]
    OtherLists,
    #[error("{job} needs {} MiB of memory, more than is free", bytes >> 20)]
    TooLarge { job: String, bytes: u64 },
    #[error("an exact search over {0} answers is past the limit of 65,535")]
    TooManyAnswers(usize),
    /// The [`Progress`](crate::Progress) refused more work. A [`Lab`](crate::Lab) never fails so: it returns
    /// what it knows.
    #[error("the search was stopped")]
    Stopped,
    /// A stored total, with another or with what a search has found.
    #[error("a solved table is wrong: the total of {word} cannot be both {} and {}", totals[0], totals[1])]
    WrongTable { word: Word, totals: [String; 2] },
    /// Two results of the search contradict each other. This is a bug.
    #[error("internal error: {0}")]
    Unsound(String),
}

impl From<crate::budget::Stopped> for Error {
    fn from(_: crate::budget::Stopped) -> Self {
        Self::Stopped
    }
}

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why some text is no word of this game. Its message follows the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordFault {
    #[error("is not a word: words are made of letters")]
    NotLetters,
    #[error("passes the limit of 65,536 different letters")]
    TooManyLetters,
    #[error("is not a word: it takes more than 255 bytes")]
    TooManyMarks,
    #[error("has length {0}, and the limit is 2 to 11 letters")]
    PastLimit(usize),
    #[error("has {has} letters, but the lists' words have {needs}")]
    OtherLength { has: usize, needs: usize },
    #[error("ends its game, but was played earlier in it too")]
    WinsEarlier,
    #[error("has {has} letters where most have {most}")]
    OddLength { has: usize, most: usize },
}

/// Why no allowed word fits some clues, and what was probably meant.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// The clue at fault.
    pub clue: Clue,
    /// The earlier clues that it contradicts: none if it is impossible in itself.
    pub with: Vec<Clue>,
    /// The likeliest first.
    pub corrections: Vec<Correction>,
}

/// A small change after which some word fits every clue.
#[derive(Clone, Debug)]
pub struct Correction {
    /// The clue to replace, counting from 0.
    pub turn: usize,
    pub clue: Clue,
    pub example: Word,
}

impl Conflict {
    /// Which clues disagree, each called by its `name`. Unlike the whole message, it gives away no word
    /// that may be the answer.
    pub fn reason(&self, name: impl Fn(&Clue) -> String) -> String {
        let clue = name(&self.clue);
        match &self.with[..] {
            [] => format!("{clue} is impossible: no allowed word gives those colours"),
            [one] => format!("{clue} conflicts with {}: no allowed word fits both", name(one)),
            _ => {
                format!("{clue} conflicts with the clues before it: no allowed word fits them all")
            }
        }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason(Clue::to_string))?;
        let fixes = self.corrections.iter().map(|fix| format!("{} ({})", fix.clue, fix.example));
        match &fixes.collect::<Vec<_>>()[..] {
            [] => write!(f, ". No small change would fit"),
            fixes => write!(f, ". With a small change, these would fit: {}", some_of(fixes, 6)),
        }
    }
}
