//! The best pairs, out of all of them.
//!
//! Each word meets every word that is worse on its own. A [`screen`] rules out nearly all of those
//! partners by a bound, the meter rules out most of the rest by counting until the pair is out of the
//! running, and what is left is scored in full.

mod by_guesses;
mod by_measure;
mod screen;
mod words;

pub(super) use by_guesses::by_guesses;
pub(super) use by_measure::by_measure;
