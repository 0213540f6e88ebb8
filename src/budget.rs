//! How a long call reports to its caller, and how the caller ends it early.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Error;

/// Work has ended early, because its budget ran out or it was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// `None` if the work was stopped. Any other failure stays one.
pub(crate) fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Stopped) => Ok(None),
        result => result.map(Some),
    }
}

/// What every long call takes. It is called from any thread, and never under a lock. Pass `&()` to
/// let the work run unwatched.
pub trait Progress: Sync {
    /// A task of `steps` steps begins, and replaces the one before.
    fn start(&self, _task: &str, _steps: u64) {}

    /// That many more steps are done.
    fn advance(&self, _steps: u64) {}

    /// A search has a new best result so far, described for a person.
    fn best_so_far(&self, _description: &str) {}

    /// Asks to do `work`, in units of very roughly a nanosecond. After a refusal, the call returns
    /// what it knows.
    fn spend(&self, _work: u64) -> Result<(), Stopped> {
        Ok(())
    }

    /// Whether refusals follow from the work spent. The call then keeps to one thread, so that it
    /// always stops at the same point.
    fn is_counted(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// Limits a call to counted work, or lets another thread cancel it. Reports pass on to an outer
/// [`Progress`], which may stop the call too.
///
/// ```
/// use wordlab::{Budget, BuiltIn, Error, Lists, Position, Rules, Solver};
///
/// let lists = Lists::built_in(BuiltIn::Classic)?;
/// let start = Position::new(&lists, Rules::default(), &[]);
/// let solver = Solver::new(&lists, Solver::DEFAULT_MEMORY)?;
/// let total = solver.total(&start, &lists.word("qajaq")?, &Budget::of(1_000_000, &()));
/// assert!(matches!(total, Err(Error::Stopped)), "a thousandth of a second is not enough");
/// # Ok::<(), wordlab::Error>(())
/// ```
pub struct Budget<'a> {
    /// Past [`CANCELLED`], the work has been cancelled.
    spent: AtomicU64,
    limit: Option<u64>,
    is_counted: bool,
    outer: &'a dyn Progress,
}

const CANCELLED: u64 = 1 << 62;

impl<'a> Budget<'a> {
    /// Allows this much work, in the units of [`Progress::spend`].
    pub fn of(work: u64, outer: &'a dyn Progress) -> Self {
        Self { spent: 0.into(), limit: Some(work.min(CANCELLED - 1)), is_counted: true, outer }
    }

    /// Allows about this much work, on every thread. Where that stops may vary, so no result may depend
    /// on it.
    pub(crate) fn roughly(work: u64, outer: &'a dyn Progress) -> Self {
        Self { is_counted: false, ..Self::of(work, outer) }
    }

    /// Allows any work, on every thread, until it is cancelled.
    pub fn until_cancelled(outer: &'a dyn Progress) -> Self {
        Self { spent: 0.into(), limit: None, is_counted: false, outer }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Refuses all further work.
    pub fn cancel(&self) {
        self.spent.fetch_or(CANCELLED, Relaxed);
    }
}

impl Progress for Budget<'_> {
    fn start(&self, task: &str, steps: u64) {
        self.outer.start(task, steps);
    }

    fn advance(&self, steps: u64) {
        self.outer.advance(steps);
    }

    fn best_so_far(&self, description: &str) {
        self.outer.best_so_far(description);
    }

    fn spend(&self, work: u64) -> Result<(), Stopped> {
        let is_allowed = match self.limit {
            Some(limit) => self.spent.fetch_add(work, Relaxed) + work <= limit,
            None => self.spent.load(Relaxed) < CANCELLED,
        };
        if is_allowed { self.outer.spend(work) } else { Err(Stopped) }
    }

    fn is_counted(&self) -> bool {
        self.is_counted || self.outer.is_counted()
    }
}

/// The budget of a larger task, for a part of it whose own steps would only confuse the reports.
pub(crate) struct Quietly<'a>(pub &'a dyn Progress);

impl Progress for Quietly<'_> {
    fn spend(&self, work: u64) -> Result<(), Stopped> {
        self.0.spend(work)
    }

    fn is_counted(&self) -> bool {
        self.0.is_counted()
    }
}
