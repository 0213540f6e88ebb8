//! The pairs with the least totals.
//!
//! Of a weight `W` of answers, all pay for the first word, all but its own for the second, and all but
//! their own for a third guess. That wins at most the heaviest of each bucket, and the rest, the *loss*,
//! pay again. So a total is at least `3W + loss`, less twice the first word's weight and once the
//! second's. A screen finds that for all pairs, and the solver takes on those that it leaves.

use super::by_lanes::ByLanes;
use super::{Field, by_measure, screen};
use crate::budget::{Quietly, Stopped};
use crate::error::Result;
use crate::game::Word;
use crate::matrix::Partition;
use crate::openings::OpeningKind;
use crate::openings::contest::Contest;
use crate::openings::leaders::{Entry, Leaders, Standard};
use crate::openings::prefix::{Labels, Prefix, Rows};
use crate::ranking::Measure;
use crate::solver::{Finisher, PairSpace, Solver};
use crate::threads::in_order;

/// The screen counts the heaviest answer as at most so many units, and rounds the others down.
const UNITS: u64 = 1 << 12;

pub(in crate::openings) fn by_guesses(contest: Contest, leaders: &Leaders) -> Result<bool> {
    let Contest { lists, start, words, progress, .. } = contest;
    // The best pairs by entropy set a standard that rules out most of the others.
    let kind = OpeningKind::Pairs(Measure::Entropy);
    let rough = Contest { kind, best_found: true, progress: &Quietly(progress), ..contest };
    // With no proof to follow it is worth more, unless each takes long to solve.
    let spare = if contest.best_found && lists.answers().len() < 5000 { 500 } else { 20 };
    let shortlist = Leaders::shortlist(rough, leaders.top.saturating_mul(2).saturating_add(spare));
    by_measure(rough, Measure::Entropy, &shortlist)?;
    let mut entries = Vec::from_iter(shortlist.best().into_iter().map(|(_, entry, _)| entry));
    if contest.with.is_some() && !contest.best_found {
        let listed = std::collections::HashSet::<Entry>::from_iter(entries.clone());
        let all = words.iter().map(|&word| leaders.entry(&[word]));
        entries.extend(all.filter(|entry| !listed.contains(entry)));
    }

    let solver = Solver::new(lists, Solver::DEFAULT_MEMORY)?;
    let Some(finisher) = Finisher::new(&solver, start, progress)? else { return Ok(false) };
    let rows = &Rows::new(lists, Measure::Patterns);
    let with_weight = contest.with.map(|word| lists.find(word).and_then(|g| contest.own_weight(g)));
    let judge = Judge { contest, leaders, rows, finisher, with_weight };
    if judge.try_each(&entries).is_err() {
        return Ok(false);
    }
    if entries.len() as u64 == contest.openings() {
        return Ok(true);
    }
    Ok(!contest.best_found && judge.try_all(&Field::new(contest, Measure::Patterns)?).is_ok())
}

struct Judge<'a> {
    contest: Contest<'a>,
    leaders: &'a Leaders<'a>,
    rows: &'a Rows<'a>,
    finisher: Finisher<'a>,
    /// If a first word is given, its weight as an answer.
    with_weight: Option<Option<u64>>,
}

impl Judge<'_> {
    fn try_each(&self, entries: &[Entry]) -> Result<(), Stopped> {
        let Contest { lists, with, best_found, progress, .. } = self.contest;
        // Where these few take long, their pace is the first sign of what a proof would take.
        let steps = if best_found { entries.len() as u64 } else { self.contest.openings() };
        progress.start("Searching pairs", steps);
        in_order(entries, !progress.is_counted(), |(space, row): &mut (_, Partition), &entry| {
            let words = Vec::from_iter(with.into_iter().chain(entry.guesses().map(|g| &lists[g])));
            let (prefix, labels) =
                (Prefix::of(self.rows, words[0]), self.rows.labels(words[1], row));
            self.try_pair(entry, &prefix, (words[1], labels), space)?;
            progress.advance(1);
            Ok(())
        })
    }

    fn try_all(&self, field: &Field) -> Result<(), Stopped> {
        let Contest { lists, start, .. } = self.contest;
        let weights =
            Vec::from_iter(self.rows.loss.order.iter().map(|&a| start.weight_of_answer(a)));
        let unit = weights[0].div_ceil(UNITS);
        let units = start.is_weighted().then(|| Vec::from_iter(weights.iter().map(|w| w / unit)));
        let (firsts, weight, progress) = (field.words.len(), start.weight(), self.contest.progress);
        // Without weights, the loss is that of patterns, and the words save three guesses at most.
        let limit = || {
            let last = self.leaders.standard().map_or(f64::INFINITY, |last| last.score as f64);
            last - 3.0 * weight as f64 + 3.0
        };
        // Lanes tell few of a long word's buckets apart.
        let is_long = units.is_none() && field.labels(0).1 > u8::MAX.into();
        let screen = match is_long {
            true => Ok(screen::best(field, firsts, limit(), progress)),
            false => Err(ByLanes::new(field)),
        };

        field.each_first(self.contest, firsts, |first, mut prefix| {
            let (mut space, mut standard) = (PairSpace::default(), self.leaders.standard());
            let losses = match &screen {
                Err(lanes) => {
                    Vec::from_iter(lanes.losses(first, &prefix.buckets, units.as_deref()))
                }
                Ok(screen) => {
                    let limit = limit();
                    let mut seconds = screen.survivors(first, &prefix.buckets, limit);
                    seconds.retain(|&second| !prefix.exceeds(field.labels(second), limit));
                    seconds.into_iter().map(|second| (second, 0)).collect()
                }
            };
            for (second, loss) in losses {
                let (entry, word) = (
                    self.leaders.entry(&[field.words[first], field.words[second]]),
                    field.words[second],
                );
                let [own, other] = self.own_weights(entry);
                if 3 * weight + u64::from(loss) * unit - 2 * own - other < cutoff(standard, entry) {
                    self.try_pair(
                        entry,
                        &prefix,
                        (&lists[word], field.labels(second)),
                        &mut space,
                    )?;
                    standard = self.leaders.standard();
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
    ) -> Result<(), Stopped> {
        let (own, cutoff) = (self.own_weights(entry), cutoff(self.leaders.standard(), entry));
        let (_, count) = prefix.joined(labels, space.labels());
        if let Some(total) = self.finisher.total(word, own, count, space, cutoff)? {
            self.leaders.offer((total, entry, self.rows.split((space.labels(), count))));
        }
        Ok(())
    }
}

/// A total must be below this to be kept.
fn cutoff(standard: Option<Standard>, entry: Entry) -> u64 {
    standard.map_or(u64::MAX, |last| last.score + u64::from(last.may_tie(entry)))
}
