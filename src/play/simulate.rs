//! Playing many games with one strategy.

use jiff::civil::Date;

use super::player::Player;
use super::{Game, Note, Played, Simulation, Strategy};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Limit, Mode, Position, Rules, Word};
use crate::lab::{Effort, Lab};
use crate::lists::{History, Lists};
use crate::phrase::counted;
use crate::solver::{Figure, Tree};
use crate::threads::map_in_order;

/// For its secret, in the draw and in the result, its place among the open games, and its share of a row in a file.
const BYTES_A_BOARD: u64 = 400;

/// What a simulation plays against.
#[derive(Clone, Copy, Debug, Default)]
pub enum Secrets<'a> {
    /// Each answer once.
    #[default]
    EveryAnswer,
    /// So many games on so many boards, with secrets that differ and are drawn by the seed and the weights.
    #[allow(missing_docs)]
    Drawn { games: usize, boards: usize },
    /// The real days of a history from `since` to the day before `until`. Each has the lists of [`Lab::on_day`],
    /// and so knows only the days before it. All have the first day's opening.
    #[allow(missing_docs)]
    Days { history: &'a History, since: Date, until: Date },
}

/// How a simulation is played.
#[derive(Clone, Debug, Default)]
pub struct SimulationOptions<'a> {
    /// The games to play.
    pub secrets: Secrets<'a>,
    /// The first guesses, played as in [`Lab::cost`]. Without any, the strategy picks its own opener.
    pub opening: Vec<Word>,
    /// The player does not know the answers, and takes every allowed word for possible.
    pub blind: bool,
    /// The player keeps to the mode. Games run on past the limit until they are won.
    pub rules: Rules,
    /// Seeds [`Strategy::Random`], and the draw of secrets.
    pub seed: u64,
}

impl SimulationOptions<'_> {
    fn start<'a>(&self, lists: &'a Lists) -> Result<Game<'a>> {
        let boards = if let Secrets::Drawn { boards, .. } = self.secrets { boards } else { 1 };
        let game = Game::on_boards(lists, self.rules, boards)?;
        self.opening.iter().try_for_each(|word| game.position().check(word))?;
        Ok(if self.blind { game.blind() } else { game })
    }
}

impl Lab {
    /// Plays games with one strategy. Against every answer, [`Strategy::Optimal`] is the best whole strategy that
    /// there is time to find, and otherwise it follows [`advise`](Self::advise). If the work is stopped, the result
    /// has the games that were finished.
    pub fn simulate(
        &self,
        strategy: Strategy,
        options: &SimulationOptions,
        progress: &dyn Progress,
    ) -> Result<Simulation> {
        let strategy = match (strategy, options.secrets) {
            (Strategy::Optimal, Secrets::Drawn { .. }) => Strategy::Advice,
            (Strategy::Advice, Secrets::EveryAnswer) => Strategy::Optimal,
            _ => strategy,
        };
        let lab = &match options.secrets {
            Secrets::Days { history, since, .. } => self.on_day(history, since)?,
            _ => self.clone(),
        };
        let (start, mut notes) = (&options.start(lab)?, Vec::new());
        let mut player = Player { lab, opening: &[], tree: None, strategy, seed: options.seed };
        let opening = match &options.opening[..] {
            [] => Vec::from_iter(player.choose(start, progress)?),
            given => given.to_vec(),
        };
        player.opening = &opening;
        if opening.len() > 1 && options.rules.mode != Mode::Normal {
            notes.push(Note::OpeningMayEnd(options.rules.mode));
        }
        if options.opening.is_empty() && strategy == Strategy::Optimal {
            notes.extend(
                (!lab.advise(start, 1, progress)?.figure.is_proven())
                    .then_some(Note::OpenerNotProven),
            );
        }

        let begin =
            |games: usize| progress.start(&format!("Playing {}", strategy.name()), games as u64);
        let played = match options.secrets {
            Secrets::EveryAnswer => {
                let searches = strategy == Strategy::Optimal;
                let tree = searches
                    .then(|| lab.whole_strategy(start.position(), &opening, &mut notes, progress));
                let tree = tree.transpose()?.flatten();
                let strategy = if searches { Strategy::Entropy } else { strategy };
                let secrets =
                    Vec::from_iter(lab.answers().iter().map(|&answer| vec![lab[answer].clone()]));
                begin(secrets.len());
                Player { tree: tree.as_ref(), strategy, ..player }
                    .play(start, &secrets, progress)?
            }
            Secrets::Drawn { games, boards } => {
                let secrets = draw(lab, games, boards, options.seed)?;
                begin(games);
                player.play(start, &secrets, progress)?
            }
            Secrets::Days { history, since, until } => {
                let days =
                    Vec::from_iter(history.days()?.filter(|(day, _)| (since..until).contains(day)));
                begin(days.len());
                let played = map_in_order(&days, progress, |&(day, answer)| {
                    let lab = &self.on_day(history, day)?;
                    lab.check_length(answer)?;
                    let game = Player { lab, ..player }.play(
                        &options.start(lab)?,
                        &[vec![answer.clone()]],
                        progress,
                    )?;
                    Ok(game.into_iter().map(move |game| Played { day: Some(day), ..game }))
                });
                played.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
            }
        };
        Ok(Simulation::new(lab, strategy, options, opening, played, notes))
    }

    /// The best strategy that there is time to find: within the limit, or else past it.
    fn whole_strategy(
        &self,
        start: &Position,
        opening: &[Word],
        notes: &mut Vec<Note>,
        progress: &dyn Progress,
    ) -> Result<Option<Tree>> {
        let limit = start.guesses_left();
        let mut found = self.strategy(start, opening, Effort::Patient, progress)?;
        if let (figure, None) = found {
            let words = opening.len();
            notes.push(if figure == Figure::CanLose {
                Note::CanLose { words, limit }
            } else {
                Note::NoneFound(limit)
            });
            found = self.strategy(
                &start.with_limit(Limit::Unlimited),
                opening,
                Effort::Patient,
                progress,
            )?;
        }
        notes.extend(match found.0 {
            figure if figure.is_exact() => None,
            figure if figure.has_a_strategy() => Some(Note::CutShort),
            _ => Some(Note::TooLarge),
        });
        Ok(found.1)
    }
}

/// For each game, each secret is drawn by weight from the answers that are left.
fn draw(lists: &Lists, games: usize, boards: usize, seed: u64) -> Result<Vec<Vec<Word>>> {
    let bytes = (games as u64).saturating_mul(BYTES_A_BOARD * (boards as u64 + 2));
    crate::memory::check(bytes, || format!("keeping {}", counted(games, "game")))?;
    let (start, mut random) = (Position::start(lists), fastrand::Rng::with_seed(seed));
    let game = |_| {
        let mut weights =
            Vec::from_iter(lists.answers().iter().map(|&answer| start.weight_of_answer(answer)));
        let mut left: u64 = weights.iter().sum();
        let secret = |_| {
            let mut ticket = (left > 0).then(|| random.u64(..left))?;
            let is_drawn =
                |&weight: &u64| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none();
            let index = weights.iter().position(is_drawn)?;
            left -= std::mem::take(&mut weights[index]);
            Some(lists[lists.answers()[index]].clone())
        };
        (0..boards).map(secret).collect::<Option<_>>().ok_or(Error::TooFewSecrets(boards))
    };
    (0..games).map(game).collect()
}
