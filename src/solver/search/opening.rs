//! The cost of given words. Each bucket gets a table of its own, so the whole position's is never built.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY};
use super::table::Table;
use super::{Search, family, key, settle};
use crate::error::Result;
use crate::game::{Bucket, Mode, Position, Word};
use crate::matrix::Seen;
use crate::phrase::spaced;
use crate::threads::{in_order, map_in_order};

/// The cost of playing an `opening`, from the `cost` of each bucket.
pub fn cost_by_buckets(
    search: &Search,
    position: &Position,
    opening: &[Word],
    cost: &(dyn Fn(&Bucket) -> Result<Cost> + Sync),
) -> Result<Cost> {
    let (paid, mut outcomes) = position.outcomes_of_opening(opening);
    if !position.guesses_left().allows(1) || has_a_lost_family(search, &outcomes)? {
        return Ok(NO_STRATEGY);
    }
    // A bucket with no strategy ends the work, and in hard mode the small ones often hold one.
    if position.mode() != Mode::Normal {
        outcomes.reverse();
    }
    // The work grows much faster than the bucket.
    let steps = |bucket: &Bucket| bucket.next.answers().len().pow(2) as u64;
    search
        .progress
        .start(&format!("Solving {}", spaced(opening)), outcomes.iter().map(steps).sum());
    let total = AtomicU64::new(paid);
    let solved = in_order(&outcomes, search.is_parallel(), |(), bucket| {
        match cost(bucket).map_err(Some)? {
            NO_STRATEGY => return Err(None),
            cost => total.fetch_add(cost, Relaxed),
        };
        search.progress.advance(steps(bucket));
        Ok(())
    });
    match solved {
        Ok(()) => Ok(total.into_inner()),
        Err(None) => Ok(NO_STRATEGY),
        Err(Some(error)) => Err(error),
    }
}

/// The same, with perfect play after the opening.
pub fn exact_cost(search: &Search, position: &Position, opening: &[Word]) -> Result<Cost> {
    cost_by_buckets(search, position, opening, &|bucket| search.cost(&bucket.next))
}

/// Nearly every guess that cannot always win fails on a family, which is quick to try.
pub fn has_a_lost_family(search: &Search, buckets: &[Bucket]) -> Result<bool> {
    for Bucket { next, .. } in buckets {
        search.spend(200 * next.answers().len())?;
        let smallest = 2 * next.guesses_left().at_most(next.answers().len());
        for (_, family) in family::of_position(next, 1, 2) {
            let is_suspect = family.answers().len() + 2 >= smallest || next.mode() != Mode::Normal;
            if is_suspect && search.cost(&family)? == NO_STRATEGY {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A proven lower bound on the cost of `guess`, which takes one count for each of its buckets.
pub fn at_least(search: &Search, position: &Position, guess: &Word) -> Result<Cost> {
    let (paid, outcomes) = position.outcomes_of_opening(std::slice::from_ref(guess));
    let bounds = map_in_order(&outcomes, search.progress, |Bucket { next, .. }| {
        Ok(match (settle::by_an_answer(next), search.recall(key::of_position(next))) {
            (Some((_, cost)), _) | (_, Some(Bound::Exact(cost))) => cost,
            _ => {
                let (table, tuning) =
                    (Table::new(search.solver, next, search.progress)?, search.solver.tuning);
                table.root().bound_by_counting(NO_STRATEGY, tuning, &mut Seen::default()).cost()
            }
        })
    });
    let add = |sum: Cost, bound: Result<Cost>| Ok((sum + bound?).min(NO_STRATEGY));
    bounds.into_iter().try_fold(paid, add)
}
