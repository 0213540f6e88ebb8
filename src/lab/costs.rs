//! Every opener in guesses: solved where that matters most, and otherwise estimated.

use std::slice::from_ref;

use super::survey::{ENOUGH_WORK, Found};
use super::{Best, Effort, Lab};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Mode, Rules, Word};
use crate::ranking::{Calibration, shared_ranks};
use crate::solver::{Figure, SolvedTable};
use crate::threads::map_in_order;

/// Openers that many players use, the most talked of first. Lists that lack them simply show none.
const POPULAR: [&str; 10] =
    ["adieu", "audio", "stare", "raise", "crane", "slate", "arise", "irate", "house", "great"];
/// In each mode, for all the openers that matter but are not among the best.
const FURTHER_WORK: u64 = 500_000_000;
/// Lists that are small enough for a proof are cheap to solve, so this many of their best openers are.
const MOST_RUNNERS_UP: usize = 300;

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
    /// The popular words that are among its openers.
    pub fn popular(&self) -> Vec<usize> {
        self.among_openers(POPULAR)
    }

    fn among_openers<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Vec<usize> {
        let find = |word| self.guesses().binary_search_by_key(&word, Word::as_str).ok();
        let openers = self.openers();
        words
            .into_iter()
            .filter_map(find)
            .filter(|guess| openers.binary_search(guess).is_ok())
            .collect()
    }

    /// The costs in normal and in hard mode. With [`Effort::Prompt`] it takes a few seconds to solve the best, the
    /// best familiar, the popular and the worst openers, and any `also`. The best is then that of [`best`](Self::best).
    /// With [`Effort::Quick`] it never searches.
    pub fn costs(
        &self,
        effort: Effort,
        also: &[&str],
        progress: &dyn Progress,
    ) -> Result<[Costs; 2]> {
        let tables = map_in_order(&[Mode::Normal, Mode::Hard], &(), |&mode| {
            self.table(&self.start(Rules { mode, ..Rules::default() }))
        });
        let (tables, openers) = (tables.into_iter().collect::<Result<Vec<_>>>()?, &self.openers());
        let order = &match tables[0].is_whole(openers) {
            true => Vec::new(),
            false => self.by_estimate(tables[0].position(), openers),
        };
        progress
            .start("Solving the openers that matter most", 2 * (2 * ENOUGH_WORK + FURTHER_WORK));
        let also = &self.among_openers(also.iter().copied());
        let mut costs = map_in_order(&tables, progress, |table| {
            let (best, to_store) = self.solve_what_matters(table, order, also, effort, progress)?;
            let order = if table.position().mode() == Mode::Normal { &order[..] } else { &[] };
            Ok(Costs { to_store, ..self.read_off(table, order, best) })
        });
        let hard: Result<_> = costs.swap_remove(1);
        Ok([costs.swap_remove(0)?, hard?])
    }

    /// Adds to `table`. Returns the best that it set out from, and what is new as a text.
    fn solve_what_matters(
        &self,
        table: &SolvedTable,
        order: &[(usize, f64)],
        also: &[usize],
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<(Best, Option<String>)> {
        let (start, openers) = (table.position(), self.openers());
        let best_of =
            |guesses: &[usize]| self.best_of(start, Some(table), guesses, 1, effort, progress);
        if effort == Effort::Quick || table.is_whole(&openers) {
            return Ok((best_of(&openers)?, None));
        }
        let familiar =
            Vec::from_iter(openers.iter().copied().filter(|&guess| self.is_familiar(guess)));
        let (is_surveyed, is_normal) = (table.is_surveyed(&openers), start.mode() == Mode::Normal);
        // The worst takes as long as dozens of the best, so it starts at once.
        let worst = order
            .last()
            .filter(|&&(worst, _)| is_normal && !is_surveyed && table.best_known(worst).is_none());
        let try_worst = |&(worst, _): &(usize, f64)| {
            Ok((worst, self.tried(start, from_ref(&self[worst]), effort, progress)?.0))
        };
        let try_the_rest = || -> Result<_> {
            let (best, mut further) = (best_of(&openers)?, also.to_vec());
            let best_familiar = (!familiar.is_empty()).then(|| best_of(&familiar)).transpose()?;
            if !is_surveyed {
                further.extend(self.further_openers(if is_normal { order } else { &[] }));
                further.extend(
                    order
                        .iter()
                        .take(if best.tried.is_empty() { MOST_RUNNERS_UP } else { 0 })
                        .map(|row| row.0),
                );
            }
            let is_enough = |_: &Found, work| work >= FURTHER_WORK;
            let further = self.try_in_turn(table, &further, &is_enough, progress)?;
            Ok((best, best_familiar, further))
        };
        let (rest, worst): (_, Result<Option<_>>) = match progress.is_counted() {
            true => (try_the_rest(), worst.map(try_worst).transpose()),
            false => rayon::join(try_the_rest, || worst.map(try_worst).transpose()),
        };
        let ((best, best_familiar, further), new) = (rest?, SolvedTable::new(start));

        let mut found: Found = further.into_iter().chain(worst?).collect();
        let mut is_new = false;
        for (best, guesses) in [(Some(&best), &openers), (best_familiar.as_ref(), &familiar)] {
            let Some(best) = best else { continue };
            found.extend(&best.tried);
            if best.figure.is_proven() && table.best(guesses, 1).is_empty() {
                let leaders = Vec::from_iter(best.choices.iter().map(|choice| choice.guess));
                new.record_proof(guesses, &leaders, best.figure)?;
                is_new = true;
            }
            new.mark_surveyed(guesses);
        }
        found.retain(|&(guess, _)| table.best_known(guess).is_none());
        found.iter().try_for_each(|&(guess, figure)| new.record(guess, figure))?;
        let text = new.survey_text().filter(|_| is_new || !found.is_empty());
        text.iter().try_for_each(|text| table.read(text).map(drop))?;
        // A survey that was stopped would pass for a whole one.
        Ok((best, text.filter(|_| progress.spend(0).is_ok())))
    }

    /// The popular openers and a sample of the `order` to calibrate by, in turns, since the work may run out.
    fn further_openers(&self, order: &[(usize, f64)]) -> Vec<usize> {
        let sample = Calibration::SAMPLE
            .iter()
            .filter_map(|share| order.get((share * order.len() as f64) as usize));
        let (sample, popular) = (Vec::from_iter(sample.map(|&(guess, _)| guess)), self.popular());
        let turns = 0..sample.len().max(popular.len());
        turns.flat_map(|turn| [sample.get(turn), popular.get(turn)]).flatten().copied().collect()
    }

    /// The figures and ranks that `table` gives, with estimates for the rest of `order`.
    fn read_off(&self, table: &SolvedTable, order: &[(usize, f64)], best: Best) -> Costs {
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
            ranks[guess] = Some(rank).filter(|_| figures[guess] != Some(Figure::CanLose));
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
