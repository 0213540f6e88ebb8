//! Results in the sentences that the command and the app share, and under the names that they have in JSON.
//! Nothing reads a sentence back: whatever shows one in parts is given the parts.

mod advice;
pub(crate) mod fields;
mod opener;
mod review;

pub use advice::{Pick, Verdict};

use crate::solver::Figure;

/// What goes before a figure's number in a sentence.
pub fn qualifier(figure: Figure) -> &'static str {
    match figure {
        Figure::AtMost(_) => "at most ",
        Figure::Estimate(_) => "about ",
        Figure::Exact(_) | Figure::CanLose => "",
    }
}
