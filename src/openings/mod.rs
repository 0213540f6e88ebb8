//! Openings: words that are played whatever the colours.

mod pairs;
mod sequence;

pub use pairs::{Pair, Pairs, rank_pairs, rank_partners};
pub use sequence::{Opening, Step};
