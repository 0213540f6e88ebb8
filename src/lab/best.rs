//! Which guesses are best, by the surest way that the effort allows: stored, proven, from a shortlist, or estimated.

use std::cmp::Reverse;
use std::slice::from_ref;

use super::cost::estimate;
use super::{Effort, Lab};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Position, Word};
use crate::podium::Podium;
use crate::ranking::{Measure, Scorer, shared_ranks};
use crate::solver::{Figure, Proof, Solver, key_of, key_of_guesses};
use crate::threads::map_in_order;

/// A proof for a larger position than this would use up any budget to no end.
const MOST_ANSWERS: usize = 800;

/// The best guesses at one position.
#[derive(Clone, Debug)]
pub struct Best {
    /// What perfect play from here costs. It is exact only if the first choice is proven best.
    pub figure: Figure,
    /// Where every guess can lose, the best chance of winning in time, which the choices have.
    pub win_chance: Option<f64>,
    /// Best first, with any that tie with the last. Among equals, those that can win come first.
    pub choices: Vec<Choice>,
}

/// One guess of [`Best`].
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) guess: usize,
    /// From 1. Equally good guesses share a rank.
    pub rank: usize,
    /// The guess.
    pub word: Word,
    /// What it costs.
    pub figure: Figure,
}

impl Best {
    pub(crate) const NOTHING_TO_PLAY: Self =
        Self { figure: Figure::Exact(0.0), win_chance: None, choices: Vec::new() };

    /// The first `count` of `guesses` by their merit, the least first.
    fn by<M: Ord + Copy>(
        position: &Position,
        guesses: impl IntoIterator<Item = (usize, M)>,
        count: usize,
        figure: impl Fn(usize) -> Figure,
    ) -> Self {
        let podium = Podium::new(count);
        for (guess, merit) in guesses {
            podium.offer(merit, position.place(guess), guess);
        }
        let best = podium.standing();
        let choice = |(&(.., guess), rank): (&(M, _, usize), usize)| Choice {
            guess,
            rank,
            word: position.words()[guess].clone(),
            figure: figure(guess),
        };
        let choices =
            Vec::from_iter(best.iter().zip(shared_ranks(best.iter().map(|row| row.0))).map(choice));
        let figure = choices.first().map_or(Figure::CanLose, |first| first.figure);
        Self { figure, win_chance: None, choices }
    }

    fn by_figure(position: &Position, figures: Vec<(usize, Figure)>, count: usize) -> Self {
        let merits = figures.iter().map(|&(guess, figure)| (guess, figure.sort_key()));
        let figures = std::collections::HashMap::<_, _>::from_iter(figures.iter().copied());
        Self::by(position, merits, count, |guess| figures[&guess])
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
        if position.answers().is_empty() || count == 0 {
            return Ok(Best::NOTHING_TO_PLAY);
        }
        let mut guesses = self.openers();
        guesses.retain(|&guess| wanted(guess) && position.allows(&self[guess]));
        if !guesses.iter().any(|&guess| position.can_win(guess)) {
            guesses.extend(position.answers());
        }
        let question = (key_of(position), effort, key_of_guesses(&guesses), count);
        self.answers.best.or(question, progress, || {
            if position.answers().len() > 1 && !position.guesses_left().allows(2) {
                return Ok(self.likeliest(position, count));
            }
            let stored = self.table_at_start(position)?.map(|table| table.best(&guesses, count));
            if let Some(best) = stored.filter(|best| !best.is_empty()) {
                return Ok(Best::by_figure(position, best, count));
            }
            if let Some(best) = self.proven(position, &guesses, count, effort, progress)? {
                return Ok(best);
            }
            let best = self.of_a_shortlist(position, &guesses, count, progress)?;
            Ok(best.unwrap_or_else(|| {
                let figure = |guess| estimate(position, from_ref(&self[guess]));
                Best::by(position, by_entropy(position, &guesses), count, figure)
            }))
        })
    }

    /// For the last guess: the heaviest answer, and of equals the commonest.
    fn likeliest(&self, position: &Position, count: usize) -> Best {
        let likelihood = |&answer: &usize| {
            (
                answer,
                Reverse((position.weight_of_answer(answer), self.commonness()[answer].to_bits())),
            )
        };
        let best = Best::by(position, position.answers().iter().map(likelihood), count, |_| {
            Figure::CanLose
        });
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
        let answers = position.answers();
        if answers.len() > MOST_ANSWERS
            && position.guesses_left().allows(3)
            && effort.work().is_some()
        {
            return Ok(None);
        }
        // Beside one or two answers, any other guess is only padding.
        let (guesses, count) =
            if answers.len() <= 2 { (answers, count.min(answers.len())) } else { (guesses, count) };
        let solver = self.solver_for(effort);
        let mut proof = Proof::new(&solver, position, guesses);
        let Some(first) = effort.allow(progress, |budget| proof.best(1, budget))? else {
            return Ok(None);
        };
        if first.is_empty() {
            let chance = effort.allow(progress, |budget| solver.best_chance(position, budget))?;
            return Ok(chance.and_then(|(won, mut best)| {
                best.retain(|guess| guesses.contains(guess));
                let best =
                    Best::by(position, by_entropy(position, &best), count, |_| Figure::CanLose);
                let win_chance = Some(won as f64 / position.weight() as f64);
                (!best.choices.is_empty()).then_some(Best { win_chance, ..best })
            }));
        }
        // The runners-up have a budget of their own, so that asking for them cannot cost the first its proof.
        let more = match first.len() < count {
            true => effort.allow(progress, |budget| proof.best(count, budget))?,
            false => None,
        };
        Ok(Some(Best::by_figure(position, more.unwrap_or(first), count)))
    }

    fn of_a_shortlist(
        &self,
        position: &Position,
        guesses: &[usize],
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Best>> {
        let Ok(mut shortlist) = self.solver.most_promising_first(position, guesses) else {
            return Ok(None);
        };
        // Its length must not follow `count`, or asking for more could change the first.
        shortlist.truncate((40_000 / position.answers().len()).clamp(5, Solver::SHORTLIST));
        let figures = map_in_order(&shortlist, progress, |&guess| {
            Ok((
                guess,
                self.cost(position, from_ref(&self[guess]), Effort::Cut, progress)?.unproven(),
            ))
        });
        let mut figures: Vec<_> = figures.into_iter().collect::<Result<_>>()?;
        figures.retain(|(_, figure)| matches!(figure, Figure::AtMost(_)));
        Ok((!figures.is_empty()).then(|| Best::by_figure(position, figures, count)))
    }
}

/// A guess's chance of winning now is added to its bits: a sure win saves a guess, which is worth at least a bit.
fn by_entropy(position: &Position, guesses: &[usize]) -> Vec<(usize, u64)> {
    let (splits, all) = (Scorer::new(position).splits(guesses, &()), position.weight().max(1));
    let merits = splits.iter().zip(guesses).map(|(split, &guess)| {
        let now = if position.can_win(guess) { position.weight_of_answer(guess) } else { 0 };
        (guess, Measure::Entropy.sort_key(split.entropy_bits + now as f64 / all as f64))
    });
    merits.collect()
}
