//! The best pairs and triples, and what they cost.

use super::{Effort, Lab};
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Limit, Rules};
use crate::openings::{OpeningKind, OpeningOptions, Openings, rank_openings};
use crate::threads::map_in_order;

impl Lab {
    /// The best openings of the lists' [openers](crate::Lists::openers), each set of words once. If the work is
    /// stopped, they are the best found.
    ///
    /// ```
    /// use wordlab::openings::{OpeningKind, OpeningOptions};
    /// use wordlab::{Figure, Lab, Lists};
    ///
    /// let lab = Lab::new(Lists::from_words(&["flame", "snort"], &["fight", "light", "might", "night", "sight"])?);
    /// let options = OpeningOptions { top: 1, ..Default::default() };
    /// let pairs = lab.rank_openings(OpeningKind::PairsByGuesses, &options, &())?;
    /// assert_eq!((pairs.is_proven, pairs.best[0].figure), (true, Some(Figure::Exact(2.6))));
    /// # Ok::<(), wordlab::Error>(())
    /// ```
    pub fn rank_openings(
        &self,
        kind: OpeningKind,
        options: &OpeningOptions,
        progress: &dyn Progress,
    ) -> Result<Openings> {
        rank_openings(self, &self.solver, &self.openers(), kind, options, progress)
    }

    /// Adds their exact figures, in normal mode with this `limit` on a whole game. If it is stopped, a further call
    /// finds the rest.
    pub fn solve_openings(
        &self,
        openings: &mut Openings,
        limit: Limit,
        progress: &dyn Progress,
    ) -> Result<()> {
        let start = &self.start(Rules { limit, ..Rules::default() });
        let open = Vec::from_iter(openings.best.iter_mut().filter(|row| row.figure.is_none()));
        progress.start("Solving each opening", open.len() as u64);
        let figures = map_in_order(&open, progress, |row| {
            // Finding an opening's buckets is work too.
            progress.spend(50 * start.answers().len() as u64).ok()?;
            let figure = self.cost(start, &row.words, Effort::Unlimited, &Quietly(progress));
            progress.advance(1);
            Some(figure)
        });
        for (row, figure) in open.into_iter().zip(figures) {
            row.set_figure(start, figure.transpose()?.filter(|figure| figure.is_proven()));
        }
        Ok(())
    }
}
