//! Refusing a job before it runs the machine out of memory.

use crate::error::{Error, Result};

/// Jobs below this size are not worth the millisecond that asking the system takes.
const ALWAYS_FITS: u64 = 128 << 20;

/// Fails unless `bytes` more bytes can be had. `job` completes "… needs 3 MiB".
pub(crate) fn check(bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
    if bytes <= ALWAYS_FITS {
        return Ok(());
    }
    // A trial reservation touches no page, and sees limits on the address space.
    let reservable = || {
        let mut trial = Vec::<u8>::new();
        let reserved = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve(bytes).is_ok());
        std::hint::black_box(trial);
        reserved
    };
    if available().is_none_or(|free| bytes <= free) && reservable() {
        return Ok(());
    }
    Err(Error::TooLarge { job: job(), bytes })
}

#[cfg(not(feature = "system"))]
fn available() -> Option<u64> {
    None
}

#[cfg(feature = "system")]
fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    // Zero means that this platform does not say.
    Some(system.available_memory().min(container)).filter(|&free| free > 0)
}
