//! What can go wrong, in words that name the cause.

use std::io;

/// A failure, with a one-line message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened or read.
    #[error("cannot read {file}: {cause}")]
    Read {
        /// The file, as it was named.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A file's content is not a usable list.
    #[error("{file}: {problem}")]
    List {
        /// The file, as it was named.
        file: String,
        /// What is wrong, and on which lines.
        problem: String,
    },
    /// A word, clue or option is malformed, or does not suit the lists.
    #[error("{0}")]
    Argument(String),
    /// The clues leave no word.
    #[error("{0}")]
    NothingFits(String),
    /// The job cannot fit in memory.
    #[error("{0}")]
    TooLarge(String),
    /// The solver's strategy failed its independent check. This is a bug.
    #[error("the strategy failed its check: {0}")]
    Unsound(String),
}

/// The result of any fallible call in this crate.
pub type Result<T> = std::result::Result<T, Error>;
