//! Ranking every guess as an opener.

use super::{Measure, Scorer, Scores, Split, Tally, shared_ranks, worst_first};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Place, Position, Word};
use crate::lists::Lists;
use crate::threads::map_in_order;

/// Every guess's scores, and its place under each measure.
#[derive(Clone, Debug)]
pub struct Ranking {
    scores: Vec<Scores>,
    /// By measure: the guesses in order, and each guess's rank.
    orders: Vec<(Vec<usize>, Vec<usize>)>,
}

/// Scores every guess against every answer, in parallel. If it is stopped, it ranks the first
/// [`Ranking::scored`] guesses alone.
pub fn rank_openers(lists: &Lists, progress: &dyn Progress) -> Ranking {
    let (start, guesses) = (Position::start(lists), Vec::from_iter(0..lists.guesses().len()));
    progress.start("Scoring openers", guesses.len() as u64);
    let (splits, tally) = (Scorer::new(&start).splits(&guesses, progress), Tally::new(&start));
    let own_weight = |guess| if lists.is_answer(guess) { start.weight_of(&[guess]) } else { 0 };
    let scores = splits.into_iter().enumerate();
    let scores = Vec::from_iter(
        scores.map(|(guess, split)| scores_of(&lists[guess], own_weight(guess), split, &tally)),
    );
    let orders = map_in_order(&Measure::ALL, &(), |&measure| order(lists, &scores, measure));
    Ranking { scores, orders }
}

/// All six measures of any word of the right length, listed or not.
pub fn score_word(lists: &Lists, word: &Word) -> Result<Scores> {
    lists.check_length(word)?;
    let start = Position::start(lists);
    let own = Vec::from_iter(lists.find(word).filter(|&guess| lists.is_answer(guess)));
    let split = Scorer::new(&start).split(word, &mut Default::default());
    Ok(scores_of(word, start.weight_of(&own), split, &Tally::new(&start)))
}

fn scores_of(word: &Word, own_weight: u64, split: Split, tally: &Tally) -> Scores {
    let tile_score = tally.tile_score(word, own_weight);
    Scores { split, tile_score, expected_greens: tally.expected_greens(word) }
}

fn order(lists: &Lists, scores: &[Scores], measure: Measure) -> (Vec<usize>, Vec<usize>) {
    let score = |guess: usize| measure.sort_key(scores[guess].value(measure));
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by_cached_key(|&guess| (score(guess), Place::new(guess, lists.is_answer(guess))));
    let ranks = ranks(&order, scores.len(), score);
    (order, ranks)
}

/// By guess, and 0 for those that are not in `order`.
fn ranks<T: PartialEq>(order: &[usize], guesses: usize, score: impl Fn(usize) -> T) -> Vec<usize> {
    let mut ranks = vec![0; guesses];
    for (&guess, rank) in order.iter().zip(shared_ranks(order.iter().map(|&guess| score(guess)))) {
        ranks[guess] = rank;
    }
    ranks
}

impl Ranking {
    /// The ranking of these `guesses` alone, which are ascending. The others keep their scores, but leave
    /// the orders and have rank 0.
    pub fn among(mut self, guesses: &[usize]) -> Self {
        if guesses.len() < self.scores.len() {
            for (order, old) in &mut self.orders {
                order.retain(|guess| guesses.binary_search(guess).is_ok());
                *old = ranks(order, old.len(), |guess| old[guess]);
            }
        }
        self
    }

    /// Whether the guess at this index has a rank.
    pub fn has(&self, guess: usize) -> bool {
        self.orders[0].1.get(guess).is_some_and(|&rank| rank > 0)
    }

    /// How many guesses it has: all of them, unless the work was stopped.
    pub fn scored(&self) -> usize {
        self.scores.len()
    }

    /// The scores of the guess at this index.
    pub fn scores(&self, guess: usize) -> &Scores {
        &self.scores[guess]
    }

    /// Its rank from 1. Equal scores share a rank.
    pub fn rank(&self, guess: usize, measure: Measure) -> usize {
        self.orders[measure as usize].1[guess]
    }

    /// The rank that a word with this value would have.
    pub fn rank_of_value(&self, value: f64, measure: Measure) -> usize {
        let key = |&guess: &usize| measure.sort_key(self.scores[guess].value(measure));
        1 + self.best_first(measure).partition_point(|guess| key(guess) < measure.sort_key(value))
    }

    /// Every guess, best first. Among equals, answers come first, then code point order.
    pub fn best_first(&self, measure: Measure) -> &[usize] {
        &self.orders[measure as usize].0
    }

    /// Every guess, worst first. Equals keep the order that they have in
    /// [`best_first`](Self::best_first).
    pub fn worst_first(&self, measure: Measure) -> impl Iterator<Item = usize> {
        worst_first(self.best_first(measure), move |guess| self.rank(guess, measure))
    }
}
