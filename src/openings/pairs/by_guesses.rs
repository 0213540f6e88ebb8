//! The pairs with the least totals.
//!
//! Of a weight `W` of answers, all pay for the first word, all but its own for the second, and all but
//! their own for a third guess. That wins at most the heaviest of each bucket, and the rest, the *loss*,
//! pay again. So a total is at least `3W + loss`, less twice the first word's weight and once the
//! second's. A screen finds that for all pairs, and the solver takes on those that it leaves.

use std::collections::HashSet;

use crate::budget::{Quietly, unless_stopped};
use crate::error::Result;
use crate::game::Word;
use crate::matrix::{BucketRows, Partition};
use crate::openings::contest::{Contest, OpeningKind};
use crate::openings::leaders::{Entry, LastPlace, Leaders};
use crate::openings::pairs::by_measure::by_measure;
use crate::openings::pairs::screen::{ByLanes, Screen};
use crate::openings::pairs::words::RankedWords;
use crate::openings::prefix::{Labels, Prefix, Rows};
use crate::ranking::Measure;
use crate::solver::{PairSearch, PairSpace, Solver};
use crate::threads::in_order;

/// The screen counts the heaviest answer as at most so many units, and rounds the others down. Then
/// the units of 65,535 answers fit its 32 bits.
const UNITS: u64 = 1 << 12;
/// The shortlist by entropy has twice the top, and this many more: a few before a proof, and many in place
/// of one, unless each takes long to solve. These change what is found without a proof.
const FEW_SPARE: usize = 20;
const MANY_SPARE: usize = 500;
const SLOW_TO_SOLVE: usize = 5000;

pub(in crate::openings) fn by_guesses(
    contest: Contest,
    solver: &Solver,
    leaders: &Leaders,
) -> Result<bool> {
    let Contest { lists, start, words, progress, .. } = contest;
    // The best pairs by entropy set a cutoff that rules out most of the others.
    let kind = OpeningKind::Pairs(Measure::Entropy);
    let rough = Contest { kind, best_found: true, progress: &Quietly(progress), ..contest };
    let is_quick = lists.answers().len() < SLOW_TO_SOLVE;
    let spare = if contest.best_found && is_quick { MANY_SPARE } else { FEW_SPARE };
    let shortlist = Leaders::shortlist(rough, leaders.top.saturating_mul(2).saturating_add(spare));
    by_measure(rough, Measure::Entropy, &shortlist)?;
    let mut entries = Vec::from_iter(shortlist.best().into_iter().map(|(_, entry, _)| entry));
    if contest.with.is_some() && !contest.best_found {
        let listed = HashSet::<Entry>::from_iter(entries.clone());
        let all = words.iter().map(|&word| leaders.entry(&[word]));
        entries.extend(all.filter(|entry| !listed.contains(entry)));
    }

    let Some(search) = unless_stopped(PairSearch::new(solver, start, progress))? else {
        return Ok(false);
    };
    let rows = &Rows::new(lists, Measure::Patterns)?;
    let with_weight = contest.with.map(|word| lists.find(word).and_then(|g| contest.own_weight(g)));
    let judge = Judge { contest, leaders, rows, search, with_weight };
    if unless_stopped(judge.try_each(&entries))?.is_none() {
        return Ok(false);
    }
    if entries.len() as u64 == contest.openings() {
        return Ok(true);
    }
    if contest.best_found {
        return Ok(false);
    }
    BucketRows::check_size(rows.len(), words.len(), 1)?;
    Ok(unless_stopped(judge.try_all())?.is_some())
}

struct Judge<'a> {
    contest: Contest<'a>,
    leaders: &'a Leaders<'a>,
    rows: &'a Rows<'a>,
    search: PairSearch<'a>,
    /// If a first word is given, its weight as an answer.
    with_weight: Option<Option<u64>>,
}

impl Judge<'_> {
    fn try_each(&self, entries: &[Entry]) -> Result<()> {
        let Contest { lists, with, best_found, progress, .. } = self.contest;
        // Where these few take long, their pace is the first sign of what a proof would take.
        let steps = if best_found { entries.len() as u64 } else { self.contest.openings() };
        progress.start("Searching pairs", steps);
        in_order(entries, !progress.is_counted(), |(space, row): &mut (_, Partition), &entry| {
            progress.spend(10 * self.rows.len() as u64)?;
            let words = Vec::from_iter(with.into_iter().chain(entry.guesses().map(|g| &lists[g])));
            let (prefix, labels) =
                (Prefix::of(self.rows, words[0]), self.rows.labels(words[1], row));
            self.try_pair(entry, &prefix, (words[1], labels), space)?;
            progress.advance(1);
            Ok(())
        })
    }

    fn try_all(&self) -> Result<()> {
        let Contest { lists, start, progress, .. } = self.contest;
        let words = &RankedWords::new(self.contest, self.rows)?;
        let weights =
            Vec::from_iter(self.rows.loss.order.iter().map(|&a| start.weight_of_answer(a)));
        let (weight, unit) = (start.weight(), weights[0].div_ceil(UNITS));
        let units = start.is_weighted().then(|| Vec::from_iter(weights.iter().map(|w| w / unit)));
        // Lanes tell few of a long word's buckets apart. Without weights the loss is that of patterns,
        // so its screens and the meter can help.
        let is_long = units.is_none() && words.labels(0).1 > u8::MAX.into();
        let screen = match is_long {
            true => Screen::new(words, self.leaders)?,
            false => Screen::Lanes(ByLanes::new(words)?),
        };

        words.each_first(words.len(), |first, mut prefix| {
            let (mut space, mut last) = (PairSpace::default(), self.leaders.last());
            // The words save three guesses at most.
            let limit =
                last.map_or(f64::INFINITY, |last| last.score as f64) - 3.0 * (weight - 1) as f64;
            let losses: Vec<_> = match &screen {
                Screen::Lanes(lanes) => {
                    lanes.losses(first, &prefix.buckets, units.as_deref()).collect()
                }
                _ => screen
                    .survivors(first, &prefix.buckets, limit)
                    .into_iter()
                    .map(|second| (second, 0))
                    .collect(),
            };
            for (second, loss) in losses {
                let (guess, labels) = (words.guesses[second], words.labels(second));
                let entry = self.leaders.entry(&[words.guesses[first], guess]);
                let [own, other] = self.own_weights(entry);
                if 3 * weight + u64::from(loss) * unit - 2 * own - other >= cutoff(last, entry) {
                    continue;
                }
                progress.spend(self.rows.len() as u64)?;
                if !(is_long && prefix.exceeds(labels, limit)) {
                    self.try_pair(entry, &prefix, (&lists[guess], labels), &mut space)?;
                    last = self.leaders.last();
                }
            }
            Ok(())
        })
    }

    /// The weight that each word wins, in the order of play.
    fn own_weights(&self, entry: Entry) -> [u64; 2] {
        let mut weights = entry.guesses().map(|guess| self.contest.own_weight(guess));
        let [a, b] = [(); 2].map(|()| weights.next().flatten().unwrap_or(0));
        self.with_weight.map_or([a.max(b), a.min(b)], |with| [with.unwrap_or(0), a])
    }

    /// One of the pair's words is the `prefix`, and the other comes with its labels.
    fn try_pair(
        &self,
        entry: Entry,
        prefix: &Prefix,
        (word, labels): (&Word, Labels),
        space: &mut PairSpace,
    ) -> Result<()> {
        let (own, cutoff) = (self.own_weights(entry), cutoff(self.leaders.last(), entry));
        let (_, count) = prefix.joined(labels, space.labels());
        if let Some(total) = self.search.total(word, own, count, space, cutoff)? {
            self.leaders.offer((total, entry, self.rows.split((space.labels(), count))));
        }
        Ok(())
    }
}

/// A total must be below this to be kept.
fn cutoff(last: Option<LastPlace>, entry: Entry) -> u64 {
    last.map_or(u64::MAX, |last| last.score + u64::from(last.may_tie(entry)))
}
