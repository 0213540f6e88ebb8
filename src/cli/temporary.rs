//! Temporary files that an interrupt neither leaves behind nor catches half swapped in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const ENDING: &str = ".wordlab-tmp";
/// No run leaves a file that it is writing untouched for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// The files to delete on an interrupt, which waits for whoever holds this.
static PENDING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<PathBuf>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hidden file that is to replace its target. It holds no descriptor, so a run may have many.
pub struct Temporary {
    path: PathBuf,
    target: PathBuf,
}

impl Temporary {
    /// Creates it, with the permissions of the file that it is to replace.
    pub fn beside(target: PathBuf) -> io::Result<(Self, File)> {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{name}.{:08x}{ENDING}", random()));
        let file = {
            let mut pending = pending();
            super::interrupt::watch();
            let file = File::create_new(&path)?;
            pending.push(path.clone());
            file
        };
        if let Ok(old) = target.metadata() {
            // A file system that has no permissions has none to lose.
            let _ = file.set_permissions(old.permissions());
        }
        Ok((Self { path, target }, file))
    }
}

/// A process's id is not unique among containers, or the machines of a cluster.
fn random() -> u32 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) as u32
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut pending = pending();
        // It is gone already if it was swapped in.
        let _ = fs::remove_file(&self.path);
        pending.retain(|path| *path != self.path);
    }
}

/// Gives `work` the means to swap files in, and holds any interrupt until it ends.
pub fn without_interruption<T>(work: impl FnOnce(fn(&Temporary) -> io::Result<()>) -> T) -> T {
    let _held = pending();
    work(|file| fs::rename(&file.path, &file.target))
}

/// Deletes what killed runs left. Unless the caller `has_turn`, a recent file may be in use.
pub fn clear_leftovers(folder: &Path, has_turn: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_ours = entry.file_name().to_string_lossy().ends_with(ENDING);
        if is_ours && (has_turn || age() > Some(ABANDONED_AFTER)) {
            // Another user's may be beyond us, and does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Deletes every temporary file, and lets no other appear before the process `ends`.
#[cfg(unix)]
pub fn clear_up_before(ends: impl FnOnce()) {
    let pending = pending();
    pending.iter().for_each(|path| drop(fs::remove_file(path)));
    ends();
}
