//! The game itself: words, patterns, clues, rules and positions.

mod alphabet;
mod clue;
mod fact;
mod goal;
mod hard_mode;
mod pattern;
mod position;
mod round;
mod rules;
mod strict_mode;
mod tiling;
mod vocabulary;
mod weights;
mod word;

pub use alphabet::Alphabet;
pub use clue::Clue;
pub(crate) use fact::Fact;
pub use goal::Goal;
pub use hard_mode::HardMode;
pub use pattern::{Pattern, Tile};
pub use position::{Bucket, Position};
pub(crate) use position::{Place, grouped};
pub use round::Round;
pub use rules::{Limit, Mode, Rules, STANDARD_GUESSES};
pub(crate) use rules::{Needless, Rule};
use strict_mode::StrictMode;
pub use tiling::{Tiles, Tiling};
pub use vocabulary::Vocabulary;
pub(crate) use vocabulary::{MAX_WORDS, distinct};
pub(crate) use weights::{to_lowest_terms, whole_weights};
pub use word::Word;
pub(crate) use word::{Letter, MAX_LENGTH, MIN_LENGTH};
