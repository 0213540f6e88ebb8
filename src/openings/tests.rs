//! The search for pairs against scoring every pair.

use proptest::prelude::*;

use super::*;
use crate::testing::{lists_of, seeded, words};

fn assert_matches_brute_force(lists: &Lists, candidates: &[usize], top: usize) {
    for by in Measure::OF_BUCKETS {
        let mut expected = Vec::new();
        for (index, &first) in candidates.iter().enumerate() {
            let partners = &candidates[index + 1..];
            let splits = scorer_after(lists, &lists.spell(&[first])).splits(partners, &());
            expected.extend(
                splits.iter().zip(partners).map(|(s, &second)| (s.sort_key(by), [first, second])),
            );
        }
        let places = |pair: [usize; 2]| {
            let mut places = pair.map(|word| (!lists.is_answer(word), word));
            places.sort_unstable();
            places
        };
        expected.sort_by_key(|&(key, pair)| (key, places(pair)));
        let last = expected.get(top - 1).map_or(u64::MAX, |&(key, _)| key);
        expected.retain(|&(key, _)| key <= last);

        let found = rank_pairs(lists, candidates, by, top, &()).unwrap();
        assert_eq!(found.ties_were_cut, expected.len() > top + Pairs::MOST_TIES);
        expected.truncate(top + Pairs::MOST_TIES);
        let words = |pair: &Pair| [&pair.first, &pair.second].map(|word| lists.find(word).unwrap());
        let found = found.best.iter().map(|pair| (pair.split.sort_key(by), places(words(pair))));
        assert!(
            found.eq(expected.iter().map(|&(key, pair)| (key, places(pair)))),
            "by {}",
            by.name()
        );
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn no_pair_is_lost_and_no_tie(
        (guesses, answers) in (2..8_usize).prop_flat_map(|n| (words("abcdefgh", n, 0..40), words("abcdefg", n, 2..90))),
        top in 1..30_usize,
        weights in prop::option::of(prop::collection::vec(0..12_i32, 130)),
    ) {
        let mut lists = lists_of(&guesses, &answers);
        if let Some(powers) = weights {
            let weight = |word: usize| if powers[word] == 0 && word != lists.answers()[0] { 0.0 } else { 3_f64.powi(powers[word]) };
            let weights = Vec::from_iter(lists.answers().iter().map(|&a| (lists[a].to_string(), weight(a))));
            lists = lists.with_weights(&weights).unwrap();
        }
        assert_matches_brute_force(&lists, &Vec::from_iter(0..lists.guesses().len()), top);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn many_answers_and_many_patterns_lose_no_pair(answers in words("abcdefgh", 6, 1200..1300)) {
        assert_matches_brute_force(&lists_of(&[], &answers), &Vec::from_iter((0..1100).step_by(7)), 10);
    }

    #[test]
    fn a_flood_of_ties_is_cut_in_order(guesses in words("abcdefgh", 5, 200..201), answers in words("abcdefgh", 5, 3..4)) {
        let lists = lists_of(&guesses, &answers);
        assert_matches_brute_force(&lists, &Vec::from_iter(0..lists.guesses().len()), 5);
    }
}
