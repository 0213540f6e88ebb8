//! What differs from the last run, as a table and as news.

use super::table::Table;
use super::{Criterion, Openers};
use crate::phrase::{counted, some_of, thousands};
use crate::wording::qualifier;

/// How far down a move is news.
pub(super) const TOP: usize = 10;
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
    /// The first few by guesses, with their ranks.
    pub(super) old_leaders: &'a [(String, usize)],
    /// In both runs. Otherwise they may differ only in which words were searched.
    pub(super) are_leaders_proven: bool,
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
            .chain([self.new_leaders(openers), self.moves(openers.by)])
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

    pub(super) fn recommendation(&self, openers: &Openers) -> Option<String> {
        let (old, costs, lists) = (&self.old_leaders.first()?.0, &openers.costs[0], openers.lists);
        let is_old = |&&guess: &&usize| lists[guess].as_str() == old;
        let Some(&guess) = costs.best_first().iter().find(is_old) else {
            return Some(format!(
                "The recommendation has changed: {old} is no longer among the openers."
            ));
        };
        let figure = costs.figure(guess)?;
        let now = match figure.average() {
            Some(average) => format!("takes {}{average:.3} guesses a game", qualifier(figure)),
            None => "can lose".into(),
        };
        Some(match costs.extra_a_year(guess) {
            _ if guess == costs.best_first()[0] => {
                format!("The recommendation has not changed: it is still {old}, which now {now}.")
            }
            Some(0.0) => format!(
                "The recommendation has changed from {old}, which ties with it and now {now}."
            ),
            Some(extra) => format!(
                "The recommendation has changed from {old}, which now {now}, {extra:.1} more a year."
            ),
            None => format!("The recommendation has changed from {old}, which now {now}."),
        })
    }

    /// Which words have joined or left the top by guesses.
    fn new_leaders(&self, openers: &Openers) -> Option<String> {
        let new = openers.costs[0]
            .best_first()
            .iter()
            .take(TOP)
            .map(|&guess| openers.lists[guess].as_str());
        let (old, new) = (
            Vec::from_iter(self.old_leaders.iter().map(|(word, _)| word.as_str())),
            Vec::from_iter(new),
        );
        let beyond = |these: &[&str], those: &[&str]| {
            some_of(&Vec::from_iter(these.iter().filter(|word| !those.contains(word))), 4)
        };
        (self.are_leaders_proven && old.len() == TOP).then(|| {
            match (beyond(&new, &old), beyond(&old, &new)) {
                (joined, _) if joined.is_empty() => {
                    format!("By guesses, the top {TOP} are the same words.")
                }
                (joined, left) => {
                    format!("By guesses, {joined} joined the top {TOP}, and {left} left it.")
                }
            }
        })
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
