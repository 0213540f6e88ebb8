//! The solver's hot kernel: into how many buckets does each guess split these answers?

use fearless_simd::{dispatch, prelude::*};

use super::{Columns, LANES, RowId, simd};

/// The most answers that are compared pair by pair.
const MOST_PAIRWISE: usize = 64;

/// Calls `visit(column, buckets)` for each legal guess with more than `floor` buckets. `visit`
/// returns the floor from then on, which is at least 1.
pub(crate) fn count_buckets(
    table: &Columns,
    rows: &[RowId],
    legal: &[u64],
    mut floor: u32,
    visit: &mut dyn FnMut(usize, u32) -> u32,
) {
    // Guesses with too many buckets for a byte come first, and are counted one at a time.
    let wide = table.wide();
    let (mut cells, mut seen) = (Vec::new(), Seen::default());
    for column in (0..wide).filter(|column| legal[column / LANES] >> (column % LANES) & 1 == 1) {
        if floor >= table.patterns[column].min(rows.len() as u32) {
            return;
        }
        table.read_column(column, rows, &mut cells);
        let buckets =
            seen.count(cells.iter().copied(), table.patterns[column], rows.len() as u32 - floor);
        if buckets > floor {
            floor = visit(column, buckets);
        }
    }
    dispatch!(simd::level(), simd => count_in_lanes(simd, table, rows, legal, wide, floor, visit));
}

#[inline(always)]
fn count_in_lanes<S: Simd>(
    simd: S,
    table: &Columns,
    rows: &[RowId],
    legal: &[u64],
    first: usize,
    mut floor: u32,
    visit: &mut dyn FnMut(usize, u32) -> u32,
) {
    let lanes = S::u8s::LEN;
    let starts = row_starts(table, rows);
    let mut loaded = [[S::u8s::splat(simd, 0); 4]; MOST_PAIRWISE / 4];

    for column in (first..table.patterns.len()).step_by(lanes) {
        // A guess has no more buckets on a subset than on the whole, and later columns have fewer.
        let most = table.patterns[column];
        if floor >= most.min(rows.len() as u32) {
            return;
        }
        let legal = legal[column / LANES] >> (column % LANES) & (u64::MAX >> (LANES - lanes));
        if legal == 0 {
            continue;
        }
        let block = Block { simd, cells: &table.low[column..], starts: starts.as_chunks().0 };
        let counts = block.count(most, &mut loaded, rows.len() as u32 - floor, legal);
        let mut above = counts.simd_gt(floor as u8).to_bitmask() & legal;
        while above != 0 {
            let lane = above.trailing_zeros() as usize;
            above &= above - 1;
            let buckets = counts[lane].into();
            if buckets > floor {
                floor = visit(column + lane, buckets);
            }
        }
    }
}

/// Adds each column's number of buckets on `rows` to its total, from the column `first` on, which
/// starts a block and is not wide. `totals` is padded to whole blocks.
pub(crate) fn add_bucket_counts(table: &Columns, rows: &[RowId], first: usize, totals: &mut [u16]) {
    dispatch!(simd::level(), simd => add_in_lanes(simd, table, rows, first, totals));
}

#[inline(always)]
fn add_in_lanes<S: Simd>(
    simd: S,
    table: &Columns,
    rows: &[RowId],
    first: usize,
    totals: &mut [u16],
) {
    let starts = row_starts(table, rows);
    let mut loaded = [[S::u8s::splat(simd, 0); 4]; MOST_PAIRWISE / 4];
    for column in (first..table.patterns.len()).step_by(S::u8s::LEN) {
        let block = Block { simd, cells: &table.low[column..], starts: starts.as_chunks().0 };
        let counts = block.count(table.patterns[column], &mut loaded, u32::MAX, u64::MAX);
        for (total, &count) in totals[column..][..S::u8s::LEN].iter_mut().zip(counts.as_slice()) {
            *total += u16::from(count);
        }
    }
}

fn row_starts(table: &Columns, rows: &[RowId]) -> Vec<usize> {
    let mut starts = Vec::with_capacity(rows.len() + 3);
    starts.extend(rows.iter().map(|&row| usize::from(row) * table.blocks() * LANES));
    // A repeated row adds no bucket, and lets the loops take four at a time.
    starts.resize(rows.len().next_multiple_of(4), starts[0]);
    starts
}

/// One vector's worth of columns.
struct Block<'a, S> {
    simd: S,
    cells: &'a [u8],
    starts: &'a [[usize; 4]],
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    fn load(&self, start: usize) -> S::u8s {
        // With a stream for every row, the CPU's own prefetcher loses track.
        simd::prefetch(self.simd.level(), self.cells, start + 2 * LANES);
        S::u8s::from_slice(self.simd, &self.cells[start..start + S::u8s::LEN])
    }

    /// Pairs cost the square of the rows, and bit sets the rows times the `most` buckets of a column.
    #[inline(always)]
    fn count(&self, most: u32, loaded: &mut [[S::u8s; 4]], too_many: u32, legal: u64) -> S::u8s {
        if 4 * self.starts.len() <= MOST_PAIRWISE.min(10 + most as usize * 3 / 8) {
            self.by_pairs(loaded, too_many, legal)
        } else {
            self.by_bit_sets(most)
        }
    }

    /// Counts the rows that differ from all earlier ones. Gives up, with counts that are too low to
    /// matter, once every legal lane has `too_many` repeats.
    #[inline(always)]
    fn by_pairs(&self, loaded: &mut [[S::u8s; 4]], too_many: u32, legal: u64) -> S::u8s {
        let mut counts = S::u8s::splat(self.simd, 0);
        for (done, starts) in self.starts.iter().enumerate() {
            let [a, b, c, d] = [
                self.load(starts[0]),
                self.load(starts[1]),
                self.load(starts[2]),
                self.load(starts[3]),
            ];
            // 1 where a row is new so far, and 0 where it has met its equal.
            let one = S::u8s::splat(self.simd, 1);
            let mut new = [
                one,
                one.min(a ^ b),
                one.min(a ^ c).min(b ^ c),
                one.min(a ^ d).min(b ^ d).min(c ^ d),
            ];
            for &[p, q, r, s] in &loaded[..done] {
                for (new, row) in new.iter_mut().zip([a, b, c, d]) {
                    *new = (*new).min((row ^ p).min(row ^ q).min((row ^ r).min(row ^ s)));
                }
            }
            loaded[done] = [a, b, c, d];
            counts += new[0] + new[1] + new[2] + new[3];

            let needed = (4 * done as u32 + 4).saturating_sub(too_many);
            if done + 1 < self.starts.len()
                && counts.simd_gt(needed as u8).to_bitmask() & legal == 0
            {
                break;
            }
        }
        counts
    }

    /// Sets a bit for each bucket met, eight buckets to a plane of bytes, and counts the bits.
    #[inline(always)]
    fn by_bit_sets(&self, buckets: u32) -> S::u8s {
        let (mut counts, mut first) = (S::u8s::splat(self.simd, 0), 0);
        while first < buckets {
            counts += match (buckets - first).div_ceil(16) {
                1 => self.planes::<2>(first),
                2 => self.planes::<4>(first),
                3 => self.planes::<6>(first),
                _ => self.planes::<8>(first),
            };
            first += 64;
        }
        counts
    }

    #[inline(always)]
    fn planes<const PLANES: usize>(&self, first_bucket: u32) -> S::u8s {
        let zero = S::u8s::splat(self.simd, 0);
        let bit_of = S::u8s::from_fn(self.simd, |lane| 1 << (lane % 8));
        let mut planes = [zero; PLANES];
        for &start in self.starts.as_flattened() {
            let buckets = self.load(start) - first_bucket as u8;
            let (bit, plane_start) = (bit_of.swizzle_dyn_within_blocks(buckets & 7), buckets & !7);
            for (index, plane) in planes.iter_mut().enumerate() {
                *plane |= plane_start.simd_eq(8 * index as u8).select(bit, zero);
            }
        }
        let mut counts = zero;
        for plane in planes {
            counts += plane.count_ones();
        }
        counts
    }
}

/// Counts distinct buckets without vectors, for one guess at a time.
#[derive(Default)]
pub(crate) struct Seen {
    last_met: Vec<u32>,
    round: u32,
}

impl Seen {
    /// Stops short, with a count that is too low, after `too_many` repeats.
    #[inline]
    pub fn count(&mut self, buckets: impl Iterator<Item = u16>, limit: u32, too_many: u32) -> u32 {
        self.last_met.resize(self.last_met.len().max(limit as usize), 0);
        self.round += 1;
        let (mut all, mut repeats) = (0, 0);
        for bucket in buckets {
            all += 1;
            repeats += u32::from(
                std::mem::replace(&mut self.last_met[usize::from(bucket)], self.round)
                    == self.round,
            );
            if repeats >= too_many {
                break;
            }
        }
        all - repeats
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::matrix::BucketRows;
    use crate::testing::{lists_of, seeded, words};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn every_vector_level_finds_the_guesses_above_the_floor(
            answers in words("abcdefgh", 5, 2..400),
            step in 1..12_usize,
            floor_percent in 0..100_usize,
            legal: u64,
        ) {
            let lists = lists_of(&[], &answers);
            let by_guess = BucketRows::new(&lists, lists.answers(), lists.answers());
            let mut order = Vec::from_iter(0..by_guess.answers as u32);
            order.sort_by_key(|&guess| std::cmp::Reverse(by_guess.patterns[guess as usize]));
            let table = Columns::new(&by_guess, &order);
            let rows = Vec::from_iter((0..by_guess.answers as RowId).step_by(step));
            let floor = (rows.len().min(80) * floor_percent / 100).max(1) as u32;

            let count = |guess: u32| {
                let buckets = rows.iter().map(|&row| by_guess.row(guess as usize)[usize::from(row)]);
                std::collections::HashSet::<u16>::from_iter(buckets).len() as u32
            };
            let mut expected = Vec::from_iter(order.iter().map(|&guess| count(guess)).enumerate());
            expected.retain(|&(column, buckets)| buckets > floor && legal >> (column % LANES) & 1 == 1);
            let legal = vec![legal; table.blocks()];
            for (name, level) in simd::levels() {
                let mut found = Vec::new();
                let visit = &mut |column, buckets| {
                    found.push((column, buckets));
                    floor
                };
                dispatch!(level, simd => count_in_lanes(simd, &table, &rows, &legal, 0, floor, visit));
                prop_assert_eq!(&found, &expected, "at level {}", name);
            }
        }
    }
}
