//! What to try first, and when a shortcut pays. All of it affects the speed, and none the result.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::bound::{Cost, NO_STRATEGY, OpenBucket, Step};
use super::node::Node;
use crate::game::{Limit, Mode, Position};
use crate::matrix::{Kernel, Partition};

/// The sizes at which the search changes its ways. Tests lower them, so that small games go down
/// every branch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// Up to this many answers, trying a bucket's own is quicker than asking the memo.
    pub small: usize,
    /// Up to this many answers are scored apart from the columns.
    pub few: usize,
    /// From this many answers, a position is worth ordering with care and sharing among threads.
    pub large: usize,
    /// Guesses to try × answers, from which a position is worth a table of its own.
    pub worth_a_table: usize,
}

impl Tuning {
    pub const FASTEST: Self = Self { small: 12, few: 16, large: 32, worth_a_table: 8000 };

    /// A table of its own is narrower and stays in cache, which repays building it if there is
    /// enough left to try.
    pub fn wants_a_table(self, node: Node, guesses: usize) -> bool {
        let n = node.rows.len();
        guesses * n > self.worth_a_table && 5 * n < 3 * node.table.rows.len()
    }

    /// Puts columns, given with their scores, in order of promise.
    pub fn sort_guesses(self, node: Node, guesses: &mut [(usize, u32)], partition: &mut Partition) {
        if node.rows.len() < self.large {
            return guesses.sort_by_key(|&(_, score)| Reverse(score));
        }
        guesses.sort_by_cached_key(|&(column, _)| {
            node.measure(column, partition);
            promise(partition, node.can_win(column))
        });
    }
}

/// The score above which guesses are tried first. The few with the most buckets usually include the
/// best, and its cost then leaves far fewer of the rest in question.
pub(super) fn leading_scores(answers: usize, best_score: u32) -> u32 {
    best_score.saturating_sub(1 + answers as u32 / 32)
}

/// The steps to take on each bucket of a guess. The last one settles it.
pub(super) fn steps(node: Node, cutoff: Cost) -> &'static [Step] {
    // With two guesses to follow, counting settles a bucket, and the largest usually fails.
    match (node.guesses_left, cutoff) {
        (Limit::Guesses(3), NO_STRATEGY) => &[Step::Settle],
        _ => &[Step::Recall, Step::Count, Step::Solve],
    }
}

pub(super) fn sort_buckets(open: &mut [OpenBucket], step: Step, node: Node, cutoff: Cost) {
    // A bucket of about this size says the most for the work that it takes.
    let ideal = node.table.columns.patterns[0] as usize * 2 / 3;
    let from_ideal = |size: usize| 256 * size.max(ideal) / size.min(ideal).max(1);
    match step {
        Step::Recall | Step::Settle => {}
        // Small buckets are cheap to solve, and leave the large ones less room.
        Step::Solve if cutoff < NO_STRATEGY || node.rule.mode() != Mode::Normal => {
            open.sort_by_key(|bucket| bucket.rows.len())
        }
        _ => open.sort_by_key(|bucket| from_ideal(bucket.rows.len())),
    }
}

/// The legal ones among `guesses`, likeliest to be good first.
pub(super) fn most_promising_first(position: &Position, guesses: &[usize]) -> Vec<usize> {
    let (words, kernel) = (position.words(), Kernel::new(position.words(), position.answers()));
    let estimate = |partition: &mut Partition, &guess: &usize| {
        partition.measure_word(&kernel, &words[guess]);
        (promise(partition, position.can_win(guess)), guess)
    };
    let legal = guesses.par_iter().with_min_len(256).filter(|&&g| position.allows(&words[g]));
    let mut estimates: Vec<_> = legal.map_init(Partition::default, estimate).collect();
    estimates.sort_unstable();
    estimates.into_iter().map(|(_, guess)| guess).collect()
}

/// A key that sorts the guess with the cheapest-looking buckets first.
fn promise(partition: &Partition, can_win: bool) -> u32 {
    static SMALL: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(estimate));
    let small = &*SMALL;
    let of = |size: usize| small.get(size).copied().unwrap_or_else(|| estimate(size));
    (partition.sizes.iter().map(|&size| of(size.into())).sum::<f32>() - f32::from(can_win))
        .to_bits()
}

/// A guess at the cost of a bucket.
pub(crate) fn estimate(answers: usize) -> f32 {
    let n = answers as f32;
    (2.0 * n - 1.0).max(0.0) + 0.27 * n * (libm::logf(n + 8.0) - 2.4).max(0.0) * n / (n + 12.0)
}
