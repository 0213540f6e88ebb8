//! Openings: words that are played whatever the colours.
//!
//! Each module uses only those before it: `sequence`, `contest`, `leaders`, `loss`, `meter`, `prefix`,
//! `sift`, `couples`, then `pairs` and `triples`, and last `ranked`, which is the place to start reading.

mod contest;
mod couples;
mod leaders;
mod loss;
mod meter;
mod pairs;
mod prefix;
mod ranked;
mod sequence;
mod sift;
#[cfg(test)]
mod tests;
mod triples;

pub use contest::{OpeningKind, OpeningOptions};
pub(crate) use ranked::rank_openings;
pub use ranked::{Openings, RankedOpening};
pub use sequence::{Opening, Step};
