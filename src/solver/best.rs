//! The best guesses at a position, proven against all the others.

use std::sync::Mutex;

use rayon::prelude::*;

use super::bound::{Cost, NO_STRATEGY, mirror};
use super::node::Node;
use super::search::{Scratch, Search, Searched};
use super::table::Table;
use crate::in_order::in_order;
use crate::matrix::RowId;
use crate::matrix::{Kernel, RowBuffer};
use crate::{Lists, Position, Progress};

type Space = (Scratch, RowBuffer);

/// Measures the buckets of `guess` into `space`, and returns its score.
fn measure(
    kernel: &Kernel,
    position: &Position,
    guess: usize,
    lists: &Lists,
    (scratch, buffer): &mut Space,
) -> u32 {
    let partition = &mut scratch.partition;
    partition.buckets.resize(position.answers.len(), 0);
    let row = kernel.row(&lists[guess], buffer);
    let buckets = row.renumber(lists.word_length(), &mut partition.buckets) as u32;
    partition.measure(buckets);
    buckets + u32::from(position.can_win(guess))
}

impl Search<'_> {
    /// The legal ones among `guesses`, by a guess at their cost.
    pub fn most_promising_first(
        &self,
        position: &Position,
        guesses: &[usize],
    ) -> Searched<Vec<usize>> {
        self.spend(guesses.len() * (100 + 2 * position.answers.len()))?;
        let kernel = Kernel::new(self.lists, &position.answers);
        let estimate = |space: &mut Space, &guess: &usize| {
            measure(&kernel, position, guess, self.lists, space);
            (self.estimate(&space.0.partition, position.can_win(guess)).to_bits(), guess)
        };
        let legal = guesses
            .par_iter()
            .with_min_len(256)
            .filter(|&&guess| position.allows(&self.lists[guess]));
        let mut estimates: Vec<_> = legal.map_init(Space::default, estimate).collect();
        estimates.sort_unstable();
        Ok(estimates.into_iter().map(|(_, guess)| guess).collect())
    }

    /// The first guess, in the order that breaks ties, that achieves the position's cost. `useful`
    /// holds every guess that the search needs here, and is narrowed to those it needs below.
    pub fn first_best(
        &self,
        position: &Position,
        useful: &[usize],
    ) -> Searched<Option<(usize, Vec<usize>)>> {
        let n = position.answers.len();
        let is_other =
            |&guess: &usize| !position.can_win(guess) && position.allows(&self.lists[guess]);
        let others = || useful.iter().copied().filter(is_other).collect();
        let cost = self.cost_with(position, others)?;
        if n <= 2 || cost == NO_STRATEGY {
            return Ok((cost < NO_STRATEGY).then(|| (position.answers[0], Vec::new())));
        }
        // A guess that costs 2n or less leaves no bucket to search, so no table is needed below it.
        let root =
            Root::new(self, position, &if cost <= 2 * n as Cost { Vec::new() } else { others() })?;
        let mut space = Space::default();
        for guess in
            position.answers.iter().copied().chain((0..self.lists.guesses().len()).filter(is_other))
        {
            if root.cost(guess, cost + 1, &mut space)? <= cost {
                return Ok(Some((guess, root.table.guesses)));
            }
        }
        Ok(None)
    }
}

/// A position made ready for trying any guess, even one that its table leaves out.
pub(super) struct Root<'a> {
    search: &'a Search<'a>,
    position: &'a Position,
    kernel: Kernel,
    table: Table,
    rows: Vec<RowId>,
}

impl<'a> Root<'a> {
    /// The position has an answer and a guess left. `others` are as a [`Table`] takes them.
    pub fn new(search: &'a Search, position: &'a Position, others: &[usize]) -> Searched<Self> {
        let table = search.table(position, others)?;
        let kernel = Kernel::new(search.lists, &position.answers);
        Ok(Self { search, position, kernel, rows: table.all_rows(), table })
    }

    fn cost(&self, guess: usize, cutoff: Cost, space: &mut Space) -> Searched<Cost> {
        let Self { search, position, .. } = *self;
        let least =
            mirror(self.rows.len(), measure(&self.kernel, position, guess, search.lists, space));
        let wins_outright = position.answers == [guess];
        if least >= cutoff || wins_outright {
            return Ok(least);
        }
        let node = Node::new(&self.table, &self.rows, position);
        search.cost_of_guess(node, &search.lists[guess], least, &mut space.0, cutoff)
    }

    /// The `top` cheapest of `guesses` that always win, with any that tie with the last.
    pub fn best(
        &self,
        guesses: &[usize],
        top: usize,
        progress: &dyn Progress,
    ) -> Searched<Vec<(Cost, usize)>> {
        let search = self.search;
        let promising = search.most_promising_first(self.position, guesses)?;
        progress.start("Trying each guess", promising.len() as u64);
        let found = Mutex::new(Vec::<(Cost, usize)>::new());
        let lock = || found.lock().expect("no panic holds this lock");
        // One above the last place, so that ties are solved exactly too.
        let cutoff =
            |found: &[(Cost, usize)]| found.get(top - 1).map_or(NO_STRATEGY, |last| last.0 + 1);
        in_order(&promising, search.is_parallel(), |space: &mut Space, &guess| {
            let limit = cutoff(&lock());
            let cost = self.cost(guess, limit, space)?;
            if cost < limit {
                let mut found = lock();
                let place = found.partition_point(|other| other.0 <= cost);
                found.insert(place, (cost, guess));
                if place == 0 {
                    progress.best_so_far(&format!("{} {cost}", search.lists[guess]));
                }
            }
            progress.advance(1);
            Ok(())
        })?;

        let mut found = std::mem::take(&mut *lock());
        let limit = cutoff(&found);
        found.retain(|&(cost, _)| cost < limit);
        found.sort_unstable_by_key(|&(cost, guess)| (cost, !self.position.can_win(guess), guess));
        Ok(found)
    }
}
