//! Refusing a job before it runs the machine out of memory.

use crate::error::{Error, Result};

/// Jobs below this size are not worth the millisecond that asking the system takes.
const SMALL: u64 = 128 << 20;
/// For all that a job's estimate leaves out.
const HEADROOM: u64 = 32 << 20;

/// Fails unless `bytes` more bytes can be had. `job` completes "… needs 3 MiB".
pub(crate) fn check(bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
    let is_free = bytes <= SMALL || free().is_none_or(|free| bytes <= free);
    // WebAssembly never gives memory back, so there only a large job is tried.
    let is_tiny = bytes <= if cfg!(target_family = "wasm") { SMALL } else { HEADROOM / 8 };
    if is_tiny || is_free && can_reserve(bytes.saturating_add(HEADROOM)) {
        return Ok(());
    }
    Err(Error::TooLarge { job: job(), bytes })
}

/// Roughly how many of the bytes `wanted` can be had.
pub(crate) fn available(wanted: u64) -> u64 {
    let most = wanted.min(free().unwrap_or(u64::MAX));
    let mut sizes = std::iter::successors(Some(most), |bytes| Some(bytes / 4 * 3));
    sizes.find(|&bytes| cfg!(target_family = "wasm") || can_reserve(bytes)).unwrap_or(0)
}

/// A trial touches no page, and sees limits on the address space.
fn can_reserve(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve(bytes).is_ok());
    std::hint::black_box(trial);
    reserved
}

/// The bytes that are free, which the core cannot know.
#[cfg(not(feature = "system"))]
fn free() -> Option<u64> {
    None
}

/// The bytes that are free, within any limit that a container, Slurm or systemd has set.
#[cfg(feature = "system")]
fn free() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let process = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(process, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    // The cgroup's own figure for free memory leaves out the page cache, which it can reclaim.
    let limits = own.or_else(|| system.cgroup_limits());
    let container =
        limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    // Zero means that this platform does not say.
    Some(system.available_memory()).filter(|&free| free > 0).map(|free| free.min(container))
}
