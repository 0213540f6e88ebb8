//! A whole strategy, and its check by replay.

use rayon::prelude::*;

use super::{Solver, unlimited};
use crate::{Error, Lists, Pattern, Position, Progress, Result, Word};

/// What to play, and what to play next after each pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The word to play.
    pub guess: Word,
    /// Whether it may be the secret.
    pub can_win: bool,
    /// What follows each other pattern that it can get, the likeliest first.
    pub next: Vec<(Pattern, Tree)>,
}

impl Solver<'_> {
    /// An optimal strategy that starts with `guess`, or `None` if none always wins. Of equally good
    /// guesses it plays one that can win, and then the first in code point order.
    ///
    /// The strategy is replayed against every answer by the plain rules before it is returned.
    pub fn tree(
        &self,
        position: &Position,
        guess: &Word,
        progress: &dyn Progress,
    ) -> Result<Option<Tree>> {
        let Some(total) = self.total(position, guess, progress)? else { return Ok(None) };
        let tree = self.grow(position, guess, &position.legal_guesses(self.search.lists))?;
        tree.check(self.search.lists, position, total)?;
        Ok(Some(tree))
    }

    fn grow(&self, position: &Position, guess: &Word, useful: &[usize]) -> Result<Tree> {
        let lists = self.search.lists;
        let outcomes = position.outcomes(lists, guess);
        let can_win = outcomes.iter().map(|(_, next)| next.answers.len()).sum::<usize>()
            < position.answers.len();
        let branch = |(pattern, next): &(Pattern, Position)| {
            let best = unlimited(self.search.first_best(next, useful));
            let (best, useful) =
                best.ok_or_else(|| Error::Unsound(format!("nothing follows {guess}:{pattern}")))?;
            Ok((*pattern, self.grow(next, &lists[best], &useful)?))
        };
        let next = outcomes.par_iter().with_max_len(1).map(branch).collect::<Result<_>>()?;
        Ok(Tree { guess: guess.clone(), can_win, next })
    }
}

impl Tree {
    /// The guesses that it plays against `answer`, which is the last. `None` if it never finds it.
    pub fn play(&self, answer: &Word) -> Option<Vec<&Word>> {
        let (mut tree, mut guesses) = (self, vec![&self.guess]);
        while tree.guess != *answer {
            let pattern = Pattern::of(&tree.guess, answer);
            tree = &tree.next.iter().find(|(branch, _)| *branch == pattern)?.1;
            guesses.push(&tree.guess);
        }
        Some(guesses)
    }

    /// How many games it wins in one guess, in two, and so on.
    pub fn games_by_length(&self) -> Vec<usize> {
        let mut games = vec![self.can_win.into()];
        for (_, tree) in &self.next {
            let later = tree.games_by_length();
            games.resize(games.len().max(later.len() + 1), 0);
            games[1..].iter_mut().zip(later).for_each(|(games, later)| *games += later);
        }
        games
    }

    pub(super) fn check(&self, lists: &Lists, start: &Position, total: u32) -> Result<()> {
        let mut played = 0;
        for answer in start.answers.iter().map(|&answer| &lists[answer]) {
            let fault = |what: String| Error::Unsound(format!("against {answer}, {what}"));
            let guesses =
                self.play(answer).ok_or_else(|| fault("it has no guess to play".into()))?;
            if guesses.len() > start.guesses_left {
                return Err(fault(format!("it takes {} guesses", guesses.len())));
            }
            let mut hard = start.hard;
            for &guess in &guesses {
                if hard.is_some_and(|hard| !hard.allows(guess)) {
                    return Err(fault(format!("{guess} breaks hard mode")));
                }
                hard = hard.map(|hard| hard.after(guess, Pattern::of(guess, answer)));
            }
            played += guesses.len();
        }
        if played != total as usize {
            return Err(Error::Unsound(format!("it takes {played} guesses, not {total}")));
        }
        Ok(())
    }
}
