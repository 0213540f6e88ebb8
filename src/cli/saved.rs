//! Solved totals in the output folder.
//!
//! A run only ever adds to a file that it has created itself, and nothing is shortened or deleted. So any
//! runs may share a folder, and be killed at any moment.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use wordlab::Lab;
use wordlab::budget::Stopped;
use wordlab::solver::SolvedTable;

use super::folder::{self, Folder};

const ENDING: &str = ".progress";
/// For what runs store without being asked, which would clutter the results.
const SUBFOLDER: &str = "solved";

/// A lab that has the progress files and the finished tables in `folder`. One that cannot be read only leaves
/// less known.
pub fn with_tables(lab: Lab, folder: &Path) -> Lab {
    let is_table = |name: &str| {
        name.ends_with(ENDING) || name.starts_with("solved-") && name.ends_with(".txt")
    };
    let in_folder = |folder: PathBuf| {
        let names = folder::file_names(&folder).into_iter().filter(|name| is_table(name));
        names.flat_map(move |name| fs::read(folder.join(name)))
    };
    let files = [folder.into(), folder.join(SUBFOLDER)].into_iter().flat_map(in_folder);
    lab.with_tables(files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

/// Stores the `text` of a survey, under a name that only the same text gets.
pub fn keep(text: &str, folder: &Folder) -> Result<()> {
    let (folder, name) = (folder.path.join(SUBFOLDER), SolvedTable::name_of(text));
    let path = folder.join(format!("solved-{name}.txt"));
    if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    // A file that is cut short fails its check, and is written again by the next run.
    let write = || {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)?
            .write_all(text.as_bytes())
    };
    fs::create_dir_all(&folder)
        .and_then(|()| write())
        .with_context(|| format!("cannot write {}", path.display()))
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
