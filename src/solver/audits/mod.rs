//! Is a list fair: can every answer always be won in time? And if not, what should be dropped?

mod obstacle;

use std::cmp::Reverse;
use std::sync::Arc;

pub use obstacle::{Defeat, Obstacle};
use obstacle::{can_lose, lost_families};
use serde::Serialize;

use super::Solver;
use super::search::cut::Cut;
use super::search::{Search, family};
use super::tree::{Tree, grow_from};
use crate::budget::{Budget, Progress, Quietly, Stopped, unless_stopped};
use crate::error::Result;
use crate::game::{Position, Rules, Vocabulary, Word, distinct};
use crate::lists::Lists;

/// About a minute, for deciding and again for finding what to drop.
const WORK: u64 = 120_000_000_000;
/// What an opener gets in the first round. Each further round has four times as much.
const FIRST_ROUND: u64 = 2_000_000_000;
/// How many openers are tried in looking for the fewest answers to drop.
const OPENERS_TO_MEND: usize = 12;

/// Whether a list is fair.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Audit {
    /// Whether some strategy wins every answer in time. `None` if the work ran out first.
    pub winnable: Option<bool>,
    /// The first guess of such a strategy, once any answers in `drop` are gone.
    pub opener: Option<Word>,
    /// A small set of answers without which the list is winnable, even if they are no longer allowed as
    /// guesses. It may not be the smallest. Empty if none is needed, or if the work ran out first.
    pub drop: Vec<Word>,
    /// All the answers that tie for the most guesses in that strategy.
    pub hardest: Vec<Word>,
    /// How many guesses each of them takes.
    pub hardest_guesses: Option<usize>,
    /// The answers at fault: on their own, or if they have a pattern, after the opener.
    pub families: Vec<Obstacle>,
    /// The strategy, which has been replayed. It is the first found, not the best.
    #[serde(skip)]
    pub tree: Option<Tree>,
}

impl Audit {
    pub(crate) fn new(lists: &Lists, rules: Rules, progress: &dyn Progress) -> Result<Self> {
        let start = Position::new(lists, rules, &[]).among(lists.answers().to_vec(), None);
        let (solver, cut) = (Solver::of(lists.vocabulary(), 0), Cut::new(1));
        solver.check(&start, lists.answers().len(), 1)?;
        let openers = solver.most_promising_first(&start, &start.legal_guesses())?;
        let mut audit = Self::default();

        let budget = Budget::of(WORK, progress);
        let found =
            lost_families(&cut.search(&solver, &budget), None, &start).and_then(|families| {
                audit.families = families;
                if audit.families.is_empty() {
                    first_strategy(&solver, &cut, &start, &openers, &budget)
                } else {
                    Ok(None)
                }
            });
        let found = unless_stopped(found)?;
        audit.winnable = found.as_ref().map(Option::is_some);
        audit.tree = found.flatten();
        if audit.winnable == Some(false) {
            let budget = Budget::of(WORK, progress);
            if unless_stopped(mend(lists, rules, &openers, &budget, &mut audit))?.is_none() {
                audit.drop.clear();
            }
        }

        if let Some(tree) = &audit.tree {
            let mut kept = lists.answers().to_vec();
            kept.retain(|&answer| !audit.drop.contains(&lists[answer]));
            tree.replay(&start.among(kept.clone(), None))?;
            audit.hardest_guesses = tree.distribution().into_keys().max();
            kept.retain(|&answer| {
                tree.play(&lists[answer]).map(|guesses| guesses.len()) == audit.hardest_guesses
            });
            (audit.opener, audit.hardest) = (Some(tree.guess.clone()), lists.spell(&kept));
        }
        Ok(audit)
    }
}

/// An opener that is hard to decide is put off, since another may win at once.
fn first_strategy(
    solver: &Solver,
    cut: &Cut,
    start: &Position,
    openers: &[usize],
    budget: &dyn Progress,
) -> Result<Option<Tree>> {
    let (mut undecided, mut work, mut next) = (Vec::<usize>::new(), FIRST_ROUND, openers.to_vec());
    while !next.is_empty() {
        budget.start("Looking for a strategy", next.len() as u64);
        for opener in next {
            let (word, quiet) = (&start.words()[opener], Quietly(budget));
            let budget_of_one = &Budget::of(work, &quiet);
            match unless_stopped(can_lose(&cut.search(solver, budget_of_one), start, word))? {
                Some(false) => return grow_from(&cut.search(solver, &()), start, word).map(Some),
                Some(true) => {}
                None => budget.spend(1).map(|()| undecided.push(opener))?,
            }
            budget.advance(1);
        }
        (next, work) = (std::mem::take(&mut undecided), 4 * work);
    }
    Ok(None)
}

/// Fills in what to drop, with the strategy that shows it to be enough.
fn mend(
    lists: &Lists,
    rules: Rules,
    openers: &[usize],
    budget: &dyn Progress,
    audit: &mut Audit,
) -> Result<()> {
    let mut openers = lists.spell(&openers[..OPENERS_TO_MEND.min(openers.len())]);
    // A strategy may have needed a dropped word as a guess, so go on until one needs no more dropped.
    loop {
        let kept = |words: Vec<Word>| {
            distinct(words.into_iter().filter(|word| !audit.drop.contains(word)).collect())
        };
        let words = Arc::new(Vocabulary::new(
            kept(lists.guesses().to_vec()),
            kept(lists.spell(lists.answers())),
        ));
        let (solver, cut) = (Solver::of(words.clone(), 0), Cut::new(1));
        let (start, search) = (Position::new(&words, rules, &[]), cut.search(&solver, budget));
        let uses =
            |word: usize| lists.find(&words[word]).map_or(0.0, |word| lists.commonness()[word]);

        budget.start("Looking for answers to drop", openers.len() as u64);
        let mut fewest: Option<(&Word, Vec<usize>)> = None;
        for opener in &openers {
            let (most, mut dropped) =
                (fewest.as_ref().map_or(usize::MAX, |(_, fewest)| fewest.len()), Vec::new());
            for bucket in start.outcomes(opener) {
                if dropped.len() < most {
                    dropped.extend(to_drop(&search, &bucket.next, &uses)?);
                }
            }
            if dropped.len() < most {
                fewest = Some((opener, dropped));
            }
            budget.advance(1);
        }
        let (opener, dropped) = fewest.ok_or(Stopped)?;
        if dropped.is_empty() {
            audit.drop.sort_by(|a, b| a.as_str().cmp(b.as_str()));
            audit.tree = Some(grow_from(&search, &start, opener)?);
            return Ok(());
        }
        if audit.families.is_empty() {
            for bucket in start.outcomes(opener) {
                audit.families.extend(lost_families(&search, Some(bucket.pattern), &bucket.next)?);
            }
        }
        audit.drop.extend(words.spell(&dropped));
        openers = vec![opener.clone()];
    }
}

/// Some answers without which the position can be won, none of which can be put back.
fn to_drop(
    search: &Search,
    position: &Position,
    uses: &dyn Fn(usize) -> f64,
) -> Result<Vec<usize>> {
    let without = |dropped: &[usize]| {
        position.among(
            position.answers().iter().copied().filter(|a| !dropped.contains(a)).collect(),
            None,
        )
    };
    let is_lost = |position: &Position| {
        Result::<bool>::Ok(!position.answers().is_empty() && search.is_lost(position)?)
    };
    let (mut dropped, mut rest) = (Vec::new(), position.clone());
    while is_lost(&rest)? {
        search.spend(1000 * rest.answers().len())?;
        // The rarest word of the family at fault, or else of the largest, is the least missed.
        let families = Vec::from_iter(
            [1, 2].into_iter().flat_map(|blanks| family::of_position(&rest, blanks, 4)),
        );
        let mut culprit = families.first().map_or(&rest, |(_, largest)| largest);
        for (_, family) in families.iter().rev() {
            culprit = if is_lost(family)? { family } else { culprit };
        }
        dropped.extend(
            culprit
                .answers()
                .iter()
                .min_by_key(|&&answer| (uses(answer).to_bits(), Reverse(answer))),
        );
        rest = without(&dropped);
    }
    // The last was needed. Any before it may not be.
    for index in (0..dropped.len().saturating_sub(1)).rev() {
        let answer = dropped.remove(index);
        if is_lost(&without(&dropped))? {
            dropped.insert(index, answer);
        }
    }
    Ok(dropped)
}
