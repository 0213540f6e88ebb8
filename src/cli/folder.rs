//! Replacing result files so that a failure leaves the old ones whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use wordlab::report::{Table, csv};

use super::temporary::{self, Temporary};

/// Linux's own limit on a chain of symbolic links.
const MOST_LINKS: usize = 40;

pub struct Folder {
    pub path: PathBuf,
    inputs: Vec<PathBuf>,
    /// Held from a run's first staged file to its commit.
    turn: Mutex<Option<Turn>>,
}

/// Keeps two runs from interleaving their files. Where a folder cannot be locked, each file is still
/// replaced whole.
struct Turn {
    lock: Option<File>,
    /// The time that every file of this run gets, by which a later run tells which belong together.
    time: SystemTime,
}

/// A file that is on the disk in full but has not yet replaced the old one. Dropping it leaves no
/// trace.
pub struct Staged {
    name: String,
    file: Temporary,
}

/// The first lines of a file, if it can be read.
pub fn top_of(path: &Path) -> Option<String> {
    let mut top = Vec::new();
    File::open(path).and_then(|file| file.take(1024).read_to_end(&mut top)).ok()?;
    Some(String::from_utf8_lossy(&top).into())
}

/// In code point order.
pub fn file_names(folder: &Path) -> Vec<String> {
    let files =
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    let mut names = Vec::from_iter(files.filter_map(|file| file.file_name().into_string().ok()));
    names.sort_unstable();
    names
}

/// Waits for the disk, where the file system has a way to.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    // A network share on macOS answers ENOTTY or ENOTSUP, which have no kind of their own.
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_vendor = "apple") && matches!(error.raw_os_error(), Some(25 | 45))
}

/// The name for a result that was interrupted, which must not replace a complete one.
pub fn name_unless_partial(name: &str, is_partial: bool) -> String {
    if is_partial { format!("partial-{name}") } else { name.into() }
}

impl Folder {
    /// Creates the folder, and checks that `names` can be replaced before any work is spent on them.
    pub fn prepare<'a>(
        path: &Path,
        names: &[impl AsRef<str>],
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Self> {
        fs::create_dir_all(path)
            .with_context(|| format!("cannot create the folder {}", path.display()))?;
        let inputs = inputs.filter_map(|input| input.canonicalize().ok()).collect();
        let folder = Self { path: path.to_owned(), inputs, turn: Mutex::default() };
        let turn = folder.wait_for_turn();
        temporary::clear_leftovers(path, turn.lock.is_some());
        let mut tried = Vec::new();
        for name in names.iter().map(AsRef::as_ref) {
            folder.check(name)?;
            let target = folder.target(name)?;
            let home = target.parent().unwrap_or(path).to_owned();
            if !tried.contains(&home) {
                Temporary::beside(target).with_context(|| folder.cannot_write(name))?;
                // A link leads to a folder whose turn we do not hold.
                temporary::clear_leftovers(&home, false);
                tried.push(home);
            }
        }
        Ok(folder)
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Where a result really goes: a symbolic link is written through, even to a new file.
    pub fn target(&self, name: &str) -> Result<PathBuf> {
        let follow = |path: &PathBuf| Some(path.with_file_name("").join(path.read_link().ok()?));
        let links = std::iter::successors(Some(self.path_of(name)), follow);
        let target = links.take(MOST_LINKS).last().expect("the chain has its start");
        let is_usable = target.symlink_metadata().ok().is_none_or(|file| file.is_file());
        ensure!(is_usable, "{}: it is not a regular file", self.cannot_write(name));
        Ok(target)
    }

    /// Whether a file has `text` near its top.
    pub fn mentions(&self, name: &str, text: &str) -> bool {
        top_of(&self.path_of(name)).is_some_and(|top| top.contains(text))
    }

    pub fn stage(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Staged> {
        let mut turn = self.turn.lock().expect("no panic holds this lock");
        let time = turn.get_or_insert_with(|| self.wait_for_turn()).time;
        drop(turn);
        let target = self.target(name)?;
        let stage = || {
            let (temporary, mut file) = Temporary::beside(target)?;
            write(&mut file)?;
            // Some shared drives refuse this, which costs only a comparison with the last run.
            let _ = file.set_modified(time);
            // A full disk may only show here, and no old file has been touched yet.
            sync(&file)?;
            anyhow::Ok(Staged { name: name.to_owned(), file: temporary })
        };
        stage().with_context(|| self.cannot_write(name))
    }

    pub fn stage_bytes(&self, name: &str, pieces: &[impl AsRef<[u8]>]) -> Result<Staged> {
        self.stage(name, |file| {
            Ok(pieces.iter().try_for_each(|piece| file.write_all(piece.as_ref()))?)
        })
    }

    /// Stages each of `names` with the bytes that `encode` gives for its index. Each waits for the disk
    /// on a thread of its own, so that the cores go on encoding.
    pub fn stage_all(
        &self,
        names: &[&str],
        encode: &(dyn Fn(usize) -> Result<Vec<Vec<u8>>> + Sync),
    ) -> Result<Vec<Staged>> {
        std::thread::scope(|disk| {
            let mut writers = Vec::from_iter(names.iter().map(|_| None));
            rayon::in_place_scope_fifo(|cores| {
                for (index, writer) in writers.iter_mut().enumerate() {
                    cores.spawn_fifo(move |_| {
                        let pieces = encode(index);
                        let write = move || self.stage_bytes(names[index], &pieces?);
                        *writer = Some(std::thread::Builder::new().spawn_scoped(disk, write));
                    });
                }
            });
            let writers = writers.into_iter().flatten();
            writers
                .map(|writer| {
                    writer.context("cannot start a thread")?.join().expect("writing does not panic")
                })
                .collect()
        })
    }

    pub fn stage_records(&self, name: &str, records: &[impl Serialize]) -> Result<Staged> {
        self.stage_bytes(name, &Table::of_records(records, csv::encode))
    }

    /// Swaps the files in, and returns a sentence that says so.
    pub fn commit(&self, files: Vec<Staged>) -> Result<String> {
        let names: Vec<_> = files.iter().map(|staged| staged.name.as_str()).collect();
        let written = format!("Wrote {} in {}", names.join(", "), self.path.display());

        let turn = self.turn.lock().expect("no panic holds this lock").take();
        names.iter().try_for_each(|name| self.check(name))?;
        temporary::without_interruption(|swap| {
            files.iter().try_for_each(|Staged { name, file }| {
                swap(file).with_context(|| self.cannot_write(name))
            })
        })?;
        // The results are in place by now, and not every file system can sync a folder.
        let _ = turn.and_then(|turn| turn.lock).map(|folder| folder.sync_all());
        Ok(written)
    }

    fn wait_for_turn(&self) -> Turn {
        let lock = File::open(&self.path).ok().filter(|folder| folder.lock().is_ok());
        Turn { lock, time: SystemTime::now() }
    }

    fn check(&self, name: &str) -> Result<()> {
        // Opening a FIFO would wait for ever, so this comes first.
        self.target(name)?;
        let path = self.path_of(name);
        let Ok(real_path) = path.canonicalize() else { return Ok(()) };
        if self.inputs.contains(&real_path) {
            bail!("{} is an input of this run; choose another folder with --out", path.display());
        }
        let close_it =
            format!("{} is open in another program; close it and run again", path.display());
        // LibreOffice and Excel mark an open file with one of these beside it.
        let marks =
            [format!(".~lock.{name}#"), format!("~${name}")].map(|mark| self.path_of(&mark));
        if let Some(mark) = marks.iter().find(|mark| mark.exists()) {
            bail!("{close_it} (if it is closed, delete {})", mark.display());
        }
        const SHARING_VIOLATION: i32 = 32;
        match File::options().read(true).write(true).open(&path) {
            Ok(file) if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => bail!(close_it),
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                bail!(close_it)
            }
            opened => opened.map(drop).with_context(|| self.cannot_write(name)),
        }
    }

    fn cannot_write(&self, name: &str) -> String {
        format!("cannot write {}", self.path_of(name).display())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_no_failure_but_a_full_disk_is() {
        assert!(sync(&File::open("/dev/null").unwrap()).is_ok());
        let [not_supported, full, broken] = [95, 28, 5].map(io::Error::from_raw_os_error);
        assert!(
            is_unsupported(&not_supported) && !is_unsupported(&full) && !is_unsupported(&broken)
        );
    }
}
