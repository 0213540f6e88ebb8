//! The tables of a ranking, shared by every format.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::table::{Cell, Table};
use super::{Comparison, Criterion};
use crate::lab::{Costs, Lab};
use crate::lists::Lists;
use crate::ranking::{Measure, Ranking, worst_first};
use crate::solver::Figure;

/// How many words a criterion lists as its best, and as its worst.
const EXTREMES: usize = 25;

/// A ranking of the lists' [openers](Lists::openers), ready to be written.
pub struct Openers<'a> {
    pub(super) lists: &'a Lists,
    pub(super) ranking: Ranking,
    /// For each of [`Criterion::EXACT`].
    pub(super) costs: [Costs; 2],
    pub(super) popular: Vec<usize>,
    pub(super) by: Criterion,
    /// Every opener, best first.
    pub(super) order: Vec<usize>,
    /// The best guesses, the most extreme first, a criterion at a time.
    pub best: Vec<(Criterion, usize)>,
    /// The worst, likewise.
    pub worst: Vec<(Criterion, usize)>,
    /// `None` if there was no earlier run to compare with.
    pub comparison: Option<Comparison<'a>>,
}

impl<'a> Openers<'a> {
    /// Joins the `ranking` of a lab's lists with their [`costs`](Lab::costs). `by` sets the order.
    pub fn new(lab: &'a Lab, ranking: Ranking, costs: [Costs; 2], by: Criterion) -> Self {
        let (lists, ranking, popular) = (&**lab, ranking.among(&lab.openers()), lab.popular());
        let (order, best, worst) = Default::default();
        let openers =
            Self { lists, ranking, costs, popular, by, order, best, worst, comparison: None };

        let (mut best, mut worst) = (Vec::new(), Vec::new());
        for by in Criterion::ALL {
            best.extend(openers.ranked(by).iter().take(EXTREMES).map(|&guess| (by, guess)));
            worst.extend(openers.worst_first(by).take(EXTREMES).map(|guess| (by, guess)));
        }
        Self { order: openers.every_opener(by), best, worst, ..openers }
    }

    /// The costs behind one of [`Criterion::EXACT`].
    pub(super) fn costs(&self, by: Criterion) -> &Costs {
        &self.costs[usize::from(by == Criterion::HardGuesses)]
    }

    /// Whether any opener has a value by this criterion.
    pub fn has(&self, by: Criterion) -> bool {
        matches!(by, Criterion::Measure(_)) || !self.costs(by).best_first().is_empty()
    }

    /// The openers that have a proven rank, best first.
    pub(super) fn ranked(&self, by: Criterion) -> &[usize] {
        match by {
            Criterion::Measure(measure) => self.ranking.best_first(measure),
            _ => self.costs(by).proven_first(),
        }
    }

    /// Empty if an opener that is not solved may be the worst.
    fn worst_first(&self, by: Criterion) -> impl Iterator<Item = usize> {
        let is_known = matches!(by, Criterion::Measure(_)) || self.costs(by).is_complete;
        let ranked = if is_known { self.ranked(by) } else { &[] };
        worst_first(ranked, move |guess| self.rank(guess, by))
    }

    /// In hard mode, those that were not searched keep their order of normal mode, before any that can lose.
    fn every_opener(&self, by: Criterion) -> Vec<usize> {
        let Criterion::HardGuesses = by else {
            return if by == Criterion::Guesses {
                self.costs[0].best_first()
            } else {
                self.ranked(by)
            }
            .into();
        };
        let (hard, mut order) = (self.costs(by), self.costs[0].best_first().to_vec());
        order.retain(|&guess| hard.figure(guess).is_none());
        let (winners, losers) = hard.best_first().split_at(hard.count(Figure::has_a_strategy));
        [winners, &order, losers].concat()
    }

    #[inline]
    pub(super) fn rank(&self, guess: usize, by: Criterion) -> Option<usize> {
        match by {
            Criterion::Measure(measure) => Some(self.ranking.rank(guess, measure)),
            _ => self.costs(by).proven_rank(guess),
        }
    }

    /// How many openers share the rank of `guess`, itself included.
    pub(super) fn tied_with(&self, guess: usize, by: Criterion) -> usize {
        let (ranked, rank) = (self.ranked(by), self.rank(guess, by));
        ranked.partition_point(|&other| self.rank(other, by) <= rank)
            - ranked.partition_point(|&other| self.rank(other, by) < rank)
    }

    /// The best opener by a measure, and the worst unless they all tie.
    pub fn best_and_worst(&self, measure: Measure) -> (usize, Option<usize>) {
        (self.ranking.best_first(measure)[0], self.worst_by(measure.into()))
    }

    /// `None` if that is unknown, or it ties with the best.
    pub(super) fn worst_by(&self, by: Criterion) -> Option<usize> {
        self.worst_first(by).next().filter(|&guess| self.rank(guess, by) > Some(1))
    }

    /// One guess's value.
    #[inline]
    pub fn value(&self, guess: usize, by: impl Into<Criterion>) -> Cell<'static> {
        match by.into() {
            Criterion::Measure(m) => m.typed(self.ranking.scores(guess).value(m)).into(),
            by => self.costs(by).exact_average(guess).into(),
        }
    }

    /// A row an opener, the best in guesses first, with how sure each figure is.
    pub fn by_guesses(&self) -> Table<'_> {
        let [normal, hard] = &self.costs;
        Table::of(normal.best_first())
            .column("rank", |&guess| normal.rank(guess))
            .column("word", |&guess| &self.lists[guess])
            .column("average_guesses", |&guess| normal.figure(guess)?.average())
            .column("method", |&guess| normal.figure(guess).map(Figure::method))
            .column("extra_guesses_a_year", |&guess| normal.extra_a_year(guess))
            .column("hard_average_guesses", |&guess| hard.figure(guess)?.average())
            .column("hard_method", |&guess| hard.figure(guess).map(Figure::method))
            .column("is_answer", |&guess| self.lists.is_answer(guess))
            .column("is_familiar", |&guess| self.lists.is_familiar(guess))
            .done()
    }

    /// A row an opener, with every measure. Its averages and their ranks are proven, or empty.
    pub fn table(&self) -> Table<'_> {
        let mut table = Table::of(&self.order)
            .column("rank", |&guess| self.rank(guess, self.by))
            .column("word", |&guess| &self.lists[guess])
            .column("is_answer", |&guess| self.lists.is_answer(guess));
        let measures = Measure::ALL.map(Criterion::from);
        for by in measures {
            table = table.column(by.column(), move |&guess| self.value(guess, by));
        }
        for by in measures {
            table = table.column(by.rank_column(), move |&guess| self.rank(guess, by));
        }
        for by in Criterion::EXACT {
            table = table
                .column(by.column(), move |&guess| self.value(guess, by))
                .column(by.rank_column(), move |&guess| self.rank(guess, by));
        }
        table
            .column("can_lose_hard", |&guess| self.costs(Criterion::HardGuesses).can_lose(guess))
            .column("is_familiar", |&guess| self.lists.is_familiar(guess))
            .done()
    }

    /// A table of [`best`](Self::best) or [`worst`](Self::worst).
    pub fn extremes<'s>(&'s self, rows: &'s [(Criterion, usize)]) -> Table<'s> {
        Table::of(rows)
            .column("measure", |&(by, _)| by.column())
            .column("rank", |&(by, guess)| self.rank(guess, by))
            .column("word", |&(_, guess)| &self.lists[guess])
            .column("value", |&(by, guess)| self.value(guess, by))
            .done()
    }

    /// A row a change.
    pub fn changes_table(&self) -> Table<'_> {
        Comparison::table(self.comparison.as_ref())
    }

    /// Whether the recommendation is that of the last run, and what that word costs now.
    pub fn headline_news(&self) -> Option<String> {
        self.comparison.as_ref()?.recommendation(self)
    }

    /// What else has changed since the last run, a sentence each. Empty if nothing has.
    pub fn news(&self) -> Vec<String> {
        self.comparison.as_ref().map(|comparison| comparison.news(self)).unwrap_or_default()
    }
}

impl Serialize for Openers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changes = self.comparison.as_ref().map(|_| self.changes_table());
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("by", self.by.name())?;
        fields.serialize_entry("best", &self.extremes(&self.best))?;
        fields.serialize_entry("worst", &self.extremes(&self.worst))?;
        fields.serialize_entry("changes", &changes)?;
        fields.serialize_entry("openers", &self.table())?;
        fields.serialize_entry("openers_by_guesses", &self.by_guesses())?;
        fields.serialize_entry("recommendation", &self.recommendation())?;
        fields.serialize_entry(
            "highlights",
            &Vec::from_iter(self.highlights().iter().flat_map(|row| row.modes.iter().flatten())),
        )?;
        fields.end()
    }
}
