//! How hard to try, in a way that makes every answer repeatable.
//!
//! Work is counted, never timed. How far a budget goes depends on what the memo holds, so a counted search
//! starts from an empty memo of its own, and only its answer is kept for later. A search with no budget finds
//! the same whatever is known, so all of those share the lab's memo.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;

use super::{Best, Lab};
use crate::budget::{Budget, Progress, Quietly, unless_stopped};
use crate::error::{Error, Result};
use crate::solver::{Figure, Key, Solver};
use crate::threads::locked;

/// How much work a question may take, before a less sure figure will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effort {
    /// Under a second, on a cut search alone.
    Cut,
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
            Self::Cut | Self::Prompt => Some(1_500_000_000),
            Self::Patient => Some(10_000_000_000),
            Self::Unlimited => None,
        }
    }

    /// What `search` finds within this effort. `None` if that runs out, the work is stopped, or the lists are
    /// too large for a search that nobody insisted on.
    pub(super) fn allow<T>(
        self,
        progress: &dyn Progress,
        search: impl FnOnce(&dyn Progress) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(work) = self.work() else { return unless_stopped(search(progress)) };
        match search(&Budget::of(work, &Quietly(progress))) {
            Err(Error::TooLarge { .. } | Error::TooManyAnswers(_)) => Ok(None),
            found => unless_stopped(found),
        }
    }
}

impl Lab {
    pub(super) fn solver_for(&self, effort: Effort) -> std::sync::Arc<Solver> {
        effort.work().map_or_else(|| self.solver.clone(), |_| self.solver.afresh().into())
    }
}

/// The answers so far, each under its position, its effort and the rest of its question.
#[derive(Default)]
pub(super) struct Answers {
    pub costs: Remembered<(Key, Effort, Vec<String>), Figure>,
    pub best: Remembered<(Key, Effort, Key, usize), Best>,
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
