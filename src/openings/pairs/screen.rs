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
const WORK_A_PAIR: usize = 100;
const WORK_A_WORD: usize = 100_000;

/// A quick bound that rules out partners.
pub(super) trait Screen: Sync {
    /// The words after `first` in the field, less some whose loss with it is surely above `limit`.
    /// `buckets` are those of `first`.
    fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize>;
}

/// The measure's usual screen for so many `firsts`, unless it leaves the meter so much to do that
/// another is worth making, and that one leaves less.
pub(super) fn best<'a>(
    field: &'a Field,
    firsts: usize,
    limit: f64,
    progress: &dyn Progress,
) -> Box<dyn Screen + 'a> {
    let (by, words) = (field.rows.loss.by, field.words.len());
    let trials = Vec::from_iter((0..firsts).step_by(firsts.div_ceil(TRIALS)));
    // Beyond what a further screen would take.
    let work_left = |screen: &dyn Screen| {
        let of_first = |&first: &usize| {
            let survivors = screen.survivors(first, &field.prefix(first).buckets, limit).len();
            (survivors * field.rows.loss.order.len()) as f64
                - ((words - first) * WORK_A_PAIR) as f64
        };
        let works = map_in_order(&trials, &(), of_first);
        works.iter().sum::<f64>() / works.len() as f64 * firsts as f64
    };
    let mut best: Box<dyn Screen> = match by {
        Measure::Entropy => Box::new(ByFacts::new(field)),
        Measure::Patterns => Box::new(ByLanes::new(field)),
        _ => Box::new(ByLargeBuckets::new(field)),
    };
    let others: [&dyn Fn() -> Option<Box<dyn Screen + 'a>>; 2] =
        [&|| Some(Box::new(ByHeavyAnswers::new(field)?)), &|| {
            Some(Box::new((by != Measure::WorstCase).then(|| ByCouples::new(field, progress))??))
        }];
    let mut least = work_left(&*best);
    for other in others {
        if let Some(other) = (least > (words * WORK_A_WORD) as f64).then(other).flatten() {
            let work = work_left(&*other);
            if work < least {
                (best, least) = (other, work);
            }
        }
    }
    best
}
