//! The tables and sentences that describe a ranking, shared by every format.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::table::{Cell, Table};
use crate::lists::Lists;
use crate::phrase::some_of;
use crate::ranking::{Change, Measure, Ranking, Standing};

/// How many words a measure lists as its best, and as its worst.
const EXTREMES: usize = 25;
/// How far down a move is news.
const TOP: usize = 10;

/// A ranking, ready to be written.
pub struct Openers<'a> {
    pub(super) lists: &'a Lists,
    pub(super) ranking: &'a Ranking,
    pub(super) by: Measure,
    /// The best guesses, the most extreme first, a measure at a time.
    pub best: Vec<(Measure, usize)>,
    /// The worst, likewise.
    pub worst: Vec<(Measure, usize)>,
    /// `None` if there was no earlier run to compare with.
    pub changes: Option<Vec<Change<'a>>>,
}

pub(super) fn rank_column(measure: Measure) -> String {
    format!("{}_rank", measure.column())
}

impl<'a> Openers<'a> {
    /// `by` sets the order.
    pub fn new(
        lists: &'a Lists,
        ranking: &'a Ranking,
        by: Measure,
        changes: Option<Vec<Change<'a>>>,
    ) -> Self {
        let (mut best, mut worst) = (Vec::new(), Vec::new());
        for measure in Measure::ALL {
            best.extend(
                ranking.best_first(measure).iter().take(EXTREMES).map(|&guess| (measure, guess)),
            );
            worst.extend(ranking.worst_first(measure).take(EXTREMES).map(|guess| (measure, guess)));
        }
        Self { lists, ranking, by, best, worst, changes }
    }

    pub(super) fn best_and_worst(&self, measure: Measure) -> [usize; 2] {
        let start = measure as usize * self.best.len() / Measure::ALL.len();
        [self.best[start].1, self.worst[start].1]
    }

    /// One guess's value.
    pub fn value(&self, guess: usize, measure: Measure) -> Cell<'static> {
        measure.typed(self.ranking.scores(guess).value(measure)).into()
    }

    /// A row a guess.
    pub fn table(&self) -> Table<'a> {
        let Self { lists, ranking, by, .. } = *self;
        let table = Table::of(ranking.best_first(by))
            .column("rank", move |&guess| ranking.rank(guess, by))
            .column("word", move |&guess| &lists[guess])
            .column("is_answer", move |&guess| lists.is_answer(guess));
        let table = Measure::ALL.into_iter().fold(table, |table, m| {
            table.column(m.column(), move |&guess| m.typed(ranking.scores(guess).value(m)))
        });
        let with_ranks = Measure::ALL.into_iter().fold(table, |table, measure| {
            table.column(rank_column(measure), move |&guess| ranking.rank(guess, measure))
        });
        with_ranks.done()
    }

    /// A table of [`best`](Self::best) or [`worst`](Self::worst).
    pub fn extremes<'s>(&'s self, rows: &'s [(Measure, usize)]) -> Table<'s> {
        Table::of(rows)
            .column("measure", |&(measure, _)| measure.column())
            .column("rank", |&(measure, guess)| self.ranking.rank(guess, measure))
            .column("word", |&(_, guess)| &self.lists[guess])
            .column("value", |&(measure, guess)| self.value(guess, measure))
            .done()
    }

    /// A row a change.
    pub fn changes_table(&self) -> Table<'_> {
        Table::of(self.changes.as_deref().unwrap_or_default())
            .column("word", |change| change.word)
            .column("change", |change| match (change.old, change.new) {
                (None, _) => "added",
                (_, None) => "removed",
                _ => "moved",
            })
            .column("old_rank", |change| change.old.map(|old| old.rank))
            .column("new_rank", |change| change.new.map(|new| new.rank))
            .column("was_answer", |change| change.old.map(|old| old.is_answer))
            .column("is_answer", |change| change.new.map(|new| new.is_answer))
            .done()
    }

    /// Which words came and went and how the top moved, a sentence each. Empty if nothing did.
    pub fn news(&self) -> Vec<String> {
        let changes = self.changes.as_deref().unwrap_or_default();
        let is_answer = |standing: Option<Standing>| standing.is_some_and(|s| s.is_answer);
        let words = |verb: &str, keep: &dyn Fn(&Change) -> bool| {
            let words: Vec<_> =
                changes.iter().filter(|change| keep(change)).map(|c| c.word).collect();
            (!words.is_empty()).then(|| format!("{verb} {}", some_of(&words, 4)))
        };
        let sentence = |subject: &str, parts: [Option<String>; 2]| {
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            (!parts.is_empty()).then(|| format!("{subject} {}.", parts.join("; ")))
        };
        let answers = [
            words("added:", &|c| !is_answer(c.old) && is_answer(c.new)),
            words("removed:", &|c| is_answer(c.old) && !is_answer(c.new)),
        ];
        let guesses =
            [words("added:", &|c| c.old.is_none()), words("removed:", &|c| c.new.is_none())];

        let rank = |standing: Option<Standing>| standing.map(|s| s.rank);
        let moved = || changes.iter().filter(|change| rank(change.old) != rank(change.new));
        let mut top: Vec<_> =
            moved().filter(|c| [c.old, c.new].iter().flatten().any(|s| s.rank <= TOP)).collect();
        top.sort_by_key(|change| rank(change.new).unwrap_or(usize::MAX));
        let place =
            |standing, absent: &str| rank(standing).map_or(absent.into(), |rank| rank.to_string());
        let top: Vec<_> = top
            .iter()
            .map(|c| format!("{} {} → {}", c.word, place(c.old, "new"), place(c.new, "gone")))
            .collect();
        let ranks = match (top.len(), moved().count()) {
            (_, 0) => None,
            (0, count) => Some(format!("The top {TOP} held; {count} ranks changed below it.")),
            _ => Some(format!("The top {TOP} moved: {}.", some_of(&top, 3))),
        };
        [sentence("Answers", answers), sentence("Guesses", guesses), ranks]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Serialize for Openers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("by", self.by.name())?;
        fields.serialize_entry("best", &self.extremes(&self.best))?;
        fields.serialize_entry("worst", &self.extremes(&self.worst))?;
        fields.serialize_entry("changes", &self.changes.as_ref().map(|_| self.changes_table()))?;
        fields.serialize_entry("openers", &self.table())?;
        fields.end()
    }
}
