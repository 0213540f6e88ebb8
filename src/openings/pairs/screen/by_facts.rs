//! The screen for entropy.
//!
//! A partner's pattern is the answers to its facts. By the chain rule, and since knowing more never
//! raises entropy, it adds at most the sum of each fact's entropy given the first word's pattern
//! and the fact that it implies. Those few hundred entropies serve every partner.

use crate::game::Fact;
use crate::matrix::Partition;
use crate::openings::loss::weight_log;
use crate::openings::pairs::words::RankedWords;
use crate::openings::prefix::Rows;

pub(in crate::openings::pairs) struct ByFacts<'a> {
    words: &'a RankedWords<'a>,
    /// [`weight_log`] of each whole number, where every weight is one.
    size_logs: Option<Vec<f64>>,
}

impl<'a> ByFacts<'a> {
    pub fn new(words: &'a RankedWords) -> Self {
        let size_logs = || (0..=words.rows.len()).map(|size| weight_log(size as f64)).collect();
        let size_logs = words.rows.loss.weights.is_none().then(size_logs);
        Self { words, size_logs }
    }

    /// By fact: its entropy as above, times the total weight.
    fn gains(&self, buckets: &Partition) -> Vec<f64> {
        let Rows { lists, loss, .. } = self.words.rows;
        let log = |weight: f64| {
            self.size_logs.as_ref().map_or_else(|| weight_log(weight), |logs| logs[weight as usize])
        };
        let mut gains = vec![0.0; Fact::count(lists.letter_count())];
        let (mut holders, mut met) = (gains.clone(), Vec::new());
        for bucket in buckets.gathered() {
            let mut total = 0.0;
            for answer in bucket.iter().map(|&answer| usize::from(answer)) {
                let weight = loss.weights.as_ref().map_or(1.0, |weights| weights[answer]);
                total += weight;
                for fact in lists[loss.order[answer]].facts().filter(|_| weight > 0.0) {
                    if holders[fact.index()] == 0.0 {
                        met.push(fact);
                    }
                    holders[fact.index()] += weight;
                }
            }
            for &fact in &met {
                let (yes, asked) =
                    (holders[fact.index()], fact.implied().map_or(total, |f| holders[f.index()]));
                gains[fact.index()] += log(asked) - log(yes) - log(asked - yes);
            }
            met.drain(..).for_each(|fact| holders[fact.index()] = 0.0);
        }
        gains
    }

    pub fn survivors(&self, first: usize, buckets: &Partition, limit: f64) -> Vec<usize> {
        let RankedWords { guesses, alone, rows: Rows { lists, loss, .. }, .. } = self.words;
        let answers = lists.answers().len() as f64;
        let needed = (loss.most_bits - alone[first].entropy_bits) * answers - limit;
        // Nor does a partner add more than its own entropy, by which the words are sorted.
        let end = alone.partition_point(|split| split.entropy_bits * answers >= needed);
        if end <= first + 1 {
            return Vec::new();
        }
        let gains = self.gains(buckets);
        let most = |second: usize| {
            lists[guesses[second]].facts().map(|fact| gains[fact.index()]).sum::<f64>()
        };
        (first + 1..end).filter(|&second| most(second) >= needed).collect()
    }
}
