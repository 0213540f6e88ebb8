//! Playing every answer with one strategy.

use rayon::prelude::*;

use super::Strategy;
use super::strategy::Chooser;
use crate::{
    Error, HardMode, Lists, Measure, Position, Progress, Result, STANDARD_GUESSES, Solver, Tree,
    Word,
};

/// How a simulation is played.
#[derive(Clone, Debug, Default)]
pub struct SimulationOptions {
    /// The first guess. Without one, the strategy picks its own.
    pub opener: Option<Word>,
    /// The player does not know the answers, and takes every allowed word for possible.
    pub blind: bool,
    /// Whether the player keeps to hard mode.
    pub hard: bool,
    /// Seeds [`Strategy::Random`].
    pub seed: u64,
}

/// How one strategy did.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// Its choices, as far as some answer reaches them. Games run on until they are won.
    pub tree: Tree,
    /// For [`Strategy::Optimal`]: no strategy from its opener always wins in six, so this is the
    /// one with the fewest guesses when there is no limit.
    pub ignores_the_limit: bool,
}

/// Plays every answer. Games that have had the same clues share one decision.
pub fn simulate(
    lists: &Lists,
    strategy: Strategy,
    options: &SimulationOptions,
    progress: &dyn Progress,
) -> Result<Simulation> {
    let answers =
        if options.blind { (0..lists.guesses().len()).collect() } else { lists.answers().to_vec() };
    let start = Position {
        answers,
        hard: options.hard.then(HardMode::default),
        guesses_left: STANDARD_GUESSES,
    };
    let choose: &(dyn Fn(&Chooser) -> usize + Sync) = match strategy {
        Strategy::Random => &|chooser| chooser.at_random(options.seed),
        Strategy::Frequency => &|chooser| chooser.commonest(),
        Strategy::TileScore => &|chooser| chooser.by_tile_score(),
        Strategy::Entropy => &|chooser| chooser.by_measure(Measure::Entropy),
        Strategy::ExpectedRemaining => &|chooser| chooser.by_measure(Measure::ExpectedRemaining),
        Strategy::WorstCase => &|chooser| chooser.by_measure(Measure::WorstCase),
        Strategy::Optimal => return optimally(lists, start, options.opener.as_ref(), progress),
    };
    progress.start(&format!("Playing {}", strategy.name()), lists.answers().len() as u64);
    let weights = lists.weights().filter(|_| !options.blind);
    let walk = Walk { lists, weights, choose, progress };
    Ok(Simulation { tree: walk.grow(&start, options.opener.as_ref()), ignores_the_limit: false })
}

fn optimally(
    lists: &Lists,
    start: Position,
    opener: Option<&Word>,
    progress: &dyn Progress,
) -> Result<Simulation> {
    let solver = Solver::new(lists, Solver::DEFAULT_MEMORY)?;
    let unlimited = Position { guesses_left: usize::MAX, ..start.clone() };
    for (position, ignores_the_limit) in [(start, false), (unlimited, true)] {
        let opener = match opener {
            Some(opener) => Some(opener),
            None => solver.best_of_shortlist(&position, progress)?.map(|best| &lists[best.guess]),
        };
        if let Some(tree) =
            opener.map(|opener| solver.tree(&position, opener, progress)).transpose()?.flatten()
        {
            return Ok(Simulation { tree, ignores_the_limit });
        }
    }
    Err(Error::Unsound("there is no strategy even without a limit".into()))
}

struct Walk<'a> {
    lists: &'a Lists,
    weights: Option<&'a [u64]>,
    choose: &'a (dyn Fn(&Chooser) -> usize + Sync),
    progress: &'a dyn Progress,
}

impl Walk<'_> {
    fn grow(&self, position: &Position, opener: Option<&Word>) -> Tree {
        let Self { lists, weights, .. } = *self;
        let guess = opener.unwrap_or_else(|| match position.answers[..] {
            [only] => &lists[only],
            _ => &lists[(self.choose)(&Chooser { lists, position, weights })],
        });
        let can_win =
            position.answers.iter().any(|&word| lists.is_answer(word) && lists[word] == *guess);
        self.progress.advance(can_win.into());

        let mut outcomes = position.outcomes(lists, guess);
        outcomes.retain(|(_, next)| next.answers.iter().any(|&word| lists.is_answer(word)));
        let next = outcomes
            .par_iter()
            .with_max_len(1)
            .map(|(pattern, next)| (*pattern, self.grow(next, None)));
        Tree { guess: guess.clone(), can_win, next: next.collect() }
    }
}
