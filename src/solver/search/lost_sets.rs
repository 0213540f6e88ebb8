//! Small sets of answers that are known to be lost, and what follows from each.
//!
//! Take a strategy that wins a position. Play it against only some of the answers, under a rule with fewer terms, with
//! more guesses left: each of its guesses is still legal, so it still wins. Turned round, a set that is lost stays lost
//! among more answers, under more terms, and with fewer guesses.
//!
//! So a guess loses if it leaves such a set in one bucket, with the set's terms in force and no more guesses than the
//! set had. It leaves them together exactly when it has none of the facts that they differ in. And it puts a term in
//! force if it has that fact, since its clue then confirms or denies it.

use std::sync::{PoisonError, RwLock};

use super::lineup::ColumnSet;
use super::node::Node;
use crate::game::{Fact, Mode};

pub struct LostSet {
    answers: Box<[usize]>,
    /// A few of those again, close at hand, since they are enough to pass most sets over.
    sample: [u32; 4],
    guesses_left: usize,
    mode: Mode,
    terms: Box<[Fact]>,
    /// The facts that some of the answers have and others lack.
    differences: Box<[Fact]>,
}

impl LostSet {
    /// `node` is lost.
    pub fn of(node: Node) -> Self {
        let (answers, n) = (Box::from_iter(node.answers()), node.rows.len());
        let mut facts = Vec::from_iter(node.rows.iter().flat_map(|&row| node.answer(row).facts()));
        facts.sort_unstable();
        let differing = facts.chunk_by(Fact::eq).filter(|holders| holders.len() < n);
        let differing = Vec::from_iter(differing.map(|holders| holders[0]));
        // A guess that lacks a letter lacks it in every place.
        let is_needed = |fact: &Fact| fact.implied().is_none_or(|fact| !differing.contains(&fact));
        Self {
            sample: [0, n / 3, 2 * n / 3, n - 1].map(|index| answers[index] as u32),
            answers,
            guesses_left: node.guesses_left.at_most(n),
            mode: node.rule.mode(),
            terms: node.rule.terms().collect(),
            differences: differing.iter().copied().filter(is_needed).collect(),
        }
    }

    fn terms_not_in_force(&self, node: Node) -> impl Iterator<Item = Fact> {
        self.terms.iter().copied().filter(move |&term| !node.rule.has_term(term))
    }

    /// Takes from `columns` the guesses that lose by this set at `node`, which has its answers and one more guess.
    pub fn rule_out(&self, node: Node, columns: &mut ColumnSet) {
        let (table, terms) = (node.table, Vec::from_iter(self.terms_not_in_force(node)));
        table.lineup.rule_out(columns, &terms, &self.differences, table.position.words());
    }
}

/// Shared by all threads. When full it starts again, which costs time but never changes a result.
pub struct LostSets {
    most_bytes: u64,
    shelves: RwLock<Shelves>,
}

#[derive(Default)]
struct Shelves {
    bytes: u64,
    /// By guesses left, and then each under one of its answers.
    sets: Vec<Vec<Vec<LostSet>>>,
}

impl LostSets {
    pub fn new(most_bytes: u64) -> Self {
        Self { most_bytes, shelves: RwLock::default() }
    }

    pub fn add(&self, set: LostSet) {
        let shelves = &mut *self.shelves.write().unwrap_or_else(PoisonError::into_inner);
        if shelves.bytes > self.most_bytes {
            *shelves = Shelves::default();
        }
        let heap =
            size_of_val(&*set.answers) + size_of_val(&*set.terms) + size_of_val(&*set.differences);
        shelves.bytes += (2 * size_of::<LostSet>() + heap) as u64;
        let by_answer = grown_to(&mut shelves.sets, set.guesses_left);
        let least_used =
            set.answers.iter().min_by_key(|&&answer| by_answer.get(answer).map(Vec::len));
        grown_to(by_answer, *least_used.expect("a lost set has answers")).push(set);
    }

    /// Whether `test` holds for any set within `node` that was lost with so many guesses `left`.
    fn any_within(&self, node: Node, left: usize, test: impl FnMut(&LostSet) -> bool) -> bool {
        let shelves = self.shelves.read().unwrap_or_else(PoisonError::into_inner);
        let Some(by_answer) = shelves.sets.get(left).filter(|sets| !sets.is_empty()) else {
            return false;
        };
        let mut answers = vec![0_u64; node.table.position.words().guesses().len().div_ceil(64)];
        node.answers().for_each(|answer| answers[answer / 64] |= 1 << (answer % 64));
        let has = |answer: usize| answers[answer / 64] >> (answer % 64) & 1 == 1;
        let is_within = |set: &&LostSet| {
            set.sample.iter().fold(true, |all, &answer| all & has(answer as usize))
                && set.mode <= node.rule.mode()
                && set.answers.iter().all(|&answer| has(answer))
        };
        let shelves = node.answers().filter_map(|answer| by_answer.get(answer));
        shelves.flat_map(|sets| sets.iter().rev().take(NEWEST)).filter(is_within).any(test)
    }

    /// Whether they show that `node` is lost.
    pub fn condemn(&self, node: Node) -> bool {
        let is_in_force = |set: &LostSet| set.terms_not_in_force(node).next().is_none();
        !node.has_guesses_to_spare()
            && self.any_within(node, node.guesses_left.at_most(usize::MAX), is_in_force)
    }

    /// Takes from `columns` the guesses that they show to lose at `node`. Returns how many sets that took.
    pub fn rule_out(&self, node: Node, columns: &mut ColumnSet) -> usize {
        let mut sets = 0;
        self.any_within(node, node.guesses_left.at_most(usize::MAX) - 1, |set| {
            set.rule_out(node, columns);
            sets += 1;
            columns.is_empty()
        });
        sets
    }
}

/// Of the sets under one answer, only so many are looked at, or a long search would slow down as it learnt.
const NEWEST: usize = 64;

fn grown_to<T>(lists: &mut Vec<Vec<T>>, index: usize) -> &mut Vec<T> {
    lists.resize_with(lists.len().max(index + 1), Vec::new);
    &mut lists[index]
}
