//! Solved tables: what is known of the totals of one position's guesses, as text that grows a line at
//! a time.
//!
//! The first line is `wordlab-solve VERSION FINGERPRINT`, and each other is `WORD TOTAL CHECK`. The
//! total is a number, `-` where there is no strategy, or from version 2 on, `>=N` for a lower bound.
//! Lines are only ever appended, and one that fails its check, as after a power cut, is solved again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, OnceLock};

use sha2::{Digest, Sha256};

use super::bound::{Bound, NO_STRATEGY};
use crate::error::{Error, Result};
use crate::game::{Mode, Position, Word};

const MAGIC: &str = "wordlab-solve";
const VERSION: u32 = 2;

/// What has been proved so far about the guesses at one position, so that a long [`Job`](super::Job)
/// can resume or be shared out. The caller stores its text.
pub struct SolvedTable<'a> {
    pub(super) position: Position<'a>,
    fingerprint: OnceLock<String>,
    /// By guess.
    bounds: Mutex<Vec<Bound>>,
}

impl<'a> SolvedTable<'a> {
    /// A table with nothing solved.
    pub fn new(position: &Position<'a>) -> Self {
        let bounds = vec![Bound::Rough(0); position.words().guesses().len()].into();
        Self { position: position.clone(), fingerprint: OnceLock::new(), bounds }
    }

    /// Hexadecimal digits that cover all that a total depends on: the words and their letters, which
    /// are answers and their weights, which may be played, and the rules.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint(&self.position))
    }

    /// Takes up text that was `saved` for the same position, which may be empty or cut short. Several
    /// texts add up. Returns what to append to this one before any further line.
    pub fn resume(&self, saved: &str) -> Result<String> {
        let header = |version| format!("{MAGIC} {version} {}", self.fingerprint());
        if let Some(unwritten) =
            (1..=VERSION).rev().find_map(|v| Some(header(v).strip_prefix(saved)?.to_owned()))
        {
            return Ok(unwritten + "\n");
        }
        if !(1..=VERSION).any(|version| saved.lines().next() == Some(&header(version))) {
            return Err(Error::OtherTable { version: VERSION });
        }
        let guesses: HashMap<_, _> =
            self.position.words().guesses().iter().map(Word::as_str).zip(0..).collect();
        let parse = |line: &str| {
            let (entry, _) =
                line.rsplit_once(' ').filter(|&(entry, check)| check == self.check(entry))?;
            let (word, total) = entry.split_once(' ')?;
            let bound = match total.strip_prefix(">=") {
                Some(least) => Bound::Counted(least.parse().ok()?),
                None if total == "-" => Bound::Exact(NO_STRATEGY),
                None => Bound::Exact(total.parse().ok()?),
            };
            Some((*guesses.get(word)?, bound))
        };
        saved.lines().filter_map(parse).for_each(|(guess, bound)| self.raise(guess, bound));
        Ok(if saved.ends_with('\n') { "" } else { "\n" }.into())
    }

    /// The total of `guess`, if that is known. The total is `None` if no strategy always wins.
    pub fn total(&self, guess: usize) -> Option<Option<u64>> {
        let Bound::Exact(cost) = self.bound(guess) else { return None };
        Some((cost < NO_STRATEGY).then_some(cost))
    }

    fn bounds(&self) -> MutexGuard<'_, Vec<Bound>> {
        self.bounds.lock().expect("no panic holds this lock")
    }

    pub(super) fn bound(&self, guess: usize) -> Bound {
        self.bounds()[guess]
    }

    pub(super) fn raise(&self, guess: usize, bound: Bound) {
        let known = &mut self.bounds()[guess];
        *known = known.and(bound);
    }

    /// The line that records a bound.
    pub(super) fn line(&self, guess: usize, bound: Bound) -> String {
        let word = &self.position.words()[guess];
        let entry = match bound {
            Bound::Exact(NO_STRATEGY) => format!("{word} -"),
            Bound::Exact(total) => format!("{word} {total}"),
            bound => format!("{word} >={}", bound.cost()),
        };
        format!("{entry} {}\n", self.check(&entry))
    }

    /// A bound's check is salted, so that it fails in version 1, which would take it for `-`.
    fn check(&self, entry: &str) -> String {
        let salt = if entry.contains(" >=") { "2" } else { "" };
        hex(&Sha256::digest(format!("{salt}{} {entry}", self.fingerprint()))[..4])
    }
}

fn fingerprint(position: &Position) -> String {
    let (words, mut hash) = (position.words(), Sha256::new());
    let is_hard = position.mode() == Mode::Hard;
    hash.update(format!("{is_hard} {}\n", position.guesses_left().at_most(u32::MAX as usize)));
    for (guess, word) in words.guesses().iter().enumerate() {
        hash.update(format!("{word} {} {}\n", position.can_win(guess), position.allows(word)));
    }
    // Renumbered, so that the order in which the files introduced the letters does not show.
    let (mut numbers, mut next) = (vec![None; words.letter_count()], 0_u32..);
    for &letter in words.guesses().iter().flat_map(Word::letters) {
        let number = &mut numbers[usize::from(letter)];
        *number = number.or_else(|| next.next());
        hash.update(number.unwrap_or_default().to_le_bytes());
    }
    if position.is_weighted() {
        position
            .answers()
            .iter()
            .for_each(|&a| hash.update(position.weight_of_answer(a).to_le_bytes()));
    }
    hex(&hash.finalize())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
