//! Results in the sentences that the command and the app share, and under the names that they have in JSON.
//! Nothing reads a sentence back: whatever shows one in parts is given the parts.

mod advice;
pub(crate) mod fields;
mod opener;
mod review;

pub use advice::{Pick, Verdict};

use crate::phrase::percent;
use crate::solver::Figure;

/// What goes before a figure's number in a sentence.
pub fn qualifier(figure: Figure) -> &'static str {
    match figure {
        Figure::AtMost(_) => "at most ",
        Figure::Estimate(_) => "about ",
        Figure::Exact(_) | Figure::Within { .. } | Figure::CanLose => "",
    }
}

/// What a `figure` for the goal of a win by this `turn` of the game comes to, beside play `for_the_average`:
/// `wins 60.0% by guess 3, and takes 3.442 on average, 0.012 more than play for the average`.
pub fn quick_wins(figure: Figure, turn: usize, for_the_average: Option<Figure>) -> Option<String> {
    let (won, average) = (percent(figure.won_within()?), figure.average()?);
    let extra = for_the_average.filter(|other| other.has_a_strategy()).and_then(Figure::average);
    let extra = match extra.map(|least| average - least) {
        Some(extra @ 0.0005..) => format!(", {extra:.3} more than play for the average"),
        Some(_) => ", no more than play for the average".into(),
        None => String::new(),
    };
    Some(format!("wins {won} by guess {turn}, and takes {average:.3} on average{extra}"))
}
