//! What to play now.

use super::{Board, Game};
use crate::budget::{Progress, Quietly};
use crate::error::Result;
use crate::game::{Position, Word, whole_weights};
use crate::lab::{Best, Choice, Effort, Lab};
use crate::ranking::{Measure, Scorer, Split};
use crate::solver::{Figure, Prospect};

/// The best next guesses.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The guesses still to play, under perfect play. It is exact only if the first suggestion is proven best.
    pub figure: Figure,
    /// Where no strategy is sure to win in time, the best chance.
    pub win_chance: Option<f64>,
    /// Whether it is proven that no guess has a better one.
    pub is_best_chance: bool,
    /// Whether no listed answer fits, so that the advice is over the other words, common ones counting for more.
    pub over_other_words: bool,
    /// Best first. Empty if the game is won, or no word fits.
    pub suggestions: Vec<Suggestion>,
}

/// One guess to consider.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub(super) guess: usize,
    /// The guess.
    pub word: Word,
    /// The guesses still to play, this one included.
    pub figure: Figure,
    /// How it splits the words that the advice is over, summed over the open boards.
    pub split: Split,
    /// Whether it is one of them.
    pub can_win: bool,
}

impl Game<'_> {
    /// [`Lab::advise`] for a single question, from a lab that is made for it. It panics at an internal error.
    pub fn advise(&self, count: usize) -> Advice {
        Lab::new(self.lists.clone()).advise(self, count, &()).expect("the search is sound")
    }
}

impl Lab {
    /// Up to `count` guesses for a player who is waiting. Once the guesses have run out, it advises as if there
    /// were no limit.
    pub fn advise(&self, game: &Game, count: usize, progress: &dyn Progress) -> Result<Advice> {
        self.advise_among(game, &|_| true, count, progress)
    }

    /// The lists' openers that are `wanted` compete, and where that is needed, the words that can win.
    pub(super) fn advise_among(
        &self,
        game: &Game,
        wanted: &dyn Fn(usize) -> bool,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Advice> {
        let open = Vec::from_iter(game.open());
        let positions = Vec::from_iter(open.iter().map(|board| board.as_played()));
        let best = match &positions[..] {
            [_, _, ..] if count > 0 => self.best_on_boards(&positions, wanted, count, progress)?,
            [position] => {
                let mut best =
                    self.best_among(position, wanted, count, Effort::Prompt, &Quietly(progress))?;
                best.choices = self.with_ties_broken(best.choices, open[0], position);
                best
            }
            _ => Best::of(Vec::new()),
        };
        let scorers = Vec::from_iter(positions.iter().map(Scorer::new));
        let suggest = |Choice { guess, word, figure, .. }| Suggestion {
            guess,
            figure,
            split: summed(
                scorers.iter().map(|scorer| scorer.split(&word, &mut Default::default())),
            ),
            can_win: positions.iter().any(|position| position.can_win(guess)),
            word,
        };
        let suggestions = best.choices.into_iter().take(count).map(suggest);
        Ok(Advice {
            figure: best.figure,
            win_chance: best.win_chance,
            is_best_chance: best.is_best_chance,
            over_other_words: open.iter().any(|board| board.position.answers().is_empty()),
            // A guess that neither wins nor tells anything is no advice.
            suggestions: suggestions.filter(|s| s.can_win || s.split.patterns > 1).collect(),
        })
    }

    /// Of equally good guesses, the one that better splits the common other words comes first.
    fn with_ties_broken(
        &self,
        choices: Vec<Choice>,
        board: &Board,
        position: &Position,
    ) -> Vec<Choice> {
        if board.others.is_empty() || choices.len() <= 1 {
            return choices;
        }
        // An other word that shares a bucket with a listed answer has to wait until that has been
        // tried, so the listed answers count too, each as much as the commonest other word.
        let mut weights = self.likelihoods().to_vec();
        let commonest = board.others.iter().map(|&word| weights[word]).max().unwrap_or(0);
        board.position.answers().iter().for_each(|&answer| weights[answer] = commonest);
        let weights =
            whole_weights(&Vec::from_iter(weights.into_iter().map(|weight| weight as f64)));
        let all =
            position.among([board.position.answers(), &board.others].concat(), Some(&weights));
        let guesses = Vec::from_iter(choices.iter().map(|choice| choice.guess));
        let mut both =
            Vec::from_iter(choices.into_iter().zip(Scorer::new(&all).splits(&guesses, &())));
        both.sort_by_key(|(choice, split)| (choice.rank, split.sort_key(Measure::Entropy)));
        both.into_iter().map(|(choice, _)| choice).collect()
    }

    fn best_on_boards(
        &self,
        positions: &[Position],
        wanted: &dyn Fn(usize) -> bool,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Best> {
        let mut competes = vec![false; self.guesses().len()];
        self.openers().into_iter().for_each(|guess| competes[guess] = wanted(guess));
        let prospects =
            self.solver.best_on_boards(positions, &|guess| competes[guess], count, progress)?;
        let Prospect { figure, lost, .. } = prospects[0];
        let can_lose = lost > 0.0 && figure.is_exact() || lost == 1.0;
        // An exact figure in guesses is that of a strategy which always wins.
        let kept =
            prospects.iter().filter(|other| can_lose || !figure.is_exact() || other.lost == 0.0);
        let choice = |(rank, &Prospect { guess, figure, .. }): (usize, _)| {
            let figure = figure.average().filter(|_| can_lose).map_or(figure, Figure::Estimate);
            Choice { guess, rank, word: self[guess].clone(), figure }
        };
        let mut best = Best::of((1..).zip(kept).map(choice).collect());
        if can_lose {
            (best.figure, best.win_chance) = (Figure::CanLose, Some(1.0 - lost));
        }
        Ok(best)
    }
}

fn summed(splits: impl Iterator<Item = Split>) -> Split {
    splits.fold(Split::default(), |sum, split| Split {
        entropy_bits: sum.entropy_bits + split.entropy_bits,
        expected_remaining: sum.expected_remaining + split.expected_remaining,
        worst_case: sum.worst_case + split.worst_case,
        patterns: sum.patterns + split.patterns,
    })
}
