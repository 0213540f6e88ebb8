//! Random lists for property tests.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::lists::Lists;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Words over a few letters, so that repeats and near misses are common.
pub fn words(
    letters: &str,
    length: usize,
    count: Range<usize>,
) -> impl Strategy<Value = Vec<String>> + use<> {
    let letter = prop::sample::select(letters.chars().collect::<Vec<_>>());
    prop::collection::vec(prop::collection::vec(letter, length).prop_map(String::from_iter), count)
}

pub fn lists_of(guesses: &[String], answers: &[String]) -> Lists {
    Lists::from_words(guesses, answers).unwrap()
}
