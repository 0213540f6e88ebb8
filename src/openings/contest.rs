//! Ranking openings: what is asked for, and which search answers it.

use super::leaders::Leaders;
use super::{Openings, Pairs, pairs, triples};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Limit, Position, Rules, Word};
use crate::lists::Lists;
use crate::ranking::Measure;

/// Which openings are ranked, and by what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    /// Two words, by one of [`Measure::OF_BUCKETS`].
    Pairs(Measure),
    /// Two words, by their exact total. Those that cannot always win are left out.
    PairsByGuesses,
    /// Three words, by expected remaining.
    Triples,
}

impl OpeningKind {
    /// How many words each has.
    pub fn words(self) -> usize {
        if self == Self::Triples { 3 } else { 2 }
    }

    /// What one is called.
    pub fn noun(self) -> &'static str {
        if self == Self::Triples { "triple" } else { "pair" }
    }

    /// What they are ranked by, unless that is their total.
    pub fn measure(self) -> Option<Measure> {
        match self {
            Self::Pairs(measure) => Some(measure),
            Self::PairsByGuesses => None,
            Self::Triples => Some(Measure::ExpectedRemaining),
        }
    }
}

/// How openings are ranked.
#[derive(Clone, Debug)]
pub struct OpeningOptions {
    /// How many to find, beside any that tie with the last. 100 by default.
    pub top: usize,
    /// A word that they all start with. It need not be listed.
    pub with: Option<Word>,
    /// The guesses that a whole game allows, in normal mode. It matters only to totals.
    pub limit: Limit,
    /// Tries only the promising ones. That proves nothing, but is far quicker.
    pub best_found: bool,
}

impl Default for OpeningOptions {
    fn default() -> Self {
        Self { top: 100, with: None, limit: Rules::default().limit, best_found: false }
    }
}

/// The best openings of distinct `candidates`, each set of words once. If the work is stopped, they are
/// the best found. [`Openings::solve`] adds their totals.
///
/// ```
/// use wordlab::{Lists, OpeningKind, OpeningOptions, rank_openings};
///
/// let lists = Lists::from_words(&["flame", "snort"], &["fight", "light", "might", "night", "sight"])?;
/// let options = OpeningOptions { top: 1, ..Default::default() };
/// let pairs = rank_openings(&lists, &lists.openers(), OpeningKind::PairsByGuesses, &options, &())?;
/// assert!(pairs.is_exact);
/// assert_eq!(pairs.best[0].average_guesses, Some(2.6));
/// # Ok::<(), wordlab::Error>(())
/// ```
pub fn rank_openings(
    lists: &Lists,
    candidates: &[usize],
    kind: OpeningKind,
    options: &OpeningOptions,
    progress: &dyn Progress,
) -> Result<Openings> {
    match kind.measure() {
        Some(by) if !Measure::OF_BUCKETS.contains(&by) => {
            return Err(Error::NotForPairs(by.name()));
        }
        None if !options.limit.allows(3) => return Err(Error::NoGuessAfterPair),
        _ => {}
    }
    let with = options.with.as_ref();
    with.map_or(Ok(()), |word| lists.check_length(word))?;
    let mut words = candidates.to_vec();
    words.retain(|&word| Some(&lists[word]) != with);
    words.sort_unstable();
    words.dedup();

    let start = &Position::new(lists, Rules { limit: options.limit, ..Rules::default() }, &[]);
    let OpeningOptions { top, best_found, .. } = *options;
    let contest = Contest { lists, start, kind, words: &words, with, best_found, progress };
    let most = contest.openings().min(top as u64);
    crate::memory::check(300 * most, || format!("keeping {top} {}s", kind.noun()))?;
    let leaders = Leaders::with_ties(contest, top);
    let is_exact = match kind {
        _ if most == 0 => true,
        OpeningKind::Pairs(by) => pairs::by_measure(contest, by, &leaders)?,
        OpeningKind::PairsByGuesses => pairs::by_guesses(contest, &leaders)?,
        OpeningKind::Triples => triples::search(contest, &leaders)?,
    };
    Ok(Openings::new(contest, &leaders, is_exact))
}

/// [`rank_openings`] for the exact `top` pairs by a measure.
pub fn rank_pairs(
    lists: &Lists,
    candidates: &[usize],
    by: Measure,
    top: usize,
    progress: &dyn Progress,
) -> Result<Pairs> {
    let options = OpeningOptions { top, ..OpeningOptions::default() };
    rank_openings(lists, candidates, OpeningKind::Pairs(by), &options, progress)
}

/// One ranking's task. Each search offers openings to its [`Leaders`], and returns whether it has
/// offered or ruled out them all.
#[derive(Clone, Copy)]
pub(super) struct Contest<'a> {
    pub lists: &'a Lists,
    pub start: &'a Position<'a>,
    pub kind: OpeningKind,
    /// The guesses that compete, ascending. `with` is none of them.
    pub words: &'a [usize],
    pub with: Option<&'a Word>,
    pub best_found: bool,
    pub progress: &'a dyn Progress,
}

impl<'a> Contest<'a> {
    /// How many openings there are.
    pub fn openings(self) -> u64 {
        let (words, chosen) = (self.words.len() as u64, self.kind.words() - self.with.iter().len());
        (0..chosen as u64).fold(1, |ways, i| ways * words.saturating_sub(i) / (i + 1))
    }

    /// The weight of a word that can win.
    pub fn own_weight(self, guess: usize) -> Option<u64> {
        self.lists.is_answer(guess).then(|| self.start.weight_of_answer(guess))
    }
}
