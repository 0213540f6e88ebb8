//! The best few of some guesses, proven against all the rest.

use super::Search;
use super::bound::{Bound, Cost, NO_STRATEGY};
use super::guess::Scratch;
use super::opening::exact_cost;
use super::root::Root;
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Place, Position};
use crate::podium::Podium;
use crate::solver::{Figure, Solver};
use crate::threads::in_turn;

/// Some guesses at one position. Asking for more of the best reuses the work of asking for fewer.
pub struct Proof<'a> {
    solver: &'a Solver,
    position: &'a Position<'a>,
    guesses: &'a [usize],
    /// With the guesses in order of promise, each with its bound. Most positions need neither.
    root: Option<(Root<'a>, Vec<(usize, Cost)>)>,
}

impl<'a> Proof<'a> {
    pub fn new(solver: &'a Solver, position: &'a Position, guesses: &'a [usize]) -> Self {
        Self { solver, position, guesses, root: None }
    }

    /// The `top` best, with any that tie with the last. Those that can lose are left out. Among equals, those
    /// that can win come first, then code point order.
    pub fn best(&mut self, top: usize, progress: &dyn Progress) -> Result<Vec<(usize, Figure)>> {
        let (Self { solver, position, .. }, n) = (&*self, self.position.answers().len());
        let (solver, position) = (*solver, *position);
        solver.check(position, n, 1)?;
        if n == 0 || !position.guesses_left().allows(n.min(2)) || top == 0 {
            return Ok(Vec::new());
        }
        let perfect = self.perfect_answers();
        if perfect.len() >= top {
            let figure =
                Figure::of_cost(Bound::least_of(position), position.goal(), position.weight());
            return Ok(perfect.into_iter().map(|guess| (guess, figure)).collect());
        }
        let (search, podium) = (&solver.search(progress), Podium::new(top));
        let (root, guesses) = match &mut self.root {
            Some(root) => root,
            none => {
                let root = Root::new(solver, position, progress)?;
                let guesses = root.splitter.most_promising_first(self.guesses, progress)?;
                none.insert((root, guesses))
            }
        };
        root.rank(search, guesses, &podium, &|_, _, _| Ok(()))?;
        let best = podium.standing().into_iter();
        let (goal, weight) = (position.goal(), position.weight());
        Ok(best
            .map(|(cost, place, ())| (place.guess(), Figure::of_cost(cost, goal, weight)))
            .collect())
    }

    /// A heaviest answer that tells the rest apart costs the least possible. No other guess can, unless some
    /// answers weigh nothing.
    fn perfect_answers(&self) -> Vec<usize> {
        let Self { position, guesses, .. } = self;
        let weights = position.answers().iter().map(|&answer| position.weight_of_answer(answer));
        let heaviest = weights.clone().max().filter(|_| weights.min() > Some(0));
        let is_perfect = |&answer: &usize| {
            Some(position.weight_of_answer(answer)) == heaviest
                && position.is_settled_by(&position.words()[answer])
                && guesses.contains(&answer)
        };
        position.answers().iter().copied().filter(is_perfect).collect()
    }
}

/// One above the last place, so that ties are solved exactly too.
pub fn cutoff(podium: &Podium<Cost, Place>) -> Cost {
    podium.last().map_or(NO_STRATEGY, |(last, ..)| last + 1)
}

impl Root<'_> {
    /// Tries each of `guesses`, given with a lower bound, against the last on the `podium`, and offers it
    /// those that do as well. `learn` gets what is shown of each, and whether it leads.
    ///
    /// Threads finish out of turn, and so find out more than they need. Results are taken in turn, and cut
    /// down to what one thread would have found, so that nothing which is kept depends on the timing.
    pub fn rank(
        &self,
        search: &Search,
        guesses: &[(usize, Cost)],
        podium: &Podium<Cost, Place>,
        learn: &(dyn Fn(usize, Bound, bool) -> Result<()> + Sync),
    ) -> Result<()> {
        let position = &self.table.position;
        let take = |guess: usize, cost: Cost| match cutoff(podium) {
            cutoff if cost < cutoff => {
                let leads = podium.offer(cost, position.place(guess), ());
                learn(guess, Bound::Exact(cost), leads)
            }
            NO_STRATEGY => learn(guess, Bound::Exact(NO_STRATEGY), false),
            cutoff => learn(guess, Bound::Counted(cutoff), false),
        };
        // The later a guess comes, the sooner it is ruled out.
        let steps = |turn: usize| 10_000 / (turn as u64 + 1).isqrt();
        search.progress.start("Trying each guess", (0..guesses.len()).map(steps).sum());
        let cost = |scratch: &mut Scratch, &(turn, (guess, least)): &(usize, (usize, Cost))| {
            let cost = match cutoff(podium) {
                cutoff if least >= cutoff => least,
                // With nothing to beat, a table for each bucket is quicker, and finds a lost family at once.
                NO_STRATEGY if self.table.rows.len() >= search.solver.tuning.apart => {
                    let search = Search { progress: &Quietly(search.progress), ..*search };
                    exact_cost(&search, position, std::slice::from_ref(&position.words()[guess]))?
                }
                cutoff => self.cost(search, guess, cutoff, scratch)?,
            };
            search.progress.advance(steps(turn));
            Ok(cost)
        };
        let turns = Vec::from_iter(guesses.iter().copied().enumerate());
        let (tried, waiting) =
            in_turn(&turns, search.is_parallel(), cost, |&(_, (guess, _)), cost| take(guess, cost));
        // If the work was stopped, those that were waiting for their turn are not lost.
        waiting.into_iter().try_for_each(|(turn, cost)| take(guesses[turn].0, cost)).and(tried)
    }
}
