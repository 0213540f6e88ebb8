//! Progress files: a solved table on disk, in one file or in one a worker.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use wordlab::{Lists, SolvedTable, Stopped};

use super::folder::Folder;

const ENDING: &str = ".progress";

/// Gives the lists the progress files in `folder`. One that cannot be read only leaves less known.
pub fn offer_to(lists: &mut Lists, folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths.filter(|path| path.to_string_lossy().ends_with(ENDING) && path.is_file());
    files.flat_map(fs::read).for_each(|bytes| lists.add_solved(String::from_utf8_lossy(&bytes)));
}

/// The file that this run appends to.
pub struct Saved {
    pub path: PathBuf,
    file: File,
    /// Its length before this run's lines.
    start: u64,
    /// Whether the folder had no file for this job before.
    pub is_first: bool,
    failure: OnceLock<std::io::Error>,
}

impl Saved {
    /// Takes up every file of this job in the folder. Each job's are named by its fingerprint, so other
    /// lists or rules neither reuse nor destroy them. `suffix` sets a worker's own apart.
    pub fn resume(table: &SolvedTable, folder: &Folder, suffix: &str) -> Result<Self> {
        let stem = format!("solve-{}", &table.fingerprint()[..12]);
        let own = format!("{stem}{suffix}{ENDING}");
        let mut names = folder.file_names();
        names.retain(|name| name.starts_with(&stem) && name.ends_with(ENDING));

        let mut unwritten = table.resume("")?;
        for name in &names {
            let path = folder.target(name)?;
            let resume = || anyhow::Ok(table.resume(&String::from_utf8_lossy(&fs::read(&path)?))?);
            let rest =
                resume().with_context(|| format!("cannot resume from {}", path.display()))?;
            unwritten = if *name == own { rest } else { unwritten };
        }
        let path = folder.target(&own)?;
        let file = File::options().append(true).create(true).open(&path);
        let file = file.and_then(|mut file| {
            file.write_all(unwritten.as_bytes())?;
            Ok((file.metadata()?.len(), file))
        });
        let (start, file) = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file, start, is_first: names.is_empty(), failure: OnceLock::new() })
    }

    pub fn append(&self, line: &str) -> Result<(), Stopped> {
        (&self.file).write_all(line.as_bytes()).map_err(|error| {
            self.failure.get_or_init(|| error);
            Stopped
        })
    }

    /// Puts `lines` in place of those that this run appended.
    pub fn replace_appended(&self, lines: &str) -> Result<()> {
        // On Windows, a file that is open for appending cannot be shortened.
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.set_len(self.start))
            .and_then(|()| (&self.file).write_all(lines.as_bytes()))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Fails if a line could not be written. Unless it is to `keep` the file, it deletes it.
    pub fn close(self, keep: bool) -> Result<()> {
        drop(self.file);
        let closed = match self.failure.into_inner() {
            Some(error) => Err(error),
            None if keep => Ok(()),
            // Another run of the same job may have been quicker.
            None => fs::remove_file(&self.path).or(Ok(())),
        };
        closed.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
