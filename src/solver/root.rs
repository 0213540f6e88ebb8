//! The position that a call starts from, where any word may be tried.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bound::{Bound, Cost, NO_STRATEGY, least_after};
use super::family;
use super::order::promise;
use super::search::{Scratch, Search};
use super::table::{Table, heaviest_first, rows_of, weights_of};
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Bucket, Mode, Place, Position, Word};
use crate::matrix::{BucketRows, Kernel, Partition, RowId};
use crate::phrase::spaced;
use crate::podium::Podium;
use crate::threads::{in_order, map_in_order};

/// The cost of playing an `opening`, from the `cost` of each bucket.
/// Each bucket gets a table of its own, so the whole position's is never built.
pub(super) fn sum_over_buckets(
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
pub(super) fn exact_sum(search: &Search, position: &Position, opening: &[Word]) -> Result<Cost> {
    sum_over_buckets(search, position, opening, &|bucket| search.cost(&bucket.next))
}

/// Nearly every guess that cannot always win fails on a family, which is quick to try.
pub(super) fn has_a_lost_family(search: &Search, buckets: &[Bucket]) -> Result<bool> {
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
    pub fn new(position: &'a Position) -> Result<Self> {
        BucketRows::check_size(position.answers().len(), 0, 1)?;
        let answers = heaviest_first(position);
        let (kernel, rows) = (Kernel::new(position.words(), &answers), rows_of(&answers));
        Ok(Self { position, kernel, rows, weights: weights_of(position, &answers) })
    }

    /// Measures the buckets of `guess` from the `smallest` up, and returns the weight that it wins at once.
    pub fn measure(&self, guess: usize, partition: &mut Partition, smallest: usize) -> Cost {
        let labels = partition.read(&self.kernel, &self.position.words()[guess]);
        partition.measure(labels, &self.rows, self.weights.as_deref(), smallest);
        if self.position.can_win(guess) { self.position.weight_of_answer(guess) } else { 0 }
    }

    /// The legal ones among `guesses`, likeliest to be good first, each with its bound.
    pub fn most_promising_first(
        &self,
        guesses: &[usize],
        progress: &dyn Progress,
    ) -> Result<Vec<(usize, Cost)>> {
        let (position, weight) = (self.position, self.position.weight());
        progress.spend((guesses.len() * (30 + self.rows.len())) as u64)?;
        let judged = map_in_order(&Vec::from_iter(guesses.chunks(256)), &(), |guesses| {
            let mut partition = Partition::default();
            let legal = guesses.iter().filter(|&&guess| position.allows(&position.words()[guess]));
            let judged = legal.map(|&guess| {
                let own = self.measure(guess, &mut partition, 3);
                let least = least_after(weight, weight - partition.kept, own);
                (promise(&partition, least), guess, least)
            });
            progress.spend(0).map(|()| Vec::from_iter(judged))
        });
        let mut judged = judged.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        judged.sort_unstable();
        Ok(judged.into_iter().map(|(_, guess, least)| (guess, least)).collect())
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
    pub fn new(search: &Search<'a>, position: &'a Position<'a>) -> Result<Self> {
        Ok(Self {
            search: *search,
            splitter: Splitter::new(position)?,
            table: search.table(position)?,
        })
    }

    fn cost(&self, guess: usize, cutoff: Cost, scratch: &mut Scratch) -> Result<Cost> {
        let (own, position) =
            (self.splitter.measure(guess, &mut scratch.partition, 3), &self.table.position);
        self.search.cost_of_guess(self.table.root(), &position.words()[guess], own, scratch, cutoff)
    }

    /// With nothing to beat, a table for each bucket is quicker, and finds a lost family at once.
    fn exact_cost(&self, guess: usize) -> Result<Cost> {
        let search = Search { progress: &Quietly(self.search.progress), ..self.search };
        let position = &self.table.position;
        exact_sum(&search, position, std::slice::from_ref(&position.words()[guess]))
    }

    /// The first guess, in the order that breaks ties, that achieves `cost`.
    pub fn first_costing(&self, cost: Cost) -> Result<Option<usize>> {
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

    /// Tries each of `guesses`, given with a lower bound, against the last on the `podium`, and offers it
    /// those that do as well. `learn` gets what is shown of each, and whether it leads.
    ///
    /// Threads finish out of turn, and so find out more than they need. Results are taken in turn, and cut
    /// down to what one thread would have found, so that nothing which is kept depends on the timing.
    pub fn rank(
        &self,
        guesses: &[(usize, Cost)],
        podium: &Podium<Cost, Place>,
        learn: &(dyn Fn(usize, Bound, bool) -> Result<()> + Sync),
    ) -> Result<()> {
        let take = |guess: usize, cost: Cost| match cutoff(podium) {
            cutoff if cost < cutoff => {
                let leads = podium.offer(cost, self.table.position.place(guess), ());
                learn(guess, Bound::Exact(cost), leads)
            }
            NO_STRATEGY => learn(guess, Bound::Exact(NO_STRATEGY), false),
            cutoff => learn(guess, Bound::Counted(cutoff), false),
        };
        // The later a guess comes, the sooner it is ruled out.
        let steps = |turn: usize| 10_000 / (turn as u64 + 1).isqrt();
        self.search.progress.start("Trying each guess", (0..guesses.len()).map(steps).sum());
        let (turns, finished) =
            (Vec::from_iter(0..guesses.len()), Mutex::new((0, BTreeMap::new())));
        let tried = in_order(&turns, self.search.is_parallel(), |scratch: &mut Scratch, &turn| {
            let (guess, least) = guesses[turn];
            let cost = match cutoff(podium) {
                cutoff if least >= cutoff => least,
                NO_STRATEGY if self.table.rows.len() >= self.search.tuning.apart => {
                    self.exact_cost(guess)?
                }
                cutoff => self.cost(guess, cutoff, scratch)?,
            };
            self.search.progress.advance(steps(turn));
            let (next, costs) = &mut *finished.lock().expect("no panic holds this lock");
            costs.insert(turn, cost);
            while let Some(cost) = costs.remove(next) {
                take(guesses[*next].0, cost)?;
                *next += 1;
            }
            Ok(())
        });
        // If the work was stopped, those that were waiting for their turn are not lost.
        let (_, waiting) = finished.into_inner().expect("no panic holds this lock");
        waiting.into_iter().try_for_each(|(turn, cost)| take(guesses[turn].0, cost)).and(tried)
    }
}
