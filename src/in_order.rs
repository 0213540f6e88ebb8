//! Sharing a list among threads without giving up its order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::budget::Progress;

/// Calls `work` on each item. Threads take the next item as they come free, so the promising ones
/// at the front are done first and tighten the bounds for the rest. An error ends the work.
///
/// If the other threads are busy, this thread simply does it all, so calls may nest freely.
pub(crate) fn in_order<T: Sync, S: Default, E: Send>(
    items: &[T],
    parallel: bool,
    work: impl Fn(&mut S, &T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let worker = |_| {
        let mut scratch = S::default();
        while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
            work(&mut scratch, item).inspect_err(|_| next.store(items.len(), Relaxed))?;
        }
        Ok(())
    };
    match if parallel { rayon::current_num_threads().min(items.len()) } else { 1 } {
        0 | 1 => worker(0),
        workers => (0..workers).into_par_iter().with_max_len(1).try_for_each(worker),
    }
}

/// The result of `work` for each item, in order. It uses one thread if the work is counted.
pub(crate) fn map_in_order<T: Sync, R: Send, C: FromParallelIterator<R>>(
    items: &[T],
    progress: &dyn Progress,
    work: impl Fn(&T) -> R + Sync + Send,
) -> C {
    let together = if progress.is_counted() { items.len().max(1) } else { 1 };
    items.par_iter().with_min_len(together).with_max_len(together).map(work).collect()
}
