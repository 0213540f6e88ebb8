//! Ranking openings: which search answers, and its result.

use serde::Serialize;

use crate::budget::{Progress, Quietly};
use crate::error::{Error, Result};
use crate::game::{Limit, Position, Rules, Word};
use crate::lists::Lists;
use crate::openings::contest::{Contest, OpeningKind, OpeningOptions};
use crate::openings::leaders::{Leaders, Scored};
use crate::openings::{pairs, triples};
use crate::ranking::{Measure, Split, Value, shared_ranks};
use crate::solver::Solver;
use crate::threads::map_in_order;

/// Roughly, as a leader and then as a row of the result.
const BYTES_AN_OPENING: u64 = 300;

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
    crate::memory::check(BYTES_AN_OPENING * most, || format!("keeping {top} {}s", kind.noun()))?;
    // One tie more than the result can hold shows whether any were cut.
    let leaders = Leaders::new(contest, top, Openings::MOST_TIES + 1);
    let is_exact = match kind {
        _ if most == 0 => true,
        OpeningKind::Pairs(by) => pairs::by_measure(contest, by, &leaders)?,
        OpeningKind::PairsByGuesses => pairs::by_guesses(contest, &leaders)?,
        OpeningKind::Triples => triples::search(contest, &leaders)?,
    };
    Ok(Openings::new(contest, &leaders, is_exact))
}

/// Two or three words that are always played.
///
/// A word that was given comes first. Then, except in pairs by a measure, come the words that can win, the
/// likeliest first, which is the order with the least total. Otherwise more entropy goes first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RankedOpening {
    /// From 1. Equal scores share a rank.
    pub rank: usize,
    /// The opener.
    pub first: Word,
    /// The word after it.
    pub second: Word,
    /// The last of a triple.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub third: Option<Word>,
    /// How they split the answers between them.
    #[serde(flatten)]
    pub split: Split,
    /// As [`Solver::opening_total`]. `None` until it is solved, and where no strategy always wins.
    pub total_guesses: Option<Value>,
    /// The same, for one game.
    pub average_guesses: Option<f64>,
    /// `best-found` if the ranking is not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<&'static str>,
}

/// The result of [`rank_openings`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Openings {
    /// Best first. Equals are in the order of their words: answers first, then code point order.
    pub best: Vec<RankedOpening>,
    /// How many they were chosen from.
    pub out_of: u64,
    /// Whether all those were tried. Otherwise these are only the best found.
    pub is_exact: bool,
    /// Whether more tie with the last than [`MOST_TIES`](Self::MOST_TIES) allows.
    pub ties_were_cut: bool,
}

impl RankedOpening {
    /// Its words, in the order of play.
    pub fn words(&self) -> Vec<Word> {
        [&self.first, &self.second].into_iter().chain(&self.third).cloned().collect()
    }

    fn set_total(&mut self, start: &Position, total: Option<u64>) {
        self.total_guesses = total.map(|total| Value::of_total(start, total));
        self.average_guesses = total.map(|total| start.average(total));
    }
}

impl Openings {
    /// How many past the top are kept for tying with its last. Short lists have millions.
    pub const MOST_TIES: usize = 10_000;

    fn new(contest: Contest, leaders: &Leaders, is_exact: bool) -> Self {
        let (mut found, most) = (leaders.best(), leaders.top.saturating_add(Self::MOST_TIES));
        let ties_were_cut = found.len() > most;
        found.truncate(most);
        let ranks = shared_ranks(found.iter().map(|&(score, ..)| score));
        let row = |(&(score, entry, split), rank): (&Scored, usize)| {
            let words = leaders.words(entry);
            let mut row = RankedOpening {
                rank,
                first: words[0].clone(),
                second: words[1].clone(),
                third: words.get(2).copied().cloned(),
                split,
                total_guesses: None,
                average_guesses: None,
                method: (!is_exact).then_some("best-found"),
            };
            row.set_total(contest.start, contest.kind.measure().is_none().then_some(score));
            row
        };
        let best = found.iter().zip(ranks).map(row).collect();
        Self { best, out_of: contest.openings(), is_exact, ties_were_cut }
    }

    /// Adds the exact totals, in normal mode with this `limit` on a whole game. If it fails or is stopped,
    /// it keeps those that it has, and a further call finds the rest.
    pub fn solve(&mut self, lists: &Lists, limit: Limit, progress: &dyn Progress) -> Result<()> {
        let start = &Position::new(lists, Rules { limit, ..Rules::default() }, &[]);
        let solver = Solver::new(lists, Solver::DEFAULT_MEMORY)?;
        let open = Vec::from_iter(self.best.iter_mut().filter(|row| row.total_guesses.is_none()));
        progress.start("Solving each opening", open.len() as u64);
        let totals = map_in_order(&open, progress, |row| {
            // The solver finds the opening's buckets before it first asks.
            let spent = progress.spend(50 * start.answers().len() as u64);
            spent?;
            let total = solver.opening_total(start, &row.words(), &Quietly(progress));
            progress.advance(1);
            total
        });
        let mut outcome = Ok(());
        for (row, total) in open.into_iter().zip(totals) {
            outcome = outcome.and(total.map(|total| row.set_total(start, total)));
        }
        outcome
    }
}
