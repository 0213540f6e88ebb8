//! Exact answers at once or not at all, for a player who is waiting.

use super::search::Search;
use super::{Solved, finite};
use crate::{Lists, Position, Word};

/// Under a second on one core. It is counted, never timed, so advice is repeatable.
const WORK: u64 = 1_000_000_000;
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
        // An answer that tells the rest apart costs the least possible, and no other guess can.
        let (lists, answers) = (self.search.lists, &position.answers);
        if answers.len() <= 64 && position.guesses_left >= answers.len().min(2) {
            let is_perfect = |&&guess: &&usize| {
                position.outcomes(lists, &lists[guess]).len() + 1 == answers.len()
            };
            let total = 2 * answers.len() as u32 - 1;
            let perfect: Vec<_> =
                answers.iter().filter(is_perfect).map(|&guess| Solved { guess, total }).collect();
            if perfect.len() >= top {
                return Some(perfect);
            }
        }
        self.search.best(position, &position.legal_guesses(lists), top, &()).ok()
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
