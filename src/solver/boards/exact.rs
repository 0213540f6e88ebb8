//! Exhaustive search of several boards, where their secrets have few combinations.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Open, Outlook, after_a_miss};
use crate::budget::{Budget, Progress, unless_stopped};
use crate::error::Result;
use crate::game::{Limit, Position};
use crate::matrix::BucketRows;
use crate::solver::Solver;
use crate::solver::search::lineup::members;
use crate::solver::search::useful::useful_guesses;

/// The work grows with the combinations times the answers of the largest board.
const MOST_SIZE: usize = 600;
/// Some milliseconds, for the best guess and again for the runners-up.
const WORK: u64 = 5_000_000;

/// The chance of an answer of weight zero, which is still to be won in time. Beside the least true chance, some
/// 10⁻¹⁴, it is below the precision of a float. [`MOST_SIZE`] leaves at most eight boards in doubt, so no
/// product of chances comes to zero.
const NEXT_TO_NOTHING: f64 = 1e-30;

/// A bit for each answer of any board.
type Set = u64;

/// How one guess divides all the answers.
struct Division {
    guess: usize,
    wins: Set,
    buckets: Vec<Set>,
}

struct Search<'a> {
    solver: &'a Solver,
    /// As if one board had the answers of all.
    all: Position<'a>,
    weights: Vec<f64>,
    answers: Vec<Division>,
    /// The useful guesses that cannot win, which most searches never need.
    others: OnceCell<Vec<Division>>,
    /// By the open boards, ascending, and the misses to spare.
    memo: RefCell<HashMap<(Vec<Set>, usize), Outlook>>,
}

/// The best guess, and up to `count` in all if there is time. `None` if the search is too much work.
pub(super) fn best(
    solver: &Solver,
    open: &Open,
    is_other: &dyn Fn(usize) -> bool,
    count: usize,
    progress: &dyn Progress,
) -> Result<Option<Vec<(Outlook, usize)>>> {
    let Some((search, boards)) = Search::new(solver, open) else { return Ok(None) };
    let wanted = OnceCell::new();
    let best = |count| {
        let others = || &wanted.get_or_init(|| search.useful(is_other))[..];
        let budget = &Budget::of(WORK, progress);
        unless_stopped(search.best(&boards, open.spare, &others, (count, Outlook::WORST), budget))
    };
    match best(1)? {
        Some(first) if count > 1 => Ok(best(count)?.or(Some(first))),
        first => Ok(first),
    }
}

pub(super) fn is_small(open: &Open) -> bool {
    let choices = open.groups.iter().flat_map(|group| {
        let answers = group.position.answers().len();
        (0..group.boards).map(move |taken| answers - taken)
    });
    choices.clone().chain(choices.max()).fold(1, usize::saturating_mul) <= MOST_SIZE
}

impl<'a> Search<'a> {
    /// With the boards as sets. `None` if they have too many combinations.
    fn new(solver: &'a Solver, open: &Open<'a>) -> Option<(Self, Vec<Set>)> {
        let answers =
            Vec::from_iter(open.groups.iter().flat_map(|g| g.position.answers()).copied());
        if !is_small(open) || answers.len() > Set::BITS as usize {
            return None;
        }
        let all = open.groups[0].position.among(answers, None);
        let (mut boards, mut weights) = (Vec::new(), vec![0.0; all.answers().len()]);
        for group in &open.groups {
            let mut set = 0;
            for (row, &answer) in all.answers().iter().enumerate() {
                if group.position.can_win(answer) {
                    weights[row] = group.position.chance(&[answer]).max(NEXT_TO_NOTHING);
                    set |= 1 << row;
                }
            }
            boards.extend(std::iter::repeat_n(set, group.boards));
        }
        boards.sort_unstable();
        let answers = divisions(&all, all.answers());
        Some((
            Self {
                solver,
                all,
                weights,
                answers,
                others: OnceCell::new(),
                memo: RefCell::default(),
            },
            boards,
        ))
    }

    /// The useful ones among the `wanted` guesses that cannot win, the finest first.
    fn useful(&self, wanted: &dyn Fn(usize) -> bool) -> Vec<Division> {
        let answers = self.all.answers();
        let mut others = self.solver.other_guesses(&self.all);
        others.retain(|&guess| wanted(guess));
        let useful = useful_guesses(&self.all, answers, &others);
        let mut useful = divisions(&self.all, &useful[answers.len()..]);
        useful.sort_by_key(|division| (Reverse(division.buckets.len()), division.guess));
        useful
    }

    /// The weight of all the ways to give these boards different secrets. Equal boards are side by side.
    fn weight(&self, boards: &[Set]) -> f64 {
        let of_group = |same: &[Set]| {
            let weights = members([same[0]].into_iter()).map(|row| self.weights[row]);
            if same.len() == 1 {
                return weights.sum();
            }
            // By the number of boards, among the answers so far.
            let mut ways = vec![0.0; same.len() + 1];
            ways[0] = 1.0;
            for weight in weights {
                (1..ways.len()).rev().for_each(|n| ways[n] += n as f64 * weight * ways[n - 1]);
            }
            ways[same.len()]
        };
        boards.chunk_by(Set::eq).map(of_group).product()
    }

    /// The outlook under perfect play, or `cutoff` if it is no better.
    fn outlook(
        &self,
        boards: Vec<Set>,
        spare: Limit,
        cutoff: Outlook,
        budget: &Budget,
    ) -> Result<Outlook> {
        // A useful miss rules out an answer, so more to spare than there are answers is the same as no limit.
        let doubts = boards.iter().map(|set| set.count_ones() as usize - 1).sum();
        let key = (boards, spare.at_most(doubts));
        if let Some(&known) = self.memo.borrow().get(&key) {
            return Ok(known);
        }
        let others = || &self.others.get_or_init(|| self.useful(&|_| true))[..];
        let Some((outlook, _)) = self.best(&key.0, spare, &others, (1, cutoff), budget)?.pop()
        else {
            return Ok(cutoff);
        };
        self.memo.borrow_mut().insert(key, outlook);
        Ok(outlook)
    }

    /// The best `count` guesses that are better than `cutoff`. Of equals, it keeps those that it tries first.
    fn best<'d>(
        &'d self,
        boards: &[Set],
        spare: Limit,
        others: &dyn Fn() -> &'d [Division],
        (count, mut cutoff): (usize, Outlook),
        budget: &Budget,
    ) -> Result<Vec<(Outlook, usize)>> {
        let mut best = Vec::<(Outlook, usize)>::new();
        // Returns whether a certain miss could still be among the best.
        let mut offer = |division: &Division| {
            let outlook = self.after(boards, spare, division, cutoff, budget)?;
            if outlook.key() < cutoff.key() {
                let place = best.partition_point(|(other, _)| other.key() <= outlook.key());
                best.insert(place, (outlook, division.guess));
                best.truncate(count);
                cutoff = best.get(count - 1).map_or(cutoff, |&(last, _)| last);
            }
            Result::<bool>::Ok(Outlook::of_a_miss(spare).key() < cutoff.key())
        };
        let is_sure = |same: &&[Set]| same[0].count_ones() as usize == same.len();
        if let Some(sure) = boards.chunk_by(Set::eq).find(is_sure) {
            offer(&self.answers[sure[0].trailing_zeros() as usize])?;
            return Ok(best);
        }
        let (mut sets, mut is_open) = (boards.to_vec(), true);
        sets.dedup();
        sets.sort_by_key(|set| set.count_ones());
        for row in sets.iter().flat_map(|&set| members([set].into_iter())) {
            is_open = offer(&self.answers[row])?;
        }
        let ruled_out = self.answers.iter().filter(|a| sets.iter().all(|set| set & a.wins == 0));
        for division in ruled_out.chain(if is_open { others() } else { &[] }) {
            if !is_open {
                break;
            }
            budget.spend(20)?;
            if sets.iter().any(|set| division.buckets.iter().all(|bucket| set & !bucket != 0)) {
                is_open = offer(division)?;
            }
        }
        Ok(best)
    }

    /// The outlook if this guess is played next; or, if that is no better than `cutoff`, one that is not either.
    fn after(
        &self,
        boards: &[Set],
        spare: Limit,
        division: &Division,
        cutoff: Outlook,
        budget: &Budget,
    ) -> Result<Outlook> {
        let (total, mut sum) = (self.weight(boards), Outlook::default());
        // The miss of this turn comes first, since it alone rules out most guesses.
        let missed = match boards.iter().any(|set| set & division.wins != 0) {
            true => {
                self.weight(&Vec::from_iter(boards.iter().map(|set| set & !division.wins))) / total
            }
            false => 1.0,
        };
        sum.add(missed, Outlook::of_a_miss(spare));
        let is_beaten = |sum: Outlook| sum.key() >= cutoff.key();
        if is_beaten(sum) {
            return Ok(sum);
        }
        let walked = each_outcome(boards, &division.buckets, &mut Vec::new(), &mut |sets| {
            budget.spend(40 * sets.len() as u64).map_err(|stopped| Some(stopped.into()))?;
            if sets.iter().any(|set| !set.is_power_of_two()) {
                let chance = self.weight(sets) / total;
                if chance > 0.0 {
                    let next =
                        Vec::from_iter(sets.iter().copied().filter(|&set| set != division.wins));
                    let spare = if next.len() < sets.len() { spare } else { after_a_miss(spare) };
                    let room = sum.room(cutoff, chance);
                    sum.add(chance, self.outlook(next, spare, room, budget).map_err(Some)?);
                }
            }
            if is_beaten(sum) { Err(None) } else { Ok(()) }
        });
        walked.err().flatten().map_or(Ok(sum), Err)
    }
}

/// Visits every way for the `boards` to fall into the buckets, each ascending and with those `fallen` so far.
fn each_outcome<E>(
    boards: &[Set],
    buckets: &[Set],
    fallen: &mut Vec<Set>,
    visit: &mut dyn FnMut(&[Set]) -> Result<(), E>,
) -> Result<(), E> {
    let Some((board, rest)) = boards.split_first() else { return visit(fallen) };
    for part in buckets.iter().map(|bucket| bucket & board).filter(|&part| part != 0) {
        let place = fallen.partition_point(|&set| set < part);
        fallen.insert(place, part);
        each_outcome(rest, buckets, fallen, visit)?;
        fallen.remove(place);
    }
    Ok(())
}

fn divisions(all: &Position, guesses: &[usize]) -> Vec<Division> {
    let rows = BucketRows::new(all.words(), all.answers(), guesses);
    let division = |(index, &guess): (usize, &usize)| {
        let mut buckets = vec![0; rows.patterns[index] as usize];
        for (row, &bucket) in rows.row(index).iter().enumerate() {
            buckets[usize::from(bucket)] |= 1 << row;
        }
        // The large ones cost the most, so a poor guess is soon beaten.
        buckets.sort_by_key(|bucket: &Set| Reverse(bucket.count_ones()));
        let wins = all.answers().binary_search(&guess).map_or(0, |row| 1 << row);
        Division { guess, wins, buckets }
    };
    guesses.iter().enumerate().map(division).collect()
}
