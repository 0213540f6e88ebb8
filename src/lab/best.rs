//! Which guesses are best, by the surest way that the effort allows: stored, proven, surveyed, or estimated.

use std::cmp::Reverse;

use super::effort::Asked;
use super::survey::Found;
use super::{Effort, Lab};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Goal, Limit, Position, Word};
use crate::podium::Podium;
use crate::ranking::shared_ranks;
use crate::solver::{Figure, Proof, SolvedTable, key_of_guesses};

/// A proof is tried up to so many answers, or while their square times the guesses is as for those on the
/// built-in lists. Beyond that it would use up its budget to no end.
const MOST_ANSWERS: u64 = 800;
const USUAL_GUESSES: u64 = 15_000;
/// If so many of the best by estimate can all lose, the limit is too tight to look for a sure win among the rest.
const MOST_LOSERS: usize = 20;

/// The best guesses at one position.
#[derive(Clone, Debug)]
pub struct Best {
    /// What perfect play from here costs. It is exact only if the first choice is proven best.
    pub figure: Figure,
    /// Where no guess is known to always win, the chance of winning in time that the choices have.
    pub win_chance: Option<f64>,
    /// Whether it is proven that no guess has a better one.
    pub is_best_chance: bool,
    /// Best first, with any that tie with the last. Among equals, those that can win come first.
    pub choices: Vec<Choice>,
    /// All that a survey tried on the way.
    pub(super) tried: Found,
}

/// One guess of [`Best`].
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) guess: usize,
    /// From 1. Equally good guesses share a rank.
    pub rank: usize,
    /// The guess.
    pub word: Word,
    /// What the guess of this rank costs. It is exact only if the rank is proven.
    pub figure: Figure,
}

impl Best {
    pub(crate) fn of(choices: Vec<Choice>) -> Self {
        let figure = choices.first().map_or(Figure::Exact(0.0), |first| first.figure);
        Self { figure, win_chance: None, is_best_chance: true, choices, tried: Vec::new() }
    }

    /// The first `count` of `guesses` by their merit, the least first.
    fn by<M: Ord + Copy>(
        position: &Position,
        guesses: impl Iterator<Item = (usize, Figure, M)>,
        count: usize,
    ) -> Self {
        let podium = Podium::new(count);
        for (guess, figure, merit) in guesses {
            podium.offer(merit, position.place(guess), figure);
        }
        let best = podium.standing();
        let ranks = shared_ranks(best.iter().map(|row| row.0));
        let choices = best.iter().zip(ranks).map(|(&(_, place, figure), rank)| Choice {
            guess: place.guess(),
            rank,
            word: position.words()[place.guess()].clone(),
            figure,
        });
        Self::of(choices.collect())
    }

    fn by_figure(
        position: &Position,
        figures: impl IntoIterator<Item = (usize, Figure)>,
        count: usize,
    ) -> Self {
        Self::by(
            position,
            figures.into_iter().map(|(guess, figure)| (guess, figure, figure.sort_key())),
            count,
        )
    }
}

impl Lab {
    /// The best of the lists' [openers](crate::Lists::openers) at a position, and the best `count` if the effort
    /// allows. The first, and how sure it is, do not depend on `count`.
    pub fn best(
        &self,
        position: &Position,
        count: usize,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Best> {
        self.best_among(position, &|_| true, count, effort, progress)
    }

    /// The same among those that are `wanted`. If none of them can win, the words that can compete too.
    pub(crate) fn best_among(
        &self,
        position: &Position,
        wanted: &dyn Fn(usize) -> bool,
        count: usize,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Best> {
        self.solver.check_lists(position)?;
        let answers = position.answers();
        if answers.is_empty() || count == 0 {
            return Ok(Best::of(Vec::new()));
        }
        if answers.len() > 1 && !position.guesses_left().allows(2) {
            return Ok(self.likeliest(position, count));
        }
        // Beside one or two answers, any other guess is only padding.
        let mut guesses = if answers.len() > 2 { self.openers() } else { Vec::new() };
        guesses.retain(|&guess| wanted(guess) && position.allows(&self[guess]));
        if !guesses.iter().any(|&guess| position.can_win(guess)) {
            guesses.extend(answers);
        }
        let table = position.is_start().then(|| self.table(position)).transpose()?;
        self.best_of(position, table.as_ref(), &guesses, count, effort, progress)
    }

    /// `table` has what is stored of the position, if anything can be.
    pub(super) fn best_of(
        &self,
        position: &Position,
        table: Option<&SolvedTable>,
        guesses: &[usize],
        count: usize,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Best> {
        let count = count.min(guesses.len());
        let question = (Asked::at(position, effort), key_of_guesses(guesses), count);
        self.answers.best.or(question, progress, || {
            let stored = table.map(|table| table.best(guesses, count)).unwrap_or_default();
            let is_whole = table.is_some_and(|table| table.is_whole(guesses));
            if stored.len() >= count || is_whole && !stored.is_empty() {
                return Ok(Best::by_figure(position, stored, count));
            }
            // A stored survey that has no proof shows that there was no time for one.
            let is_surveyed = table.is_some_and(|table| table.is_surveyed(guesses));
            if (!is_surveyed || !stored.is_empty() || is_whole)
                && let Some(best) = self.proven(position, guesses, count, effort, progress)?
            {
                return Ok(best);
            }
            let empty = SolvedTable::new(position);
            self.surveyed(table.unwrap_or(&empty), guesses, count, effort, progress)
        })
    }

    /// For the last guess: the heaviest answer, and of equals the commonest.
    fn likeliest(&self, position: &Position, count: usize) -> Best {
        let likelihood = |&answer: &usize| {
            let likelihood =
                (position.weight_of_answer(answer), self.commonness()[answer].to_bits());
            (answer, Figure::CanLose, Reverse(likelihood))
        };
        let best = Best::by(position, position.answers().iter().map(likelihood), count);
        Best { win_chance: Some(position.chance(&[best.choices[0].guess])), ..best }
    }

    fn proven(
        &self,
        position: &Position,
        guesses: &[usize],
        count: usize,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Option<Best>> {
        let (answers, words) = (position.answers().len() as u64, self.guesses().len() as u64);
        let is_large =
            answers.pow(2) * words.min(USUAL_GUESSES) > MOST_ANSWERS.pow(2) * USUAL_GUESSES;
        // With two guesses that matter, counting all but settles it.
        let looks_far = position.guesses_left().allows(3) && position.goal() != Goal::Within(2);
        if is_large && looks_far && effort.work().is_some() {
            return Ok(None);
        }
        let solver = self.solver_for(effort);
        let mut proof = Proof::new(&solver, position, guesses);
        let Some(first) = effort.allow(progress, |budget| proof.best(1, budget))? else {
            return Ok(None);
        };
        if first.is_empty() {
            return self.best_chance(position, guesses, count, true, effort, progress);
        }
        // The runners-up have a budget of their own, so that asking for them cannot cost the first its proof.
        let more = match first.len() < count {
            true => effort.allow(progress, |budget| proof.best(count, budget))?,
            false => None,
        };
        Ok(Some(Best::by_figure(position, more.unwrap_or(first), count)))
    }

    /// For a position that `is_lost`, or where no sure win was found: the best for the goal of a win within the limit.
    fn best_chance(
        &self,
        position: &Position,
        guesses: &[usize],
        count: usize,
        is_lost: bool,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Option<Best>> {
        let Limit::Guesses(left) = position.guesses_left() else { return Ok(None) };
        let mut best =
            self.best_of(&position.for_the_chance(left), None, guesses, count, effort, progress)?;
        let (Some(chance), is_best_chance) = (best.figure.won_within(), best.figure.is_exact())
        else {
            return Ok(None);
        };
        best.choices.retain(|choice| choice.figure.won_within() == Some(chance));
        for Choice { figure, .. } in &mut best.choices {
            // Its average counts games that go past the limit.
            *figure =
                figure.average().filter(|_| !is_lost).map_or(Figure::CanLose, Figure::Estimate);
        }
        Ok(Some(Best { win_chance: Some(chance), is_best_chance, ..Best::of(best.choices) }))
    }

    /// The best of the real strategies that a survey finds, now or earlier. Without any, the best by estimate.
    fn surveyed(
        &self,
        table: &SolvedTable,
        guesses: &[usize],
        count: usize,
        effort: Effort,
        progress: &dyn Progress,
    ) -> Result<Best> {
        let (position, proven) = (table.position(), table.best(guesses, count));
        let (order, is_surveyed) =
            (self.by_estimate(position, guesses), table.is_surveyed(guesses));
        let tried = match is_surveyed || effort == Effort::Quick {
            true => Vec::new(),
            false => self.try_the_leaders(table, &order, effort, progress)?,
        };
        let known = |(place, &(guess, estimate)): (usize, &(usize, f64))| {
            let searched = tried.get(place).map(|&(_, figure)| figure).or(table.best_known(guess));
            let figure = searched.filter(|figure| !matches!(figure, Figure::Estimate(_)));
            (guess, figure.unwrap_or(Figure::Estimate(estimate)))
        };
        let mut figures = Vec::from_iter(order.iter().enumerate().map(known));
        let mut is_lost = false;
        let has_leaders = is_surveyed || !tried.is_empty() || !proven.is_empty();
        if has_leaders && figures.iter().any(|(_, figure)| figure.has_a_strategy()) {
            figures.retain(|(_, figure)| figure.has_a_strategy());
        } else if figures.iter().take(MOST_LOSERS).all(|&(_, figure)| figure == Figure::CanLose) {
            // The effort has been spent once already.
            let glance = if effort == Effort::Quick { effort } else { Effort::Brief };
            let decide = |budget: &dyn Progress| self.solver_for(glance).is_lost(position, budget);
            is_lost = glance.allow(progress, decide)? == Some(true);
            if let Some(best) =
                self.best_chance(position, guesses, count, is_lost, glance, progress)?
            {
                return Ok(Best { tried, ..best });
            }
            figures = order
                .iter()
                .map(|&(guess, estimate)| (guess, Figure::Estimate(estimate)))
                .collect();
        }
        figures.retain(|&(_, figure)| figure != Figure::CanLose);
        figures
            .iter_mut()
            .filter(|row| !proven.contains(row))
            .for_each(|row| row.1 = row.1.unproven());
        let best = Best::by_figure(position, figures, count);
        Ok(Best { tried, figure: if is_lost { Figure::CanLose } else { best.figure }, ..best })
    }
}
