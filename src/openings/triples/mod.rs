//! The best triples by expected remaining, out of all of them.
//!
//! A triple's loss is the sum over the *couples* of answers that it leaves together of both their
//! weights. Its [`letters`] bound that, and rule out nearly all triples unseen. [Stages](stage) of bit sets
//! rule out nearly all the rest, and what is left goes to the meter. A [`climb`] first finds a standard
//! to beat, and the [`proof`] then goes through every triple.

mod climb;
mod letters;
mod proof;
mod stage;

use fearless_simd::dispatch;
use letters::{LetterSet, Letters};
use stage::Stage;

use super::contest::Contest;
use super::leaders::{Entry, Leaders, Standard};
use super::prefix::{Prefix, Rows};
use super::sift::{Runner, keep_within};
use crate::budget::Stopped;
use crate::error::{Error, Result};
use crate::game::{Place, Word};
use crate::matrix::{Partition, RowId, simd};
use crate::ranking::Measure;
use crate::threads::in_order;

const BY: Measure = Measure::ExpectedRemaining;
/// Up to this many triples, a proof is too quick to skip.
const FEW: u64 = 1_000_000;

pub(super) fn search(contest: Contest, leaders: &Leaders) -> Result<bool> {
    let (answers, words) = (contest.lists.answers().len(), contest.words.len());
    if answers > RowId::MAX.into() {
        return Err(Error::TooManyAnswers(answers));
    }
    let bytes = (words * stage::BYTES_A_WORD) as u64 + Letters::bytes(words) + proof::bytes(words);
    crate::memory::check(bytes, || format!("a search for triples of {words} words"))?;
    let search = || -> Result<bool, Stopped> {
        let mut field = Field::new(contest)?;
        let sample = climb::sample(&field);
        field.stages = stage::stages(&field, &sample)?;
        climb::climb(&field, &sample, leaders)?;
        if contest.best_found && contest.openings() > FEW {
            return Ok(false);
        }
        proof::prove(&field, leaders).map(|()| true)
    };
    Ok(search().unwrap_or(false))
}

/// The words that compete, in the order of their sets of letters, and after them any that was given.
/// Here a word's number is its place in this order.
struct Field<'a> {
    contest: Contest<'a>,
    rows: Rows<'a>,
    letters: Letters,
    words: Vec<&'a Word>,
    sets: Vec<LetterSet>,
    /// Only those that compete have one.
    places: Vec<Place>,
    stages: Vec<Stage>,
}

/// Reusable space for one prefix after another.
#[derive(Default)]
struct Space {
    kept: [Vec<Runner>; 2],
    row: Partition,
}

impl<'a> Field<'a> {
    fn new(contest: Contest<'a>) -> Result<Self, Stopped> {
        let Contest { lists, with, progress, .. } = contest;
        let rows = Rows::new(lists, BY);
        let letters = Letters::new(lists, &rows.loss, contest.words.len(), progress)?;
        let mut guesses = contest.words.to_vec();
        guesses.sort_by_cached_key(|&guess| u64::from(letters.of(&lists[guess])));
        let places = guesses.iter().map(|&guess| contest.start.place(guess)).collect();
        let words = Vec::from_iter(guesses.iter().map(|&guess| &lists[guess]).chain(with));
        let sets = words.iter().map(|word| letters.of(word)).collect();
        Ok(Self { contest, rows, letters, words, sets, places, stages: Vec::new() })
    }

    /// How many words compete.
    fn len(&self) -> u32 {
        self.places.len() as u32
    }

    /// The word that was given, if any.
    fn given(&self) -> Option<u32> {
        self.contest.with.map(|_| self.len())
    }

    fn set(&self, words: &[u32]) -> LetterSet {
        words.iter().fold(0, |set, &word| set | self.sets[word as usize])
    }

    fn entry(&self, triple: [u32; 3]) -> Entry {
        Entry::new(triple.iter().filter_map(|&word| self.places.get(word as usize).copied()))
    }

    /// No triple with a bound above this can join the leaders. It is raised, so that rounding to single
    /// precision cannot overstate a loss.
    fn limit(&self, standard: Option<Standard>) -> f32 {
        (1.0001 * self.rows.loss.limit(standard, None)) as f32
    }

    /// Lists as `thirds` the words from `first` on whose letters, with this `set`, are within the limit.
    /// None can be unless it adds `shortfall` classes.
    fn thirds(
        &self,
        (set, shortfall): (LetterSet, u8),
        first: u32,
        limit: f32,
        thirds: &mut Vec<Runner>,
        Space { kept: [words, _], .. }: &mut Space,
    ) {
        let sets = &self.sets[first as usize..self.places.len()];
        dispatch!(simd::level(), simd => {
            letters::adding_enough(simd, sets, first, (set, shortfall), words);
            keep_within(simd, words, limit, thirds, |word| self.letters.bound(set | self.sets[word]));
        });
    }

    /// Offers the `leaders` each of the `thirds` after a `pair` that can join them, and keeps their
    /// `standard` up to date.
    fn try_thirds(
        &self,
        pair: [u32; 2],
        thirds: &[Runner],
        (leaders, standard): (&Leaders, &mut Option<Standard>),
        Space { kept: [kept, spare], row }: &mut Space,
    ) -> Result<(), Stopped> {
        let (limit, mut left) = (self.limit(*standard), thirds);
        dispatch!(simd::level(), simd => if let Some((first, later)) = self.stages.split_first() {
            first.sift(simd, pair, thirds, limit, kept);
            for stage in later {
                if kept.is_empty() {
                    break;
                }
                stage.sift(simd, pair, kept, limit, spare);
                std::mem::swap(kept, spare);
            }
            left = kept;
        });

        let (Self { rows, words, contest, .. }, mut prefix) = (self, None);
        for &(third, bound) in left.iter().filter(|(third, _)| !pair.contains(third)) {
            let entry = self.entry([pair[0], pair[1], third]);
            let limit = rows.loss.limit(*standard, Some(entry));
            if f64::from(bound) > 1.0001 * limit {
                continue;
            }
            contest.progress.spend(2 * rows.loss.order.len() as u64)?;
            let prefix = prefix.get_or_insert_with(|| {
                let [first, second] = pair.map(|word| words[word as usize]);
                Prefix::of(rows, first).then(rows.labels(second, row))
            });
            if let Some(split) = prefix.split_within(rows.labels(words[third as usize], row), limit)
            {
                leaders.offer((split.sort_key(BY), entry, split));
                *standard = leaders.standard();
            }
        }
        Ok(())
    }

    /// Tries each of some pairs with every word from the one that comes with it on.
    fn try_pairs(&self, pairs: &[([u32; 2], u32)], leaders: &Leaders) -> Result<(), Stopped> {
        let progress = self.contest.progress;
        let try_pair = |(thirds, space): &mut (Vec<_>, Space), &(pair, first): &([u32; 2], u32)| {
            progress.spend(5 * u64::from(self.len() - first))?;
            let mut standard = leaders.standard();
            self.thirds((self.set(&pair), 0), first, self.limit(standard), thirds, space);
            self.try_thirds(pair, thirds, (leaders, &mut standard), space)?;
            progress.advance(1);
            Ok(())
        };
        in_order(pairs, !progress.is_counted(), try_pair)
    }
}
