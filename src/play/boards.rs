//! A game on several boards, such as Dordle, Quordle or Octordle.

use serde::Serialize;

use super::{Advice, Basis, Game, Suggestion};
use crate::budget::Progress;
use crate::error::{Error, Result};
use crate::game::{Clue, Limit, Mode, Position, Round, Rules, Word};
use crate::lists::{Lists, pattern_for};
use crate::ranking::{Scorer, Split};
use crate::solver::Solver;

/// A [`Game`] for each board, all with the same guesses. The secrets differ from each other.
///
/// ```
/// use wordlab::{Boards, BuiltIn, Lists, Rules};
///
/// let lists = Lists::built_in(BuiltIn::Classic)?;
/// let start = Boards::new(&lists, Rules::for_boards(2), 2)?;
/// let game = start.after(&start.round("crane:bbggb,ggggb")?)?;
/// let game = game.after(&game.round("piano:bbggg,bbggb")?)?;
/// assert_eq!(game.status(1, &())?.advice.suggestions[0].word.as_str(), "crank");
/// # Ok::<(), wordlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards<'a> {
    pub(super) games: Vec<Game<'a>>,
    pub(super) rounds: Vec<Round>,
}

/// All that a player wants to know about a game on several boards.
#[derive(Clone, Debug, Serialize)]
pub struct BoardsStatus {
    /// The clues so far.
    pub clues: Vec<Round>,
    /// Whether every board is won.
    pub won: bool,
    /// How many guesses remain.
    pub guesses_left: Limit,
    /// What fits on each.
    pub boards: Vec<Board>,
    /// What to play next. Its guesses count until every board is won, and its measures are sums over the
    /// open boards.
    #[serde(flatten)]
    pub advice: Advice,
    /// The best of the [familiar](Lists::is_familiar) words and those that may be an answer.
    pub best_familiar: Option<Suggestion>,
    /// What the player may have mistyped.
    pub notes: Vec<String>,
}

/// One board of a [`BoardsStatus`].
#[derive(Clone, Debug, Serialize)]
pub struct Board {
    /// As [`Game::is_won`].
    pub won: bool,
    /// As [`Game::answers`].
    pub answers: Vec<Word>,
    /// As [`Game::other_words`].
    pub other_words: Vec<Word>,
}

impl<'a> Boards<'a> {
    /// The most boards in a game.
    pub const MOST: usize = 32;

    /// The start of a game. Only one board can have a mode other than normal.
    pub fn new(lists: &'a Lists, rules: Rules, boards: usize) -> Result<Self> {
        Self::check(lists, rules, boards)?;
        Ok(Self { games: vec![Game::new(lists, rules, &[])?; boards], rounds: Vec::new() })
    }

    pub(super) fn check(lists: &Lists, rules: Rules, boards: usize) -> Result<()> {
        match rules.mode {
            _ if !(1..=Self::MOST.min(lists.answers().len())).contains(&boards) => {
                Err(Error::Boards(boards))
            }
            mode if boards > 1 && mode != Mode::Normal => Err(Error::ModeOnBoards(mode)),
            _ => Ok(()),
        }
    }

    /// Reads the next clue, like `crane:bbggb,-,bybbb`. The boards that are won may all be left out.
    pub fn round(&self, text: &str) -> Result<Round> {
        let (lists, boards) = (self.games[0].lists, self.games.len());
        if boards == 1 {
            return lists.clue(text).map(Round::from);
        }
        let (guess, colours) = lists.guess_and_colours(text)?;
        let parts =
            colours.split(|c: char| c == ',' || c.is_whitespace() && !colours.contains(','));
        let read = |part: &str| (part != "-").then(|| pattern_for(&guess, part, part)).transpose();
        let parts = parts.map(str::trim).filter(|part| !part.is_empty());
        let mut patterns: Vec<_> = parts.map(read).collect::<Result<_>>()?;
        if patterns.len() == self.open().count() {
            let mut given = patterns.into_iter();
            patterns =
                self.games.iter().map(|g| if g.is_won() { None } else { given.next()? }).collect();
        }
        Ok(Round { guess, patterns })
    }

    /// The game one guess later. It fails as [`Game::after`] does, naming the board if there are several.
    pub fn after(&self, round: &Round) -> Result<Self> {
        let boards = self.games.len();
        if round.patterns.len() != boards {
            return Err(Error::Patterns { text: round.to_string(), boards });
        }
        let after = |(board, game): (usize, &Game<'a>)| {
            let next = match round.patterns[board] {
                _ if game.is_won() && !self.is_won() => Ok(game.clone()),
                Some(pattern) => game.after(&Clue { guess: round.guess.clone(), pattern }),
                None if game.is_won() => {
                    Err(Error::ClueAfterWin(game.clues()[game.clues().len() - 1].clone()))
                }
                None => Err(Error::NotWon),
            };
            next.map_err(|fault| {
                if boards == 1 { fault } else { Error::OnBoard { board, fault: fault.into() } }
            })
        };
        let games = self.games.iter().enumerate().map(after).collect::<Result<_>>()?;
        // Whatever colours a board was given after its win are no clue.
        let patterns = self.games.iter().zip(&round.patterns);
        let patterns = patterns.map(|(game, pattern)| pattern.filter(|_| !game.is_won())).collect();
        let round = Round { guess: round.guess.clone(), patterns };
        Ok(Self { games, rounds: [&self.rounds, &[round][..]].concat() })
    }

    /// Each board's own game, which ends when it is won.
    pub fn games(&self) -> &[Game<'a>] {
        &self.games
    }

    /// The clues so far.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether every board is won.
    pub fn is_won(&self) -> bool {
        self.open().next().is_none()
    }

    fn open(&self) -> impl Iterator<Item = &Game<'a>> {
        self.games.iter().filter(|game| !game.is_won())
    }

    /// The words that fit on each board, and up to `count` guesses for the game as a whole. With one board
    /// left, they are those of [`Game::advise`].
    pub fn status(&self, count: usize, progress: &dyn Progress) -> Result<BoardsStatus> {
        let lists = self.games[0].lists;
        let (solver, open) = (&Solver::with_memory(lists, 0), &Vec::from_iter(self.open()));
        let advice = advise(open, solver, count, &|_| true, progress)?;
        let is_familiar = |best: &&Suggestion| best.can_win || lists.is_familiar(best.guess);
        let mut best_familiar = advice.suggestions.iter().find(is_familiar).cloned();
        if best_familiar.is_none() {
            let familiar =
                advise(open, solver, count.min(1), &|guess| lists.is_familiar(guess), progress)?;
            best_familiar = familiar.suggestions.into_iter().next();
        }
        let board = |game: &Game| Board {
            won: game.is_won(),
            answers: lists.spell(&game.answers()),
            other_words: lists.spell(&game.other_words()),
        };
        let longest =
            self.games.iter().max_by_key(|game| game.clues().len()).unwrap_or(&self.games[0]);
        Ok(BoardsStatus {
            clues: self.rounds.clone(),
            won: self.is_won(),
            guesses_left: longest.position.guesses_left(),
            boards: self.games.iter().map(board).collect(),
            advice,
            best_familiar,
            notes: longest.notes(),
        })
    }
}

/// Advice for the `open` boards. The lists' openers that are `wanted` compete, and the words that can win.
pub(super) fn advise(
    open: &[&Game],
    solver: &Solver,
    count: usize,
    wanted: &dyn Fn(usize) -> bool,
    progress: &dyn Progress,
) -> Result<Advice> {
    let lists = match open {
        [game] => return Ok(game.advise_by(&game.judge(progress), count, wanted)),
        [game, ..] if count > 0 => game.lists,
        _ => {
            return Ok(Advice {
                basis: Basis::Exact,
                over_other_words: false,
                suggestions: Vec::new(),
            });
        }
    };
    let positions = Vec::from_iter(open.iter().map(|game| game.as_played()));
    let mut competes = vec![false; lists.guesses().len()];
    lists.openers().into_iter().for_each(|guess| competes[guess] = wanted(guess));
    let prospects = solver.best_on_boards(&positions, &|guess| competes[guess], count, progress)?;
    let lost = prospects.guesses[0].0.lost;
    let basis = match prospects.is_exact {
        _ if !open[0].position.guesses_left().allows(prospects.wins) => Basis::BestChance(0.0),
        false => Basis::Estimate,
        true if lost > 0.0 => Basis::BestChance(1.0 - lost),
        true => Basis::Exact,
    };
    let scorers = Vec::from_iter(positions.iter().map(Scorer::new));
    // An exact figure in guesses is that of a strategy which always wins, if any does.
    let guesses = prospects
        .guesses
        .iter()
        .filter(|(outlook, _)| basis != Basis::Exact || outlook.lost == 0.0);
    let suggestions = guesses.map(|&(outlook, guess)| Suggestion {
        guess,
        word: lists[guess].clone(),
        expected_guesses: Some(prospects.wins as f64 + outlook.misses),
        split: summed(
            scorers.iter().map(|scorer| scorer.split(&lists[guess], &mut Default::default())),
        ),
        can_win: positions.iter().any(|position: &Position| position.can_win(guess)),
    });
    let over_other_words = open.iter().any(|game| game.position.answers().is_empty());
    Ok(Advice { basis, over_other_words, suggestions: suggestions.collect() })
}

fn summed(splits: impl Iterator<Item = Split>) -> Split {
    splits.fold(Split::default(), |sum, split| Split {
        entropy_bits: sum.entropy_bits + split.entropy_bits,
        expected_remaining: sum.expected_remaining + split.expected_remaining,
        worst_case: sum.worst_case + split.worst_case,
        patterns: sum.patterns + split.patterns,
    })
}
