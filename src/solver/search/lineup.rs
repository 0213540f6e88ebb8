//! The guesses that are a table's columns, and which of them have given facts.

use std::sync::OnceLock;

use fearless_simd::dispatch;

use crate::game::{Fact, Rule, Vocabulary};
use crate::matrix::{LANES, simd};

#[derive(Clone)]
pub struct Lineup {
    pub guesses: Vec<usize>,
    /// For each fact, a bit for each column whose guess has it. Only rules and lost sets ask.
    holders: OnceLock<Vec<Vec<u64>>>,
}

/// Some columns, as a word of bits for each block.
#[derive(Clone, Default)]
pub struct ColumnSet(pub Vec<u64>);

impl ColumnSet {
    pub fn has(&self, column: usize) -> bool {
        self.0[column / LANES] >> (column % LANES) & 1 == 1
    }

    pub fn remove(&mut self, column: usize) {
        self.0[column / LANES] &= !(1 << (column % LANES));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        members(self.0.iter().copied())
    }
}

impl Lineup {
    pub fn new(guesses: Vec<usize>) -> Self {
        Self { guesses, holders: OnceLock::new() }
    }

    /// The columns whose guesses the rule allows.
    pub fn legal(&self, rule: &Rule, words: &Vocabulary) -> ColumnSet {
        let (blocks, rest) = (self.guesses.len() / LANES, self.guesses.len() % LANES);
        let mut legal = vec![u64::MAX; self.guesses.len().div_ceil(LANES)];
        legal[blocks..].fill((1 << rest) - 1);
        self.narrow(&mut legal, rule.demands(), rule.bans(), words);
        ColumnSet(legal)
    }

    /// Takes from `columns` those whose guesses have all of the facts `had`, and none of those `lacked`.
    pub fn rule_out(
        &self,
        columns: &mut ColumnSet,
        had: &[Fact],
        lacked: &[Fact],
        words: &Vocabulary,
    ) {
        let mut matching = columns.0.clone();
        dispatch!(simd::level(), _ => self.narrow(&mut matching, had, lacked, words));
        columns.0.iter_mut().zip(matching).for_each(|(columns, matching)| *columns ^= matching);
    }

    #[inline(always)]
    fn narrow(&self, columns: &mut [u64], had: &[Fact], lacked: &[Fact], words: &Vocabulary) {
        for (facts, flip) in [(had, 0), (lacked, u64::MAX)] {
            for fact in facts {
                match self.holders(words).get(fact.index()).map_or(&[][..], Vec::as_slice) {
                    [] if flip == 0 => columns.fill(0),
                    held => {
                        columns.iter_mut().zip(held).for_each(|(bits, held)| *bits &= held ^ flip)
                    }
                }
            }
        }
    }

    fn holders(&self, words: &Vocabulary) -> &[Vec<u64>] {
        let index = || {
            let mut holders = vec![Vec::new(); Fact::count(words.letter_count())];
            for (column, &guess) in self.guesses.iter().enumerate() {
                for fact in words[guess].facts() {
                    let bits = &mut holders[fact.index()];
                    bits.resize(self.guesses.len().div_ceil(LANES), 0);
                    bits[column / LANES] |= 1 << (column % LANES);
                }
            }
            holders
        };
        self.holders.get_or_init(index)
    }
}

/// The places of the bits that are set.
pub fn members<W: Into<u64>>(words: impl Iterator<Item = W>) -> impl Iterator<Item = usize> {
    words.map(W::into).enumerate().flat_map(|(word, mut bits)| {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(8 * size_of::<W>() * word + bit)
        })
    })
}
