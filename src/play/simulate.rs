//! Playing every answer with one strategy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Strategy;
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Limit, Position, Rules, STANDARD_GUESSES, Word};
use crate::in_order::map_in_order;
use crate::lists::Lists;
use crate::solver::{Solver, Tree};

/// How a simulation is played.
#[derive(Clone, Debug, Default)]
pub struct SimulationOptions {
    /// The first guess. Without one, the strategy picks its own.
    pub opener: Option<Word>,
    /// The player does not know the answers, and takes every allowed word for possible.
    pub blind: bool,
    /// The player keeps to the mode. Games run on past the limit until they are won.
    pub rules: Rules,
    /// Seeds [`Strategy::Random`].
    pub seed: u64,
}

/// How one strategy did. The average and the chances follow the answers' weights.
#[derive(Clone, Debug, Serialize)]
pub struct Simulation {
    /// The strategy.
    pub strategy: Strategy,
    /// Its first guess.
    pub opener: Word,
    /// How many games were played: one an answer, unless the work was stopped.
    pub games: usize,
    /// The guesses that they took between them.
    pub total_guesses: usize,
    /// How many took each number of guesses.
    pub distribution: BTreeMap<usize, usize>,
    /// The guesses that a game takes.
    pub average_guesses: f64,
    /// The chance of winning within four guesses.
    pub won_in_four: f64,
    /// The chance of winning within six.
    pub won_in_six: f64,
    /// The five answers that took the most guesses.
    pub hardest: Vec<Word>,
    /// What a reader must know to interpret it.
    pub notes: Vec<String>,
    /// Each game, in the order of the answers.
    #[serde(skip)]
    pub played: Vec<Played>,
    /// Its choices, as far as some answer reaches them.
    #[serde(skip)]
    pub tree: Tree,
    /// For [`Strategy::Optimal`]: no strategy from its opener always wins in time, so this is the
    /// one with the fewest guesses when there is no limit.
    #[serde(skip)]
    pub ignores_the_limit: bool,
}

/// One answer, as one strategy played it.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its index.
    pub answer: usize,
    /// How many guesses it took.
    pub guesses: usize,
    /// Those guesses, with spaces between them.
    pub words: String,
}

/// Plays every answer. Games that have had the same clues share one decision.
pub fn simulate(
    lists: &Lists,
    strategy: Strategy,
    options: &SimulationOptions,
    progress: &dyn Progress,
) -> Result<Simulation> {
    let mut start = Position::new(lists, options.rules, &[]);
    if options.blind {
        start = start.among((0..lists.guesses().len()).collect(), None);
    }
    let opener = options.opener.as_ref();
    opener.map_or(Ok(()), |opener| start.check(opener))?;
    progress.start(&format!("Playing {}", strategy.name()), lists.answers().len() as u64);
    let walk = Walk { lists, strategy, seed: options.seed, progress };
    let mut notes = Vec::new();
    if strategy != Strategy::Optimal {
        let tree = walk.grow(&start, opener).expect("the strategy picks its own guesses");
        return Ok(Simulation::new(lists, strategy, tree, notes));
    }

    if opener.is_none() {
        let count = Solver::SHORTLIST;
        notes.push(format!("the opener is the best of a shortlist of {count}, not proven best"));
    }
    let solver = Solver::new(lists, Solver::DEFAULT_MEMORY)?;
    for limit in [options.rules.limit, Limit::Unlimited] {
        let position = start.with_limit(limit);
        let opener = match opener {
            Some(opener) => Some(opener),
            None => solver.best_of_shortlist(&position, progress)?.map(|best| &lists[best.guess]),
        };
        if let Some(tree) =
            opener.map_or(Ok(None), |word| solver.tree(&position, word, progress))?
        {
            let ignores_the_limit = limit != options.rules.limit;
            return Ok(Simulation {
                ignores_the_limit,
                ..Simulation::new(lists, strategy, tree, notes)
            });
        }
        notes.push(
            "no strategy from this opener always wins in six, so this one has no limit".into(),
        );
    }
    Err(Error::Unsound("there is no strategy even without a limit".into()))
}

impl Simulation {
    fn new(lists: &Lists, strategy: Strategy, tree: Tree, notes: Vec<String>) -> Self {
        let played = Vec::from_iter(lists.answers().iter().filter_map(|&answer| {
            let words = Vec::from_iter(tree.play(&lists[answer])?.into_iter().map(Word::as_str));
            Some(Played { answer, guesses: words.len(), words: words.join(" ") })
        }));
        let within = |most: usize| {
            Vec::from_iter(
                played.iter().filter(|game| game.guesses <= most).map(|game| game.answer),
            )
        };
        let mut distribution = BTreeMap::new();
        played.iter().for_each(|game| *distribution.entry(game.guesses).or_default() += 1);
        let longest = distribution.keys().copied().max().unwrap_or(0);
        let all = Position::start(lists).among(within(longest), lists.weights());
        let mut hardest = Vec::from_iter(&played);
        hardest.sort_by_key(|game| Reverse(game.guesses));
        Self {
            strategy,
            opener: tree.guess.clone(),
            games: played.len(),
            total_guesses: played.iter().map(|game| game.guesses).sum(),
            distribution,
            average_guesses: (0..longest).map(|guesses| 1.0 - all.chance(&within(guesses))).sum(),
            won_in_four: all.chance(&within(4)),
            won_in_six: all.chance(&within(STANDARD_GUESSES)),
            hardest: hardest.iter().take(5).map(|game| lists[game.answer].clone()).collect(),
            notes,
            played,
            tree,
            ignores_the_limit: false,
        }
    }
}

struct Walk<'a> {
    lists: &'a Lists,
    strategy: Strategy,
    seed: u64,
    progress: &'a dyn Progress,
}

impl Walk<'_> {
    /// The branches that there is no budget for are left out.
    fn grow(&self, position: &Position, opener: Option<&Word>) -> Option<Tree> {
        let Self { lists, strategy, seed, progress } = *self;
        let guess = opener.or_else(|| Some(&lists[strategy.choose(lists, position, seed)?]))?;
        let is_secret = |&word: &usize| lists.is_answer(word) && lists[word] == *guess;
        let can_win = position.answers().iter().any(is_secret);
        progress.advance(can_win.into());

        let mut outcomes = position.outcomes(guess);
        outcomes.retain(|bucket| bucket.next.answers().iter().any(|&word| lists.is_answer(word)));
        let next: Vec<_> = map_in_order(&outcomes, progress, |bucket| {
            progress.spend((bucket.next.answers().len() * lists.guesses().len()) as u64).ok()?;
            Some((bucket.pattern, self.grow(&bucket.next, None)?))
        });
        Some(Tree::new(guess, can_win, next.into_iter().flatten().collect()))
    }
}
