//! A solved table as text, and finding the texts that belong to a position.
//!
//! A text begins `wordlab-solve VERSION FINGERPRINT`. An entry is `WORD TOTAL`, where the total is a
//! number, `-` where there is no strategy, or from version 2 on, `>=N` for a lower bound.
//!
//! - Versions 1 and 2 are progress files. Lines are appended, each an entry and its check, and one that
//!   fails its check, as after a power cut, is solved again.
//! - Version 3 is a finished table. Its first line goes on with the numbers of guesses and of answers,
//!   which rule it out cheaply, and with one check for all the entries. Those are sorted, and the word
//!   `*` stands for every guess that has none. Where every guess has one, the words may be left out, since
//!   the fingerprint fixes them; that makes a download of the table a third of the size.

use sha2::{Digest, Sha256};

use super::bound::{Bound, NO_STRATEGY};
use super::{Goal, SolvedTable};
use crate::error::{Error, Result};
use crate::game::{Position, Word};
use crate::lists::Lists;

const MAGIC: &str = "wordlab-solve";
const PROGRESS: u32 = 2;
const FINISHED: u32 = 3;
const OTHERS: &str = "*";

impl<'a> SolvedTable<'a> {
    /// All that the built-in tables and those [given to the lists](Lists::add_solved) know of `position`.
    /// They are found by fingerprint, and it is `None` if none matches.
    ///
    /// ```
    /// use wordlab::{Goal, Job, Lists, Position, Rules, SolvedTable, Solver};
    ///
    /// let mut lists = Lists::from_words(&["flame"], &["fight", "light", "might", "night"])?;
    /// let text = {
    ///     let table = SolvedTable::new(&Position::new(&lists, Rules::default(), &[]));
    ///     let solver = Solver::new(&lists, Solver::DEFAULT_MEMORY)?;
    ///     Job::new(&solver, &table, lists.openers(), Goal::Each)?.prove(None, &())?;
    ///     table.finished_text(Goal::Each)
    /// };
    /// lists.add_solved(text);
    /// let table = SolvedTable::stored(&lists, &Position::new(&lists, Rules::default(), &[]));
    /// let best = table.unwrap().best(&lists.openers(), 1)[0];
    /// assert_eq!((lists[best.guess].as_str(), best.total), ("flame", 8));
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn stored(lists: &Lists, position: &Position<'a>) -> Option<Self> {
        let (mut table, mut is_found) = (None, false);
        let size = size(position);
        for text in lists.solved_texts() {
            if finished_size(text).is_none_or(|other| other == size) && !text.is_empty() {
                let table = table.get_or_insert_with(|| Self::new(position));
                is_found |= table.read_finished(text).is_some() || table.read_progress(text);
            }
        }
        table.filter(|_| is_found)
    }

    /// Takes up text that was `saved` for the same position, which may be empty or cut short. Several
    /// texts add up. Returns what to append to this one before any further line.
    pub fn resume(&self, saved: &str) -> Result<String> {
        let unwritten = |version| Some(self.header(version).strip_prefix(saved)?.to_owned());
        if let Some(unwritten) = (1..=PROGRESS).rev().find_map(unwritten) {
            return Ok(unwritten + "\n");
        }
        if !self.read_progress(saved) {
            return Err(Error::OtherTable { version: PROGRESS });
        }
        Ok(if saved.ends_with('\n') { "" } else { "\n" }.into())
    }

    /// Lines that can replace those that a job appended in reaching `goal` for `guesses`. They are the
    /// same on every run, and include the guesses that it ruled out without a search.
    pub fn closing_lines(&self, guesses: &[usize], goal: Goal) -> String {
        let essentials = self.essentials(guesses, goal).into_iter();
        essentials.map(|(guess, bound)| self.line(guess, bound)).collect()
    }

    /// What it knows towards `goal` for every guess, as a finished table: short, quick to read, and once
    /// the goal is reached, the same on every run.
    pub fn finished_text(&self, goal: Goal) -> String {
        let words = self.position.words().guesses();
        let (solved, others): (Vec<_>, Vec<_>) = self
            .essentials(&Vec::from_iter(0..words.len()), goal)
            .into_iter()
            .partition(|(_, bound)| bound.is_exact());
        let floor = others.iter().map(|(_, bound)| bound.cost()).min();
        let entries = solved.into_iter().map(|(guess, bound)| match floor {
            Some(_) => entry(words[guess].as_str(), bound),
            None => total(bound),
        });
        let entries = entries.chain(floor.map(|floor| entry(OTHERS, Bound::Counted(floor))));
        let body = String::from_iter(entries.map(|entry| entry + "\n"));
        format!("{}\n{body}", self.finished_header(&body))
    }

    /// The line of a progress file that records a bound.
    pub(super) fn line(&self, guess: usize, bound: Bound) -> String {
        let entry = entry(self.position.words()[guess].as_str(), bound);
        format!("{entry} {:08x}\n", self.check_of_line(&entry))
    }

    /// Returns whether `text` is a progress file of this position.
    fn read_progress(&self, text: &str) -> bool {
        if !(1..=PROGRESS).any(|version| text.lines().next() == Some(&self.header(version))) {
            return false;
        }
        let words = self.position.words().guesses();
        let read = |line: &str| {
            let (entry, check) = line.rsplit_once(' ').filter(|(_, check)| check.len() == 8)?;
            let (word, bound) = parse(entry)?;
            let guess = words.binary_search_by_key(&word, Word::as_str).ok()?;
            (u32::from_str_radix(check, 16) == Ok(self.check_of_line(entry)))
                .then_some((guess, bound))
        };
        text.lines().filter_map(read).for_each(|(guess, bound)| self.raise(guess, bound));
        true
    }

    /// `None` unless `text` is a finished table of this position, and whole.
    fn read_finished(&self, text: &str) -> Option<()> {
        let (header, body) = text.split_once('\n')?;
        if !header.starts_with(&self.header(FINISHED)) || header != self.finished_header(body) {
            return None;
        }
        let last = body.lines().next_back().and_then(parse);
        let others = last.filter(|&(word, _)| word == OTHERS).map_or(Bound::Rough(0), |(_, b)| b);
        let mut entries = body.split_terminator(['\n']).filter_map(parse).peekable();
        for (word, known) in self.position.words().guesses().iter().zip(&mut *self.bounds()) {
            let own = entries.next_if(|&(listed, _)| listed.is_empty() || listed == word.as_str());
            *known = known.and(own.map_or(others, |(_, bound)| bound));
        }
        Some(())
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
    format!("{word} {}", total(bound))
}

fn total(bound: Bound) -> String {
    match bound {
        Bound::Exact(NO_STRATEGY) => "-".into(),
        Bound::Exact(total) => total.to_string(),
        bound => format!(">={}", bound.cost()),
    }
}

/// The word is empty if it was left out.
fn parse(entry: &str) -> Option<(&str, Bound)> {
    let space = entry.bytes().position(|byte| byte == b' ');
    let (word, total) = space.map_or(("", entry), |space| (&entry[..space], &entry[space + 1..]));
    let bound = match total.strip_prefix(">=") {
        Some(least) => Bound::Counted(least.parse().ok()?),
        None if total == "-" => Bound::Exact(NO_STRATEGY),
        None => Bound::Exact(total.parse().ok()?),
    };
    Some((word, bound))
}
