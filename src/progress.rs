//! How long jobs report to their caller.

/// Receives reports from any thread. Pass `&()` to ignore them.
pub trait Progress: Sync {
    /// A task of `steps` steps begins, and replaces the one before.
    fn start(&self, _task: &str, _steps: u64) {}

    /// That many more steps are done.
    fn advance(&self, _steps: u64) {}

    /// A search has a new best result so far, described for a person.
    fn best_so_far(&self, _description: &str) {}
}

impl Progress for () {}
