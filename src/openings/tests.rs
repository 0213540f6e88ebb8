//! The searches for pairs and triples against scoring every one.

use proptest::prelude::*;

use super::*;
use crate::budget::Budget;
use crate::error::Error;
use crate::game::{Limit, Position, Rules, Word};
use crate::lists::Lists;
use crate::openings::sequence::scorer_after;
use crate::ranking::{Measure, Value};
use crate::solver::Solver;
use crate::testing::{lists_of, seeded, words};

/// A score, of which less is better, and the competing words in the order that breaks ties.
type Row = (u64, Vec<(bool, usize)>);

fn row(lists: &Lists, score: u64, guesses: &[usize]) -> Row {
    let mut places = Vec::from_iter(guesses.iter().map(|&word| (!lists.is_answer(word), word)));
    places.sort_unstable();
    (score, places)
}

fn total(solver: &Solver, start: &Position, words: &[Word]) -> Option<u64> {
    let average = solver.figure(start, words, &()).unwrap().average()?;
    Some((average * start.weight() as f64).round() as u64)
}

fn subsets(of: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        subsets(&of[..last], size - 1).into_iter().map(move |set| [set, vec![of[last]]].concat())
    };
    (0..of.len()).flat_map(ending_at).collect()
}

fn start<'a>(lists: &'a Lists, options: &OpeningOptions) -> Position<'a> {
    Position::new(lists, Rules { limit: options.limit, ..Rules::default() }, &[])
}

fn brute_force(
    lists: &Lists,
    candidates: &[usize],
    kind: OpeningKind,
    options: &OpeningOptions,
) -> Vec<Row> {
    let (solver, start) = (Solver::new(lists, 1 << 24).unwrap(), start(lists, options));
    let mut candidates = candidates.to_vec();
    candidates.retain(|&word| Some(&lists[word]) != options.with.as_ref());
    let mut rows = Vec::new();
    for prefix in subsets(&candidates, kind.words() - 1 - options.with.iter().len()) {
        let lasts = &candidates[candidates.partition_point(|word| Some(word) <= prefix.last())..];
        let played = Vec::from_iter(options.with.clone().into_iter().chain(lists.spell(&prefix)));
        let splits = scorer_after(lists, &played).splits(lasts, &());
        for (&last, split) in lasts.iter().zip(splits) {
            let total = |words: [&Word; 2]| total(&solver, &start, &words.map(Word::clone));
            let score = match (kind.measure(), [&played[0], &lists[last]]) {
                (Some(by), _) => Some(split.sort_key(by)),
                (None, words) if options.with.is_some() => total(words),
                (None, [a, b]) => total([a, b]).into_iter().chain(total([b, a])).min(),
            };
            rows.extend(score.map(|score| row(lists, score, &[&prefix[..], &[last]].concat())));
        }
    }
    rows.sort_unstable();
    let last = rows.get(options.top - 1).map_or(u64::MAX, |row| row.0);
    rows.retain(|row| row.0 <= last);
    rows
}

fn assert_matches_brute_force(
    lists: &Lists,
    candidates: &[usize],
    kind: OpeningKind,
    options: &OpeningOptions,
) -> Openings {
    let mut expected = brute_force(lists, candidates, kind, options);
    let found =
        rank_openings(lists, &Solver::new(lists, 1 << 24).unwrap(), candidates, kind, options, &())
            .unwrap();
    assert!(found.is_proven);
    assert_eq!(found.ties_were_cut, expected.len() > options.top + Openings::MOST_TIES);
    expected.truncate(options.top + Openings::MOST_TIES);

    let (solver, start) = (Solver::new(lists, 1 << 24).unwrap(), start(lists, options));
    let as_row = |opening: &RankedOpening| {
        let words = opening.words.clone();
        let score = kind.measure().map(|by| opening.split.sort_key(by)).unwrap_or_else(|| {
            let total = total(&solver, &start, &words).unwrap();
            assert_eq!(opening.total_guesses, Some(Value::of_total(&start, total)));
            total
        });
        let (given, chosen) = words.split_at(options.with.iter().len());
        assert_eq!(given.first(), options.with.as_ref());
        row(lists, score, &Vec::from_iter(chosen.iter().map(|word| lists.find(word).unwrap())))
    };
    assert!(found.best.iter().map(as_row).eq(expected), "{kind:?}");
    found
}

fn top(top: usize) -> OpeningOptions {
    OpeningOptions { top, ..Default::default() }
}

/// Lists of `answers` over some `letters`, with up to `guesses` more words, the first few of which are
/// anagrams of answers. Half have weights, some of them zero, and a third have a first word that may be
/// unlisted.
fn contests(
    letters: &'static str,
    lengths: std::ops::Range<usize>,
    [guesses, answers]: [usize; 2],
) -> impl Strategy<Value = (Lists, OpeningOptions)> {
    let lists = lengths.prop_flat_map(move |n| {
        (words(letters, n, 1..guesses), words(&letters[1..], n, 2..answers))
    });
    let powers = prop::option::of((1.1..3.0_f64, prop::collection::vec(0..12_i32, answers)));
    (lists, powers, 1..30_usize, 0..6).prop_map(|((mut guesses, answers), powers, most, with)| {
        let unlisted = guesses.remove(0);
        guesses.extend(answers.iter().take(4).map(|word| String::from_iter(word.chars().rev())));
        let mut lists = lists_of(&guesses, &answers);
        if let Some((base, mut powers)) = powers {
            powers[0] += 1;
            let weights = powers.iter().map(|&power| base.powi(power) * f64::from(power > 0));
            let answers = lists.answers().iter().map(|&answer| lists[answer].to_string());
            let weights = Vec::from_iter(answers.zip(weights));
            lists = lists.with_weights(&weights).unwrap();
        }
        let with =
            [&unlisted, &answers[0]].get(with as usize).map(|word| lists.word(word).unwrap());
        (lists, OpeningOptions { with, ..top(most) })
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_pair_is_lost_and_no_tie((lists, options) in contests("habcdefg", 2..8, [40, 90])) {
        for by in Measure::OF_BUCKETS {
            assert_matches_brute_force(&lists, &lists.openers(), OpeningKind::Pairs(by), &options);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_triple_is_lost_and_no_tie(
        (lists, options) in prop_oneof![
            contests("habcdefg", 2..5, [20, 150]),
            contests("abcdefghijklmnopqrstuvwxyzαβγδ", 2..4, [20, 300]),
            contests("dabc", 5..8, [20, 300]),
        ],
    ) {
        let step = lists.guesses().len().div_ceil(45);
        let candidates = Vec::from_iter(lists.openers().into_iter().step_by(step));
        assert_matches_brute_force(&lists, &candidates, OpeningKind::Triples, &options);
    }

    #[test]
    fn no_pair_is_lost_by_guesses(
        (lists, options) in prop_oneof![contests("jabcdefghi", 2..5, [20, 160]), contests("cab", 6..8, [9, 60])],
        limit in 3..8_usize,
    ) {
        let options = OpeningOptions { limit: Limit::Guesses(limit), ..options };
        let step = lists.guesses().len().div_ceil(30);
        let candidates = Vec::from_iter(lists.openers().into_iter().step_by(step));
        assert_matches_brute_force(&lists, &candidates, OpeningKind::PairsByGuesses, &options);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn many_answers_and_many_patterns_lose_no_opening(answers in words("abcdefgh", 6, 1200..1300)) {
        let lists = lists_of(&[], &answers);
        for by in Measure::OF_BUCKETS {
            let candidates = Vec::from_iter((0..1100).step_by(7));
            assert_matches_brute_force(&lists, &candidates, OpeningKind::Pairs(by), &top(10));
        }
        let candidates = Vec::from_iter((0..1100).step_by(30));
        assert_matches_brute_force(&lists, &candidates, OpeningKind::Triples, &top(10));
        assert_matches_brute_force(&lists, &candidates[..10], OpeningKind::PairsByGuesses, &top(2));
    }

    #[test]
    fn too_many_ties_are_cut_in_order(guesses in words("abcdefgh", 5, 200..201), answers in words("abcdefgh", 5, 3..4)) {
        let lists = lists_of(&guesses, &answers);
        for by in Measure::OF_BUCKETS {
            assert!(assert_matches_brute_force(&lists, &lists.openers(), OpeningKind::Pairs(by), &top(5)).ties_were_cut);
        }
        // With the fewer words, the first few are in too few of the ties to settle it.
        for words in [45, 100] {
            let found = assert_matches_brute_force(&lists, &lists.openers()[..words], OpeningKind::Triples, &top(5));
            assert!(found.ties_were_cut);
        }
    }

    #[test]
    fn a_search_that_is_cut_short_says_so_and_repeats(answers in words("abcdefghijkl", 4, 500..501)) {
        let lists = lists_of(&[], &answers);
        for kind in [OpeningKind::Pairs(Measure::Patterns), OpeningKind::PairsByGuesses, OpeningKind::Triples] {
            for (best_found, work) in [(true, u64::MAX), (false, 2_000_000)] {
                let options = OpeningOptions { best_found, limit: Limit::Unlimited, ..top(3) };
                let rank = || rank_openings(&lists, &Solver::new(&lists, 1 << 24).unwrap(), &lists.openers(), kind, &options, &Budget::of(work, &())).unwrap();
                let found = rank();
                assert!(!found.is_proven && (!best_found || found.best.len() >= 3), "{kind:?}");
                assert_eq!(found.best, rank().best);
            }
        }
    }
}

#[test]
fn past_65535_heavy_answers_a_word_is_scored_in_full_and_a_search_is_refused() {
    let word = |n: u32| {
        String::from_iter((0..5).map(|i| char::from(b'a' + (n / 12_u32.pow(i) % 12) as u8)))
    };
    let answers = Vec::from_iter((0..70_000).map(word));
    let weights = Vec::from_iter(answers.iter().cloned().zip((1..).map(|n| f64::from(n).sqrt())));
    let lists = lists_of(&["xxxxx".into(), "yyyyy".into(), "zzzzz".into()], &answers);
    let lists = lists.with_weights(&weights).unwrap();
    let blanks = Vec::from_iter(70_000..70_003);

    let (pairs, with) = (OpeningKind::Pairs(Measure::Entropy), Some(lists[blanks[0]].clone()));
    let found = rank_openings(
        &lists,
        &Solver::new(&lists, 1 << 24).unwrap(),
        &blanks,
        pairs,
        &OpeningOptions { with, ..top(1) },
        &(),
    );
    let split = found.unwrap().best[0].split;
    assert_eq!(
        (split.worst_case, split.expected_remaining, split.entropy_bits),
        (70_000, 70_000.0, 0.0)
    );
    for kind in [pairs, OpeningKind::PairsByGuesses, OpeningKind::Triples] {
        let refusal = rank_openings(
            &lists,
            &Solver::new(&lists, 1 << 24).unwrap(),
            &blanks,
            kind,
            &top(1),
            &(),
        )
        .err();
        assert!(matches!(refusal, Some(Error::TooManyAnswers(70_000) | Error::TooLarge { .. })));
    }
}
