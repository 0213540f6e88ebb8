//! Choosing among the screens. They differ only in speed, and which is quickest depends on the lists.

use super::Field;
use super::by_couples::ByCouples;
use super::by_facts::ByFacts;
use super::by_heavy_answers::ByHeavyAnswers;
use super::by_lanes::ByLanes;
use super::by_large_buckets::ByLargeBuckets;
use crate::budget::Progress;
use crate::matrix::Partition;
use crate::ranking::Measure;
use crate::threads::map_in_order;

/// How many first words a screen is tried on.
const TRIALS: usize = 8;
/// Very roughly, the nanoseconds that a further screen takes for a pair, and to make, for a word.
const WORK_A_PAIR: f64 = 100.0;
const WORK_A_WORD: f64 = 100_000.0;

/// A quick bound that rules out partners.
pub(super) trait Screen: Sync {
    /// The words after `first` in the field, less some whose loss with it is surely above `limit`.
    /// `buckets` are those of `first`.
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize>;
}

fn usual<'a>(field: &'a Field) -> Box<dyn Screen + 'a> {
    match field.rows.loss.by {
        Measure::Entropy => Box::new(ByFacts::new(field)),
        Measure::Patterns => Box::new(ByLanes::new(field)),
        _ => Box::new(ByLargeBuckets::new(field)),
    }
}

/// Makes a screen, if that suits the field.
type Maker = for<'a> fn(&'a Field, &dyn Progress) -> Option<Box<dyn Screen + 'a>>;

/// Each is worth making only when more than its share of the pairs still survive.
const FURTHER: [(f64, Maker); 2] = [
    (0.0, |field, _| Some(Box::new(ByHeavyAnswers::new(field)?))),
    (0.3, |field, progress| Some(Box::new(ByCouples::new(field, progress)?))),
];

/// The measure's usual screen for so many `firsts`, unless it leaves the meter so much to do that
/// another is worth making, and that one leaves less.
pub(super) fn best<'a>(
    field: &'a Field,
    firsts: usize,
    limit: f64,
    progress: &dyn Progress,
) -> Box<dyn Screen + 'a> {
    let (words, answers) = (field.words.len() as f64, field.rows.loss.order.len() as f64);
    let trials = Vec::from_iter((0..firsts).step_by(firsts.div_ceil(TRIALS)));
    let tried: f64 = trials.iter().map(|&first| words - first as f64).sum();
    let pairs = tried / trials.len() as f64 * firsts as f64;
    let surviving_share = |screen: &dyn Screen| {
        let survivors =
            |&first: &usize| screen.survivors(first, &field.prefix(first).buckets, limit);
        map_in_order(&trials, &(), survivors).iter().map(Vec::len).sum::<usize>() as f64 / tried
    };
    let mut best = usual(field);
    let mut least = surviving_share(&*best);
    for (needed, make) in FURTHER {
        let could_pay = pairs * (least * answers - WORK_A_PAIR) > words * WORK_A_WORD;
        if let Some(other) = (least > needed && could_pay).then(|| make(field, progress)).flatten()
        {
            let share = surviving_share(&*other);
            if share < least {
                (best, least) = (other, share);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Position;
    use crate::openings::OpeningKind;
    use crate::openings::contest::Contest;
    use crate::openings::leaders::Standard;
    use crate::testing::{lists_of, seeded, words};

    proptest! {
        #![proptest_config(seeded(24))]

        /// Small lists never need the further screens, so each is tried here on its own.
        #[test]
        fn no_screen_rules_out_a_pair_at_its_own_standard(
            answers in prop_oneof![words("abcd", 4, 60..200), words("abcd", 8, 500..600)],
            powers in prop::option::of(prop::collection::vec(0..12_i32, 600)),
        ) {
            let mut lists = lists_of(&[], &answers);
            if let Some(powers) = powers {
                let weights = powers.iter().map(|&power| 2_f64.powi(power) - 1.0);
                let weights = lists.guesses().iter().map(ToString::to_string).zip(weights);
                let weights = Vec::from_iter(weights);
                lists = lists.with_weights(&weights).unwrap();
            }
            let (start, words) = (&Position::start(&lists), &lists.openers());
            for by in Measure::OF_BUCKETS {
                let kind = OpeningKind::Pairs(by);
                let contest = Contest { lists: &lists, start, kind, words, with: None, best_found: false, progress: &() };
                let field = &Field::new(contest, by).unwrap();
                let mut screens = vec![usual(field)];
                screens.extend(FURTHER.iter().filter_map(|(_, make)| make(field, &())));
                let prefix = field.prefix(0);
                for second in (1..words.len()).step_by(words.len() / 12) {
                    let split = field.rows.split(prefix.joined(field.labels(second), &mut Vec::new()));
                    let limit = field.rows.loss.limit(Some(Standard { score: 0, split, last_tie: None }), None);
                    for screen in &screens {
                        prop_assert!(screen.survivors(0, &prefix.buckets, limit).contains(&second), "{by:?}");
                    }
                }
            }
        }
    }
}
