//! What an opening costs, by the surest way that the effort allows: stored, exact, cut short, or estimated.

use super::effort::Asked;
use super::{Effort, Lab};
use crate::budget::{Budget, Progress};
use crate::error::{Error, Result};
use crate::game::{Position, Word};
use crate::ranking::Estimator;
use crate::solver::{Figure, Tree};

/// How many times less work than an exact search a cut one can be trusted to take.
const CUT_SAVES: u64 = 3;

impl Lab {
    /// What it costs to play the words of an `opening` in turn whatever the colours, and then perfectly. They need
    /// not be listed, nor the first legal. The opening ends early where a word wins, or the mode forbids the next.
    pub fn cost(
        &self,
        position: &Position,
        opening: &[Word],
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Figure> {
        self.check(position, opening)?;
        match self.stored(position, opening)? {
            Some(figure) => Ok(figure),
            None => Ok(self.tried(position, opening, effort, progress)?.0),
        }
    }

    /// The same, with the strategy behind any figure that is exact or at most.
    pub fn strategy(
        &self,
        position: &Position,
        opening: &[Word],
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<(Figure, Option<Tree>)> {
        self.check(position, opening)?;
        self.search(position, opening, effort, true, progress)
    }

    /// The best chance of a win within two or three `guesses` from `word`, unless even that is too much work.
    pub(crate) fn best_chance_within(
        &self,
        position: &Position,
        word: &Word,
        guesses: usize,
        progress: &dyn Progress,
    ) -> Result<Option<f64>> {
        let solver = self.solver_for(Effort::Prompt);
        Effort::Prompt
            .allow(progress, |budget| solver.chance_within(position, word, guesses, budget))
    }

    pub(crate) fn stored(&self, position: &Position, opening: &[Word]) -> Result<Option<Figure>> {
        let ([word], true) = (opening, position.is_start()) else { return Ok(None) };
        let table = self.table(position)?;
        Ok(self.find(word).and_then(|guess| table.figure(guess)))
    }

    /// What a search finds, and the counted work that it took when it was first asked for.
    pub(super) fn tried(
        &self,
        position: &Position,
        opening: &[Word],
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<(Figure, u64)> {
        let question = (Asked::at(position, effort), opening.iter().map(Word::to_string).collect());
        self.answers.costs.or(question, progress, || {
            let Some(allowed) = effort.work() else {
                return Ok((self.search(position, opening, effort, false, progress)?.0, 0));
            };
            let meter = &Budget::of(u64::MAX, progress);
            let (figure, _) = self.search(position, opening, effort, false, meter)?;
            // A search that was refused at once counts in full, or a survey would go on refusing.
            let least = if let Figure::Estimate(_) = figure { allowed } else { 0 };
            Ok((figure, meter.spent().max(least)))
        })
    }

    fn search(
        &self,
        position: &Position,
        opening: &[Word],
        effort: Effort,
        wants_tree: bool,
        progress: &dyn Progress,
    ) -> Result<(Figure, Option<Tree>)> {
        let solver = self.solver_for(effort);
        let with_figure = |found: Option<(Tree, u64)>, label: fn(Figure) -> Figure| match found {
            Some((tree, cost)) => {
                (label(Figure::of_cost(cost, position.goal(), position.weight())), Some(tree))
            }
            None => (Figure::CanLose, None),
        };
        let exact = |budget: &dyn Progress| match wants_tree {
            true => Ok(with_figure(solver.tree(position, opening, budget)?, |exact| exact)),
            false => Ok((solver.figure(position, opening, budget)?, None)),
        };
        let cut = |budget: &dyn Progress| {
            Ok(with_figure(
                solver.cut_tree(position, opening, effort.width(), budget)?,
                Figure::unproven,
            ))
        };
        let may_fit = |times_less: u64| {
            effort.work().is_none_or(|work| likely_work(position, opening) / times_less <= work)
        };
        if may_fit(1)
            && let Some(found) = effort.allow(progress, exact)?
        {
            return Ok(found);
        }
        let found = if may_fit(CUT_SAVES) { effort.allow(progress, cut)? } else { None };
        Ok(found.unwrap_or_else(|| (Figure::Estimate(Estimator::new(position).of(opening)), None)))
    }

    fn check(&self, position: &Position, opening: &[Word]) -> Result<()> {
        self.solver.check_lists(position)?;
        opening.first().ok_or(Error::EmptyOpening)?;
        opening.iter().try_for_each(|word| self.check_length(word))
    }
}

/// Roughly what an exact search takes for a poor opening. A good one takes several times less.
fn likely_work(position: &Position, opening: &[Word]) -> u64 {
    let (_, ends) = position.outcomes_of_opening(opening);
    let couples: u64 = ends.iter().map(|bucket| (bucket.next.answers().len() as u64).pow(2)).sum();
    couples * position.words().guesses().len() as u64 / 30
}
