//! The solver against brute force.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::*;
use crate::budget::Budget;
use crate::game::{Clue, Limit, Mode, Pattern, Rules, Tile};
use crate::lists::Lists;
use crate::testing::{lists_of, seeded, words};

/// Tries every guess at every turn, and checks hard mode against the clues themselves.
struct BruteForce<'a> {
    lists: &'a Lists,
    hard: bool,
    /// Score a strategy by the answers that it loses, and not by its guesses.
    count_losses: bool,
    known: HashMap<(Vec<usize>, Vec<usize>, usize), Option<u64>>,
}

fn obeys(guess: &Word, clue: &Clue) -> bool {
    let tiles: Vec<_> = clue.guess.letters().iter().zip(clue.pattern.tiles()).collect();
    tiles.iter().zip(guess.letters()).all(|(&(shown, tile), played)| {
        let coloured = tiles.iter().filter(|&&(l, tile)| l == shown && tile != Tile::Grey).count();
        (tile != Tile::Green || played == shown)
            && guess.letters().iter().filter(|&l| l == shown).count() >= coloured
    })
}

impl BruteForce<'_> {
    fn best(&mut self, answers: Vec<usize>, legal: Vec<usize>, left: usize) -> Option<u64> {
        if left == 0 {
            return self.count_losses.then_some(answers.len() as u64);
        }
        if answers.len() == 1 {
            return Some((!self.count_losses).into());
        }
        let key = (answers, legal, left);
        if !self.known.contains_key(&key) {
            let best =
                key.1.iter().filter_map(|&guess| self.after(guess, &key.0, &key.1, left)).min();
            self.known.insert(key.clone(), best);
        }
        self.known[&key]
    }

    fn after(
        &mut self,
        guess: usize,
        answers: &[usize],
        legal: &[usize],
        left: usize,
    ) -> Option<u64> {
        let lists = self.lists;
        let mut buckets = BTreeMap::<Pattern, Vec<usize>>::new();
        for &answer in answers.iter().filter(|&&answer| answer != guess) {
            buckets.entry(Pattern::of(&lists[guess], &lists[answer])).or_default().push(answer);
        }
        let mut total = if self.count_losses { 0 } else { answers.len() as u64 };
        for (pattern, bucket) in buckets {
            let clue = Clue { guess: lists[guess].clone(), pattern };
            let legal =
                legal.iter().copied().filter(|&next| !self.hard || obeys(&lists[next], &clue));
            total += self.best(bucket, legal.collect(), left - 1)?;
        }
        Some(total)
    }
}

fn brute_force(lists: &Lists, rules: Rules, count_losses: bool) -> Vec<Option<u64>> {
    let mut brute =
        BruteForce { lists, hard: rules.mode == Mode::Hard, count_losses, known: HashMap::new() };
    let all = Vec::from_iter(0..lists.guesses().len());
    all.iter()
        .map(|&guess| brute.after(guess, lists.answers(), &all, rules.limit.at_most(99)))
        .collect()
}

fn rules(hard: bool, guesses: usize) -> Rules {
    Rules { mode: if hard { Mode::Hard } else { Mode::Normal }, limit: Limit::Guesses(guesses) }
}

/// With these, games small enough for brute force get tables of their own, careful ordering, threads,
/// and scoring among the columns.
const EAGER: Tuning = Tuning { small: 3, few: 3, large: 5, worth_a_table: 0 };

/// An obstacle's answers must defeat every strategy on their own.
fn assert_is_lost(start: &Position, guess: &Word, obstacle: &Obstacle, lists: &Lists) {
    let next = start.after(&Clue { guess: guess.clone(), pattern: obstacle.pattern.unwrap() });
    let answers = Vec::from_iter(obstacle.answers.iter().map(|word| lists.find(word).unwrap()));
    assert!(answers.iter().all(|&answer| next.can_win(answer)));
    let hard = start.mode() == Mode::Hard;
    let mut brute = BruteForce { lists, hard, count_losses: false, known: HashMap::new() };
    assert_eq!(brute.best(answers, next.legal_guesses(), obstacle.guesses_left.at_most(99)), None);
}

/// Small games in which many answers differ in one letter.
fn games() -> impl Strategy<Value = (Lists, Rules)> {
    let family =
        (words("abcdefg", 3, 1..2), 0..3_usize, 1..8_usize).prop_map(|(stem, blank, size)| {
            let member = |letter| {
                stem[0]
                    .chars()
                    .enumerate()
                    .map(|(i, c)| if i == blank { letter } else { c })
                    .collect()
            };
            "abcdefg".chars().take(size).map(member).collect::<Vec<String>>()
        });
    (
        prop::collection::vec(family, 1..5),
        words("abcdefg", 3, 0..16),
        words("abcdefgh", 3, 0..25),
        any::<bool>(),
        1..7_usize,
    )
        .prop_map(|(families, answers, guesses, hard, max_guesses)| {
            (lists_of(&guesses, &[families.concat(), answers].concat()), rules(hard, max_guesses))
        })
}

fn assert_matches_brute_force(
    lists: &Lists,
    rules: Rules,
    tuning: Tuning,
    memory: u64,
    top: usize,
) {
    let expected = brute_force(lists, rules, false);
    let start = Position::new(lists, rules, &[]);
    let mut ranked: Vec<_> = (0..)
        .zip(&expected)
        .filter_map(|(guess, total)| Some(Solved { guess, total: (*total)? }))
        .collect();
    ranked.sort_by_key(|solved| (solved.total, !lists.is_answer(solved.guess), solved.guess));
    let last = ranked.get(top - 1).map_or(u64::MAX, |solved| solved.total);
    ranked.retain(|solved| solved.total <= last);

    // One solver for everything, so that a wrong bound in the memo would spoil a later total.
    // It meets the other mode and another limit first, which must not leak into these rules.
    let solver = Solver { tuning, ..Solver::new(lists, memory).unwrap() };
    let (hard, guesses) = (rules.mode == Mode::Hard, rules.limit.at_most(99));
    for other in [self::rules(!hard, guesses), self::rules(hard, guesses + 1)] {
        let start = Position::new(lists, other, &[]);
        lists.guesses().iter().for_each(|guess| drop(solver.total(&start, guess, &())));
    }
    assert_eq!(solver.best(&start, &start.legal_guesses(), top, &()).unwrap(), ranked);
    for (guess, &total) in lists.guesses().iter().zip(&expected) {
        assert_eq!(solver.total(&start, guess, &()).unwrap(), total, "{guess}");
        assert_eq!(solver.tree(&start, guess, &()).unwrap().is_some(), total.is_some());
        if total.is_none() {
            let obstacle = solver.obstacle(&start, Some(guess), &()).unwrap().unwrap();
            assert_is_lost(&start, guess, &obstacle, lists);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn totals_rankings_and_trees_match_brute_force(
        (lists, rules) in games(),
        memory in prop::sample::select(vec![0, 200, 1 << 30]),
        tuning in prop::sample::select(vec![Tuning::FASTEST, EAGER]),
        top in 1..5_usize,
    ) {
        assert_matches_brute_force(&lists, rules, tuning, memory, top);
    }

    #[test]
    fn a_search_that_is_stopped_knows_only_true_things((lists, rules) in games(), work in 0..20_000_u64) {
        let (expected, start) = (brute_force(&lists, rules, false), Position::new(&lists, rules, &[]));
        let solver = Solver::new(&lists, 1 << 20).unwrap();
        if let Err(Error::Stopped { found, .. }) = solver.best(&start, &start.legal_guesses(), 2, &Budget::of(work, &())) {
            prop_assert!(found.iter().all(|(word, total)| expected[lists.find(word).unwrap()] == Some(*total)));
        }
        for (guess, total) in lists.guesses().iter().zip(expected) {
            match solver.total(&start, guess, &Budget::of(work / 8, &())) {
                Err(Error::Stopped { at_least, .. }) => prop_assert!(total.is_none_or(|total| at_least <= total)),
                found => prop_assert_eq!(found.unwrap(), total),
            }
        }
    }

    #[test]
    fn the_best_chance_matches_brute_force((lists, rules) in games()) {
        let losses = brute_force(&lists, rules, true);
        let fewest = losses.iter().flatten().min().copied();
        let start = Position::new(&lists, rules, &[]);
        let (wins, guesses) = Solver::new(&lists, 0).unwrap().best_chance(&start, &()).unwrap();
        prop_assert_eq!(Some((lists.answers().len() - wins) as u64), fewest);
        prop_assert!(!guesses.is_empty() && guesses.iter().all(|&guess| losses[guess] == fewest));
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    /// These reach the bit-set kernel.
    #[test]
    fn larger_games_match_brute_force(answers in words("abcdefghij", 3, 100..120), hard: bool) {
        assert_matches_brute_force(&lists_of(&[], &answers), rules(hard, 5), EAGER, 1 << 30, 3);
    }
}

#[test]
fn guesses_with_more_buckets_than_a_byte_holds_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let answers: Vec<String> =
        (0..420).map(|_| (0..8).map(|_| random.char('a'..='f')).collect()).collect();
    let (lists, rules) = (lists_of(&[], &answers), rules(false, 3));
    let start = Position::new(&lists, rules, &[]);
    let (mut expected, solver) =
        (brute_force(&lists, rules, false), Solver::new(&lists, 1 << 30).unwrap());
    expected.sort_by_key(|total| total.unwrap_or(u64::MAX));
    let best = solver.best(&start, lists.answers(), 5, &()).unwrap();
    assert!(start.outcomes(&lists[best[0].guess]).len() > 255);
    assert_eq!(
        Vec::from_iter(best.iter().map(|solved| Some(solved.total))),
        expected[..best.len()]
    );
    let fresh = Solver::new(&lists, 1 << 30).unwrap();
    assert_eq!(fresh.search(&()).cost(&start, Vec::new).ok().map(u64::from), expected[0]);
}

#[test]
fn the_replay_catches_a_wrong_tree() {
    let lists = Lists::from_words(&["flame"], &["fight", "light", "might", "night"]).unwrap();
    let start = |hard, max_guesses| Position::new(&lists, rules(hard, max_guesses), &[]);
    let solver = Solver::new(&lists, 1 << 20).unwrap();
    let mut tree =
        solver.tree(&start(false, 3), &lists.word("night").unwrap(), &()).unwrap().unwrap();
    assert!(tree.check(&start(false, 3), 10).is_ok());
    assert!(tree.check(&start(false, 3), 9).is_err());
    assert!(tree.check(&start(false, 2), 10).is_err());

    assert!(tree.check(&start(true, 6), 10).is_err());
    tree.next.clear();
    assert!(tree.check(&start(false, 6), 10).is_err());
}
