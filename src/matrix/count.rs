//! The solver's hot kernel: how well does each guess split these answers?
//!
//! Rows come heaviest first. A row *repeats* if an earlier one is in its bucket, and a guess's *loss*
//! is the weight of the rows that repeat. Without weights, that is the rows less the buckets.

use fearless_simd::{dispatch, prelude::*};

use super::block::{Block, PASS, marked};
use super::{Columns, LANES, RowId, Seen, simd};

/// The most answers that are compared pair by pair.
const MOST_PAIRWISE: usize = 56;

/// Pairs cost the square of the rows, and marks the rows times the labels.
fn is_few(rows: usize, labels: u32) -> bool {
    rows <= MOST_PAIRWISE.min(8 + labels as usize / 5)
}

/// Some rows of some columns, to be counted.
#[derive(Clone, Copy)]
pub(crate) struct Count<'a> {
    pub columns: &'a Columns,
    pub rows: &'a [RowId],
    /// By row, falling. Without them, each row weighs 1.
    pub weights: Option<&'a [u64]>,
    /// For each block, falling: the most weight that a column of it keeps from repeating. May be empty.
    pub most_kept: &'a [u64],
    /// The columns to count, a word a block. If it is empty, all are counted.
    pub among: &'a [u64],
}

impl Count<'_> {
    /// Whether the losses that it reports are exact. Otherwise they may be a little low.
    pub fn is_exact(&self) -> bool {
        self.weight(self.rows[0]) == self.weight(self.rows[self.rows.len() - 1])
    }

    /// Calls `visit(column, loss)` for each column whose loss is below `limit`. `visit` returns the
    /// limit from then on, which never rises.
    pub fn below(&self, limit: u64, visit: &mut dyn FnMut(usize, u64) -> u64) {
        dispatch!(simd::level(), simd => self.in_lanes(simd, limit, visit));
    }

    /// The exact loss of one column.
    pub fn loss(&self, column: usize, seen: &mut Seen) -> u64 {
        let mut labels = std::mem::take(&mut seen.labels);
        let limit = self.columns.read(column, self.rows, &mut labels);
        let weighed = labels.iter().zip(self.rows).map(|(&label, &row)| (label, self.weight(row)));
        let loss = seen.loss(weighed, limit, u64::MAX);
        seen.labels = labels;
        loss
    }

    #[inline(always)]
    fn weight(&self, row: RowId) -> u64 {
        self.weights.map_or(1, |weights| weights[usize::from(row)])
    }

    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, mut limit: u64, visit: &mut dyn FnMut(usize, u64) -> u64) {
        let (Self { columns, rows, .. }, lanes) = (*self, S::u8s::LEN);
        let total: u64 = rows.iter().map(|&row| self.weight(row)).sum();
        let (mut pairs, mut levels) = (Pairs::new(simd), Levels::default());
        let mut seen = Seen::default();
        limit = limit.min(total + 1);

        for first in (0..columns.len).step_by(lanes) {
            let block = first / LANES;
            // A guess keeps no more of a subset than of the whole, and later columns keep less.
            if limit == 0 || self.most_kept.get(block).is_some_and(|kept| kept + limit <= total) {
                return;
            }
            let among = self.among.get(block).unwrap_or(&u64::MAX);
            let among =
                among >> (first % LANES) & u64::MAX >> (LANES - lanes.min(columns.len - first));
            if among == 0 {
                continue;
            }
            let labels = columns.labels[block];
            let cells = Block::new(simd, columns, first);
            let mut offer = |mut passed: u64, loss_of: &dyn Fn(usize) -> u64, limit: &mut u64| {
                while passed != 0 {
                    let lane = passed.trailing_zeros() as usize;
                    passed &= passed - 1;
                    let loss = match loss_of(lane) {
                        low if cells.is_wide && low < *limit => self.loss(first + lane, &mut seen),
                        loss => loss,
                    };
                    if loss < *limit {
                        *limit = visit(first + lane, loss).min(*limit);
                    }
                }
            };
            if is_few(rows.len(), labels) {
                let (losses, passed) = pairs.losses(self, &cells, limit, among);
                if passed != 0 {
                    offer(passed, &|lane| u64::from(losses[lane]) * pairs.unit, &mut limit);
                }
            } else if self.is_exact() && !cells.is_wide {
                let (buckets, each) = (cells.buckets(rows, labels), self.weight(rows[0]));
                let most_failing = (total.checked_sub(limit)).map_or(0, |kept| kept / each);
                let passed = buckets.simd_gt(most_failing.min(255) as u8).to_bitmask() & among;
                if passed != 0 {
                    offer(passed, &|lane| total - each * u64::from(buckets[lane]), &mut limit);
                }
            } else {
                let kept = levels.kept(self, &cells, labels);
                let least = ((total + 1 - limit) / levels.unit).min(u32::MAX.into()) as u32;
                let mut passed = 0;
                for (lane, &kept) in kept.iter().enumerate() {
                    passed |= u64::from(kept >= least) << lane;
                }
                let loss_of = &|lane| total.saturating_sub(u64::from(kept[lane]) * levels.unit);
                offer(passed & among, loss_of, &mut limit);
            }
        }
    }
}

/// Finds losses by comparing each row with all the earlier ones. Weights are rounded down to whole
/// units, so that the limit fits in a byte.
struct Pairs<S: Simd> {
    unit: u64,
    /// The limit that the unit was chosen for, and the same in units.
    limit: (u64, u8),
    /// Padded with repeats of no weight, so that the loops take four at a time.
    rows: [[RowId; 4]; MOST_PAIRWISE / 4],
    weights: [[u8; 4]; MOST_PAIRWISE / 4],
    loaded: [[S::u8s; 4]; MOST_PAIRWISE / 4],
}

impl<S: Simd> Pairs<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let loaded = [[S::u8s::splat(simd, 0); 4]; _];
        Self { unit: 1, limit: (0, 0), rows: [[0; 4]; _], weights: [[0; 4]; _], loaded }
    }

    fn weigh(&mut self, count: &Count, limit: u64) {
        self.unit =
            if count.is_exact() { count.weight(count.rows[0]).max(1) } else { limit.div_ceil(255) };
        self.limit = (limit, limit.div_ceil(self.unit) as u8);
        self.rows = [[count.rows[0]; 4]; _];
        self.rows.as_flattened_mut()[..count.rows.len()].copy_from_slice(count.rows);
        for (weight, &row) in self.weights.as_flattened_mut().iter_mut().zip(count.rows) {
            *weight = if count.weights.is_none() {
                1
            } else {
                (count.weight(row) / self.unit).min(255) as u8
            };
        }
    }

    /// The losses in units, and the lanes `among` those given whose loss is below `limit`.
    #[inline(always)]
    fn losses(&mut self, count: &Count, block: &Block<S>, limit: u64, among: u64) -> (S::u8s, u64) {
        if self.limit.0 != limit {
            self.weigh(count, limit);
        }
        let zero = S::u8s::splat(block.simd, 0);
        let (mut losses, mut passed) = (zero, among);
        let fours = self.rows.iter().zip(&self.weights).take(count.rows.len().div_ceil(4));
        for (done, (rows, weights)) in fours.enumerate() {
            let [a, b, c, d] = [
                block.load(rows[0]),
                block.load(rows[1]),
                block.load(rows[2]),
                block.load(rows[3]),
            ];
            // Zero where a row has met its equal.
            let mut apart = [zero + 1, a ^ b, (a ^ c).min(b ^ c), (a ^ d).min(b ^ d).min(c ^ d)];
            for &[p, q, r, s] in &self.loaded[..done] {
                for (apart, row) in apart.iter_mut().zip([a, b, c, d]) {
                    *apart = (*apart).min((row ^ p).min(row ^ q).min((row ^ r).min(row ^ s)));
                }
            }
            self.loaded[done] = [a, b, c, d];
            if block.is_wide {
                for (apart, row) in apart.iter_mut().zip([a, b, c, d]) {
                    *apart |= block.is_high(row);
                }
            }
            for (apart, &weight) in apart.into_iter().zip(weights) {
                losses = apart.simd_eq(0).select(losses.saturating_add(zero + weight), losses);
            }
            passed = losses.simd_lt(self.limit.1).to_bitmask() & among;
            if passed == 0 {
                break;
            }
        }
        (losses, passed)
    }
}

/// Finds the weight kept from the buckets among the heaviest rows, level by level: it is the sum of
/// each level's buckets times its drop to the next. Weights are rounded up to their level.
#[derive(Default)]
struct Levels {
    unit: u64,
    /// Where each level ends among the rows, and its drop in units.
    ends: Vec<(usize, u32)>,
}

impl Levels {
    fn weigh(&mut self, count: &Count) {
        // The weight kept must fit 32 bits.
        self.unit =
            count.weight(count.rows[0]).div_ceil((1 << 31) / count.rows.len() as u64).max(1);
        let weights = count.rows.iter().map(|&row| count.weight(row).div_ceil(self.unit) as u32);
        let negligible =
            (weights.clone().map(u64::from).sum::<u64>() / (16 * count.rows.len() as u64)) as u32;
        let mut level = count.weight(count.rows[0]).div_ceil(self.unit) as u32;
        for (row, weight) in weights.enumerate() {
            if level - weight > negligible.max(level / 16) {
                self.ends.push((row, level - weight));
                level = weight;
            }
        }
        self.ends.push((count.rows.len(), level));
    }

    #[inline(always)]
    fn kept<S: Simd>(&mut self, count: &Count, block: &Block<S>, labels: u32) -> [u32; LANES] {
        if self.ends.is_empty() {
            self.weigh(count);
        }
        let mut kept = [0; LANES];
        for first in (0..labels.min(256)).step_by(PASS) {
            let (mut planes, mut start) = ([[S::u8s::splat(block.simd, 0); 2]; PASS / 16], 0);
            for &(end, drop) in &self.ends {
                block.mark(&count.rows[start..end], first, &mut planes);
                let buckets = marked::<S>(&planes);
                for (kept, &buckets) in kept.iter_mut().zip(buckets.as_slice()) {
                    *kept += u32::from(buckets) * drop;
                }
                start = end;
            }
        }
        for &row in count.rows.iter().take_while(|_| block.is_wide) {
            let (is_high, weight) =
                (block.is_high(block.load(row)), count.weight(row).div_ceil(self.unit));
            for (kept, &is_high) in kept.iter_mut().zip(is_high.as_slice()) {
                *kept += u32::from(is_high) * weight as u32;
            }
        }
        kept
    }
}

/// Adds each column's loss on `rows` to its total, from the block `first` on. It may be a little low,
/// where the `weights` differ or a block is wide. `totals` is padded to whole blocks. The weights of all
/// the rows that are ever added must fit 32 bits together.
pub(crate) fn add_losses(
    columns: &Columns,
    rows: &[RowId],
    weights: Option<&[u64]>,
    first: usize,
    totals: &mut [u32],
) {
    let count = Count { columns, rows, weights, most_kept: &[], among: &[] };
    dispatch!(simd::level(), simd => add_in_lanes(simd, &count, first, totals));
}

#[inline(always)]
fn add_in_lanes<S: Simd>(simd: S, count: &Count, first: usize, totals: &mut [u32]) {
    let Count { columns, rows, .. } = *count;
    let (mut pairs, mut levels) = (Pairs::new(simd), Levels::default());
    let weight: u64 = rows.iter().map(|&row| count.weight(row)).sum();
    // No loss or unit below is more than this.
    let whole = u32::try_from(weight).expect("the weights fit the totals");
    for column in (first * LANES..columns.len).step_by(S::u8s::LEN) {
        let (block, labels) = (Block::new(simd, columns, column), columns.labels[column / LANES]);
        let totals = totals[column..][..S::u8s::LEN].iter_mut();
        if is_few(rows.len(), labels) {
            let (losses, unit) = (pairs.losses(count, &block, weight + 1, 1).0, pairs.unit as u32);
            totals.zip(losses.as_slice()).for_each(|(sum, &loss)| *sum += u32::from(loss) * unit);
        } else if count.is_exact() && !block.is_wide {
            let (buckets, each) = (block.buckets(rows, labels), count.weight(rows[0]) as u32);
            for (sum, &buckets) in totals.zip(buckets.as_slice()) {
                *sum += whole - u32::from(buckets) * each;
            }
        } else {
            let (kept, unit) = (levels.kept(count, &block, labels), levels.unit as u32);
            totals
                .zip(kept)
                .for_each(|(sum, kept)| *sum += whole.saturating_sub(kept.saturating_mul(unit)));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::matrix::BucketRows;
    use crate::testing::{lists_of, seeded, words};

    proptest! {
        #![proptest_config(seeded(120))]

        #[test]
        fn every_vector_level_finds_the_losses_below_the_limit(
            answers in prop_oneof![words("abcdefgh", 5, 2..400), words("abcde", 8, 380..400)],
            weights in prop::option::of(prop::collection::vec(0..40_u32, 400)),
            step in 1..12_usize,
            percentile in 0..100_usize,
            among: u64,
        ) {
            let lists = lists_of(&[], &answers);
            let by_guess = std::sync::Arc::new(BucketRows::new(&lists, lists.answers(), lists.answers()));
            let columns = &Columns::turned(&by_guess, lists.answers());
            let rows = &Vec::from_iter((0..by_guess.answers as RowId).step_by(step));
            let mut weights = weights.map(|powers| Vec::from_iter(powers.iter().map(|p| (1_u64 << p) / 3)));
            weights.iter_mut().for_each(|weights| weights.sort_by(|a, b| b.cmp(a)));
            let sets = vec![among; columns.blocks()];
            let count = Count { columns, rows, weights: weights.as_deref(), most_kept: &[], among: &sets };

            let loss = |guess: usize| {
                let mut met = std::collections::HashSet::new();
                let repeats = rows.iter().filter(|&&row| !met.insert(by_guess.row(guess)[usize::from(row)]));
                repeats.map(|&row| count.weight(row)).sum::<u64>()
            };
            let losses = Vec::from_iter((0..by_guess.answers).map(loss));
            let limit = losses[losses.len() * percentile / 100] + 1;
            for (name, level) in simd::levels() {
                let mut found = vec![None; losses.len()];
                let visit = &mut |column: usize, loss| {
                    found[column] = Some(loss);
                    limit
                };
                dispatch!(level, simd => count.in_lanes(simd, limit, visit));
                for (column, (found, &loss)) in found.into_iter().zip(&losses).enumerate() {
                    let is_wanted = loss < limit && among >> (column % LANES) & 1 == 1;
                    match count.is_exact() {
                        true => prop_assert_eq!(found, is_wanted.then_some(loss), "at level {}", name),
                        false => prop_assert!(found.map_or(!is_wanted, |found| found <= loss), "at level {}", name),
                    }
                }
            }
        }
    }
}
