//! Playing many games with one strategy: every answer, or the real days of a history.

use jiff::civil::Date;

use super::merit::WIDTH;
use super::{Basis, Game, Played, Simulation, Strategy};
use crate::budget::{Budget, Progress};
use crate::error::{Error, Result};
use crate::game::{Clue, Limit, Mode, Position, Rules, Word};
use crate::lists::{History, Lists};
use crate::solver::{Solver, Tree};
use crate::threads::map_in_order;

/// Some seconds. Past this, perfect play gives way to the cut search.
const WORK: u64 = 10_000_000_000;

/// How a simulation is played.
#[derive(Clone, Debug, Default)]
pub struct SimulationOptions {
    /// The first guesses, played as in [`Solver::opening_total`]. Without any, the strategy picks its
    /// own opener.
    pub opening: Vec<Word>,
    /// The player does not know the answers, and takes every allowed word for possible.
    pub blind: bool,
    /// The player keeps to the mode. Games run on past the limit until they are won.
    pub rules: Rules,
    /// Seeds [`Strategy::Random`], and the secrets of several boards.
    pub seed: u64,
}

impl SimulationOptions {
    pub(super) fn start<'a>(&self, lists: &'a Lists) -> Result<Game<'a>> {
        let game = Game::new(lists, self.rules, &[])?;
        self.opening.iter().try_for_each(|word| game.position.check(word))?;
        Ok(if self.blind { game.blind() } else { game })
    }

    /// The opening that was given, or else the strategy's own opener.
    fn opening(
        &self,
        start: &Game,
        strategy: Strategy,
        notes: &mut Vec<String>,
        progress: &dyn Progress,
    ) -> Vec<Word> {
        if !self.opening.is_empty() {
            if self.opening.len() > 1 && self.rules.mode != Mode::Normal {
                let mode = self.rules.mode.name();
                notes.push(format!("the opening ends where {mode} mode forbids its next word"));
            }
            return self.opening.clone();
        }
        let opener = match strategy.choose(start.lists, &start.position, self.seed) {
            Some(opener) => start.lists[opener].clone(),
            None => {
                let mut advice = start.advise_within(1, progress);
                if !matches!(advice.basis, Basis::Exact | Basis::BestChance(_)) {
                    notes.push("the opener is the best of a shortlist, not proven best".into());
                }
                advice.suggestions.swap_remove(0).word
            }
        };
        vec![opener]
    }
}

/// Plays every answer. Games that have had the same clues share one decision. If the work is stopped,
/// the result has the games that were finished.
pub fn simulate(
    lists: &Lists,
    strategy: Strategy,
    options: &SimulationOptions,
    progress: &dyn Progress,
) -> Result<Simulation> {
    let strategy = if strategy == Strategy::Advice { Strategy::Optimal } else { strategy };
    let (game, mut notes) = (options.start(lists)?, Vec::new());
    let (start, opening) = (&game.position, options.opening(&game, strategy, &mut notes, progress));
    let tree = if strategy == Strategy::Optimal {
        searched(start, &opening, &mut notes, progress)?
    } else {
        None
    };
    let played = match tree {
        Some(tree) => {
            let play = |&answer: &usize| {
                Played::new(
                    vec![lists[answer].clone()],
                    &tree.play(&lists[answer]).unwrap_or_default(),
                )
            };
            lists.answers().iter().map(play).collect()
        }
        None => walk(lists, start, &opening, strategy, options.seed, progress),
    };
    let weights = lists.weights().map(|weights| {
        Vec::from_iter(
            played.iter().filter_map(|game| Some(weights[lists.find(&game.answers[0])?])),
        )
    });
    Ok(Simulation::new(strategy, opening, played, weights, options.rules.limit, notes))
}

/// The best strategy that there is time to find: exact or else cut short, and within the limit or else
/// past it.
fn searched(
    start: &Position,
    opening: &[Word],
    notes: &mut Vec<String>,
    progress: &dyn Progress,
) -> Result<Option<Tree>> {
    let solver = Solver::new(start.words(), Solver::DEFAULT_MEMORY)?;
    let (limit, kind) =
        (start.guesses_left(), if opening.len() > 1 { "opening" } else { "opener" });
    for position in [start.clone(), start.with_limit(Limit::Unlimited)] {
        let found = solver.opening_tree(&position, opening, &Budget::of(WORK, progress)).or_else(|_| {
            let found = solver.opening_strategy(&position, opening, WIDTH, &Budget::of(WORK, progress))?;
            notes.extend(found.as_ref().map(|_| "exact search would take long, so this is a real strategy that may not be the best".into()));
            Ok(found.map(|(tree, _)| tree))
        });
        match found {
            Ok(Some(tree)) => return Ok(Some(tree)),
            Ok(None) => notes.push(format!("no strategy from this {kind} always wins within {limit}, so this one has no limit")),
            Err(error @ Error::Unsound(_)) => return Err(error),
            Err(_) if position.guesses_left() == limit => notes.push(format!("no strategy that always wins within {limit} was found in time, so this one has no limit")),
            Err(_) => {}
        }
    }
    notes.push("the game is too large to search, so this plays by entropy".into());
    Ok(None)
}

/// The next word of an `opening`, if the words `played` have kept to it and the mode allows that.
fn next_of<'w>(opening: &'w [Word], played: &[&Word], position: &Position) -> Option<&'w Word> {
    let has_kept_to_it = opening.iter().zip(played).all(|(word, &played)| word == played);
    opening.get(played.len()).filter(|word| has_kept_to_it && position.allows(word))
}

/// Plays a turn at a time, since a game among near-identical words may take thousands.
fn walk(
    lists: &Lists,
    start: &Position,
    opening: &[Word],
    strategy: Strategy,
    seed: u64,
    progress: &dyn Progress,
) -> Vec<Played> {
    let strategy = if strategy == Strategy::Optimal { Strategy::Entropy } else { strategy };
    progress.start(&format!("Playing {}", strategy.name()), lists.answers().len() as u64);
    let (mut played, mut games) = (Vec::new(), vec![(start.clone(), vec![&opening[0]])]);
    while !games.is_empty() {
        let mut open = Vec::new();
        for (position, words) in &games {
            let mut buckets = position.buckets(words[words.len() - 1]);
            buckets
                .retain(|bucket| bucket.next.answers().iter().any(|&word| lists.is_answer(word)));
            for bucket in buckets {
                match bucket.pattern.is_win() {
                    true => played.push((bucket.next.answers()[0], words.clone())),
                    false => open.push((bucket.next, words)),
                }
                progress.advance(bucket.pattern.is_win().into());
            }
        }
        let next = map_in_order(&open, progress, |(position, words)| {
            progress.spend((position.answers().len() * lists.guesses().len()) as u64).ok()?;
            let guess = match next_of(opening, words, position) {
                Some(word) => word,
                None => &lists[strategy.choose(lists, position, seed)?],
            };
            Some((position.clone(), [words, &[guess][..]].concat()))
        });
        games = next.into_iter().flatten().collect();
    }
    played.sort_by_cached_key(|&(answer, _)| answer);
    played.iter().map(|(answer, words)| Played::new(vec![lists[*answer].clone()], words)).collect()
}

/// Plays the real days of a history from `since` until the day before `until`. Each day has the lists of
/// [`Lists::on_day`], and so knows only the days before it. All have the first day's opening, and
/// [`Strategy::Optimal`] follows [`Game::advise`].
pub fn replay_days(
    lists: &Lists,
    history: &History,
    [since, until]: [Date; 2],
    strategy: Strategy,
    options: &SimulationOptions,
    progress: &dyn Progress,
) -> Result<Simulation> {
    let days = Vec::from_iter(history.days()?.filter(|(day, _)| (since..until).contains(day)));
    let (first, mut notes) = (lists.on_day(history, since)?, Vec::new());
    let opening = options.opening(&options.start(&first)?, strategy, &mut notes, progress);
    progress.start(&format!("Playing {}", strategy.name()), days.len() as u64);
    let played = map_in_order(&days, progress, |&(day, answer)| {
        if progress.spend(0).is_err() {
            return Ok(None);
        }
        let lists = lists.on_day(history, day)?;
        lists.check_length(answer)?;
        let (mut game, mut words) = (options.start(&lists)?, vec![&opening[0]]);
        while let Some(&guess) = words.last().filter(|&&guess| guess != answer) {
            game = game.with(&Clue::of(guess, answer));
            let position = game.as_played();
            if let Some(word) = next_of(&opening, &words, &position) {
                words.push(word);
                continue;
            }
            let next = (!position.answers().is_empty())
                .then(|| strategy.choose(&lists, &position, options.seed));
            let advised =
                || game.advise_within(1, progress).suggestions.first().map(|best| best.guess);
            // A secret that is no allowed word cannot be found.
            let Some(next) = next.flatten().or_else(advised) else { break };
            words.push(&lists[next]);
        }
        progress.advance(1);
        Ok(progress
            .spend(0)
            .ok()
            .map(|()| Played { day: Some(day), ..Played::new(vec![answer.clone()], &words) }))
    });
    let played = played.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    Ok(Simulation::new(strategy, opening, played, None, options.rules.limit, notes))
}
