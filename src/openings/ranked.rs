//! Ranking openings: which search answers, and its result.

use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Position, Rules, Word};
use crate::lists::Lists;
use crate::openings::contest::{Contest, OpeningKind, OpeningOptions};
use crate::openings::leaders::{Leaders, Scored};
use crate::openings::{pairs, triples};
use crate::ranking::{Measure, Split, Value, shared_ranks};
use crate::solver::{Figure, Solver};

/// Roughly, as a leader and then as a row of the result.
const BYTES_AN_OPENING: u64 = 300;

pub(crate) fn rank_openings(
    lists: &Lists,
    solver: &Solver,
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
    let is_proven = match kind {
        _ if most == 0 => true,
        OpeningKind::Pairs(by) => pairs::by_measure(contest, by, &leaders)?,
        OpeningKind::PairsByGuesses => pairs::by_guesses(contest, solver, &leaders)?,
        OpeningKind::Triples => triples::search(contest, &leaders)?,
    };
    Ok(Openings::new(contest, &leaders, is_proven))
}

/// Two or three words that are always played.
///
/// A word that was given comes first. Then, except in pairs by a measure, come the words that can win, the
/// likeliest first, which is the order with the least total. Otherwise more entropy goes first.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedOpening {
    /// From 1. Equal scores share a rank.
    pub rank: usize,
    /// In the order of play.
    pub words: Vec<Word>,
    /// How they split the answers between them.
    pub split: Split,
    /// What they cost, once that is solved.
    pub figure: Option<Figure>,
    /// The same, over all the answers.
    pub total_guesses: Option<Value>,
}

/// The result of [`Lab::rank_openings`](crate::Lab::rank_openings).
#[derive(Clone, Debug, Default)]
pub struct Openings {
    /// Best first. Equals are in the order of their words: answers first, then code point order.
    pub best: Vec<RankedOpening>,
    /// How many they were chosen from.
    pub out_of: u64,
    /// Whether all those were tried. Otherwise these are only the best found.
    pub is_proven: bool,
    /// Whether more tie with the last than [`MOST_TIES`](Self::MOST_TIES) allows.
    pub ties_were_cut: bool,
}

impl RankedOpening {
    pub(crate) fn set_figure(&mut self, start: &Position, figure: Option<Figure>) {
        (self.figure, self.total_guesses) = (figure, figure.and_then(|figure| figure.total(start)));
    }
}

impl Openings {
    /// How many past the top are kept for tying with its last. Short lists have millions.
    pub const MOST_TIES: usize = 10_000;

    fn new(contest: Contest, leaders: &Leaders, is_proven: bool) -> Self {
        let (mut found, most) = (leaders.best(), leaders.top.saturating_add(Self::MOST_TIES));
        let ties_were_cut = found.len() > most;
        found.truncate(most);
        let ranks = shared_ranks(found.iter().map(|&(score, ..)| score));
        let row = |(&(score, entry, split), rank): (&Scored, usize)| {
            let words = leaders.words(entry).into_iter().cloned().collect();
            let mut row = RankedOpening { rank, words, split, figure: None, total_guesses: None };
            if contest.kind == OpeningKind::PairsByGuesses {
                row.set_figure(contest.start, Some(Figure::Exact(contest.start.average(score))));
            }
            row
        };
        let best = found.iter().zip(ranks).map(row).collect();
        Self { best, out_of: contest.openings(), is_proven, ties_were_cut }
    }
}
