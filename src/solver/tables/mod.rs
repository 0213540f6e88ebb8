//! Solved tables: what is known of the totals of one position's guesses.

mod fingerprint;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, OnceLock};

use super::search::bound::{Bound, Cost, NO_STRATEGY};
use super::{Figure, Scope};
use crate::error::{Error, Result};
use crate::game::{Place, Position};
use crate::threads::locked;

/// What has been proved so far about the guesses at one position, so that a long [`Job`](super::Job)
/// can resume or be shared out, and need never be done again. The caller stores its text.
pub struct SolvedTable<'a> {
    pub(super) position: Position<'a>,
    weight: u64,
    fingerprint: OnceLock<String>,
    /// By guess.
    bounds: Mutex<Vec<Bound>>,
    /// The totals of real strategies, for some guesses that are not solved.
    ceilings: Mutex<BTreeMap<usize, Cost>>,
    /// A check of each set of guesses among which a survey has done what it can.
    surveyed: Mutex<BTreeSet<u32>>,
}

impl<'a> SolvedTable<'a> {
    /// A table with nothing solved.
    pub fn new(position: &Position<'a>) -> Self {
        let bounds = vec![Bound::Rough(0); position.words().guesses().len()].into();
        let (fingerprint, ceilings, surveyed) = Default::default();
        Self {
            position: position.clone(),
            weight: position.weight(),
            fingerprint,
            bounds,
            ceilings,
            surveyed,
        }
    }

    /// The position whose guesses it has.
    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// Hexadecimal digits that cover all that a total depends on: the words and their letters, which
    /// are answers and their weights, which may be played, and the rules with their goal.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint::of(&self.position))
    }

    /// What `guess` costs, if that is proven.
    pub(crate) fn figure(&self, guess: usize) -> Option<Figure> {
        let bound = self.bound(guess);
        bound.is_exact().then(|| self.figure_of(bound.cost()))
    }

    pub(super) fn figure_of(&self, cost: Cost) -> Figure {
        Figure::of_cost(cost, self.position.goal(), self.weight)
    }

    /// As [`figure`](Self::figure), or else what a real strategy from it costs.
    pub(crate) fn best_known(&self, guess: usize) -> Option<Figure> {
        let at_most = || Some(self.figure_of(*locked(&self.ceilings).get(&guess)?).unproven());
        self.figure(guess).or_else(at_most)
    }

    /// A proven bound on its average.
    pub(crate) fn at_least(&self, guess: usize) -> f64 {
        self.bound(guess).cost() as f64 / self.weight.max(1) as f64
    }

    /// Takes note of what a search for the average has found. An estimate is no finding.
    pub(crate) fn record(&self, guess: usize, figure: Figure) -> Result<()> {
        match figure {
            Figure::AtMost(_) => self.lower(guess, self.cost_of(figure)),
            Figure::Estimate(_) => Ok(()),
            _ => self.raise(guess, Bound::Exact(self.cost_of(figure))),
        }
    }

    /// Takes note that the `leaders` have this `figure`, and that the rest of `guesses` cost more, or can lose too.
    pub(crate) fn record_proof(
        &self,
        guesses: &[usize],
        leaders: &[usize],
        figure: Figure,
    ) -> Result<()> {
        let cost = self.cost_of(figure);
        guesses.iter().try_for_each(|&guess| {
            match cost == NO_STRATEGY || leaders.contains(&guess) {
                true => self.raise(guess, Bound::Exact(cost)),
                false => self.raise(guess, Bound::Counted(cost + 1)),
            }
        })
    }

    /// Weights add up to under 2⁴⁶, so an average keeps every digit of its total.
    fn cost_of(&self, figure: Figure) -> Cost {
        figure
            .average()
            .map_or(NO_STRATEGY, |average| (average * self.weight as f64).round() as Cost)
    }

    pub(crate) fn is_surveyed(&self, guesses: &[usize]) -> bool {
        let surveyed = locked(&self.surveyed);
        !surveyed.is_empty() && surveyed.contains(&self.check_of_guesses(guesses))
    }

    pub(crate) fn mark_surveyed(&self, guesses: &[usize]) {
        locked(&self.surveyed).insert(self.check_of_guesses(guesses));
    }

    /// The `top` best of `guesses` with any ties, as far as the table proves it. So there may be fewer, or none.
    pub(crate) fn best(&self, guesses: &[usize], top: usize) -> Vec<(usize, Figure)> {
        let best = self.best_totals(guesses, top).into_iter();
        best.map(|(total, place)| (place.guess(), self.figure_of(total))).collect()
    }

    fn best_totals(&self, guesses: &[usize], top: usize) -> Vec<(u64, Place)> {
        let (bounds, mut solved, mut floor) = (locked(&self.bounds), Vec::new(), NO_STRATEGY);
        for guess in self.legal(guesses) {
            match bounds[guess] {
                Bound::Exact(total) => solved.push((total, self.position.place(guess))),
                bound => floor = floor.min(bound.cost()),
            }
        }
        // Any guess that is not solved may yet tie at its bound.
        solved.retain(|&(total, _)| total < floor);
        solved.sort_unstable();
        let last = solved[..top.min(solved.len())].last().map(|&(total, _)| total);
        solved.into_iter().take_while(|&(total, _)| Some(total) <= last).collect()
    }

    /// Whether a job with this scope for the legal ones among `guesses` has nothing left to do.
    pub fn reaches(&self, guesses: &[usize], scope: Scope) -> bool {
        matches!(scope, Scope::Best(top) if self.best(guesses, top).len() >= top)
            || self.is_whole(guesses)
    }

    pub(crate) fn is_whole(&self, guesses: &[usize]) -> bool {
        let bounds = locked(&self.bounds);
        self.legal(guesses).all(|guess| bounds[guess].is_exact())
    }

    /// What `scope` asks to know of each of `guesses`, and `also` of some, but no more, whatever else earlier runs found.
    fn essentials(&self, guesses: &[usize], scope: Scope, also: &[usize]) -> Vec<(usize, Bound)> {
        let last = match scope {
            Scope::Best(top @ 1..) => {
                self.best_totals(guesses, top).get(top - 1).map(|last| last.0)
            }
            _ => None,
        };
        let bounds = locked(&self.bounds);
        let essential = |guess: usize| match last {
            Some(last)
                if bounds[guess].cost() > last
                    && !(also.contains(&guess) && bounds[guess].is_exact()) =>
            {
                (guess, Bound::Counted(last + 1))
            }
            _ => (guess, bounds[guess]),
        };
        self.legal(guesses).map(essential).collect()
    }

    fn legal(&self, guesses: &[usize]) -> impl Iterator<Item = usize> {
        guesses.iter().copied().filter(|&guess| self.position.allows(&self.position.words()[guess]))
    }

    pub(super) fn bound(&self, guess: usize) -> Bound {
        locked(&self.bounds)[guess]
    }

    pub(super) fn raise(&self, guess: usize, found: Bound) -> Result<()> {
        let known = &mut locked(&self.bounds)[guess];
        *known = known.and(found).map_err(|_| self.wrong(guess, *known, found))?;
        match locked(&self.ceilings).get(&guess) {
            Some(&most) if most < known.cost() => {
                Err(self.wrong(guess, format!("<={most}"), *known))
            }
            _ => Ok(()),
        }
    }

    /// Takes note of a real strategy with this total.
    pub(super) fn lower(&self, guess: usize, total: Cost) -> Result<()> {
        locked(&self.ceilings)
            .entry(guess)
            .and_modify(|most| *most = total.min(*most))
            .or_insert(total);
        self.raise(guess, Bound::Rough(0))
    }

    fn wrong(&self, guess: usize, one: impl ToString, other: impl ToString) -> Error {
        Error::WrongTable {
            word: self.position.words()[guess].clone(),
            totals: [one.to_string(), other.to_string()],
        }
    }
}
