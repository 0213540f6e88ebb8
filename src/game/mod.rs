//! The rules of the game: words, patterns, clues and hard mode.

mod alphabet;
mod clue;
mod fact;
mod hard_mode;
mod pattern;
mod word;

pub use alphabet::Alphabet;
pub(crate) use alphabet::is_letters;
pub use clue::Clue;
pub(crate) use fact::Fact;
pub use hard_mode::HardMode;
pub use pattern::{Pattern, Tile};
pub use word::Word;
pub(crate) use word::{Letter, MAX_LENGTH, MIN_LENGTH};

/// The guesses that a standard game allows.
pub const STANDARD_GUESSES: usize = 6;
