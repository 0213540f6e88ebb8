//! How hard to try, in a way that makes every answer repeatable.
//!
//! Work is counted, never timed. How far a budget goes depends on what the memo holds, so a counted search
//! starts from an empty memo of its own, and only its answer is kept for later. A search with no budget finds
//! the same whatever is known, so all of those share the lab's memo.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use super::{Best, Lab};
use crate::budget::{Budget, Progress, Quietly, unless_stopped};
use crate::error::{Error, Result};
use crate::game::{Goal, Limit, Position};
use crate::solver::{Figure, Key, Solver, key_of};
use crate::threads::locked;

/// How much work a question may take, before a less sure figure will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effort {
    /// No search: what is stored, or an estimate.
    Quick,
    /// A moment, as each of the dozens of guesses in a survey gets.
    Brief,
    /// Under a second for each way that is tried, since a player is waiting.
    Prompt,
    /// Some seconds for each.
    Patient,
    /// Whatever an exact figure takes.
    Unlimited,
}

impl Effort {
    /// In the units of [`Progress::spend`].
    pub(super) fn work(self) -> Option<u64> {
        match self {
            Self::Quick => Some(0),
            Self::Brief => Some(400_000_000),
            Self::Prompt => Some(1_500_000_000),
            Self::Patient => Some(10_000_000_000),
            Self::Unlimited => None,
        }
    }

    /// How many guesses the cut search tries at each position. On the built-in lists two come within a few
    /// thousandths of a guess of the exact figure, and eight nearly always reach it.
    pub(super) fn width(self) -> usize {
        if self == Self::Brief { 2 } else { 8 }
    }

    /// What `search` finds within this effort. `None` if that runs out, the work is stopped, or the lists are
    /// too large for a search that nobody insisted on.
    pub(super) fn allow<T>(
        self,
        progress: &dyn Progress,
        search: impl FnOnce(&dyn Progress) -> Result<T>,
    ) -> Result<Option<T>> {
        let work = match self.work() {
            None => return unless_stopped(search(progress)),
            Some(0) => return Ok(None),
            Some(work) => work,
        };
        match search(&Budget::of(work, &Quietly(progress))) {
            Err(Error::TooLarge { .. } | Error::TooManyAnswers(_)) => Ok(None),
            found => unless_stopped(found),
        }
    }
}

impl Lab {
    pub(super) fn solver_for(&self, effort: Effort) -> Arc<Solver> {
        effort.work().map_or_else(|| self.solver.clone(), |_| self.solver.afresh().into())
    }
}

/// Where a question was asked, and with what effort. The key alone takes any ample limit for none, which is true of a
/// position but not of a guess that wastes a turn.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Asked(Key, Limit, Goal, Effort);

impl Asked {
    pub fn at(position: &Position, effort: Effort) -> Self {
        Self(key_of(position), position.guesses_left(), position.goal(), effort)
    }
}

/// The answers so far, each under its question.
#[derive(Default)]
pub(super) struct Answers {
    pub costs: Remembered<(Asked, Vec<String>), (Figure, u64)>,
    pub best: Remembered<(Asked, Key, usize), Best>,
    /// By guess, before any is played.
    pub first_estimates: Mutex<Option<Arc<[f64]>>>,
}

pub(super) struct Remembered<Q, A>(Mutex<HashMap<Q, A>>);

impl<Q, A> Default for Remembered<Q, A> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Q: Hash + Eq, A: Clone> Remembered<Q, A> {
    /// Some megabytes. A long simulation asks millions of questions.
    const MOST: usize = 20_000;

    pub fn or(
        &self,
        question: Q,
        progress: &dyn Progress,
        find: impl FnOnce() -> Result<A>,
    ) -> Result<A> {
        if let Some(answer) = locked(&self.0).get(&question) {
            return Ok(answer.clone());
        }
        let answer = find()?;
        // A question that was stopped did not get its whole effort.
        if progress.spend(0).is_ok() {
            let mut answers = locked(&self.0);
            if answers.len() == Self::MOST {
                answers.clear();
            }
            answers.insert(question, answer.clone());
        }
        Ok(answer)
    }
}
