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
//! - Version 4 is what a survey found, under the same first line. It may also have `WORD <=N` for a real strategy, and
//!   `? CHECK` for a set of guesses among which the survey need not be done again.

use sha2::{Digest, Sha256};

use super::SolvedTable;
use crate::error::Result;
use crate::game::{Position, Word};
use crate::solver::Scope;
use crate::solver::search::bound::{Bound, Cost, NO_STRATEGY};
use crate::threads::locked;

const MAGIC: &str = "wordlab-solve";
const PROGRESS: u32 = 2;
const FINISHED: u32 = 3;
const SURVEY: u32 = 4;
const OTHERS: &str = "*";
const SURVEYED: &str = "?";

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
        let is_of = |version| header.starts_with(&self.header(version));
        if (1..=PROGRESS).any(|version| header == self.header(version)) {
            self.read_entries(body.lines().filter_map(|line| self.checked(line)))?;
        } else if [FINISHED, SURVEY]
            .into_iter()
            .any(|v| is_of(v) && header == self.whole_header(v, body))
        {
            self.read_entries(body.lines())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn read_entries<'t>(&self, entries: impl Iterator<Item = &'t str>) -> Result<()> {
        let (words, all) = (self.position.words().guesses(), self.all_legal());
        let (mut unnamed, mut is_named) = (all.iter().copied(), vec![false; words.len()]);
        for entry in entries {
            let (word, total) = entry.split_once(' ').unwrap_or(("", entry));
            let guess = match word {
                "" => unnamed.next(),
                _ => words.binary_search_by_key(&word, Word::as_str).ok(),
            };
            match (guess, bound(total), total.strip_prefix("<=").and_then(cost)) {
                (Some(guess), Some(bound), _) => {
                    is_named[guess] = true;
                    self.raise(guess, bound)?;
                }
                (Some(guess), _, Some(most)) => self.lower(guess, most)?,
                (_, Some(floor), _) if word == OTHERS => all
                    .iter()
                    .filter(|&&guess| !is_named[guess])
                    .try_for_each(|&guess| self.raise(guess, floor))?,
                _ if word == SURVEYED => {
                    locked(&self.surveyed).extend(u32::from_str_radix(total, 16))
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The first line of a progress file.
    pub fn progress_header(&self) -> String {
        self.header(PROGRESS) + "\n"
    }

    /// What it knows towards `scope` for every guess, and the totals of any `also`, as a finished table: short, quick to read, and once
    /// the scope is reached, the same on every run.
    pub fn finished_text(&self, scope: Scope, also: &[usize]) -> String {
        let words = self.position.words().guesses();
        let (solved, others): (Vec<_>, Vec<_>) = self
            .essentials(&self.all_legal(), scope, also)
            .into_iter()
            .partition(|(_, bound)| bound.is_exact());
        let floor = others.iter().map(|(_, bound)| bound.cost()).min();
        let entries = solved.into_iter().map(|(guess, bound)| match floor {
            Some(_) => entry(words[guess].as_str(), bound),
            None => bound.to_string(),
        });
        let entries = entries.chain(floor.map(|floor| entry(OTHERS, Bound::Counted(floor))));
        self.whole_text(FINISHED, entries)
    }

    /// All that searches have found, where few guesses are solved. `None` if that is nothing.
    pub fn survey_text(&self) -> Option<String> {
        let (words, all) = (self.position.words(), self.all_legal());
        // Any other bound is quicker to work out than to read.
        let found = |guess: usize| {
            Some(self.bound(guess)).filter(|bound| !matches!(bound, Bound::Rough(_)))
        };
        let open = all
            .iter()
            .map(|&guess| found(guess))
            .filter(|bound| !bound.is_some_and(Bound::is_exact));
        let floor = open.min_by_key(|bound| bound.map(Bound::cost)).flatten();
        let own = |&guess: &usize| {
            Some(entry(words[guess].as_str(), found(guess).filter(|&own| Some(own) != floor)?))
        };
        let mut entries = Vec::from_iter(
            all.iter().filter_map(own).chain(floor.map(|floor| entry(OTHERS, floor))),
        );
        let ceilings = locked(&self.ceilings)
            .clone()
            .into_iter()
            .filter(|&(guess, _)| self.figure(guess).is_none());
        entries.extend(ceilings.map(|(guess, most)| format!("{} <={most}", words[guess])));
        entries
            .extend(locked(&self.surveyed).iter().map(|check| format!("{SURVEYED} {check:08x}")));
        (!entries.is_empty()).then(|| self.whole_text(SURVEY, entries.into_iter()))
    }

    /// Hexadecimal digits that tell one such `text` from others: the start of its fingerprint, and its check.
    pub fn name_of(text: &str) -> String {
        let header = Vec::from_iter(text.lines().next().unwrap_or_default().split(' '));
        format!("{:.12}-{}", header.get(2).unwrap_or(&""), header[header.len() - 1])
    }

    fn whole_text(&self, version: u32, entries: impl Iterator<Item = String>) -> String {
        let body = String::from_iter(entries.map(|entry| entry + "\n"));
        format!("{}\n{body}", self.whole_header(version, &body))
    }

    /// The line of a progress file that records a bound.
    pub(crate) fn line(&self, guess: usize, bound: Bound) -> String {
        let entry = entry(self.position.words()[guess].as_str(), bound);
        format!("{entry} {:08x}\n", self.check_of_line(&entry))
    }

    /// The entry of a line of a progress file, if it passes its check.
    fn checked<'t>(&self, line: &'t str) -> Option<&'t str> {
        let (entry, check) = line.rsplit_once(' ').filter(|(_, check)| check.len() == 8)?;
        (u32::from_str_radix(check, 16) == Ok(self.check_of_line(entry))).then_some(entry)
    }

    fn all_legal(&self) -> Vec<usize> {
        self.legal(&Vec::from_iter(0..self.position.words().guesses().len())).collect()
    }

    fn header(&self, version: u32) -> String {
        format!("{MAGIC} {version} {}", self.fingerprint())
    }

    fn whole_header(&self, version: u32, body: &str) -> String {
        let [guesses, answers] = size(&self.position);
        format!("{} {guesses} {answers} {:08x}", self.header(version), self.check("", body))
    }

    /// A bound's check is salted, so that it fails in version 1, which would take it for `-`.
    fn check_of_line(&self, entry: &str) -> u32 {
        self.check(if entry.contains(" >=") { "2" } else { "" }, entry)
    }

    pub(super) fn check_of_guesses(&self, guesses: &[usize]) -> u32 {
        self.check(
            "4",
            &String::from_iter(guesses.iter().map(|&guess| self.position.words()[guess].as_str())),
        )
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

/// The [`size`] that a finished table or a survey states.
fn finished_size(text: &str) -> Option<[usize; 2]> {
    let mut counts = text.lines().next()?.split(' ').skip(3).map(|count| count.parse().ok());
    Some([counts.next()??, counts.next()??])
}

fn entry(word: &str, bound: Bound) -> String {
    format!("{word} {bound}")
}

fn bound(total: &str) -> Option<Bound> {
    match total.strip_prefix(">=") {
        Some(least) => cost(least).map(Bound::Counted),
        None if total == "-" => Some(Bound::Exact(NO_STRATEGY)),
        None => cost(total).map(Bound::Exact),
    }
}

fn cost(digits: &str) -> Option<Cost> {
    digits.parse().ok().filter(|&cost| cost <= NO_STRATEGY)
}
