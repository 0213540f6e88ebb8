//! Where a proof is too much work: trying guesses in the order of their estimates, within a budget.

use std::slice::from_ref;
use std::sync::Arc;

use super::{Effort, Lab};
use crate::budget::{Budget, Progress, unless_stopped};
use crate::error::{Error, Result};
use crate::game::Position;
use crate::ranking::Estimator;
use crate::solver::{Figure, SolvedTable};
use crate::threads::{in_turn, locked};

/// The best has a chance to stand out once so many guesses are solved, or so much work is done.
const ENOUGH_SOLVED: usize = 20;
pub(super) const ENOUGH_WORK: u64 = 150_000_000;
const MOST_WORK: u64 = 1_200_000_000;
/// How much further an estimate may be too high than any that has been seen so far.
const MARGIN: f64 = 0.01;
/// In hard mode half of the openers may lose, each at little cost.
const MOST_TRIED: usize = 200;

/// Guesses with what was found of each. One that was too much work has its estimate.
pub(super) type Found = Vec<(usize, Figure)>;

impl Lab {
    /// The `guesses` with their estimates, the best first.
    pub(super) fn by_estimate(&self, position: &Position, guesses: &[usize]) -> Vec<(usize, f64)> {
        let of_each = |guesses: &[usize]| Estimator::new(position).of_each(guesses);
        let estimates = match position.is_start() {
            // Each mode and each kind of word asks for these. No lock is held meanwhile, since the threads share
            // out the work.
            true => {
                let known = locked(&self.answers.first_estimates).clone();
                let all = known.unwrap_or_else(|| {
                    Arc::from(of_each(&Vec::from_iter(0..self.guesses().len())))
                });
                *locked(&self.answers.first_estimates) = Some(all.clone());
                guesses.iter().map(|&guess| all[guess]).collect()
            }
            false => of_each(guesses),
        };
        let mut order = Vec::from_iter(guesses.iter().copied().zip(estimates));
        order.sort_by_cached_key(|&(guess, estimate)| (estimate.to_bits(), position.place(guess)));
        order
    }

    /// Goes down an `order` by estimate until the best stands out: until the next guess would lose to it, even if its
    /// estimate were a little further out than any so far.
    pub(super) fn try_the_leaders(
        &self,
        table: &SolvedTable,
        order: &[(usize, f64)],
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Found> {
        let most_work = effort.work().map_or(MOST_WORK, |work| work.min(MOST_WORK));
        let is_enough = |found: &Found, work: u64| {
            let (mut solved, mut best, mut luckiest) = (0, f64::MAX, f64::MAX);
            for ((_, figure), (_, estimate)) in found.iter().zip(order) {
                if let Some(average) = figure.average().filter(|_| figure.has_a_strategy()) {
                    solved += 1;
                    (best, luckiest) = (best.min(average), luckiest.min(average - estimate));
                }
            }
            let is_beaten = |(_, next): &(usize, f64)| next + luckiest - MARGIN > best;
            let has_a_chance = solved >= ENOUGH_SOLVED || solved > 1 && work >= ENOUGH_WORK;
            work >= most_work || has_a_chance && order.get(found.len()).is_none_or(is_beaten)
        };
        let guesses = Vec::from_iter(order.iter().take(MOST_TRIED).map(|&(guess, _)| guess));
        self.try_in_turn(table, &guesses, &is_enough, progress)
    }

    /// Tries `guesses` until what is found, with the work that it took, `is_enough`. Threads run ahead, but
    /// results count in turn and each as if nothing else had been asked, so it always ends at the same guess.
    pub(super) fn try_in_turn(
        &self,
        table: &SolvedTable,
        guesses: &[usize],
        is_enough: &(dyn Fn(&Found, u64) -> bool + Sync),
        progress: &dyn Progress,
    ) -> Result<Found> {
        let (mut found, mut spent, running) = (Vec::new(), 0, &Budget::until_cancelled(progress));
        let try_one = |(): &mut (), &guess: &usize| match table.best_known(guess) {
            Some(figure) => Ok((figure, 0)),
            None => self.tried(table.position(), from_ref(&self[guess]), Effort::Brief, running),
        };
        let take = |&guess: &usize, (figure, took): (Figure, u64)| {
            progress.spend(0)?;
            progress.advance(took);
            found.push((guess, figure));
            spent += took;
            if is_enough(&found, spent) {
                running.cancel();
                return Err(Error::Stopped);
            }
            Ok(())
        };
        unless_stopped(in_turn(guesses, !progress.is_counted(), try_one, take).0)?;
        Ok(found)
    }
}
