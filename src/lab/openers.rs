//! Which openers are worth a search, where no table has them all.

use std::slice::from_ref;

use super::survey::{ENOUGH_WORK, Found};
use super::{Best, Costs, Effort, Lab};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Mode, Rules, Word};
use crate::ranking::Calibration;
use crate::solver::SolvedTable;
use crate::threads::map_in_order;

/// Openers that many players use, the most talked of first. Lists that lack them simply show none.
const POPULAR: [&str; 10] =
    ["adieu", "audio", "stare", "raise", "crane", "slate", "arise", "irate", "house", "great"];
/// In each mode, for all the openers that matter but are not among the best.
const FURTHER_WORK: u64 = 500_000_000;
/// Lists that are small enough for a proof are cheap to solve, so this many of their best openers are.
const MOST_RUNNERS_UP: usize = 300;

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
            let mut costs = self.read_off(table, order, best);
            costs.to_store = to_store;
            Ok(costs)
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
        let is_first_time = !table.is_surveyed(&openers);
        // Only normal mode has estimates to correct, or a worst opener that they can name.
        let estimated = if start.mode() == Mode::Normal && is_first_time { order } else { &[] };

        let try_the_worst = || {
            let worst = estimated.last().map(|&(guess, _)| guess);
            let tried =
                |worst| Ok((worst, self.tried(start, from_ref(&self[worst]), effort, progress)?.0));
            worst.filter(|&worst| table.best_known(worst).is_none()).map(tried).transpose()
        };
        let try_the_rest = || -> Result<_> {
            let mut bests = vec![(best_of(&openers)?, &openers)];
            if !familiar.is_empty() {
                bests.push((best_of(&familiar)?, &familiar));
            }
            let mut further = also.to_vec();
            if is_first_time {
                let runners_up = if bests[0].0.tried.is_empty() { MOST_RUNNERS_UP } else { 0 };
                further.extend(self.further_openers(estimated));
                further.extend(order.iter().take(runners_up).map(|&(guess, _)| guess));
            }
            let is_enough = |_: &Found, work| work >= FURTHER_WORK;
            Ok((bests, self.try_in_turn(table, &further, &is_enough, progress)?))
        };
        // The worst takes as long as dozens of the best, so it starts at once.
        let (rest, worst): (_, Result<_>) = match progress.is_counted() {
            true => (try_the_rest(), try_the_worst()),
            false => rayon::join(try_the_rest, try_the_worst),
        };
        let (mut bests, mut found) = rest?;
        found.extend(worst?);
        // A survey that was stopped would pass for a whole one.
        let text = add_to(table, &bests, found)?.filter(|_| progress.spend(0).is_ok());
        Ok((bests.swap_remove(0).0, text))
    }

    /// The popular openers and a sample of the `order` to calibrate by, in turns, since the work may run out.
    pub(super) fn further_openers(&self, order: &[(usize, f64)]) -> Vec<usize> {
        let sample = Calibration::SAMPLE
            .iter()
            .filter_map(|share| order.get((share * order.len() as f64) as usize));
        let (sample, popular) = (Vec::from_iter(sample.map(|&(guess, _)| guess)), self.popular());
        let turns = 0..sample.len().max(popular.len());
        turns.flat_map(|turn| [sample.get(turn), popular.get(turn)]).flatten().copied().collect()
    }
}

/// Adds what was `found`, and the `bests` of some sets of guesses. Returns what is new to the `table`, as a text.
fn add_to(
    table: &SolvedTable,
    bests: &[(Best, &Vec<usize>)],
    mut found: Found,
) -> Result<Option<String>> {
    let (new, mut has_a_proof) = (SolvedTable::new(table.position()), false);
    for (best, guesses) in bests {
        found.extend(&best.tried);
        if best.figure.is_proven() && table.best(guesses, 1).is_empty() {
            let leaders = Vec::from_iter(best.choices.iter().map(|choice| choice.guess));
            new.record_proof(guesses, &leaders, best.figure)?;
            has_a_proof = true;
        }
        new.mark_surveyed(guesses);
    }
    found.retain(|&(guess, _)| table.best_known(guess).is_none());
    found.iter().try_for_each(|&(guess, figure)| new.record(guess, figure))?;
    let text = new.survey_text().filter(|_| has_a_proof || !found.is_empty());
    text.iter().try_for_each(|text| table.read(text).map(drop))?;
    Ok(text)
}
