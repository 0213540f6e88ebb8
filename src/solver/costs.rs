//! What openers cost in guesses, as far as solved tables say.

use super::SolvedTable;
use crate::game::{Mode, Position, Rules};
use crate::lists::Lists;
use crate::ranking::shared_ranks;

/// What an `average` of guesses comes to in a year of daily games, beyond the `best`.
pub(crate) fn extra_a_year(average: f64, best: f64) -> f64 {
    365.0 * (average - best)
}

/// The exact averages and ranks of some lists' [openers](Lists::openers) in one mode of the standard
/// game. It never searches: what no [stored](SolvedTable::stored) table proves is unknown.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    /// By guess, as [`SolvedTable::total`].
    averages: Vec<Option<Option<f64>>>,
    /// By guess, and 0 where it has none.
    ranks: Vec<u32>,
    best_first: Vec<usize>,
    best_familiar: Option<usize>,
    /// How many openers are solved, with an average or as able to lose.
    pub solved: usize,
    /// How many of those have no strategy that always wins.
    pub can_lose: usize,
    /// Whether every opener is solved.
    pub is_complete: bool,
}

impl Costs {
    /// Looks up the tables of `lists`.
    pub fn stored(lists: &Lists, mode: Mode) -> Self {
        let start = Position::new(lists, Rules { mode, ..Rules::default() }, &[]);
        let Some(table) = SolvedTable::stored(lists, &start).ok().flatten() else {
            return Self::default();
        };
        let (mut openers, weight) = (lists.openers(), start.weight().max(1) as f64);

        let mut averages = vec![None; lists.guesses().len()];
        let bounds = table.bounds();
        for &guess in &openers {
            averages[guess] = bounds[guess].total().map(|total| Some(total? as f64 / weight));
        }
        drop(bounds);
        let (best, mut ranks) = (table.best(&openers, usize::MAX), vec![0; averages.len()]);
        for (row, rank) in best.iter().zip(shared_ranks(best.iter().map(|row| row.total))) {
            ranks[row.guess] = rank as u32;
        }
        let solved = averages.iter().flatten().count();
        let is_complete = solved == openers.len();
        let best_familiar = best.iter().find(|row| lists.is_familiar(row.guess)).copied();
        // The familiar words may have been solved on their own.
        let best_familiar = best_familiar.or_else(|| {
            openers.retain(|&guess| lists.is_familiar(guess));
            table.best(&openers, 1).first().copied()
        });
        Self {
            solved,
            can_lose: averages.iter().filter(|&&average| average == Some(None)).count(),
            is_complete,
            averages,
            ranks,
            best_first: best.iter().map(|row| row.guess).collect(),
            best_familiar: best_familiar.map(|row| row.guess),
        }
    }

    /// The guesses that a game takes on average under perfect play, if it is solved and always wins.
    pub fn average(&self, guess: usize) -> Option<f64> {
        (*self.averages.get(guess)?)?
    }

    /// Whether no strategy from this opener always wins. `None` if it is not solved.
    pub fn can_lose(&self, guess: usize) -> Option<bool> {
        self.averages.get(guess)?.map(|average| average.is_none())
    }

    /// Its rank from 1, if that is proven. Equal averages share a rank.
    pub fn rank(&self, guess: usize) -> Option<usize> {
        self.ranks.get(guess).map(|&rank| rank as usize).filter(|&rank| rank > 0)
    }

    /// The openers that have a rank. Among equals, answers come first, then code point order.
    pub fn best_first(&self) -> &[usize] {
        &self.best_first
    }

    /// The best [familiar](Lists::is_familiar) opener, if that is proven.
    pub fn best_familiar(&self) -> Option<usize> {
        self.best_familiar
    }

    /// How many more guesses than the best opener it takes in a year of daily games.
    pub fn extra_a_year(&self, guess: usize) -> Option<f64> {
        Some(extra_a_year(self.average(guess)?, self.average(*self.best_first.first()?)?))
    }
}
