//! Replacing result files so that a failure leaves the old ones whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use wordlab::report::{Table, csv};

pub struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
}

/// A file that is fully written but has not yet replaced the old one. Dropping it leaves no trace.
pub struct Staged {
    name: String,
    file: AtomicWriteFile,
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
        let folder = Self { path: path.to_owned(), inputs };
        if let Some(name) = names.first() {
            folder.stage(name.as_ref(), |_| Ok(()))?;
        }
        let _turn = folder.take_turn();
        names.iter().try_for_each(|name| folder.check(name.as_ref()))?;
        Ok(folder)
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn stage(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Staged> {
        let staged = AtomicWriteFile::open(self.path_of(name))
            .map_err(anyhow::Error::from)
            .and_then(|mut file| {
                write(&mut file)?;
                Ok(Staged { name: name.to_owned(), file })
            });
        staged.with_context(|| self.cannot_write(name))
    }

    pub fn stage_bytes(&self, name: &str, pieces: &[impl AsRef<[u8]>]) -> Result<Staged> {
        self.stage(name, |file| {
            Ok(pieces.iter().try_for_each(|piece| file.write_all(piece.as_ref()))?)
        })
    }

    pub fn stage_records(&self, name: &str, records: &[impl Serialize]) -> Result<Staged> {
        self.stage_bytes(name, &Table::of_records(records, csv::encode))
    }

    /// Swaps the files in, and returns a sentence that says so.
    pub fn commit(&self, files: Vec<Staged>) -> Result<String> {
        let names: Vec<_> = files.iter().map(|staged| staged.name.as_str()).collect();
        let written = format!("Wrote {} in {}", names.join(", "), self.path.display());

        let _turn = self.take_turn();
        names.iter().try_for_each(|name| self.check(name))?;
        // Each commit mostly waits for the disk, which can serve them all at once.
        std::thread::scope(|scope| {
            let commit = |Staged { name, file }| {
                scope.spawn(move || file.commit().with_context(|| self.cannot_write(&name)))
            };
            let commits: Vec<_> = files.into_iter().map(commit).collect();
            commits
                .into_iter()
                .try_for_each(|commit| commit.join().expect("a commit does not panic"))
        })?;
        Ok(written)
    }

    /// Keeps two runs from interleaving their files. Where a folder cannot be locked, each file is
    /// still replaced whole.
    fn take_turn(&self) -> io::Result<File> {
        let folder = File::open(&self.path)?;
        folder.lock()?;
        Ok(folder)
    }

    fn check(&self, name: &str) -> Result<()> {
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
