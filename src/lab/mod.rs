//! The one owner of the lists, the memo and the solved tables: what does this cost, and what is best?

mod best;
mod cost;
mod costs;
mod effort;
mod openers;
mod openings;
mod survey;

use std::ops::Deref;
use std::sync::Arc;

pub use best::{Best, Choice};
pub use costs::Costs;
use effort::Answers;
pub use effort::Effort;
use jiff::civil::Date;

use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Position, Rules};
use crate::lists::{History, Lists};
use crate::solver::{Audit, Job, Scope, SolvedTable, Solver};

/// Nothing ties a table to the lists in its name but the fingerprint inside it.
static BUILT_IN_TABLES: [&str; 6] = [
    include_str!("../../data/solved/classic-normal.txt"),
    include_str!("../../data/solved/classic-hard.txt"),
    include_str!("../../data/solved/nyt-normal.txt"),
    include_str!("../../data/solved/nyt-hard.txt"),
    include_str!("../../data/solved/today-normal.txt"),
    include_str!("../../data/solved/today-hard.txt"),
];

/// Answers every question about one pair of [`Lists`], to which it dereferences.
///
/// What one question learns, later ones reuse, and no answer depends on what was asked before. A clone shares
/// all of that, and any threads may ask at once.
///
/// ```
/// use wordlab::{Effort, Figure, Lab, Lists, Rules};
///
/// let lab = Lab::new(Lists::from_words(&["flame"], &["fight", "light", "might", "night"])?);
/// let start = lab.start(Rules::default());
/// assert_eq!(lab.cost(&start, &[lab.word("fight")?], Effort::Prompt, &())?, Figure::Exact(2.5));
/// assert_eq!(lab.best(&start, 1, Effort::Prompt, &())?.choices[0].word.as_str(), "flame");
/// # Ok::<(), wordlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Lab {
    lists: Arc<Lists>,
    pub(crate) solver: Arc<Solver>,
    /// The texts of solved tables, for these lists or any others.
    built_in_tables: &'static [&'static str],
    tables: Arc<[Arc<str>]>,
    answers: Arc<Answers>,
}

impl Lab {
    /// A lab with the built-in solved tables, and a memo of up to [`Solver::DEFAULT_MEMORY`].
    pub fn new(lists: Lists) -> Self {
        Self {
            solver: Solver::of(lists.vocabulary(), Solver::DEFAULT_MEMORY).into(),
            lists: lists.into(),
            built_in_tables: &BUILT_IN_TABLES,
            tables: Arc::default(),
            answers: Arc::default(),
        }
    }

    /// The same, with a memo of up to so many `bytes`. A smaller one costs time and changes no result.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { solver: Solver::of(self.vocabulary(), bytes).into(), ..self }
    }

    /// The same, with these stored texts of solved tables too. Any that is damaged, or is for other lists, is
    /// passed over.
    pub fn with_tables(self, texts: impl IntoIterator<Item: Into<Arc<str>>>) -> Self {
        let tables = self.tables.iter().cloned().chain(texts.into_iter().map(Into::into)).collect();
        Self { tables, answers: Arc::default(), ..self }
    }

    /// The same, but what the built-in tables know has to be searched for.
    pub fn without_built_in_tables(self) -> Self {
        Self { built_in_tables: &[], answers: Arc::default(), ..self }
    }

    /// A lab with the same tables, for the lists [as they stood](Lists::on_day) on `day`.
    pub fn on_day(&self, history: &History, day: Date) -> Result<Self> {
        let Self { built_in_tables, tables, .. } = self.clone();
        Ok(Self { built_in_tables, tables, ..Self::new(self.lists.on_day(history, day)?) })
    }

    /// The position before any guess.
    pub fn start(&self, rules: Rules) -> Position<'_> {
        Position::new(self, rules, &[])
    }

    /// All that its solved tables know of `position`. They are found by fingerprint.
    pub fn table<'a>(&self, position: &Position<'a>) -> Result<SolvedTable<'a>> {
        let table = SolvedTable::new(position);
        self.built_in_tables.iter().try_for_each(|text| table.read(text).map(drop))?;
        self.read_tables_into(&table).map(|()| table)
    }

    /// Adds what the tables that it was [given](Self::with_tables) know, but nothing that is built in.
    pub fn read_tables_into(&self, table: &SolvedTable) -> Result<()> {
        self.tables.iter().try_for_each(|text| table.read(text).map(drop))
    }

    /// A search that is too long to do in one go. It starts from nothing, unless stored tables are
    /// [read into](Self::read_tables_into) its own.
    ///
    /// ```
    /// use wordlab::{Lab, Lists, Rules, solver::Scope};
    ///
    /// let lab = Lab::new(Lists::from_words(&["flame"], &["fight", "light", "might", "night"])?);
    /// let job = lab.job(&lab.start(Rules::default()), lab.openers(), Scope::Best(1))?;
    /// job.prove(None, &())?;
    /// assert_eq!(job.solution(1, &())?.openers[0].word.as_str(), "flame");
    /// assert!(job.table().finished_text(Scope::Best(1), &[]).ends_with("flame 8\n* >=9\n"));
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn job<'a>(
        &'a self,
        position: &Position<'a>,
        guesses: Vec<usize>,
        scope: Scope,
    ) -> Result<Job<'a>> {
        Job::new(&self.solver, position, guesses, scope)
    }

    /// Looks for any strategy that always wins, and stops at the first. Weights make no difference.
    pub fn audit(&self, rules: Rules, progress: &dyn Progress) -> Result<Audit> {
        Audit::new(self, rules, progress)
    }
}

impl Deref for Lab {
    type Target = Lists;

    fn deref(&self) -> &Lists {
        &self.lists
    }
}
