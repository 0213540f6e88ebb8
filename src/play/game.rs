//! A game in progress, on one board or several.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Board;
use crate::error::{Error, Result};
use crate::game::{Clue, Goal, Mode, Pattern, Position, Round, Rules, Word, grouped};
use crate::lists::{Lists, pattern_for};

/// A game in progress. On several boards, as in Quordle, the same guesses are played against different secrets.
///
/// ```
/// use wordlab::{BuiltIn, Game, Lab, Lists, Rules};
///
/// let lab = Lab::new(Lists::built_in(BuiltIn::Classic)?);
/// let start = Game::on_boards(&lab, Rules::for_boards(2), 2)?;
/// let game = start.after(start.round("crane:bbggb,ggggb")?)?;
/// assert_eq!(lab.advise(&game, 1, &())?.suggestions[0].word.as_str(), "crank");
/// # Ok::<(), wordlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(super) lists: &'a Lists,
    boards: Vec<Arc<Board<'a>>>,
    rounds: Vec<Round>,
}

impl<'a> Game<'a> {
    /// The most boards in a game.
    pub const MOST_BOARDS: usize = 32;

    /// A game of one board, after `clues`. If no allowed word fits them, the error says which clue is at fault and
    /// which one-tile corrections would fit.
    pub fn new(lists: &'a Lists, rules: Rules, clues: &[Clue]) -> Result<Self> {
        let board = clues.iter().fold(Board::new(lists, rules), |board, clue| board.with(clue));
        Ok(Self {
            lists,
            boards: vec![board.checked()?.into()],
            rounds: clues.iter().map(Round::from).collect(),
        })
    }

    /// The start of a game on so many `boards`. Only one board can have a mode other than normal.
    pub fn on_boards(lists: &'a Lists, rules: Rules, boards: usize) -> Result<Self> {
        if !(1..=Self::MOST_BOARDS.min(lists.answers().len())).contains(&boards) {
            return Err(Error::Boards(boards));
        }
        if boards > 1 && rules.mode != Mode::Normal {
            return Err(Error::ModeOnBoards(rules.mode));
        }
        let rules = if boards > 1 { Rules { goal: Goal::Average, ..rules } } else { rules };
        let board = Arc::new(Board::new(lists, rules));
        Ok(Self { lists, boards: vec![board; boards], rounds: Vec::new() })
    }

    /// Reads the next clue, like `crane:bbggb,-,bybbb`. The boards that are won may all be left out.
    pub fn round(&self, text: &str) -> Result<Round> {
        if self.boards.len() == 1 {
            return self.lists.clue(text).map(|clue| Round::from(&clue));
        }
        let (guess, colours) = self.lists.guess_and_colours(text)?;
        let parts =
            colours.split(|c: char| c == ',' || c.is_whitespace() && !colours.contains(','));
        let read = |part: &str| (part != "-").then(|| pattern_for(&guess, part, part)).transpose();
        let parts = parts.map(str::trim).filter(|part| !part.is_empty());
        let mut patterns: Vec<_> = parts.map(read).collect::<Result<_>>()?;
        if patterns.len() == self.open().count() {
            let mut given = patterns.into_iter();
            patterns = self
                .boards()
                .map(|board| if board.is_won() { None } else { given.next()? })
                .collect();
        }
        Ok(Round { guess, patterns })
    }

    /// The game one guess later. It fails as [`new`](Self::new) does, naming the board if there are several.
    pub fn after(&self, round: impl Into<Round>) -> Result<Self> {
        let (mut round, mut game): (Round, _) = (round.into(), self.clone());
        let count = self.boards.len();
        if round.patterns.len() != count {
            return Err(Error::Patterns { text: round.to_string(), boards: count });
        }
        for (index, (board, pattern)) in game.boards.iter_mut().zip(&mut round.patterns).enumerate()
        {
            let next = match (*pattern, board.clues().last()) {
                // Whatever colours a board is given after its win are no clue.
                _ if board.is_won() && !self.is_won() => {
                    *pattern = None;
                    continue;
                }
                (_, Some(win)) if board.is_won() => Err(Error::ClueAfterWin(win.clone())),
                (Some(pattern), _) => {
                    board.with(&Clue { guess: round.guess.clone(), pattern }).checked()
                }
                (None, _) => Err(Error::NotWon),
            };
            let named = |fault: Error| match count {
                1 => fault,
                _ => Error::OnBoard { board: index, fault: fault.into() },
            };
            *board = next.map_err(named)?.into();
        }
        game.rounds.push(round);
        Ok(game)
    }

    /// Plays `guess` in several `games` that have come this far, each with its `secrets`. Those that get the same
    /// colours stay together, the most first.
    pub(super) fn after_each<'s>(
        &self,
        guess: &Word,
        games: &[usize],
        secrets: impl Fn(usize) -> &'s [Word],
    ) -> Vec<(Self, Vec<usize>)> {
        let is_open = Vec::from_iter(self.boards().map(|board| !board.is_won()));
        let groups = grouped(games, |game| {
            let boards = is_open.iter().zip(secrets(game));
            Vec::from_iter(
                boards.map(|(is_open, secret)| is_open.then(|| Pattern::of(guess, secret))),
            )
        });
        let outcomes = self.boards().enumerate().map(|(index, board)| {
            let outcomes =
                board.after_each(guess, groups.iter().filter_map(|(patterns, _)| patterns[index]));
            BTreeMap::from_iter(
                outcomes.into_iter().map(|(pattern, board)| (pattern, Arc::new(board))),
            )
        });
        let outcomes = Vec::from_iter(outcomes);
        let next = |(patterns, games): (Vec<Option<Pattern>>, _)| {
            let mut game = self.clone();
            for ((board, outcomes), pattern) in game.boards.iter_mut().zip(&outcomes).zip(&patterns)
            {
                pattern.inspect(|pattern| *board = outcomes[pattern].clone());
            }
            game.rounds.push(Round { guess: guess.clone(), patterns });
            (game, games)
        };
        groups.into_iter().map(next).collect()
    }

    pub(super) fn blind(self) -> Self {
        Self { boards: self.boards().map(|board| board.blind().into()).collect(), ..self }
    }

    /// Each board.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = &Board<'a>> {
        self.boards.iter().map(|board| &**board)
    }

    /// The board that has had every guess: in a game of one, that one.
    pub fn board(&self) -> &Board<'a> {
        self.boards().max_by_key(|board| board.clues().len()).expect("a game has a board")
    }

    /// Where that board stands.
    pub fn position(&self) -> &Position<'a> {
        self.board().position()
    }

    /// The guesses so far, with their colours.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether every board is won.
    pub fn is_won(&self) -> bool {
        self.open().next().is_none()
    }

    pub(super) fn open(&self) -> impl Iterator<Item = &Board<'a>> {
        self.boards().filter(|board| !board.is_won())
    }
}
