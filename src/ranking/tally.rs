//! How many answers have each fact, which is all that the two tile measures need.
//!
//! A green confirms two of the guess's facts (the letter's place, and a copy of it) and a yellow
//! confirms one. So a guess's tile points are the number of its facts that the answer shares.

use super::buckets::settle;
use crate::game::{Fact, Position, Word};
use crate::lists::Lists;

pub(crate) struct Tally {
    by_fact: Vec<u64>,
    total: u64,
    is_weighted: bool,
}

impl Tally {
    pub fn new(position: &Position) -> Self {
        let (lists, weights) = (position.words(), position.weights());
        let mut tally = Self {
            by_fact: vec![0; Fact::count(lists.letter_count())],
            total: 0,
            is_weighted: weights.is_some(),
        };
        for &answer in position.answers() {
            let weight = weights.map_or(1, |weights| weights[answer]);
            tally.total += weight;
            lists[answer].facts().for_each(|fact| tally.by_fact[fact.index()] += weight);
        }
        tally
    }

    pub fn of(&self, fact: Fact) -> u64 {
        self.by_fact.get(fact.index()).copied().unwrap_or(0)
    }

    /// `own_weight` is the guess's weight among the answers, which its tile score leaves out.
    pub fn tile_score(&self, guess: &Word, own_weight: u64) -> f64 {
        let points = guess.facts().map(|fact| u128::from(self.of(fact) - own_weight)).sum();
        self.average(points, self.total - own_weight)
    }

    pub fn expected_greens(&self, guess: &Word) -> f64 {
        let places = guess.letters().iter().enumerate().map(|(i, &letter)| Fact::at(letter, i));
        self.average(places.map(|fact| u128::from(self.of(fact))).sum(), self.total)
    }

    fn average(&self, sum: u128, weight: u64) -> f64 {
        match (weight, self.is_weighted) {
            (0, _) => 0.0,
            (_, true) => settle(sum as f64 / weight as f64),
            (_, false) => sum as f64 / weight as f64,
        }
    }
}

/// How often one letter occurs in the answers.
#[derive(Clone, Debug)]
pub struct LetterShares {
    /// The letter, as the answers most often spell it.
    pub letter: String,
    /// The chance that the answer has it anywhere.
    pub anywhere: f64,
    /// The chance that the answer has it at each position.
    pub by_position: Vec<f64>,
}

/// Every letter of the answers, commonest first.
pub fn letter_shares(lists: &Lists) -> Vec<LetterShares> {
    let tally = Tally::new(&Position::start(lists));
    let share = |fact| tally.of(fact) as f64 / tally.total as f64;
    let mut spellings =
        vec![std::collections::BTreeMap::<&str, usize>::new(); lists.letter_count()];
    for word in lists.answers().iter().map(|&answer| &lists[answer]) {
        for (&letter, spelling) in word.letters().iter().zip(word.spelled_letters()) {
            *spellings[usize::from(letter)].entry(spelling).or_default() += 1;
        }
    }
    let letters = spellings.iter().zip(0..=u16::MAX).filter_map(|(spellings, letter)| {
        Some(LetterShares {
            letter: spellings.iter().max_by_key(|(_, uses)| **uses)?.0.to_string(),
            anywhere: share(Fact::copies(letter, 1)),
            by_position: (0..lists.word_length()).map(|i| share(Fact::at(letter, i))).collect(),
        })
    });
    let mut letters: Vec<_> = letters.collect();
    letters.sort_by(|a, b| b.anywhere.total_cmp(&a.anywhere).then(a.letter.cmp(&b.letter)));
    letters
}
