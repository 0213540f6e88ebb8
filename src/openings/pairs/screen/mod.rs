//! Quick bounds that rule out partners. They differ only in speed.

mod by_couples;
mod by_facts;
mod by_lanes;
mod by_large_buckets;

use by_couples::ByCouples;
use by_facts::ByFacts;
pub(super) use by_lanes::ByLanes;
use by_large_buckets::ByLargeBuckets;

use crate::budget::Stopped;
use crate::matrix::Partition;
use crate::openings::leaders::Leaders;
use crate::openings::pairs::words::RankedWords;
use crate::ranking::Measure;

/// Couples are the quickest screen once a good pair has this many buckets for each answer. Measured on
/// English words, that is between seven letters, with 0.67, and eight, with 0.83.
const NEARLY_ALL_APART: f64 = 0.75;

pub(super) enum Screen<'a> {
    Facts(ByFacts<'a>),
    LargeBuckets(ByLargeBuckets),
    Lanes(ByLanes),
    Couples(ByCouples),
}

impl<'a> Screen<'a> {
    /// The quickest for these words, judging by the best of the `leaders` so far.
    pub fn new(words: &'a RankedWords, leaders: &Leaders) -> Result<Self, Stopped> {
        let buckets = leaders.best().first().map_or(0, |(.., split)| split.patterns);
        let is_nearly_apart = f64::from(buckets) >= NEARLY_ALL_APART * words.rows.len() as f64;
        if is_nearly_apart && ByCouples::can_serve(words) {
            return ByCouples::new(words).map(Self::Couples);
        }
        Self::of_measure(words)
    }

    fn of_measure(words: &'a RankedWords) -> Result<Self, Stopped> {
        Ok(match words.rows.loss.by {
            Measure::Entropy => Self::Facts(ByFacts::new(words)),
            Measure::Patterns => Self::Lanes(ByLanes::new(words)?),
            _ => Self::LargeBuckets(ByLargeBuckets::new(words)?),
        })
    }

    /// The words after `first`, less some whose loss with it is surely above `limit`. `buckets` are those
    /// of `first`.
    pub fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        match self {
            Self::Facts(screen) => screen.survivors(first, buckets, limit),
            Self::LargeBuckets(screen) => screen.survivors(first, limit),
            Self::Lanes(screen) => screen.survivors(first, buckets, limit),
            Self::Couples(screen) => screen.survivors(first, limit),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Position;
    use crate::openings::contest::{Contest, OpeningKind};
    use crate::openings::leaders::LastPlace;
    use crate::openings::prefix::Rows;
    use crate::testing::{lists_of, seeded, words};

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn no_screen_rules_out_a_pair_at_its_own_loss(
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
                let rows = &Rows::new(&lists, by).unwrap();
                let ranked = &RankedWords::new(contest, rows).unwrap();
                let mut screens = vec![Screen::of_measure(ranked).unwrap()];
                screens.extend(ByCouples::can_serve(ranked).then(|| Screen::Couples(ByCouples::new(ranked).unwrap())));
                let prefix = ranked.prefix(0);
                for second in (1..words.len()).step_by(words.len() / 12) {
                    let split = rows.split(prefix.joined(ranked.labels(second), &mut Vec::new()));
                    let limit = rows.loss.limit(Some(LastPlace { score: 0, split, last_tie: None }), None);
                    for screen in &screens {
                        prop_assert!(screen.survivors(0, &prefix.buckets, limit).contains(&second), "{by:?}");
                    }
                }
            }
        }
    }
}
