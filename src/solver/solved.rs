//! Solved tables: the exact totals of one position's guesses, as text that grows a line at a time.
//!
//! The first line is `wordlab-solve VERSION FINGERPRINT`, and each other is `WORD TOTAL CHECK`, with
//! `-` where there is no strategy. Lines are only ever appended, and one that fails its check, as
//! after a power cut, is solved again.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sha2::{Digest, Sha256};

use super::Solver;
use crate::budget::{Progress, Quietly};
use crate::error::{Error, Result};
use crate::game::{Mode, Position, Word};
use crate::in_order::in_order;

const MAGIC: &str = "wordlab-solve";
const VERSION: u32 = 1;

/// The totals found so far for one position, so that a long job can resume. The caller stores its
/// text.
pub struct SolvedTable<'a> {
    position: Position<'a>,
    fingerprint: String,
    /// By guess.
    totals: Vec<OnceLock<Option<u64>>>,
}

impl<'a> SolvedTable<'a> {
    /// A table with nothing solved.
    pub fn new(position: &Position<'a>) -> Self {
        let totals = vec![OnceLock::new(); position.words().guesses().len()];
        Self { position: position.clone(), fingerprint: fingerprint(position), totals }
    }

    /// Hexadecimal digits that cover all that a total depends on: the words and their letters, which
    /// are answers, which may be played, and the rules.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// Takes up the text `saved` so far, which may be empty or cut short. Returns the text to append
    /// to it before any further line.
    pub fn resume(&mut self, saved: &str) -> Result<String> {
        let header = format!("{MAGIC} {VERSION} {}", self.fingerprint);
        if let Some(unwritten) = header.strip_prefix(saved) {
            return Ok(format!("{unwritten}\n"));
        }
        if saved.lines().next() != Some(&header) {
            return Err(Error::OtherTable { version: VERSION });
        }
        let words = self.position.words().guesses().iter().map(Word::as_str);
        let totals: HashMap<_, _> = words.zip(&self.totals).collect();
        for (entry, check) in saved.lines().filter_map(|line| line.rsplit_once(' ')) {
            if let Some((word, total)) =
                entry.split_once(' ').filter(|_| check == self.check(entry))
            {
                totals.get(word).map(|known| known.set(total.parse().ok()));
            }
        }
        Ok(if saved.ends_with('\n') { "" } else { "\n" }.into())
    }

    /// The total of `guess`, if that is known. The total is `None` if no strategy always wins.
    pub fn total(&self, guess: usize) -> Option<Option<u64>> {
        self.totals[guess].get().copied()
    }

    /// Solves those of `guesses` that it lacks, the most promising first, and calls `append` with a
    /// line of text for each. If the work is stopped or that fails, it keeps what it has.
    pub fn fill<E: From<Error> + Send>(
        &self,
        solver: &Solver,
        guesses: &[usize],
        append: impl Fn(&str) -> Result<(), E> + Sync,
        progress: &dyn Progress,
    ) -> Result<(), E> {
        let (position, words) = (&self.position, self.position.words());
        solver.check(position, position.answers().len())?;
        let mut to_do = solver.most_promising_first(position, guesses)?;
        to_do.retain(|&guess| self.total(guess).is_none());
        progress.start("Solving each opener", to_do.len() as u64);

        let best = AtomicU64::new(u64::MAX);
        let report = |guess: usize| match self.total(guess).flatten() {
            Some(total) if total < best.fetch_min(total, Relaxed) => {
                progress.best_so_far(&format!("{} {total}", words[guess]))
            }
            _ => {}
        };
        guesses.iter().copied().for_each(report);
        in_order(&to_do, !progress.is_counted(), |(), &guess| {
            let total = solver.total(position, &words[guess], &Quietly(progress))?;
            let entry = format!("{} {}", words[guess], total.map_or("-".into(), |t| t.to_string()));
            append(&format!("{entry} {}\n", self.check(&entry)))?;
            self.totals[guess].get_or_init(|| total);
            report(guess);
            progress.advance(1);
            Ok(())
        })
    }

    fn check(&self, entry: &str) -> String {
        hex(&Sha256::digest(format!("{} {entry}", self.fingerprint))[..4])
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
    hex(&hash.finalize())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
