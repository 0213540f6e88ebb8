//! Ctrl-C, and the signal with which a scheduler ends a job.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use wordlab::{Budget, Progress};

/// What all work is paid from.
pub static BUDGET: LazyLock<Budget> = LazyLock::new(|| Budget::until_cancelled(&()));
static IS_GENTLE: AtomicBool = AtomicBool::new(false);

/// The run was interrupted, and has shown and kept what it had.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on, the first interrupt only cancels the work. A second one ends the process.
pub fn be_gentle() {
    IS_GENTLE.store(true, Relaxed);
    watch();
}

pub fn has_come() -> bool {
    BUDGET.spend(0).is_err()
}

/// Makes an interrupt clear up the temporary files first.
pub fn watch() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};

        static STARTED: std::sync::Once = std::sync::Once::new();
        STARTED.call_once(|| {
            let end = |signal| drop(signal_hook::low_level::emulate_default_handler(signal));
            let Ok(mut signals) = signal_hook::iterator::Signals::new([0; 0]) else { return };
            let handle = signals.handle();
            let watcher = std::thread::Builder::new().spawn(move || {
                signals.forever().for_each(|signal| match IS_GENTLE.swap(false, Relaxed) {
                    true => BUDGET.cancel(),
                    false => super::temporary::clear_up_before(|| end(signal)),
                })
            });
            // Without the watcher a signal ends the process as usual, and a later run clears up.
            if watcher.is_ok() {
                _ = handle.add_signal(SIGINT).and_then(|()| handle.add_signal(SIGTERM));
            }
        });
    }
}
