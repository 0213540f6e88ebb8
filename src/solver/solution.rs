//! Exact totals in order, with how the leaders win or why they cannot.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Obstacle, Solver, Tree};
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Limit, Mode, Position, Word};
use crate::in_order::map_in_order;
use crate::ranking::{Value, shared_ranks};

/// Some guesses at one position, ranked by their exact totals.
#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    /// How many answers the totals are over.
    pub answers: usize,
    /// Whether they are for hard mode.
    pub hard: bool,
    /// The guesses that each game may take.
    pub guesses_left: Limit,
    /// Best first.
    pub openers: Vec<SolvedOpener>,
    /// If there are none, what defeats every guess.
    pub obstacle: Option<Obstacle>,
}

/// One guess's row of a [`Solution`].
#[derive(Clone, Debug, Serialize)]
pub struct SolvedOpener {
    /// From 1. Equal totals share a rank.
    pub rank: usize,
    /// The guess.
    pub word: Word,
    /// `None` if no strategy always wins.
    pub total_guesses: Option<Value>,
    /// The same, for one game.
    pub average_guesses: Option<f64>,
    /// As [`Tree::distribution`], if it has a tree.
    pub distribution: Option<BTreeMap<usize, usize>>,
    /// For a row in detail that has no total.
    pub obstacle: Option<Obstacle>,
    /// For a row in detail that has one.
    #[serde(skip)]
    pub tree: Option<Tree>,
}

impl Solver<'_> {
    /// Ranks guesses by the `totals` found for them, with the first few `in_detail`.
    pub fn solution(
        &self,
        position: &Position,
        mut totals: Vec<(usize, Option<u64>)>,
        in_detail: usize,
        progress: &dyn Progress,
    ) -> Result<Solution> {
        let progress = &Quietly(progress);
        totals.sort_by_key(|&(guess, total)| (total.is_none(), total, position.place(guess)));
        let ranks = shared_ranks(totals.iter().map(|(_, total)| total));
        let rows = Vec::from_iter(totals.iter().zip(ranks).enumerate());
        let openers: Result<_> =
            map_in_order(&rows, progress, |&(row, (&(guess, total), rank))| {
                let (word, mut tree, mut obstacle) = (&position.words()[guess], None, None);
                match total {
                    _ if row >= in_detail => {}
                    Some(_) => tree = self.tree(position, word, progress)?,
                    None => obstacle = self.obstacle(position, Some(word), progress)?,
                }
                Ok(SolvedOpener {
                    rank,
                    word: word.clone(),
                    total_guesses: total.map(Value::Count),
                    average_guesses: total.map(|total| position.average(total)),
                    distribution: tree.as_ref().map(Tree::distribution),
                    obstacle,
                    tree,
                })
            });
        Ok(Solution {
            answers: position.answers().len(),
            hard: position.mode() == Mode::Hard,
            guesses_left: position.guesses_left(),
            openers: openers?,
            obstacle: if rows.is_empty() { self.obstacle(position, None, progress)? } else { None },
        })
    }
}
