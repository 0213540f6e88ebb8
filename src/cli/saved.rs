//! Solved totals in the output folder.
//!
//! A run only ever adds to a file that it has created itself, and nothing is shortened or deleted. So any
//! runs may share a folder, and be killed at any moment.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use wordlab::{Lists, SolvedTable, Stopped};

use super::folder::{self, Folder};

const ENDING: &str = ".progress";

/// The texts of the progress files in `folder`. One that cannot be read only leaves less known.
pub fn texts(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths.filter(|path| path.to_string_lossy().ends_with(ENDING) && path.is_file());
    files.flat_map(fs::read).map(|bytes| String::from_utf8_lossy(&bytes).into()).collect()
}

pub fn offer_to(lists: &mut Lists, folder: &Path) {
    texts(folder).into_iter().for_each(|text| lists.add_solved(text));
}

/// This run's progress file, which is created with its first line.
pub struct Saved {
    /// Its path, less any number and the ending.
    stem: PathBuf,
    header: String,
    file: Mutex<io::Result<Option<(PathBuf, File)>>>,
}

impl Saved {
    /// `suffix` sets a worker's file apart from those that other machines make.
    pub fn new(table: &SolvedTable, folder: &Folder, suffix: &str) -> Self {
        let stem = folder.path.join(format!("solve-{}{suffix}", &table.fingerprint()[..12]));
        Self { stem, header: table.progress_header(), file: Mutex::new(Ok(None)) }
    }

    pub fn append(&self, line: &str) -> Result<(), Stopped> {
        let mut state = self.file.lock().expect("no panic holds this lock");
        let written = match state.as_mut().or(Err(Stopped))? {
            Some((_, file)) => file.write_all(line.as_bytes()),
            none => self.create().and_then(|new| {
                none.insert(new).1.write_all([&self.header, line].concat().as_bytes())
            }),
        };
        written.map_err(|error| *state = Err(error)).or(Err(Stopped))
    }

    fn create(&self) -> io::Result<(PathBuf, File)> {
        let mut numbers = [String::new()].into_iter().chain((2..).map(|run| format!(".{run}")));
        loop {
            let mut path = self.stem.clone().into_os_string();
            path.push(numbers.next().unwrap_or_default() + ENDING);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => return Ok((path.into(), file?)),
            }
        }
    }

    /// Returns the file's path, if it has a line. It fails if a line could not be written.
    pub fn close(self) -> Result<Option<PathBuf>> {
        let file = self.file.into_inner().expect("no panic holds this lock");
        let sync = |(path, file)| folder::sync(&file).map(|()| path);
        file.and_then(|file| file.map(sync).transpose())
            .with_context(|| format!("cannot write {}{ENDING}", self.stem.display()))
    }
}
