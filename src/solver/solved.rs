//! Solved tables: what is known of the totals of one position's guesses.

use std::sync::{Mutex, MutexGuard, OnceLock};

use sha2::{Digest, Sha256};

use super::bound::{Bound, NO_STRATEGY};
use super::{Goal, Solved};
use crate::error::{Error, Result};
use crate::game::{Place, Position};

/// What has been proved so far about the guesses at one position, so that a long [`Job`](super::Job)
/// can resume or be shared out, and need never be done again. The caller stores its text.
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

    /// The position whose guesses it has.
    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// Hexadecimal digits that cover all that a total depends on: the words and their letters, which
    /// are answers and their weights, which may be played, and the rules.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint(&self.position))
    }

    /// The total of `guess`, if that is known. The total is `None` if no strategy always wins.
    pub fn total(&self, guess: usize) -> Option<Option<u64>> {
        self.bound(guess).total()
    }

    /// As [`Solver::best`](super::Solver::best), but only as far as the table proves it, so there may be
    /// fewer than `top`, or none. [`reaches`](Self::reaches) tells whether any are missing.
    pub fn best(&self, guesses: &[usize], top: usize) -> Vec<Solved> {
        let (bounds, mut solved, mut floor) = (self.bounds(), Vec::new(), NO_STRATEGY);
        let mut can_win = vec![false; bounds.len()];
        self.position.answers().iter().for_each(|&answer| can_win[answer] = true);
        for guess in self.legal(guesses) {
            match bounds[guess] {
                Bound::Exact(total) => solved.push((total, Place::new(guess, can_win[guess]))),
                bound => floor = floor.min(bound.cost()),
            }
        }
        // Any guess that is not solved may yet tie at its bound.
        solved.retain(|&(total, _)| total < floor);
        solved
            .sort_unstable_by_key(|&(total, place)| u128::from(total) << 32 | u128::from(place.0));
        let last = solved[..top.min(solved.len())].last().map(|&(total, _)| total);
        let best = solved.into_iter().take_while(|&(total, _)| Some(total) <= last);
        best.map(|(total, place)| Solved { guess: place.guess(), total }).collect()
    }

    /// Whether a job with this goal for the legal ones among `guesses` has nothing left to do.
    pub fn reaches(&self, guesses: &[usize], goal: Goal) -> bool {
        if matches!(goal, Goal::Best(top) if self.best(guesses, top).len() >= top) {
            return true;
        }
        let bounds = self.bounds();
        self.legal(guesses).all(|guess| bounds[guess].is_exact())
    }

    /// What `goal` asks to know of each of `guesses`, and no more, whatever else earlier runs found.
    pub(super) fn essentials(&self, guesses: &[usize], goal: Goal) -> Vec<(usize, Bound)> {
        let last = match goal {
            Goal::Best(top @ 1..) => self.best(guesses, top).get(top - 1).map(|last| last.total),
            _ => None,
        };
        let bounds = self.bounds();
        let essential = |guess: usize| match last {
            Some(last) if bounds[guess].cost() > last => (guess, Bound::Counted(last + 1)),
            _ => (guess, bounds[guess]),
        };
        self.legal(guesses).map(essential).collect()
    }

    pub(super) fn legal(&self, guesses: &[usize]) -> impl Iterator<Item = usize> {
        guesses.iter().copied().filter(|&guess| self.position.allows(&self.position.words()[guess]))
    }

    pub(super) fn bounds(&self) -> MutexGuard<'_, Vec<Bound>> {
        self.bounds.lock().expect("no panic holds this lock")
    }

    pub(super) fn bound(&self, guess: usize) -> Bound {
        self.bounds()[guess]
    }

    pub(super) fn raise(&self, guess: usize, found: Bound) -> Result<()> {
        let known = &mut self.bounds()[guess];
        *known = known.and(found).map_err(|_| Error::WrongTable {
            word: self.position.words()[guess].clone(),
            totals: [known.to_string(), found.to_string()],
        })?;
        Ok(())
    }
}

fn fingerprint(position: &Position) -> String {
    const PIECE: usize = 8192;
    // The first two are as version 1 of the progress file has them.
    let (words, mode) = (position.words(), ["false", "true", "strict"][position.mode() as usize]);
    let limit = position.guesses_left().at_most(u32::MAX as usize);
    let mut hash = Sha256::new_with_prefix(format!("{mode} {limit}\n"));
    let (mut bytes, mut answers) = (Vec::new(), position.answers().iter().peekable());
    // In pieces that stay in cache.
    let mut flush = |bytes: &mut Vec<u8>, size: usize| {
        if bytes.len() >= size {
            hash.update(&bytes);
            bytes.clear();
        }
    };
    for (guess, word) in words.guesses().iter().enumerate() {
        bytes.extend(word.as_str().as_bytes());
        for fact in [answers.next_if_eq(&&guess).is_some(), position.allows(word)] {
            if fact { bytes.extend(b" true") } else { bytes.extend(b" false") }
        }
        bytes.push(b'\n');
        flush(&mut bytes, PIECE);
    }
    // Renumbered, so that the order in which the files introduced the letters does not show.
    let (mut numbers, mut next) = (vec![None; words.letter_count()], 0_u32..);
    for word in words.guesses() {
        for &letter in word.letters() {
            let number =
                numbers[usize::from(letter)].get_or_insert_with(|| next.next().unwrap_or(0));
            bytes.extend(number.to_le_bytes());
        }
        flush(&mut bytes, PIECE);
    }
    if position.is_weighted() {
        let weights = position.answers().iter().map(|&answer| position.weight_of_answer(answer));
        bytes.extend(weights.flat_map(u64::to_le_bytes));
    }
    flush(&mut bytes, 0);
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
