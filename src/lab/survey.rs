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

/// About a second on two cores.
pub(super) const WORK: u64 = 2_000_000_000;
/// On some eighty lists the best was nearly always among the first six by estimate. The rest are runners-up.
const FEWEST_SOLVED: usize = 20;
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
    /// estimate were as much too high as any so far.
    pub(super) fn try_the_leaders(
        &self,
        table: &SolvedTable,
        order: &[(usize, f64)],
        progress: &dyn Progress,
    ) -> Result<Found> {
        let stands_out = |found: &Found| {
            let solved = found.iter().zip(order).filter(|((_, figure), _)| figure.has_a_strategy());
            let solved =
                Vec::from_iter(solved.filter_map(|((_, figure), (_, estimate))| {
                    figure.average().zip(Some(estimate))
                }));
            let best = solved.iter().map(|&(average, _)| average).fold(f64::MAX, f64::min);
            let luckiest = solved
                .iter()
                .map(|&(average, estimate)| average - estimate)
                .fold(f64::MAX, f64::min);
            solved.len() >= tune("FEW", FEWEST_SOLVED as u64) as usize
                && order.get(found.len()).is_none_or(|(_, next)| next + luckiest > best)
        };
        let guesses = Vec::from_iter(order.iter().take(MOST_TRIED).map(|&(guess, _)| guess));
        self.try_in_turn(table, &guesses, tune("WORK", WORK), &stands_out, progress)
    }

    /// Tries `guesses` until they have taken so much `work`, or what is found `is_enough`. Threads run ahead, but
    /// results count in turn and each as if nothing else had been asked, so it always ends at the same guess.
    pub(super) fn try_in_turn(
        &self,
        table: &SolvedTable,
        guesses: &[usize],
        work: u64,
        is_enough: &(dyn Fn(&Found) -> bool + Sync),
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
            if spent >= work || is_enough(&found) {
                running.cancel();
                return Err(Error::Stopped);
            }
            Ok(())
        };
        unless_stopped(in_turn(guesses, !progress.is_counted(), try_one, take).0)?;
        Ok(found)
    }
}

pub(super) fn tune(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse::<f64>().unwrap() as u64)
}
