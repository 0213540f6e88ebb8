//! Exact answers at once or not at all, for a player who is waiting.

use super::search::Search;
use super::{Solved, finite};
use crate::{Lists, Position, Word};

/// Roughly half a second on one core. It is counted, never timed, so advice is repeatable.
const WORK: u64 = 1_500_000_000;
/// A position larger than this would use up the work to no end.
const MOST_ANSWERS: usize = 700;
const MEMORY: u64 = 64 << 20;

/// Each method returns `None` if it runs out of the work that all calls share.
pub(crate) struct QuickSolver<'a> {
    search: Search<'a>,
}

impl<'a> QuickSolver<'a> {
    /// `None` if the position is too large, or its answers are weighted.
    pub fn new(lists: &'a Lists, position: &Position) -> Option<Self> {
        let is_small = (1..=MOST_ANSWERS).contains(&position.answers.len());
        (is_small && !lists.is_weighted())
            .then(|| Self { search: Search::new(lists, MEMORY, Some(WORK)) })
    }

    /// As [`Solver::best`](super::Solver::best), over all guesses.
    pub fn best(&self, position: &Position, top: usize) -> Option<Vec<Solved>> {
        self.search.best(position, &position.legal_guesses(self.search.lists), top, &()).ok()
    }

    /// As [`Solver::total`](super::Solver::total).
    pub fn total(&self, position: &Position, guess: &Word) -> Option<Option<u32>> {
        self.search.total(position, guess, &()).ok().map(finite)
    }

    /// The most answers that can be won, with guesses that win that many.
    pub fn best_chance(&self, position: &Position) -> Option<(usize, Vec<usize>)> {
        if position.guesses_left < 2 {
            return Some((1, position.answers.clone()));
        }
        let (losses, guesses) = self.search.fewest_losses(position).ok()?;
        Some((position.answers.len() - losses as usize, guesses))
    }
}
