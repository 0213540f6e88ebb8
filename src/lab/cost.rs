//! What an opening costs, by the surest way that the effort allows: stored, exact, cut short, or estimated.

use super::effort::Asked;
use super::survey::tune;
use super::{Effort, Lab};
use crate::budget::{Budget, Progress};
use crate::error::{Error, Result};
use crate::game::{Position, Word};
use crate::ranking::Estimator;
use crate::solver::{Figure, Tree};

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
            let began = std::time::Instant::now();
            let (figure, _) = self.search(position, opening, effort, false, meter)?;
            if tune("TRACE", 0) > 0 {
                eprintln!(
                    "{:?} {} {figure:.4?} est {:.4} pairs {} work {} M, {} ms",
                    position.mode(),
                    opening[0],
                    Estimator::new(position).of(opening),
                    couples(position, opening),
                    meter.spent() / 1_000_000,
                    began.elapsed().as_millis()
                );
            }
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
        let with_figure = |found: Option<(Tree, u64)>, figure: fn(f64) -> Figure| match found {
            Some((tree, total)) => (figure(position.average(total)), Some(tree)),
            None => (Figure::CanLose, None),
        };
        let exact = |budget: &dyn Progress| match wants_tree {
            true => Ok(with_figure(solver.tree(position, opening, budget)?, Figure::Exact)),
            false => Ok((solver.figure(position, opening, budget)?, None)),
        };
        let cut = |budget: &dyn Progress| {
            Ok(with_figure(
                solver.cut_tree(position, opening, effort.width(), budget)?,
                Figure::AtMost,
            ))
        };
        let is_hopeless = effort.work().is_some_and(|work| least_work(position, opening) > work);
        if !is_hopeless && let Some(found) = effort.allow(progress, exact)? {
            return Ok(found);
        }
        let found = effort.allow(progress, cut)?;
        Ok(found.unwrap_or_else(|| (Figure::Estimate(Estimator::new(position).of(opening)), None)))
    }

    fn check(&self, position: &Position, opening: &[Word]) -> Result<()> {
        self.solver.check_lists(position)?;
        opening.first().ok_or(Error::EmptyOpening)?;
        opening.iter().try_for_each(|word| self.check_length(word))
    }
}

/// On the lists that were tried, an exact search never took less work than this.
fn least_work(position: &Position, opening: &[Word]) -> u64 {
    couples(position, opening) * position.words().guesses().len() as u64 / tune("DIV", 100)
}

fn couples(position: &Position, opening: &[Word]) -> u64 {
    let (_, ends) = position.outcomes_of_opening(opening);
    ends.iter().map(|bucket| (bucket.next.answers().len() as u64).pow(2)).sum()
}
