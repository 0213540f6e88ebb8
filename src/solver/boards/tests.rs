//! Several boards against brute force.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;

use super::*;
use crate::game::{Clue, Pattern, Rules};
use crate::lists::Lists;
use crate::solver::tests::{weighted, weights};
use crate::testing::{lists_of, seeded, words};

/// The secrets that are still to be found in one game, and its chance.
type Deal = (Vec<usize>, f64);

/// Tries every guess at every turn, against every combination of secrets.
struct BruteForce<'a> {
    lists: &'a Lists,
    known: HashMap<(Vec<Vec<usize>>, usize), Outlook>,
}

impl BruteForce<'_> {
    fn best(&mut self, deals: &[Deal], left: usize) -> Outlook {
        if deals[0].0.is_empty() {
            return Outlook::default();
        }
        let key = (deals.iter().map(|deal| deal.0.clone()).collect(), left);
        if !self.known.contains_key(&key) {
            let outlooks =
                (0..self.lists.guesses().len()).filter_map(|g| self.after(deals, g, left));
            let best = outlooks.min_by_key(|outlook| outlook.key()).unwrap();
            self.known.insert(key.clone(), best);
        }
        self.known[&key]
    }

    /// `None` for a guess that changes nothing.
    fn after(&mut self, deals: &[Deal], guess: usize, left: usize) -> Option<Outlook> {
        let (lists, boards) = (self.lists, deals[0].0.len());
        let mut by_colours = BTreeMap::<Vec<Pattern>, Vec<Deal>>::new();
        for (secrets, chance) in deals {
            let colours = secrets.iter().map(|&secret| Pattern::of(&lists[guess], &lists[secret]));
            let open = secrets.iter().copied().filter(|&secret| secret != guess).collect();
            by_colours.entry(colours.collect()).or_default().push((open, *chance));
        }
        let chance = |deals: &[Deal]| deals.iter().map(|deal| deal.1).sum::<f64>();
        let mut sum = Outlook::default();
        for next in by_colours.values() {
            let is_miss = next[0].0.len() == boards;
            if is_miss && by_colours.len() == 1 {
                return None;
            }
            // A game is lost once, at the miss that leaves fewer guesses than boards.
            let is_lost = is_miss && left == boards;
            let later = self.best(next, if is_lost { 99 } else { left - 1 });
            let now = Outlook { lost: f64::from(is_lost), misses: f64::from(is_miss) };
            [now, later].into_iter().for_each(|part| sum.add(chance(next) / chance(deals), part));
        }
        Some(sum)
    }
}

fn deals(boards: &[Position]) -> Vec<Deal> {
    boards.iter().fold(vec![(Vec::new(), 1.0)], |deals, board| {
        let with = |(secrets, chance): &Deal| {
            let new = board.answers().iter().filter(|answer| !secrets.contains(answer));
            // A secret of weight zero is possible, but too unlikely to show in any figure.
            let own = |answer| board.chance(&[answer]).max(1e-60);
            Vec::from_iter(new.map(|&a| ([secrets, &[a][..]].concat(), chance * own(a))))
        };
        deals.iter().flat_map(with).collect()
    })
}

fn assert_close(found: Outlook, expected: Outlook) {
    let apart = (found.lost - expected.lost).abs() + (found.misses - expected.misses).abs();
    assert!(
        apart < 1e-9 && (found.lost > 0.0) == (expected.lost > 0.0),
        "{found:?} is not {expected:?}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_best_guesses_match_brute_force(
        answers in words("abcdef", 2, 5..14),
        others in words("abcdefg", 2, 0..8),
        weights in weights(),
        secrets in prop::collection::vec(any::<prop::sample::Index>(), 2..4),
        spare in 0..4_usize,
    ) {
        let lists = weighted(lists_of(&others, &answers), weights);
        let (left, opener) = (secrets.len() + spare, lists.word("ga").unwrap());
        let rules = Rules { limit: Limit::Guesses(left + 1), ..Rules::default() };
        let clue = |secret: &prop::sample::Index| Clue::of(&opener, &lists[*secret.get(lists.answers())]);
        let boards = Vec::from_iter(secrets.iter().map(|s| Position::new(&lists, rules, &[clue(s)])));
        let deals = deals(&boards);
        prop_assume!(!deals.is_empty() && exact::is_small(&Open::new(&boards)));

        let mut brute = BruteForce { lists: &lists, known: HashMap::new() };
        let found = Solver::new(&lists, 0).unwrap().best_on_boards(&boards, &|_| true, 3, &()).unwrap();
        let outlook = |found: &Prospect| Outlook { lost: found.lost, misses: found.figure.average().unwrap() - boards.len() as f64 };
        assert_close(outlook(&found[0]), brute.best(&deals, left));
        for found in &found {
            prop_assert!(found.figure.is_exact());
            assert_close(outlook(found), brute.after(&deals, found.guess, left).unwrap());
        }
    }
}
