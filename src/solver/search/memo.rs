//! Bounds found so far, shared by all threads, within a limit on memory.
//!
//! It starts empty and grows a shard at a time. When full it forgets the smallest positions, which
//! costs time but never changes a result.

use std::sync::{Mutex, OnceLock};

use super::bound::{Bound, NO_STRATEGY};
use super::key::Key;
use super::lost_sets::LostSets;
use crate::error::Result;
use crate::threads::locked;

const MOST_SHARDS: usize = 1024;
const WAYS: usize = 3;

/// One cache line of entries. Each has the key's low 96 bits, and a size of zero if it is free.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Line {
    bounds: [u64; WAYS],
    keys: [u64; WAYS],
    checks: [u32; WAYS],
    sizes: [u8; WAYS],
}

#[derive(Default)]
#[repr(align(64))]
struct Shard {
    lines: Vec<Line>,
    entries: usize,
}

pub struct Memo {
    pub lost_sets: LostSets,
    shards: Vec<Mutex<Shard>>,
    most_lines: usize,
    /// The same, within the free memory. Asking takes time, so a small memo never does.
    affordable_lines: OnceLock<usize>,
}

impl Memo {
    pub fn new(bytes: u64) -> Self {
        // A quarter is left for the lost sets, and for what the allocator strands as the shards grow.
        let lines = usize::try_from(bytes / 4 * 3 / size_of::<Line>() as u64).unwrap_or(usize::MAX);
        let shards = (lines / 64).clamp(1, MOST_SHARDS);
        Self {
            lost_sets: LostSets::new(bytes / 16),
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            most_lines: lines / shards,
            affordable_lines: OnceLock::new(),
        }
    }

    pub fn get(&self, key: Key) -> Option<Bound> {
        self.shard(key).get(key)
    }

    /// Records what `join` makes of anything known of a position of `size` answers.
    pub fn put(
        &self,
        key: Key,
        size: usize,
        join: impl FnOnce(Bound) -> Result<Bound>,
    ) -> Result<()> {
        let mut shard = self.shard(key);
        let lines = shard.lines.len();
        if shard.entries >= lines && lines < self.most_lines(lines) {
            shard.grow(self.most_lines(lines));
        }
        let bound = join(shard.get(key).unwrap_or(Bound::Rough(0)))?;
        shard.put(key, u8::try_from(size).unwrap_or(u8::MAX), bound);
        Ok(())
    }

    fn most_lines(&self, lines: usize) -> usize {
        let bytes_a_line = (self.shards.len() * size_of::<Line>()) as u64;
        if lines as u64 * bytes_a_line < 4 << 20 {
            return self.most_lines;
        }
        // Half is left for the threads' tables, and for other programs.
        let wanted = (self.most_lines as u64).saturating_mul(2 * bytes_a_line);
        let affordable = || (crate::memory::available(wanted) / 2 / bytes_a_line) as usize;
        self.most_lines.min(*self.affordable_lines.get_or_init(affordable))
    }

    fn shard(&self, key: Key) -> std::sync::MutexGuard<'_, Shard> {
        let shard = &self.shards[spread((key >> 64) as u64, self.shards.len())];
        locked(shard)
    }
}

impl Shard {
    fn get(&self, key: Key) -> Option<Bound> {
        let line = self.lines.get(spread(key as u64, self.lines.len()))?;
        Some(unpack(line.bounds[line.find(key)?]))
    }

    fn put(&mut self, key: Key, size: u8, bound: Bound) {
        let index = spread(key as u64, self.lines.len());
        let Some(line) = self.lines.get_mut(index) else { return };
        if let Some(way) = line.find(key) {
            line.bounds[way] = pack(bound);
            return;
        }
        let way = (0..WAYS).min_by_key(|&way| line.sizes[way]).unwrap_or(0);
        self.entries += usize::from(line.sizes[way] == 0);
        (line.keys[way], line.checks[way]) = (key as u64, (key >> 64) as u32);
        (line.bounds[way], line.sizes[way]) = (pack(bound), size);
    }

    fn grow(&mut self, most_lines: usize) {
        let (mut lines, wanted) = (Vec::new(), (2 * self.lines.len()).max(4).min(most_lines));
        // If the machine has less memory than the limit allows, carry on at this size.
        if lines.try_reserve_exact(wanted).is_err() {
            self.entries = 0;
            return;
        }
        lines.resize(wanted, Line::default());
        for line in std::mem::replace(self, Self { lines, entries: 0 }).lines {
            for way in (0..WAYS).filter(|&way| line.sizes[way] > 0) {
                self.put(line.key(way), line.sizes[way], unpack(line.bounds[way]));
            }
        }
    }
}

impl Line {
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| self.key(way) == key << 32 >> 32 && self.sizes[way] > 0)
    }

    fn key(&self, way: usize) -> Key {
        Key::from(self.checks[way]) << 64 | Key::from(self.keys[way])
    }
}

/// Maps random bits evenly onto `0..count`.
fn spread(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}

fn pack(bound: Bound) -> u64 {
    let kind = match bound {
        Bound::Rough(_) => 0,
        Bound::Counted(_) => 1,
        Bound::Exact(_) => 2,
    };
    bound.cost().min(NO_STRATEGY) << 2 | kind
}

fn unpack(bits: u64) -> Bound {
    match bits & 3 {
        0 => Bound::Rough(bits >> 2),
        1 => Bound::Counted(bits >> 2),
        _ => Bound::Exact(bits >> 2),
    }
}
