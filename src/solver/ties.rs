//! Which of the guesses that cost the least a strategy plays: the one that wins the least weight at the last turn, then
//! at the one before, and so on. So how long a strategy's games are is a fact, and no accident of the search.

use std::collections::HashMap;
use std::sync::Mutex;

use super::search::bound::Bound;
use super::search::key::{self, Key};
use super::search::root::Root;
use super::search::{Search, settle};
use crate::error::{Error, Result};
use crate::game::Position;
use crate::threads::locked;

#[derive(Clone)]
struct Choice {
    guess: usize,
    /// The weight won at each turn from this one, up to the last that wins any.
    wins: Vec<u64>,
}

impl Choice {
    fn is_shorter_than(&self, other: &Self) -> bool {
        let by_turns = || self.wins.iter().rev().cmp(other.wins.iter().rev());
        self.wins.len().cmp(&other.wins.len()).then_with(by_turns).is_lt()
    }

    /// Whether a guess of the same cost could do better, if it wins `own` at once. Where no game takes more than
    /// three, each win in one is paid for by a win in three.
    fn may_lose_to(&self, own: u64) -> bool {
        self.wins.len() > 3 || self.wins.len() == 3 && own < self.wins[0]
    }
}

/// Picks the guesses of one strategy, at positions that have one.
pub struct Chooser<'a> {
    pub search: Search<'a>,
    chosen: Mutex<HashMap<Key, Choice>>,
}

impl<'a> Chooser<'a> {
    pub fn new(search: Search<'a>) -> Self {
        Self { search, chosen: Mutex::default() }
    }

    /// Of guesses that still tie, one that can win, then the first in code point order. A cut search plays what it found.
    pub fn guess(&self, position: &Position) -> Result<usize> {
        let Some(cut) = self.search.cut else { return Ok(self.choose(position)?.guess) };
        let settled = settle::by_an_answer(position).map(|(answer, _)| answer);
        let first = || self.among_ties(position, &|guess| Ok(Choice { guess, wins: Vec::new() }));
        let found = settled.or_else(|| cut.choice(key::of_position(position)));
        found.map_or_else(|| Ok(first()?.guess), Ok)
    }

    fn choose(&self, position: &Position) -> Result<Choice> {
        // Only a heaviest answer that tells the rest apart costs the least possible.
        if let Some((answer, cost)) = settle::by_an_answer(position)
            && cost == Bound::least_of(position)
        {
            return self.playing(position, answer);
        }
        let key = key::of_position(position);
        if let Some(choice) = locked(&self.chosen).get(&key) {
            return Ok(choice.clone());
        }
        let choice = self.among_ties(position, &|guess| self.playing(position, guess))?;
        locked(&self.chosen).insert(key, choice.clone());
        Ok(choice)
    }

    fn among_ties(
        &self,
        position: &Position,
        play: &dyn Fn(usize) -> Result<Choice>,
    ) -> Result<Choice> {
        let search = &self.search;
        let (root, cost) =
            (Root::new(search.solver, position, search.progress)?, search.cost(position)?);
        let (mut best, mut scratch) = (None::<Choice>, Default::default());
        for guess in root.candidates(search, cost + 1) {
            let own = if position.can_win(guess) { position.weight_of_answer(guess) } else { 0 };
            if best.as_ref().is_none_or(|best| best.may_lose_to(own))
                && root.achieves(search, guess, cost, &mut scratch)?
            {
                let choice = play(guess)?;
                best = best.filter(|best| !choice.is_shorter_than(best)).or(Some(choice));
            }
        }
        best.ok_or_else(|| Error::Unsound(format!("no guess has a position's total of {cost}")))
    }

    fn playing(&self, position: &Position, guess: usize) -> Result<Choice> {
        let mut wins = vec![position.weight()];
        for bucket in position.outcomes(&position.words()[guess]) {
            wins[0] -= bucket.next.weight();
            let later = match bucket.next.answers() {
                [_] => vec![bucket.next.weight()],
                _ => self.choose(&bucket.next)?.wins,
            };
            wins.resize(wins.len().max(1 + later.len()), 0);
            wins[1..].iter_mut().zip(later).for_each(|(sum, weight)| *sum += weight);
        }
        while wins.pop_if(|weight| *weight == 0).is_some() {}
        Ok(Choice { guess, wins })
    }
}
