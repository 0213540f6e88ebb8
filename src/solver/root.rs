//! The position that a call starts from, where any word may be tried.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, mirror};
use super::order::most_promising_first;
use super::search::{Scratch, Search, Searched};
use super::table::Table;
use crate::budget::Stopped;
use crate::game::{Mode, Place, Position, Word};
use crate::in_order::in_order;
use crate::matrix::Kernel;
use crate::podium::Podium;

/// The exact cost of playing `guess`; or if the work is stopped, a lower bound. Each bucket gets a
/// table of its own, so the whole position's is never built.
pub(super) fn total(search: &Search, position: &Position, guess: &Word) -> Result<Cost, Cost> {
    if !position.guesses_left().allows(1) {
        return Ok(NO_STRATEGY);
    }
    let mut outcomes = Vec::from_iter(position.outcomes(guess).into_iter().map(|b| b.next));
    // A bucket with no strategy ends the work, and in hard mode the small ones often hold one.
    if position.mode() != Mode::Normal {
        outcomes.reverse();
    }
    // The work grows much faster than the bucket.
    let steps = |next: &Position| next.answers().len().pow(2) as u64;
    search.progress.start(&format!("Solving {guess}"), outcomes.iter().map(steps).sum());
    let least = |next: &Position| Bound::least(next.answers().len());
    let total = position.answers().len() as Cost + outcomes.iter().map(least).sum::<Cost>();
    let total = AtomicU32::new(total);
    let solved = in_order(&outcomes, !search.progress.is_counted(), |(), next| {
        match search.cost(next, || next.other_guesses()).map_err(Some)? {
            NO_STRATEGY => return Err(None),
            cost => total.fetch_add(cost - least(next), Relaxed),
        };
        search.progress.advance(steps(next));
        Ok(())
    });
    match solved {
        Ok(()) => Ok(total.into_inner()),
        Err(None) => Ok(NO_STRATEGY),
        Err(Some(Stopped)) => Err(total.into_inner()),
    }
}

/// A position made ready for trying any guess, even one that its table leaves out.
pub(super) struct Root<'a> {
    search: &'a Search<'a>,
    kernel: Kernel,
    pub table: Table<'a>,
}

impl<'a> Root<'a> {
    /// The position has an answer and a guess left. `others` are as a [`Table`] takes them.
    pub fn new(search: &'a Search, position: &Position<'a>, others: &[usize]) -> Searched<Self> {
        let kernel = Kernel::new(position.words(), position.answers());
        Ok(Self { search, kernel, table: search.table(position, others)? })
    }

    pub fn cost(&self, guess: usize, cutoff: Cost, scratch: &mut Scratch) -> Searched<Cost> {
        let position = &self.table.position;
        let word = &position.words()[guess];
        let buckets = scratch.partition.measure_word(&self.kernel, word);
        let least = mirror(position.answers().len(), buckets + u32::from(position.can_win(guess)));
        let wins_outright = position.answers() == [guess];
        if least >= cutoff || wins_outright {
            return Ok(least);
        }
        self.search.cost_of_guess(self.table.root(), word, least, scratch, cutoff)
    }

    /// Offers the `podium` each of `guesses` that always wins and earns a place on it.
    pub fn rank(&self, guesses: &[usize], podium: &Podium<Cost, Place>) -> Searched<()> {
        let (position, progress) = (&self.table.position, self.search.progress);
        self.search.spend(guesses.len() * (100 + 2 * position.answers().len()))?;
        let promising = most_promising_first(position, guesses);
        progress.start("Trying each guess", promising.len() as u64);
        in_order(&promising, !progress.is_counted(), |scratch: &mut Scratch, &guess| {
            // One above the last place, so that ties are solved exactly too.
            let cutoff = podium.last().map_or(NO_STRATEGY, |(last, ..)| last + 1);
            let cost = self.cost(guess, cutoff, scratch)?;
            if cost < cutoff && podium.offer(cost, position.place(guess), ()) {
                progress.best_so_far(&format!("{} {cost}", position.words()[guess]));
            }
            progress.advance(1);
            Ok(())
        })
    }
}
