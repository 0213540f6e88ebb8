//! The best pairs of fixed openers, out of all of them.
//!
//! Playing more words can only split the answers finer, and no measure gets worse for that. So if
//! playing *all* the words of two groups would miss the top, every pair with a word from each
//! group misses it too. Similar words are nested into groups, and the search opens two groups only
//! when that test fails to rule them out.

mod groups;
mod loss;
mod podium;

use groups::{GroupId, Groups};
use loss::Loss;
use podium::Podium;
use rayon::prelude::*;

use super::{Measure, Split, score_sequence};
use crate::{Error, Lists, Progress, Result};

/// Two words that are always played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// Their indices. The one with more entropy of its own is first.
    pub words: [usize; 2],
    /// How they split the answers between them.
    pub split: Split,
}

/// The result of [`rank_pairs`].
#[derive(Clone, Debug)]
pub struct Pairs {
    /// Best first. Among equals, pairs are in the order of their words: answers first, then code
    /// point order.
    pub best: Vec<Pair>,
    /// Whether more pairs tie with the last than [`MOST_TIES`](Self::MOST_TIES) allows.
    pub ties_were_cut: bool,
}

impl Pairs {
    /// How many pairs past the top are kept for tying with its last. Short lists have millions.
    pub const MOST_TIES: usize = 10_000;
}

/// The exact `top` best unordered pairs of distinct `candidates`, with those that tie with the last.
/// `by` is one of [`Measure::OF_BUCKETS`].
pub fn rank_pairs(
    lists: &Lists,
    candidates: &[usize],
    by: Measure,
    top: usize,
    progress: &dyn Progress,
) -> Result<Pairs> {
    if !Measure::OF_BUCKETS.contains(&by) {
        return Err(Error::Argument(format!("pairs cannot be ranked by {}", by.name())));
    }
    let mut words = candidates.to_vec();
    words.sort_unstable_by_key(|&word| (!lists.is_answer(word), word));
    words.dedup();
    if words.len() < 2 || top == 0 {
        return Ok(Pairs { best: Vec::new(), ties_were_cut: false });
    }

    let groups = Groups::new(lists, &words)?;
    let pair_count = words.len() as u64 * (words.len() as u64 - 1) / 2;
    crate::memory::check(200 * pair_count.min(top as u64), || format!("keeping {top} pairs"))?;
    progress.start("Searching pairs", pair_count);
    let search =
        Search { groups: &groups, loss: Loss::new(lists, by), podium: Podium::new(top), progress };
    search.visit(groups.root(), Vec::new());

    let (found, ties_were_cut) = search.podium.finish();
    let entropies = super::Scorer::new(lists, lists.answers(), lists.weights()).splits(&words, &());
    let pair = |&places: &[u32; 2]| {
        let mut places = places.map(|place| place as usize);
        places.sort_by_key(|&place| entropies[place].sort_key(Measure::Entropy));
        let [first, second] = places.map(|place| words[place]);
        Pair {
            words: [first, second],
            split: score_sequence(lists, &[lists[first].clone()], &lists[second]),
        }
    };
    Ok(Pairs { best: found.par_iter().map(pair).collect(), ties_were_cut })
}

struct Search<'a> {
    groups: &'a Groups,
    loss: Loss,
    podium: Podium,
    progress: &'a dyn Progress,
}

impl Search<'_> {
    /// Covers the pairs within group `id`, and those between it and each of `partners`.
    fn visit(&self, id: GroupId, mut partners: Vec<GroupId>) {
        let group = &self.groups[id];
        let (mut for_halves, mut settled) = (Vec::new(), 0);
        let (mut meter, mut last) = (self.loss.meter(group), self.podium.last());
        while let Some(partner_id) = partners.pop() {
            let partner = &self.groups[partner_id];
            let loss = meter.with(partner, last.loss);
            let entry = podium::Entry::new(loss, group.first_place, partner.first_place);
            match (group.halves, partner.halves) {
                (None, None) if entry <= last => last = self.podium.offer(entry),
                (None, None) => {}
                _ if self.loss.rules_out(entry, last) => {}
                // Open the group that its halves fall furthest short of.
                (_, Some(halves)) if group.halves.is_none() || partner.excess > group.excess => {
                    partners.extend(halves);
                    continue;
                }
                _ => {
                    for_halves.push(partner_id);
                    continue;
                }
            }
            settled += group.size as u64 * partner.size as u64;
        }
        self.progress.advance(settled);
        drop(meter);

        if let Some([first, second]) = group.halves {
            let with_second = [&for_halves[..], &[second]].concat();
            rayon::join(|| self.visit(first, with_second), || self.visit(second, for_halves));
        }
    }
}
