//! Solved tables: what is known of the totals of one position's guesses.

mod fingerprint;
mod text;

use std::sync::{Mutex, OnceLock};

use super::search::bound::{Bound, NO_STRATEGY};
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
}

impl<'a> SolvedTable<'a> {
    /// A table with nothing solved.
    pub fn new(position: &Position<'a>) -> Self {
        let bounds = vec![Bound::Rough(0); position.words().guesses().len()].into();
        Self {
            position: position.clone(),
            weight: position.weight(),
            fingerprint: OnceLock::new(),
            bounds,
        }
    }

    /// The position whose guesses it has.
    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// Hexadecimal digits that cover all that a total depends on: the words and their letters, which
    /// are answers and their weights, which may be played, and the rules.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint::of(&self.position))
    }

    /// What `guess` costs, if that is proven.
    pub(crate) fn figure(&self, guess: usize) -> Option<Figure> {
        self.figure_of(self.bound(guess))
    }

    /// The same, by guess.
    pub(crate) fn figures(&self) -> Vec<Option<Figure>> {
        locked(&self.bounds).iter().map(|&bound| self.figure_of(bound)).collect()
    }

    fn figure_of(&self, bound: Bound) -> Option<Figure> {
        bound.is_exact().then(|| Figure::of_cost(bound.cost(), self.weight))
    }

    /// The `top` best of `guesses` with any ties, as far as the table proves it. So there may be fewer, or none.
    pub(crate) fn best(&self, guesses: &[usize], top: usize) -> Vec<(usize, Figure)> {
        let best = self.best_totals(guesses, top).into_iter();
        best.map(|(total, place)| (place.guess(), Figure::of_cost(total, self.weight))).collect()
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
        if matches!(scope, Scope::Best(top) if self.best(guesses, top).len() >= top) {
            return true;
        }
        let bounds = locked(&self.bounds);
        self.legal(guesses).all(|guess| bounds[guess].is_exact())
    }

    /// What `scope` asks to know of each of `guesses`, and no more, whatever else earlier runs found.
    fn essentials(&self, guesses: &[usize], scope: Scope) -> Vec<(usize, Bound)> {
        let last = match scope {
            Scope::Best(top @ 1..) => {
                self.best_totals(guesses, top).get(top - 1).map(|last| last.0)
            }
            _ => None,
        };
        let bounds = locked(&self.bounds);
        let essential = |guess: usize| match last {
            Some(last) if bounds[guess].cost() > last => (guess, Bound::Counted(last + 1)),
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
        *known = known.and(found).map_err(|_| Error::WrongTable {
            word: self.position.words()[guess].clone(),
            totals: [known.to_string(), found.to_string()],
        })?;
        Ok(())
    }
}
