//! What an opening costs, by the surest way that the effort allows: stored, exact, cut short, or estimated.

use super::{Effort, Lab};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Bucket, Position, Word};
use crate::solver::{Figure, Tree, further_guesses, key_of};

/// How many guesses the cut search tries at each position. On the built-in lists that is nearly always exact.
const WIDTH: usize = 8;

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
        let question = (key_of(position), effort, opening.iter().map(Word::to_string).collect());
        self.answers.costs.or(question, progress, || match self.stored(position, opening)? {
            Some(figure) => Ok(figure),
            None => Ok(self.search(position, opening, effort, false, progress)?.0),
        })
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

    pub(crate) fn stored(&self, position: &Position, opening: &[Word]) -> Result<Option<Figure>> {
        let [word] = opening else { return Ok(None) };
        let table = self.table_at_start(position)?;
        Ok(table.and_then(|table| table.figure(self.find(word)?)))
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
        let with_figure = |found: Option<(Tree, u64)>, figure: fn(f64) -> Figure| match found {
            Some((tree, total)) => (figure(position.average(total)), Some(tree)),
            None => (Figure::CanLose, None),
        };
        let exact = |budget: &dyn Progress| match wants_tree {
            true => Ok(with_figure(solver.tree(position, opening, budget)?, Figure::Exact)),
            false => Ok((solver.figure(position, opening, budget)?, None)),
        };
        let cut = |budget: &dyn Progress| {
            Ok(with_figure(solver.cut_tree(position, opening, WIDTH, budget)?, Figure::AtMost))
        };
        if effort != Effort::Cut
            && let Some(found) = effort.allow(progress, exact)?
        {
            return Ok(found);
        }
        let found = effort.allow(progress, cut)?;
        Ok(found.unwrap_or_else(|| (estimate(position, opening), None)))
    }

    fn check(&self, position: &Position, opening: &[Word]) -> Result<()> {
        self.solver.check_lists(position)?;
        opening.first().ok_or(Error::EmptyOpening)?;
        opening.iter().try_for_each(|word| self.check_length(word))
    }
}

pub(crate) fn estimate(position: &Position, opening: &[Word]) -> Figure {
    let (paid, ends) = position.outcomes_of_opening(opening);
    let later = ends.into_iter().map(|Bucket { next, .. }| {
        let likeliest =
            next.answers().iter().map(|&answer| next.chance(&[answer])).fold(0.0, f64::max);
        let further = f64::from(further_guesses(next.answers().len()));
        position.chance(next.answers()) * (2.0 - likeliest + further)
    });
    Figure::Estimate(position.average(paid) + later.sum::<f64>())
}
