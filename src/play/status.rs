//! A game in progress, as a player wants to see it.

use serde::Serialize;

use super::{Advice, Board, Game, Note, Suggestion};
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Goal, Limit, Position, Round, Word};
use crate::lab::{Effort, Lab};
use crate::solver::Figure;

/// All that a player wants to know about a game in progress.
#[derive(Clone, Debug)]
pub struct Status {
    /// The clues so far.
    pub clues: Vec<Round>,
    /// Whether every board is won.
    pub won: bool,
    /// How many guesses remain.
    pub guesses_left: Limit,
    /// What the advice is for, counting guesses from now.
    pub goal: Goal,
    /// If that is not the average, what playing for the average would take.
    pub for_the_average: Option<Figure>,
    /// What fits on each board.
    pub boards: Vec<Fitting>,
    /// Whether the advice for one board counts the words by their weights.
    pub weighted: bool,
    /// What to play next.
    pub advice: Advice,
    /// The best [familiar](crate::Lists::is_familiar) word. Its figure is exact only if it is proven best of those.
    pub best_familiar: Option<Suggestion>,
    /// On one board, the best word that may be the answer, likewise.
    pub best_answer: Option<Suggestion>,
    /// What the player may have mistyped.
    pub notes: Vec<Note>,
}

/// The words that fit on one [`Board`].
#[derive(Clone, Debug, Serialize)]
pub struct Fitting {
    /// As [`Board::is_won`].
    pub won: bool,
    /// As [`Board::answers`].
    pub answers: Vec<Word>,
    /// As [`Board::other_words`].
    pub other_words: Vec<Word>,
}

impl Board<'_> {
    /// Its words, which take no search.
    pub fn fitting(&self) -> Fitting {
        Fitting { won: self.is_won(), answers: self.answers(), other_words: self.other_words() }
    }
}

impl Game<'_> {
    /// What the player may have mistyped.
    pub fn notes(&self) -> Vec<Note> {
        let words = self.rounds().iter().map(|round| &round.guess);
        let unknown =
            words.filter(|word| self.lists.find(word).is_none()).cloned().map(Note::NotAllowed);
        let broke = |word: &Word| Note::BrokeMode(word.clone(), self.position().mode());
        unknown.chain(self.board().illegal.iter().map(broke)).collect()
    }
}

impl Lab {
    /// The words that fit, and up to `count` guesses to play.
    pub fn status(&self, game: &Game, count: usize, progress: &dyn Progress) -> Result<Status> {
        let advice = self.advise(game, count, progress)?;
        let best_of = |is_wanted: &dyn Fn(usize) -> bool| -> Result<_> {
            let among = |advice: &Advice| {
                advice.suggestions.iter().find(|best| is_wanted(best.guess)).cloned()
            };
            match among(&advice) {
                None => Ok(among(&self.advise_among(game, is_wanted, count.min(1), progress)?)),
                best => Ok(best),
            }
        };
        let (is_single, open) =
            (game.boards().len() == 1, Vec::from_iter(game.open().map(Board::as_played)));
        let can_win = |guess| open.iter().any(|position| position.can_win(guess));
        let for_the_average = |position: &Position| {
            self.best(&position.with_goal(Goal::Average), 1, Effort::Prompt, &Quietly(progress))
        };
        let for_the_average =
            open.first().filter(|_| advice.figure.won_within().is_some()).map(for_the_average);
        Ok(Status {
            goal: game.position().goal(),
            for_the_average: for_the_average.transpose()?.map(|best| best.figure),
            clues: game.rounds().into(),
            won: game.is_won(),
            guesses_left: game.position().guesses_left(),
            boards: game.boards().map(Board::fitting).collect(),
            weighted: is_single && game.board().as_played().is_weighted(),
            best_familiar: best_of(&|guess| {
                self.is_familiar(guess) || !is_single && can_win(guess)
            })?,
            best_answer: if is_single { best_of(&can_win)? } else { None },
            advice,
            notes: game.notes(),
        })
    }
}
