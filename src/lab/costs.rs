//! Every opener in guesses: solved where that matters most, and otherwise estimated.

use super::{Best, Lab};
use crate::ranking::{Calibration, shared_ranks};
use crate::solver::{Figure, SolvedTable};

/// What a lab's [openers](crate::Lists::openers) cost in one mode of the standard game, each by its index.
///
/// In normal mode every opener has a figure. In hard mode only those that were searched have one, since no estimate
/// sees that a word can lose.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    figures: Vec<Option<Figure>>,
    ranks: Vec<Option<usize>>,
    best_first: Vec<usize>,
    /// How many of the first of those have a rank that is proven.
    proven: usize,
    /// The best [familiar](crate::Lists::is_familiar) opener that is known.
    pub best_familiar: Option<usize>,
    /// As [`Best::win_chance`].
    pub win_chance: Option<f64>,
    /// As [`Best::is_best_chance`].
    pub is_best_chance: bool,
    /// Whether every opener is solved.
    pub is_complete: bool,
    /// If anything was searched, a text for [`Lab::with_tables`] that spares a later lab the work.
    pub to_store: Option<String>,
}

impl Lab {
    /// The figures and ranks that `table` gives, with estimates for the rest of `order`.
    pub(super) fn read_off(
        &self,
        table: &SolvedTable,
        order: &[(usize, f64)],
        best: Best,
    ) -> Costs {
        let (start, openers) = (table.position(), self.openers());
        let (mut figures, mut estimates) =
            (vec![None; self.guesses().len()], vec![0.0; self.guesses().len()]);
        openers.iter().for_each(|&guess| figures[guess] = table.best_known(guess));
        order.iter().for_each(|&(guess, estimate)| estimates[guess] = estimate);
        let is_real = |&guess: &usize| figures[guess].is_some_and(Figure::has_a_strategy);
        let point = |guess: usize| Some(estimates[guess]).zip(figures[guess]?.average());
        let mut points = Vec::from_iter(self.further_openers(order).into_iter().filter_map(point));
        if points.is_empty() {
            // The best were chosen for their low estimates, so they serve only for want of any others.
            points.extend(order.iter().filter_map(|&(guess, _)| point(guess)));
        }
        // A word that was solved for another reason may have beaten those of the survey.
        let least = openers
            .iter()
            .copied()
            .filter(is_real)
            .min_by_key(|&guess| (figures[guess].map(Figure::sort_key), start.place(guess)));
        let first = least
            .filter(|_| best.figure.has_a_strategy() || table.is_surveyed(&openers))
            .unwrap_or(best.choices[0].guess);

        let (calibration, lowest) =
            (Calibration::through(&points), figures[first].and_then(Figure::average));
        for &(guess, estimate) in order {
            // It is held to what is proven, and behind the best, whose rivals have been tried.
            let average =
                calibration.apply(estimate).max(table.at_least(guess)).max(lowest.unwrap_or(1.0));
            figures[guess].get_or_insert(Figure::Estimate(average));
        }
        let key = |guess: usize| {
            let is_estimate = matches!(figures[guess], Some(Figure::Estimate(_)));
            let rough = is_estimate.then_some(estimates[guess].to_bits());
            (figures[guess].map(Figure::sort_key), rough)
        };
        let mut best_first =
            Vec::from_iter(openers.iter().copied().filter(|&guess| figures[guess].is_some()));
        best_first
            .sort_by_cached_key(|&guess| (guess != first, key(guess), !self.is_answer(guess)));
        let mut ranks = vec![None; figures.len()];
        for (&guess, rank) in
            best_first.iter().zip(shared_ranks(best_first.iter().map(|&guess| key(guess))))
        {
            ranks[guess] = (figures[guess] != Some(Figure::CanLose)).then_some(rank);
        }
        let familiar = || {
            best_first
                .iter()
                .copied()
                .filter(|&guess| self.is_familiar(guess) && ranks[guess].is_some())
        };
        let is_solved = |&guess: &usize| figures[guess].is_some_and(Figure::has_a_strategy);
        Costs {
            best_familiar: familiar()
                .find(is_solved)
                .filter(|_| table.is_surveyed(&openers))
                .or(familiar().next()),
            proven: table.best(&openers, usize::MAX).len(),
            win_chance: best.win_chance,
            is_best_chance: best.is_best_chance,
            is_complete: table.is_whole(&openers),
            to_store: None,
            figures,
            ranks,
            best_first,
        }
    }
}

impl Costs {
    /// What an opener costs, as far as that is known.
    pub fn figure(&self, guess: usize) -> Option<Figure> {
        self.figures[guess]
    }

    /// Its average, if that is exact.
    pub fn exact_average(&self, guess: usize) -> Option<f64> {
        self.figures[guess].filter(|figure| figure.is_exact())?.average()
    }

    /// Whether no strategy from it always wins, if a search has settled that.
    pub fn can_lose(&self, guess: usize) -> Option<bool> {
        self.figures[guess]
            .filter(|figure| !matches!(figure, Figure::Estimate(_)))
            .map(|figure| figure == Figure::CanLose)
    }

    /// Its rank from 1 among the openers that have a figure, unless it can lose. Equal figures share a rank.
    pub fn rank(&self, guess: usize) -> Option<usize> {
        self.ranks[guess]
    }

    /// The same, if no further search can change it.
    pub fn proven_rank(&self, guess: usize) -> Option<usize> {
        self.ranks[guess].filter(|&rank| rank <= self.proven && self.exact_average(guess).is_some())
    }

    /// The openers that have a figure: the one to play first, and those that can lose last. Among equals, answers
    /// come first, then code point order.
    pub fn best_first(&self) -> &[usize] {
        &self.best_first
    }

    /// The first of those, as far as their ranks are proven.
    pub fn proven_first(&self) -> &[usize] {
        &self.best_first[..self.proven]
    }

    /// How many openers have a figure that passes `test`.
    pub fn count(&self, test: impl Fn(Figure) -> bool) -> usize {
        self.figures.iter().flatten().filter(|&&figure| test(figure)).count()
    }

    /// How many more guesses than the best opener it takes in a year of daily games.
    pub fn extra_a_year(&self, guess: usize) -> Option<f64> {
        self.figures[guess]?.extra_a_year(self.figures[*self.best_first.first()?]?)
    }
}
