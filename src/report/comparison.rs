//! What differs from the last run, as a table and as news.

use super::table::Table;
use super::{Criterion, Openers};
use crate::phrase::{counted, some_of, thousands};

/// How far down a move is news.
const TOP: usize = 10;
/// Where the old lists' names are unknown, they count as other lists once so many openers differ.
const MANY: usize = 100;

/// One word's row of a ranking, as far as runs are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    pub rank: Option<usize>,
    pub is_answer: bool,
    /// In millionths, for each of [`Criterion::EXACT`].
    pub averages: [Option<u32>; 2],
}

impl Row {
    /// An average that only one of the two has is no change: one edited word retires them all.
    pub fn differs_from(&self, other: &Self) -> bool {
        let mut averages = self.averages.iter().zip(other.averages);
        (self.rank, self.is_answer) != (other.rank, other.is_answer)
            || averages.any(|(own, other)| own.zip(other).is_some_and(|(a, b)| a != b))
    }

    fn average(&self, mode: usize) -> Option<f64> {
        self.averages[mode].map(|millionths| f64::from(millionths) / 1e6)
    }
}

/// A word whose row differs between two rankings, or that only one of them has.
pub(super) struct Change<'a> {
    pub word: &'a str,
    pub old: Option<Row>,
    pub new: Option<Row>,
}

/// A ranking beside the one that it replaces.
pub struct Comparison<'a> {
    pub(super) changes: Vec<Change<'a>>,
    pub(super) old_openers: usize,
    pub(super) old_best: Option<(&'a str, Row)>,
    /// As [`Openers::sources`], if the old page had them.
    pub(super) old_sources: Option<&'a str>,
    pub(super) has_same_solved: bool,
}

impl Comparison<'_> {
    /// Whether no word's row differs.
    pub fn is_unchanged(&self) -> bool {
        self.changes.is_empty()
    }

    /// Whether, beyond that, no more and no less is solved, so that the old files still hold.
    pub fn is_identical(&self) -> bool {
        self.is_unchanged() && self.has_same_solved
    }

    pub(super) fn table(comparison: Option<&Self>) -> Table<'_> {
        let mut table = Table::of(comparison.map_or(&[][..], |comparison| &comparison.changes))
            .column("word", |change| change.word)
            .column("change", |change| match (change.old, change.new) {
                (None, _) => "added",
                (_, None) => "removed",
                _ => "moved",
            })
            .column("old_rank", |change| change.old?.rank)
            .column("new_rank", |change| change.new?.rank)
            .column("was_answer", |change| change.old.map(|old| old.is_answer))
            .column("is_answer", |change| change.new.map(|new| new.is_answer));
        for (mode, name) in Criterion::EXACT.map(Criterion::column).into_iter().enumerate() {
            table = table
                .column(format!("old_{name}"), move |change| change.old?.average(mode))
                .column(format!("new_{name}"), move |change| change.new?.average(mode));
        }
        table.done()
    }

    pub(super) fn news(&self, openers: &Openers) -> Vec<String> {
        if self.is_unchanged() {
            return Vec::new();
        }
        let lists = match self.switch(openers) {
            Some(switch) => [Some(switch), None],
            None => self.edits(openers),
        };
        lists
            .into_iter()
            .chain([self.new_best(openers), self.moves(openers.by)])
            .flatten()
            .collect()
    }

    fn switch(&self, openers: &Openers) -> Option<String> {
        let new = openers.sources();
        if let Some(old) = self.old_sources {
            return (old != new).then(|| format!("The lists were switched from {old} to {new}."));
        }
        let others = self.changes.iter().filter(|c| c.old.is_none() || c.new.is_none()).count();
        let [before, now] = [self.old_openers, openers.order.len()];
        let (before, now) = (counted(before, "opener"), thousands(now));
        (others >= MANY)
            .then(|| format!("These are other lists: the last run had {before}, this one {now}."))
    }

    /// Which words came and went.
    fn edits(&self, openers: &Openers) -> [Option<String>; 2] {
        let sentence = |subject: &str, has: fn(Option<Row>) -> bool| {
            let parts = [("added", true), ("removed", false)].map(|(verb, has_now)| {
                let changed = self.changes.iter().filter(|c| has(c.old) != has(c.new));
                let words =
                    Vec::from_iter(changed.filter(|c| has(c.new) == has_now).map(|c| c.word));
                (!words.is_empty()).then(|| format!("{verb}: {}", some_of(&words, 4)))
            });
            let parts = Vec::from_iter(parts.into_iter().flatten());
            (!parts.is_empty()).then(|| format!("{subject} {}.", parts.join("; ")))
        };
        // Where only some guesses are ranked, a row that goes says nothing about the lists.
        if openers.is_narrowed() {
            return [sentence("Openers", |row| row.is_some()), None];
        }
        [
            sentence("Answers", |row| row.is_some_and(|row| row.is_answer)),
            sentence("Guesses", |row| row.is_some()),
        ]
    }

    fn new_best(&self, openers: &Openers) -> Option<String> {
        let ((old, row), &best) = (self.old_best?, openers.ranked(Criterion::Guesses).first()?);
        let before = format!("{old} at {:.3}", row.average(0)?);
        let now = format!(
            "{} at {}",
            openers.lists[best],
            openers.value(best, Criterion::Guesses).short()
        );
        (before != now).then(|| format!("The best opener was {before} guesses, and is {now}."))
    }

    fn moves(&self, by: Criterion) -> Option<String> {
        let rank = |row: Option<Row>| row?.rank;
        let moved = || self.changes.iter().filter(|change| rank(change.old) != rank(change.new));
        let is_top = |row| rank(row).is_some_and(|rank| rank <= TOP);
        let mut top = Vec::from_iter(moved().filter(|c| is_top(c.old) || is_top(c.new)));
        top.sort_by_key(|change| rank(change.new).unwrap_or(usize::MAX));
        let place = |row: Option<Row>, absent: &str| match row {
            Some(row) => row.rank.map_or("unranked".into(), |rank| rank.to_string()),
            None => absent.into(),
        };
        let top = top
            .iter()
            .map(|c| format!("{} {} → {}", c.word, place(c.old, "new"), place(c.new, "gone")));
        let (top, by) = (Vec::from_iter(top), by.label());
        match (top.len(), moved().count()) {
            (_, 0) => None,
            (0, count) => Some(format!(
                "By {by}, the top {TOP} held; {} changed below it.",
                counted(count, "rank")
            )),
            _ => Some(format!("By {by}, the top {TOP} moved: {}.", some_of(&top, 3))),
        }
    }
}

impl Openers<'_> {
    pub(super) fn is_narrowed(&self) -> bool {
        self.order.len() < self.lists.guesses().len()
    }

    /// Where the lists came from, in words that stay the same when a file is edited.
    pub(super) fn sources(&self) -> String {
        let origin = self.lists.origin();
        let mut names = vec![origin.guesses.as_str(), &origin.answers];
        names.extend(origin.weights.as_deref());
        names.dedup();
        names.join(" with ") + if self.is_narrowed() { " (some openers only)" } else { "" }
    }
}
