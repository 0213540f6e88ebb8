//! The position that a call starts from, where any word may be tried.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, least_after};
use super::family;
use super::order::promise;
use super::search::{Scratch, Search, Searched};
use super::table::{Table, heaviest_first, weights_of};
use crate::budget::{Quietly, Stopped};
use crate::game::{Bucket, Mode, Place, Position, Word};
use crate::matrix::{Kernel, Partition, RowId};
use crate::phrase::spaced;
use crate::podium::Podium;
use crate::threads::{fill, in_order};

/// The cost of playing an `opening`, from the `cost` of each bucket; or if the work is stopped, a lower bound.
/// Each bucket gets a table of its own, so the whole position's is never built.
pub(super) fn sum_over_buckets(
    search: &Search,
    position: &Position,
    opening: &[Word],
    cost: &(dyn Fn(&Bucket) -> Searched<Cost> + Sync),
) -> Result<Cost, Cost> {
    let (paid, mut outcomes) = position.outcomes_of_opening(opening);
    let least = paid + outcomes.iter().map(|b| Bound::least_of(&b.next)).sum::<Cost>();
    if !position.guesses_left().allows(1) || has_a_lost_family(search, &outcomes).or(Err(least))? {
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
    let total = AtomicU64::new(least);
    let solved = in_order(&outcomes, search.is_parallel(), |(), bucket| {
        match cost(bucket).map_err(Some)? {
            NO_STRATEGY => return Err(None),
            cost => total.fetch_add(cost - Bound::least_of(&bucket.next), Relaxed),
        };
        search.progress.advance(steps(bucket));
        Ok(())
    });
    match solved {
        Ok(()) => Ok(total.into_inner()),
        Err(None) => Ok(NO_STRATEGY),
        Err(Some(Stopped)) => Err(total.into_inner()),
    }
}

/// The same, with perfect play after the opening.
pub(super) fn exact_sum(
    search: &Search,
    position: &Position,
    opening: &[Word],
) -> Result<Cost, Cost> {
    sum_over_buckets(search, position, opening, &|bucket| search.cost(&bucket.next))
}

/// Nearly every guess that cannot always win fails on a family, which is quick to try.
pub(super) fn has_a_lost_family(search: &Search, buckets: &[Bucket]) -> Searched<bool> {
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

/// One above the last place, so that ties are solved exactly too.
pub(super) fn cutoff(podium: &Podium<Cost, Place>) -> Cost {
    podium.last().map_or(NO_STRATEGY, |(last, ..)| last + 1)
}

/// Finds the buckets of any word at one position.
pub(super) struct Splitter<'a> {
    position: &'a Position<'a>,
    kernel: Kernel,
    rows: Vec<RowId>,
    weights: Option<Vec<u64>>,
}

impl<'a> Splitter<'a> {
    pub fn new(position: &'a Position) -> Self {
        let answers = heaviest_first(position);
        let (kernel, rows) =
            (Kernel::new(position.words(), &answers), (0..answers.len() as RowId).collect());
        Self { position, kernel, rows, weights: weights_of(position, &answers) }
    }

    /// Measures the buckets of `guess` from the `smallest` up, and returns the weight that it wins at once.
    pub fn measure(&self, guess: usize, partition: &mut Partition, smallest: usize) -> Cost {
        let labels = partition.read(&self.kernel, &self.position.words()[guess]);
        partition.measure(labels, &self.rows, self.weights.as_deref(), smallest);
        if self.position.can_win(guess) { self.position.weight_of_answer(guess) } else { 0 }
    }

    /// The legal ones among `guesses`, likeliest to be good first, each with its bound.
    pub fn most_promising_first(&self, guesses: &[usize]) -> Vec<(usize, Cost)> {
        let (position, weight) = (self.position, self.position.weight());
        let legal = guesses.iter().filter(|&&guess| position.allows(&position.words()[guess]));
        let mut estimates = Vec::from_iter(legal.map(|&guess| (0, guess, 0)));
        fill(estimates.chunks_mut(256), true, |partition: &mut Partition, estimates| {
            for (estimate, guess, least) in estimates {
                let own = self.measure(*guess, partition, 3);
                *least = least_after(weight, weight - partition.kept, own);
                *estimate = promise(partition, *least);
            }
        });
        estimates.sort_unstable();
        estimates.into_iter().map(|(_, guess, least)| (guess, least)).collect()
    }
}

/// A position made ready for trying any guess, even one that its table leaves out.
pub(super) struct Root<'a> {
    search: Search<'a>,
    splitter: Splitter<'a>,
    table: Table<'a>,
}

impl<'a> Root<'a> {
    /// The position has an answer, and the guesses left to find it.
    pub fn new(search: &Search<'a>, position: &'a Position<'a>) -> Searched<Self> {
        Ok(Self {
            search: *search,
            splitter: Splitter::new(position),
            table: search.table(position)?,
        })
    }

    fn cost(&self, guess: usize, cutoff: Cost, scratch: &mut Scratch) -> Searched<Cost> {
        let (own, position) =
            (self.splitter.measure(guess, &mut scratch.partition, 3), &self.table.position);
        self.search.cost_of_guess(self.table.root(), &position.words()[guess], own, scratch, cutoff)
    }

    /// With nothing to beat, a table for each bucket is quicker, and finds a lost family at once.
    fn exact_cost(&self, guess: usize) -> Searched<Cost> {
        let search = Search { progress: &Quietly(self.search.progress), ..self.search };
        let position = &self.table.position;
        exact_sum(&search, position, std::slice::from_ref(&position.words()[guess]))
            .or(Err(Stopped))
    }

    /// The first guess, in the order that breaks ties, that achieves `cost`.
    pub fn first_costing(&self, cost: Cost) -> Searched<Option<usize>> {
        let (position, mut scratch) = (&self.table.position, Scratch::default());
        let mut guesses = match self.table.is_wide() {
            true => Vec::from_iter(
                self.table.root().candidates([0, cost + 1], &mut scratch.seen).iter().map(|c| c.0),
            ),
            false => self.search.solver.all.legal_columns(position.rule(), position.words()),
        };
        guesses.sort_by_cached_key(|&guess| u64::from(position.place(guess).0));
        for guess in guesses {
            // Where the answers weigh nothing, even a guess that tells nothing would cost no more.
            if self.cost(guess, cost + 1, &mut scratch)? <= cost && scratch.partition.buckets > 1 {
                return Ok(Some(guess));
            }
        }
        Ok(None)
    }

    /// Tries each of `guesses`, given with a lower bound, against the last on the `podium`. `learn` gets
    /// what that shows, and is to offer the podium any exact total.
    pub fn rank(
        &self,
        guesses: &[(usize, Cost)],
        podium: &Podium<Cost, Place>,
        learn: &(dyn Fn(usize, Bound) -> Searched<()> + Sync),
    ) -> Searched<()> {
        self.search.progress.start("Trying each guess", guesses.len() as u64);
        in_order(guesses, self.search.is_parallel(), |scratch: &mut Scratch, &(guess, least)| {
            let cutoff = cutoff(podium);
            if least < cutoff {
                let cost = match cutoff {
                    NO_STRATEGY if self.table.rows.len() >= self.search.tuning.apart => {
                        self.exact_cost(guess)?
                    }
                    _ => self.cost(guess, cutoff, scratch)?,
                };
                let is_exact = cost < cutoff || cost == NO_STRATEGY;
                learn(guess, if is_exact { Bound::Exact(cost) } else { Bound::Counted(cost) })?;
            }
            self.search.progress.advance(1);
            Ok(())
        })
    }
}
