//! A solved table as text.
//!
//! A text begins `wordlab-solve VERSION FINGERPRINT`. An entry is `WORD TOTAL`, where the total is a
//! number, `-` where there is no strategy, or from version 2 on, `>=N` for a lower bound.
//!
//! - Versions 1 and 2 are progress files. Lines are appended, each an entry and its check, and one that
//!   fails its check, as after a power cut, is solved again.
//! - Version 3 is a finished table. Its first line goes on with the numbers of guesses and of answers,
//!   which rule it out cheaply, and with one check for all the entries. Those are sorted, and the word
//!   `*` stands for every guess that has none. Where every legal guess has one, the words may be left out, since
//!   the fingerprint fixes them; that makes a download of the table a third of the size.

use sha2::{Digest, Sha256};

use super::SolvedTable;
use crate::error::Result;
use crate::game::{Position, Word};
use crate::solver::Scope;
use crate::solver::search::bound::{Bound, NO_STRATEGY};

const MAGIC: &str = "wordlab-solve";
const PROGRESS: u32 = 2;
const FINISHED: u32 = 3;
const OTHERS: &str = "*";

impl SolvedTable<'_> {
    /// Takes up a stored `text` of any version, and returns whether it is for this position. Several texts
    /// add up, unless they contradict each other.
    pub fn read(&self, text: &str) -> Result<bool> {
        let (header, body) = text.split_once('\n').unwrap_or((text, ""));
        let header = header.trim_end();
        // The size costs nothing to compare, unlike the fingerprint.
        if finished_size(header).is_some_and(|other| other != size(&self.position)) {
            return Ok(false);
        }
        let is_finished = header.starts_with(&self.header(FINISHED));
        let entries = if (1..=PROGRESS).any(|version| header == self.header(version)) {
            self.progress(body)
        } else if is_finished && header == self.finished_header(body) {
            self.finished(body)
        } else {
            return Ok(false);
        };
        entries.into_iter().try_for_each(|(guess, bound)| self.raise(guess, bound)).map(|()| true)
    }

    /// The first line of a progress file.
    pub fn progress_header(&self) -> String {
        self.header(PROGRESS) + "\n"
    }

    /// What it knows towards `scope` for every guess, as a finished table: short, quick to read, and once
    /// the scope is reached, the same on every run.
    pub fn finished_text(&self, scope: Scope) -> String {
        let words = self.position.words().guesses();
        let (solved, others): (Vec<_>, Vec<_>) = self
            .essentials(&Vec::from_iter(0..words.len()), scope)
            .into_iter()
            .partition(|(_, bound)| bound.is_exact());
        let floor = others.iter().map(|(_, bound)| bound.cost()).min();
        let entries = solved.into_iter().map(|(guess, bound)| match floor {
            Some(_) => entry(words[guess].as_str(), bound),
            None => bound.to_string(),
        });
        let entries = entries.chain(floor.map(|floor| entry(OTHERS, Bound::Counted(floor))));
        let body = String::from_iter(entries.map(|entry| entry + "\n"));
        format!("{}\n{body}", self.finished_header(&body))
    }

    /// The line of a progress file that records a bound.
    pub(crate) fn line(&self, guess: usize, bound: Bound) -> String {
        let entry = entry(self.position.words()[guess].as_str(), bound);
        format!("{entry} {:08x}\n", self.check_of_line(&entry))
    }

    fn progress(&self, body: &str) -> Vec<(usize, Bound)> {
        let words = self.position.words().guesses();
        let read = |line: &str| {
            let (entry, check) = line.rsplit_once(' ').filter(|(_, check)| check.len() == 8)?;
            let (word, bound) = parse(entry)?;
            let guess = words.binary_search_by_key(&word, Word::as_str).ok()?;
            (u32::from_str_radix(check, 16) == Ok(self.check_of_line(entry)))
                .then_some((guess, bound))
        };
        body.lines().filter_map(read).collect()
    }

    fn finished(&self, body: &str) -> Vec<(usize, Bound)> {
        let words = self.position.words().guesses();
        let last = body.lines().next_back().and_then(parse);
        let others = last.filter(|&(word, _)| word == OTHERS).map_or(Bound::Rough(0), |(_, b)| b);
        let mut entries = body.split_terminator(['\n']).filter_map(parse).peekable();
        let entry = |guess: usize| {
            let own =
                entries.next_if(|&(word, _)| word.is_empty() || word == words[guess].as_str());
            (guess, own.map_or(others, |(_, bound)| bound))
        };
        self.legal(&Vec::from_iter(0..words.len())).map(entry).collect()
    }

    fn header(&self, version: u32) -> String {
        format!("{MAGIC} {version} {}", self.fingerprint())
    }

    fn finished_header(&self, body: &str) -> String {
        let [guesses, answers] = size(&self.position);
        format!("{} {guesses} {answers} {:08x}", self.header(FINISHED), self.check("", body))
    }

    /// A bound's check is salted, so that it fails in version 1, which would take it for `-`.
    fn check_of_line(&self, entry: &str) -> u32 {
        self.check(if entry.contains(" >=") { "2" } else { "" }, entry)
    }

    fn check(&self, salt: &str, text: &str) -> u32 {
        let parts = [salt, self.fingerprint(), " ", text];
        let hash = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
        u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
    }
}

fn size(position: &Position) -> [usize; 2] {
    [position.words().guesses().len(), position.answers().len()]
}

/// The [`size`] that a finished table states.
fn finished_size(text: &str) -> Option<[usize; 2]> {
    let mut counts = text.lines().next()?.split(' ').skip(3).map(|count| count.parse().ok());
    Some([counts.next()??, counts.next()??])
}

fn entry(word: &str, bound: Bound) -> String {
    format!("{word} {bound}")
}

/// The word is empty if it was left out.
fn parse(entry: &str) -> Option<(&str, Bound)> {
    let space = entry.bytes().position(|byte| byte == b' ');
    let (word, total) = space.map_or(("", entry), |space| (&entry[..space], &entry[space + 1..]));
    let cost = |digits: &str| digits.parse().ok().filter(|&cost| cost <= NO_STRATEGY);
    let bound = match total.strip_prefix(">=") {
        Some(least) => Bound::Counted(cost(least)?),
        None if total == "-" => Bound::Exact(NO_STRATEGY),
        None => Bound::Exact(cost(total)?),
    };
    Some((word, bound))
}
