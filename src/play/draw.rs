//! Playing games on several boards, whose secrets are too many to try in every combination.

use super::boards::advise;
use super::{Boards, Game, Played, Simulation, SimulationOptions, Strategy};
use crate::budget::{Progress, Quietly};
use crate::error::{Error, Result};
use crate::game::{Clue, Pattern, Word};
use crate::lists::Lists;
use crate::phrase::counted;
use crate::solver::{Solver, sure_win};
use crate::threads::map_in_order;

/// For its secret, in the draw and in the result, and its share of the game's row in a file.
const BYTES_A_BOARD: u64 = 250;

/// Plays so many `games` on so many `boards`, with secrets that differ and are drawn by the seed and the
/// weights. [`Strategy::Advice`] follows [`Boards::status`], and stands in for perfect play, which is out
/// of reach. The others play the board with the fewest answers as if it were alone. If the work is
/// stopped, the result has the games that were finished.
pub fn simulate_boards(
    lists: &Lists,
    [boards, games]: [usize; 2],
    strategy: Strategy,
    options: &SimulationOptions,
    progress: &dyn Progress,
) -> Result<Simulation> {
    Boards::check(lists, options.rules, boards)?;
    let bytes = (games as u64).saturating_mul(BYTES_A_BOARD * (boards as u64 + 2));
    crate::memory::check(bytes, || format!("keeping {}", counted(games, "game")))?;
    let (start, solver) = (options.start(lists)?, &Solver::with_memory(lists, 0));
    let strategy = if strategy == Strategy::Optimal { Strategy::Advice } else { strategy };
    let choose = |open: &[&Game]| {
        let positions = Vec::from_iter(open.iter().map(|game| game.position.clone()));
        let smallest = positions.iter().min_by_key(|position| position.answers().len());
        let own = sure_win(&positions).or_else(|| strategy.choose(lists, smallest?, options.seed));
        let advised = || {
            Result::<_>::Ok(
                advise(open, solver, 1, &|_| true, &Quietly(progress))?.suggestions[0].guess,
            )
        };
        own.map_or_else(advised, Ok).map(|guess| &lists[guess])
    };
    let opening = match &options.opening[..] {
        [] => vec![choose(&vec![&start; boards])?.clone()],
        given => given.to_vec(),
    };

    let mut random = fastrand::Rng::with_seed(options.seed);
    let secrets: Vec<_> =
        (0..games).map(|_| draw(lists, boards, &mut random)).collect::<Result<_>>()?;
    // Sifting the whole list by the first clue is most of the work of a game, so that is shared.
    let firsts = start.after_each(&opening[0]);
    let after_opener = |secret: &Word| {
        let pattern = Pattern::of(&opening[0], secret);
        firsts[firsts.partition_point(|game| game.clues()[0].pattern < pattern)].clone()
    };
    progress.start(&format!("Playing {}", strategy.name()), games as u64);
    let played = map_in_order(&secrets, progress, |secrets: &Vec<Word>| {
        if progress.spend(0).is_err() {
            return Ok(None);
        }
        let first = |secret| (after_opener(secret), secret);
        let (mut open, mut words) = (Vec::from_iter(secrets.iter().map(first)), vec![&opening[0]]);
        loop {
            open.retain(|(_, secret)| *secret != words[words.len() - 1]);
            if open.is_empty() {
                progress.advance(1);
                return Ok(Some(Played::new(secrets.clone(), &words)));
            }
            let games = Vec::from_iter(open.iter().map(|(game, _)| game));
            let guess = opening.get(words.len()).map_or_else(|| choose(&games), Ok)?;
            open.iter_mut().for_each(|(game, secret)| *game = game.with(&Clue::of(guess, secret)));
            words.push(guess);
        }
    });
    let played = played.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    let all = Simulation::new(strategy, opening, played, None, options.rules.limit, Vec::new());
    Ok(Simulation {
        boards,
        standard_error: all.error_of_sample(),
        weighted: lists.is_weighted(),
        ..all
    })
}

/// Each secret is drawn by weight from the answers that are left.
fn draw(lists: &Lists, boards: usize, random: &mut fastrand::Rng) -> Result<Vec<Word>> {
    let weight = |&answer: &usize| lists.weights().map_or(1, |weights| weights[answer]);
    let mut weights = Vec::from_iter(lists.answers().iter().map(weight));
    let mut left: u64 = weights.iter().sum();
    let secret = |_| {
        let mut ticket = (left > 0).then(|| random.u64(..left))?;
        let index = weights
            .iter()
            .position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none())?;
        left -= std::mem::take(&mut weights[index]);
        Some(lists[lists.answers()[index]].clone())
    };
    (0..boards).map(secret).collect::<Option<_>>().ok_or(Error::TooFewSecrets(boards))
}
