//! What to try first, and when a shortcut pays. All of it affects the speed, and none an exact result.
//! Every constant here was tuned by timing proofs on the built-in lists.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::bound::{Cost, NO_STRATEGY};
use super::guess::{OpenBucket, Step};
use super::node::{Candidate, Node};
use crate::game::{Goal, Limit, Mode};
use crate::matrix::{Part, Partition, RowId};

/// The sizes at which the search changes its ways. Tests lower them, so that small games go down
/// every branch.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Up to this many answers, trying a bucket's own is quicker than asking the memo.
    pub small: usize,
    /// Up to this many answers are scored apart from the columns.
    pub few: usize,
    /// From this many answers, a position is worth ordering with care and sharing among threads.
    pub large: usize,
    /// From this many, it is sure to be worth a pruned table.
    pub pruned: usize,
    /// Guesses to try × answers, from which a smaller one is too.
    pub worth_a_table: usize,
    /// From this many answers, a bucket is compared with witnesses and kept as one.
    pub witness: usize,
    /// From this many, a guess with nothing to beat is solved with a table for each bucket.
    pub apart: usize,
    /// From this many guesses to try, it pays to learn why one loses.
    pub learning: usize,
    /// The work that [`Step::Try`] allows a bucket, for each pair of its answers.
    pub patience: u64,
}

impl Tuning {
    pub const FASTEST: Self = Self {
        small: 12,
        few: 16,
        large: 32,
        pruned: 128,
        worth_a_table: 8000,
        witness: 16,
        apart: 1024,
        learning: 30,
        patience: 400,
    };

    /// A table of its own has fewer columns and stays in cache, which repays building it if there is
    /// enough left to try.
    pub fn wants_a_table(self, node: Node, guesses: usize) -> bool {
        let n = node.rows.len();
        guesses * n > self.worth_a_table
            && (5 * n < 3 * node.table.rows.len() || node.table.is_full())
    }

    pub fn wants_witnesses(self, node: Node, part: &Part, cutoff: Cost) -> bool {
        usize::from(part.size) >= self.witness
            && cutoff < NO_STRATEGY
            && node.guesses_left.allows(4)
            // Where only a win in one will do, the best guess need not be the one that scores the most.
            && node.goal != Goal::Within(2)
            // Similar buckets ban different guesses, so one says nothing of another.
            && node.rule.mode() != Mode::Strict
    }

    /// Puts candidates in order of promise. Past the leaders and a few more, the cutoff seldom improves.
    pub fn sort_guesses(
        self,
        node: Node,
        guesses: &mut [Candidate],
        are_leaders: bool,
        partition: &mut Partition,
    ) {
        guesses.sort_by_cached_key(|&(_, least)| least);
        if node.rows.len() < self.large {
            return;
        }
        let first = guesses.len().min(if are_leaders { usize::MAX } else { 64 });
        guesses[..first].sort_by_cached_key(|&(column, least)| {
            node.measure(column, partition, 3);
            promise(partition, least)
        });
    }
}

/// The bound below which guesses are tried first. The few with the lowest usually include the best,
/// and its cost then leaves far fewer of the rest in question.
pub fn leading_bounds(node: Node, least: Cost) -> Cost {
    least + 1 + node.weight / 32
}

/// The steps to take on each bucket of a guess. The last one settles it.
pub fn steps(node: Node, cutoff: Cost) -> &'static [Step] {
    // With two guesses to follow, counting settles a bucket, and the largest usually fails. In a
    // small table, that is quicker than asking the memo.
    match (node.guesses_left, cutoff) {
        (Limit::Guesses(3), _) if cutoff == NO_STRATEGY || node.table.columns.blocks() < 30 => {
            &[Step::Settle]
        }
        // Where guesses are restricted, a bucket full of families can take a hundred times longer than
        // a larger one. It goes last, when the others have left it the least room.
        (Limit::Guesses(6..), ..NO_STRATEGY) if node.rule.mode() != Mode::Normal => {
            &[Step::Compare, Step::Recall, Step::Count, Step::Probe, Step::Try, Step::Solve]
        }
        _ => &[Step::Compare, Step::Recall, Step::Count, Step::Probe, Step::Solve],
    }
}

/// The buckets come largest first.
pub fn sort_buckets(open: &mut [OpenBucket], step: Step, node: Node, cutoff: Cost) {
    // A bucket of about this size says the most for the work that it takes.
    let ideal = node.table.columns.most_labels().min(node.rows.len() / 2) * 2 / 3;
    let from_ideal = |size: usize| 256 * size.max(ideal) / size.min(ideal).max(1);
    // Small buckets are cheap to solve, and leave the large ones less room.
    let smallest_first = cutoff < NO_STRATEGY || node.rule.mode() != Mode::Normal;
    // Late wins decide, and counting has seen none of them yet. The largest bucket has the most.
    let is_blind = cutoff < NO_STRATEGY && node.goal.guesses() > Some(3);
    if matches!(step, Step::Try | Step::Solve) && !is_blind {
        match smallest_first {
            true => open.sort_by_key(|bucket| Reverse(bucket.part)),
            false => open.sort_by_key(|bucket| from_ideal(bucket.size)),
        }
    }
}

/// The rows by how many letters they share with the rest. Answers that are alike make the best lost sets, since the
/// fewest guesses tell them apart.
pub fn most_typical_first(node: Node) -> Vec<RowId> {
    let likeness = |row: RowId, other: RowId| {
        let letters = node.answer(row).letters().iter().zip(node.answer(other).letters());
        1_u64 << (3 * letters.filter(|(a, b)| a == b).count())
    };
    let others = node.rows.iter().step_by(node.rows.len().div_ceil(256));
    let mut rows = node.rows.to_vec();
    rows.sort_by_cached_key(|&row| {
        Reverse(others.clone().map(|&other| likeness(row, other)).sum::<u64>())
    });
    rows
}

/// A key that sorts the guess with the cheapest-looking buckets first. Its bound is `least`.
pub fn promise(partition: &Partition, least: Cost) -> u64 {
    static SMALL: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(further_guesses));
    let small = &*SMALL;
    let further = |part: &Part| {
        let each = small
            .get(usize::from(part.size))
            .copied()
            .unwrap_or_else(|| further_guesses(part.size.into()));
        // The rows count a little, so that answers of no weight are split well too.
        f64::from(each) * (part.weight as f64 + f64::from(part.size) / 1024.0)
    };
    (least as f64 + partition.parts.iter().map(further).sum::<f64>()).to_bits()
}

/// Roughly the guesses that each answer of a bucket takes, beyond the least that its size allows. It is cruder than
/// the estimate that people are shown, but needs no colours.
fn further_guesses(answers: usize) -> f32 {
    let n = answers as f32;
    0.27 * (libm::logf(n + 8.0) - 2.4).max(0.0) * n / (n + 12.0)
}
