//! What openers cost in guesses, as far as solved tables say.

use super::Lab;
use crate::error::Result;
use crate::game::{Mode, Rules};
use crate::ranking::shared_ranks;
use crate::solver::Figure;

/// The exact figures and ranks of a lab's [openers](crate::Lists::openers) in one mode of the standard game.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    /// By guess.
    figures: Vec<Option<Figure>>,
    ranks: Vec<Option<usize>>,
    best_first: Vec<usize>,
    best_familiar: Option<usize>,
    /// How many openers are solved, with an average or as able to lose.
    pub solved: usize,
    /// How many of those have no strategy that always wins.
    pub can_lose: usize,
    /// Whether every opener is solved.
    pub is_complete: bool,
}

impl Lab {
    /// What its solved tables say of each opener. It never searches.
    pub fn costs(&self, mode: Mode) -> Result<Costs> {
        let (table, mut openers) =
            (self.table(&self.start(Rules { mode, ..Rules::default() }))?, self.openers());
        let (stored, mut figures) = (table.figures(), vec![None; self.guesses().len()]);
        openers.iter().for_each(|&guess| figures[guess] = stored[guess]);
        let (best, mut ranks) = (table.best(&openers, usize::MAX), vec![None; figures.len()]);
        for (&(guess, _), rank) in best.iter().zip(shared_ranks(best.iter().map(|row| row.1))) {
            ranks[guess] = Some(rank);
        }
        let solved = figures.iter().flatten().count();
        let is_complete = solved == openers.len();
        // The familiar words may have been solved on their own.
        let best_familiar =
            best.iter().find(|row| self.is_familiar(row.0)).copied().or_else(|| {
                openers.retain(|&guess| self.is_familiar(guess));
                table.best(&openers, 1).first().copied()
            });
        Ok(Costs {
            solved,
            can_lose: figures.iter().filter(|&&figure| figure == Some(Figure::CanLose)).count(),
            is_complete,
            figures,
            ranks,
            best_first: best.iter().map(|row| row.0).collect(),
            best_familiar: best_familiar.map(|row| row.0),
        })
    }
}

impl Costs {
    /// The guesses that a game takes on average under perfect play, if it is solved and always wins.
    pub fn average(&self, guess: usize) -> Option<f64> {
        self.figures[guess]?.average()
    }

    /// Whether no strategy from this opener always wins. `None` if it is not solved.
    pub fn can_lose(&self, guess: usize) -> Option<bool> {
        Some(self.figures[guess]? == Figure::CanLose)
    }

    /// Its rank from 1, if that is proven. Equal averages share a rank.
    pub fn rank(&self, guess: usize) -> Option<usize> {
        self.ranks[guess]
    }

    /// The openers that have a rank. Among equals, answers come first, then code point order.
    pub fn best_first(&self) -> &[usize] {
        &self.best_first
    }

    /// The best [familiar](crate::Lists::is_familiar) opener, if that is proven.
    pub fn best_familiar(&self) -> Option<usize> {
        self.best_familiar
    }

    /// How many more guesses than the best opener it takes in a year of daily games.
    pub fn extra_a_year(&self, guess: usize) -> Option<f64> {
        self.figures[guess]?.extra_a_year(self.figures[*self.best_first.first()?]?)
    }
}
