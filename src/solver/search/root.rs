//! The position that a call starts from, where any word may be tried.

use super::Search;
use super::bound::Cost;
use super::guess::Scratch;
use super::order::promise;
use super::table::{Table, heaviest_first, rows_of, weights_of};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::Position;
use crate::matrix::{BucketRows, Kernel, Partition, RowId};
use crate::solver::Solver;
use crate::threads::map_in_order;

/// Finds the buckets of any word at one position.
pub struct Splitter<'a> {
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
                let least = position.goal().bound(weight, weight - partition.kept, own);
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
pub struct Root<'a> {
    pub splitter: Splitter<'a>,
    pub table: Table<'a>,
}

impl<'a> Root<'a> {
    /// The position has an answer.
    pub fn new(
        solver: &'a Solver,
        position: &'a Position<'a>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Ok(Self {
            splitter: Splitter::new(position)?,
            table: Table::new(solver, position, progress)?,
        })
    }

    pub fn cost(
        &self,
        search: &Search,
        guess: usize,
        cutoff: Cost,
        scratch: &mut Scratch,
    ) -> Result<Cost> {
        let own = self.splitter.measure(guess, &mut scratch.partition, 3);
        let word = &self.table.position.words()[guess];
        search.cost_of_guess(self.table.root(), word, own, scratch, cutoff)
    }

    /// The legal guesses, less most of those whose bound reaches `cutoff`, in the order that breaks ties.
    pub fn candidates(&self, search: &Search, cutoff: Cost) -> Vec<usize> {
        let position = &self.table.position;
        let below = |table: &Table| {
            let candidates = table.root().candidates(0..cutoff, &mut Default::default());
            Vec::from_iter(candidates.into_iter().map(|(column, _)| column))
        };
        let guesses = match self.table.is_full() {
            true => Some(below(&self.table)),
            false => Table::full(search.solver, position).as_ref().map(below),
        };
        let mut guesses = guesses.unwrap_or_else(|| position.legal_guesses());
        guesses.sort_by_key(|&guess| position.place(guess));
        guesses
    }

    pub fn achieves(
        &self,
        search: &Search,
        guess: usize,
        cost: Cost,
        scratch: &mut Scratch,
    ) -> Result<bool> {
        // Where the answers weigh nothing, even a guess that tells nothing would cost no more.
        Ok(self.cost(search, guess, cost + 1, scratch)? <= cost && scratch.partition.buckets > 1)
    }
}
