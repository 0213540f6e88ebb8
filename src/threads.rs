//! Sharing work among rayon's threads, in order.
//!
//! Threads take the next item as they come free, so the promising ones at the front are done first and
//! tighten the bounds for the rest. If the other threads are busy, the caller's simply does it all, so
//! calls may nest freely.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use crate::budget::{Progress, Stopped};

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no panic holds this lock")
}

/// Runs `worker` on up to `most` threads at once. It is not generic, so it is compiled only once.
fn share(most: usize, worker: &(dyn Fn() + Sync)) {
    match if most > 1 { most.min(rayon::current_num_threads()) } else { 1 } {
        1 => worker(),
        all => _ = rayon::join(|| share(all / 2, worker), || share(all - all / 2, worker)),
    }
}

/// Calls `work` on each item, with scratch space that each thread keeps. An error ends the work.
pub(crate) fn in_order<T: Sync, S: Default, E: Send + Sync>(
    items: &[T],
    parallel: bool,
    work: impl Fn(&mut S, &T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
    share(if parallel { items.len() } else { 1 }, &|| {
        let mut scratch = S::default();
        while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
            if let Err(error) = work(&mut scratch, item) {
                next.store(items.len(), Relaxed);
                return drop(failure.set(error));
            }
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// The same, but `take` gets each result in the order of the items, whichever is finished first. After an error, the
/// results that were still waiting for their turn are returned beside it.
pub(crate) fn in_turn<T: Sync, S: Default, R: Send, E: Send + Sync>(
    items: &[T],
    parallel: bool,
    work: impl Fn(&mut S, &T) -> Result<R, E> + Sync,
    take: impl FnMut(&T, R) -> Result<(), E> + Send,
) -> (Result<(), E>, BTreeMap<usize, R>) {
    let queue = Mutex::new((0, BTreeMap::new(), take));
    let outcome = in_order(&Vec::from_iter(0..items.len()), parallel, |scratch, &turn| {
        let result = work(scratch, &items[turn])?;
        let (next, waiting, take) = &mut *locked(&queue);
        waiting.insert(turn, result);
        while let Some(result) = waiting.remove(next) {
            take(&items[*next], result)?;
            *next += 1;
        }
        Ok(())
    });
    (outcome, std::mem::take(&mut locked(&queue).1))
}

/// Like [`in_order`], for `parts` of a result, which `work` fills.
pub(crate) fn fill<T, S: Default>(
    parts: impl ExactSizeIterator<Item = T> + Send,
    parallel: bool,
    work: impl Fn(&mut S, T) + Sync,
) {
    let (workers, parts) = (if parallel { parts.len() } else { 1 }, Mutex::new(parts));
    let next = || locked(&parts).next();
    share(workers, &|| {
        let mut scratch = S::default();
        while let Some(part) = next() {
            work(&mut scratch, part);
        }
    });
}

/// The result of `work` for each item. It uses one thread if the work is counted.
pub(crate) fn map_in_order<T: Sync, R: Send>(
    items: &[T],
    progress: &dyn Progress,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    let parts = results.iter_mut().zip(items);
    fill(parts, !progress.is_counted(), |(), (result, item)| *result = Some(work(item)));
    results.into_iter().map(|result| result.expect("every item was taken")).collect()
}

/// The same, unless `progress` refuses what any item costs: `each` of its units.
pub(crate) fn try_map<T: Sync, R: Send>(
    items: &[T],
    progress: &dyn Progress,
    each: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Stopped> {
    let work = |item: &T| progress.spend(each as u64).map(|()| work(item));
    map_in_order(items, progress, work).into_iter().collect()
}

/// On numbers, the standard library's sort is some three times as quick as rayon's.
pub(crate) fn sort(numbers: &mut [u64]) {
    if numbers.len() < 1 << 18 {
        return numbers.sort_unstable();
    }
    let (lower, _, higher) = numbers.select_nth_unstable(numbers.len() / 2);
    fill([lower, higher].into_iter(), true, |(), half| sort(half));
}
