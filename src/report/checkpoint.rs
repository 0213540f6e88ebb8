//! The totals that `solve --all` has found so far, saved one at a time so that it can resume.
//!
//! The first line is `wordlab-solve VERSION FINGERPRINT`, and each other is `WORD TOTAL CHECK`, with
//! `-` where there is no strategy. Lines are only ever appended, and one that fails its check, as
//! after a power cut, is solved again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use wordlab::{Lists, Position};

use super::folder::Folder;

const MAGIC: &str = "wordlab-solve";
const VERSION: u32 = 1;

pub struct Checkpoint<'a> {
    lists: &'a Lists,
    path: PathBuf,
    fingerprint: String,
    state: Mutex<State>,
}

struct State {
    file: File,
    totals: HashMap<usize, Option<u32>>,
    /// The lowest total that this run has found, and its guess.
    best: Option<(u32, usize)>,
}

impl<'a> Checkpoint<'a> {
    /// Each job has a file of its own, so other lists or rules neither reuse nor destroy it.
    pub fn open(folder: &Folder, lists: &'a Lists, position: &Position) -> Result<Self> {
        let fingerprint = fingerprint(lists, position);
        let path = folder.path_of(&format!("solve-{}.progress", &fingerprint[..12]));
        let open = || -> Result<State> {
            let mut file = File::options().read(true).append(true).create(true).open(&path)?;
            let saved = read_or_begin(&mut file, &format!("{MAGIC} {VERSION} {fingerprint}"))?;
            let totals =
                saved.lines().filter_map(|line| parse(line, lists, &fingerprint)).collect();
            Ok(State { file, totals, best: None })
        };
        let state = open().with_context(|| format!("cannot resume from {}", path.display()))?;
        Ok(Self { lists, path, fingerprint, state: state.into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn totals(&self) -> HashMap<usize, Option<u32>> {
        self.state.lock().expect("no panic holds this lock").totals.clone()
    }

    /// Saves one result, and returns the best so far.
    pub fn record(&self, guess: usize, total: Option<u32>) -> Result<Option<(u32, usize)>> {
        let entry = format!(
            "{} {}",
            self.lists[guess],
            total.map_or("-".into(), |total| total.to_string())
        );
        let line = format!("{entry} {}\n", check(&entry, &self.fingerprint));
        let state = &mut *self.state.lock().expect("no panic holds this lock");
        state
            .file
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        state.totals.insert(guess, total);
        let with_total = |(&guess, total): (&usize, &Option<u32>)| Some(((*total)?, guess));
        state.best = match state.best {
            None => state.totals.iter().filter_map(with_total).min(),
            best => best.into_iter().chain(with_total((&guess, &total))).min(),
        };
        Ok(state.best)
    }
}

/// Returns the file's text, and leaves it ready for the next line.
fn read_or_begin(file: &mut File, header: &str) -> Result<String> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let saved = String::from_utf8_lossy(&bytes).into_owned();
    if let Some(unwritten) = header.strip_prefix(&saved) {
        file.write_all(format!("{unwritten}\n").as_bytes())?;
    } else if saved.lines().next() != Some(header) {
        bail!("it is not this job's file in format {VERSION}; move it away to start afresh");
    } else if !saved.ends_with('\n') {
        file.write_all(b"\n")?;
    }
    Ok(saved)
}

fn parse(line: &str, lists: &Lists, fingerprint: &str) -> Option<(usize, Option<u32>)> {
    let (entry, _) =
        line.rsplit_once(' ').filter(|&(entry, sum)| sum == check(entry, fingerprint))?;
    let (word, total) = entry.split_once(' ')?;
    Some((lists.find(&lists.word(word).ok()?)?, total.parse().ok()))
}

fn check(entry: &str, fingerprint: &str) -> String {
    hex(&Sha256::digest(format!("{fingerprint} {entry}"))[..4])
}

/// Covers all that a total depends on: the words and their letters, which are answers, which may
/// be played, and the rules.
fn fingerprint(lists: &Lists, position: &Position) -> String {
    let mut hash = Sha256::new();
    hash.update(format!("{} {}\n", position.hard.is_some(), position.guesses_left));
    for (guess, word) in lists.guesses().iter().enumerate() {
        hash.update(format!("{word} {} {}\n", position.can_win(guess), position.allows(word)));
    }
    lists.canonical_letters().for_each(|letter| hash.update(letter.to_le_bytes()));
    hex(&hash.finalize())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
