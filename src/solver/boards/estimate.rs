//! Judging a guess for several boards by the sizes of its buckets, where a search would take too long.
//!
//! A board's *size* is its weight over that of its likeliest answer: without weights, its number of answers.
//! Boards whose sizes have the geometric mean G get by with no miss about once in G games, however many they
//! are, since each win is a free guess at the rest. Further misses come to a multiple of ln G.

use std::cmp::Reverse;

use super::{Group, Open, Outlook, after_a_miss};
use crate::error::Result;
use crate::game::{Limit, Place};
use crate::matrix::Partition;
use crate::solver::Solver;
use crate::solver::search::node::Node;
use crate::solver::search::root::Splitter;
use crate::solver::search::table::{Table, heaviest_first};

/// So many guesses are judged in full, and as many again of those that can win.
const SHORTLIST: usize = 24;
/// The screen counts a sample, if the boards have more answers than this between them.
pub(super) const MOST_ROWS: usize = 3200;
/// The multiple of ln G, on one board and on more. These fit games on the classic lists.
const FURTHER: [f64; 2] = [0.08, 0.2];

/// The boards that a guess leaves open, on average over its colours.
#[derive(Clone, Copy)]
struct Left {
    boards: usize,
    /// 1 / G and ln G, as far as the boards so far go.
    no_miss: f64,
    log_size: f64,
}

impl Left {
    fn new(boards: usize) -> Self {
        Self { boards, no_miss: 1.0, log_size: 0.0 }
    }

    /// Takes in so many `boards` whose buckets have these `chances`, each with the logarithm of its size.
    /// The rest of the chance is that of buckets of one.
    fn add(&mut self, boards: usize, chances: &[[f64; 2]]) {
        let (share, mut no_miss, mut log_size) = (1.0 / self.boards.max(1) as f64, 1.0, 0.0);
        for [chance, log] in chances {
            no_miss -= chance * (1.0 - libm::exp(-log * share));
            log_size += chance * log * share;
        }
        self.no_miss *= libm::pow(no_miss, boards as f64);
        self.log_size += log_size * boards as f64;
    }

    /// With more than one miss to spare, it does not count on losing.
    fn outlook(self, spare: Limit) -> Outlook {
        let (any, further) = (
            1.0 - self.no_miss,
            self.log_size * if self.boards == 1 { FURTHER[0] } else { FURTHER[1] },
        );
        let lost = match spare {
            Limit::Guesses(0) => any,
            Limit::Guesses(1) => further.min(any),
            _ => 0.0,
        };
        Outlook { lost, misses: any + further }
    }
}

/// The outlook of each guess, best first. Near the limit, that is by the chance of winning.
pub(super) fn of_guesses(open: &Open, guesses: &[usize]) -> Result<Vec<(Outlook, usize)>> {
    let splitters = open.groups.iter().map(|group| Splitter::new(group.position));
    let splitters: Vec<_> = splitters.collect::<Result<_>>()?;
    let (mut partition, mut chances) = (Partition::default(), Vec::new());
    let judge = |&guess: &usize| {
        let (mut hit, mut if_hit, mut if_missed) =
            (0.0, Left::new(open.wins - 1), Left::new(open.wins));
        for (&Group { position, boards }, splitter) in open.groups.iter().zip(&splitters) {
            let (own, all) = (splitter.measure(guess, &mut partition, 2), position.weight());
            let can_win = position.can_win(guess);
            hit += match position.answers().len() == boards {
                true => f64::from(can_win),
                false => (boards as f64 * own as f64 / all as f64).min(1.0),
            };
            chances.clear();
            chances.extend(partition.parts.iter().filter(|part| part.weight > 0).map(|part| {
                let weight = part.weight as f64;
                [weight / (all - own) as f64, libm::log(weight / part.heaviest as f64)]
            }));
            if_hit.add(boards - usize::from(can_win), &chances);
            if_missed.add(boards, &chances);
        }
        let mut sum = Outlook::default();
        sum.add(hit, if_hit.outlook(open.spare));
        sum.add(1.0 - hit, Outlook::of_a_miss(open.spare));
        sum.add(1.0 - hit, if_missed.outlook(after_a_miss(open.spare)));
        sum.lost *= f64::from(!open.spare.allows(2));
        (sum, Place::new(guess, hit > 0.0))
    };
    let mut judged = Vec::from_iter(guesses.iter().map(judge));
    judged.sort_unstable_by_key(|&(outlook, place)| (outlook.key(), place));
    Ok(judged.into_iter().map(|(outlook, place)| (outlook, place.guess())).collect())
}

/// The guesses with the most buckets on all the boards together, among those that can win and among the
/// rest. The solver's kernel counts every guess.
pub(super) fn shortlist(
    solver: &Solver,
    open: &Open,
    is_other: &dyn Fn(usize) -> bool,
    count: usize,
) -> Result<Vec<usize>> {
    let sample = |group: &Group| {
        let answers = heaviest_first(group.position);
        let step = (answers.len() * open.groups.len()).div_ceil(MOST_ROWS);
        Vec::from_iter(answers.into_iter().step_by(step.max(1)))
    };
    let samples = Vec::from_iter(open.groups.iter().map(sample));
    let all = open.groups[0].position.among(samples.concat(), None);
    let table = match Table::full(solver, &all) {
        Some(table) => table,
        None => {
            let mut others = solver.other_guesses(&all);
            others.retain(|&guess| is_other(guess));
            Table::pruned(solver, &all, &others, &())?
        }
    };

    let mut scores = vec![0.0; table.lineup.guesses.len()];
    for (group, sample) in open.groups.iter().zip(&samples) {
        let rows = table
            .rows
            .iter()
            .copied()
            .filter(|&row| group.position.can_win(table.answers[usize::from(row)]));
        let (n, rows) = (sample.len(), &Vec::from_iter(rows));
        let gain = |loss| {
            group.boards as f32 * (libm::logf((n - loss) as f32) + (n - loss) as f32 / n as f32)
        };
        let gains = Vec::from_iter((0..n).map(gain));
        Node { rows, weight: n as u64, ..table.root() }.with_count(false, |count| {
            count.below(u64::MAX, &mut |column, loss| {
                scores[column] += gains[loss as usize];
                u64::MAX
            })
        });
    }

    let size = count.max(SHORTLIST);
    let mut can_win = Vec::new();
    for Group { position, boards } in &open.groups {
        let weight = position.weight() as f32;
        for (&answer, &column) in table.answers.iter().zip(&table.column_of_row) {
            if position.can_win(answer) {
                let hit = *boards as f32 * position.weight_of_answer(answer) as f32 / weight;
                can_win
                    .push((scores[column as usize] + 4.0 * open.groups.len() as f32 * hit, answer));
            }
        }
    }
    let columns = table.lineup.guesses.iter().zip(&table.row_of_column).zip(scores);
    let others = columns.filter(|((guess, row), _)| row.is_none() && is_other(**guess));
    let others = others.map(|((&guess, _), score)| (score, guess)).collect();
    Ok([highest(can_win, size), highest(others, size)].concat())
}

fn highest(mut scored: Vec<(f32, usize)>, count: usize) -> Vec<usize> {
    if scored.len() > count {
        scored
            .select_nth_unstable_by_key(count, |&(score, guess)| (Reverse(score.to_bits()), guess));
    }
    scored.into_iter().take(count).map(|(_, guess)| guess).collect()
}
