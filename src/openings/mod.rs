//! Openings: words that are played whatever the colours.

mod contest;
mod couples;
mod leaders;
mod meter;
mod pairs;
mod prefix;
mod ranked;
mod sequence;
mod sift;
#[cfg(test)]
mod tests;
mod triples;

pub use contest::{OpeningKind, OpeningOptions, rank_openings, rank_pairs};
pub use ranked::{Openings, Pair, Pairs, RankedOpening};
pub use sequence::{Opening, Step};
