//! Playing games out with one strategy, on any number of boards.

use super::{Board, Game, Played, Strategy};
use crate::budget::{Progress, Quietly, unless_stopped};
use crate::error::Result;
use crate::game::{Clue, Word};
use crate::lab::Lab;
use crate::solver::{Tree, sure_win};
use crate::threads::map_in_order;

/// One way of playing.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    pub lab: &'a Lab,
    /// Played first, for as long as the mode allows.
    pub opening: &'a [Word],
    /// Then a whole strategy for one board, if there is one.
    pub tree: Option<&'a Tree>,
    pub strategy: Strategy,
    pub seed: u64,
}

impl Player<'_> {
    /// `None` once the game is won, or no allowed word fits.
    ///
    /// On several boards a sure win comes first. Then a strategy that needs no search plays the board with the
    /// fewest answers, as if it were alone.
    pub fn choose(&self, game: &Game, progress: &dyn Progress) -> Result<Option<Word>> {
        let (rounds, positions) =
            (game.rounds(), Vec::from_iter(game.open().map(Board::as_played)));
        let Some(smallest) = positions.iter().min_by_key(|position| position.answers().len())
        else {
            return Ok(None);
        };
        let has_kept_to_it =
            self.opening.iter().zip(rounds).all(|(word, round)| *word == round.guess);
        let fixed =
            self.opening.get(rounds.len()).filter(|word| has_kept_to_it && smallest.allows(word));
        let follow =
            || rounds.iter().try_fold(self.tree?, |tree, round| tree.after(round.patterns[0]?));
        if let Some(word) = fixed.or_else(|| Some(&follow()?.guess)) {
            return Ok(Some(word.clone()));
        }
        if smallest.answers().is_empty() {
            return Ok(None);
        }
        Ok(
            match sure_win(&positions)
                .or_else(|| self.strategy.choose(self.lab, smallest, self.seed))
            {
                Some(guess) => Some(self.lab[guess].clone()),
                None => self
                    .lab
                    .advise(game, 1, &Quietly(progress))?
                    .suggestions
                    .pop()
                    .map(|best| best.word),
            },
        )
    }

    /// A game from `start` against each set of `secrets`, in their order. Those that have had the same clues share one
    /// decision. If the work is stopped, it returns the games that were finished.
    pub fn play(
        &self,
        start: &Game,
        secrets: &[Vec<Word>],
        progress: &dyn Progress,
    ) -> Result<Vec<Played>> {
        let (all, mut finished) = (Vec::from_iter(0..secrets.len()), Vec::new());
        let first = self.turn(start, &all, secrets, &mut finished, progress);
        let branches =
            map_in_order(&unless_stopped(first)?.unwrap_or_default(), progress, |branch| {
                // A stack and not recursion, since a game among near-identical words may take thousands of turns.
                let (mut finished, mut open) = (Vec::new(), vec![branch.clone()]);
                while let Some((game, games)) = open.pop() {
                    let next = self.turn(&game, &games, secrets, &mut finished, progress);
                    open.extend(unless_stopped(next)?.into_iter().flatten());
                }
                Ok(finished)
            });
        finished.extend(branches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten());
        finished.sort_unstable_by_key(|&(game, _)| game);
        Ok(finished.into_iter().map(|(_, played)| played).collect())
    }

    /// Either plays a guess in the `games` that have come as far as `game`, or adds them to the `finished`.
    fn turn<'g>(
        &self,
        game: &Game<'g>,
        games: &[usize],
        secrets: &[Vec<Word>],
        finished: &mut Vec<(usize, Played)>,
        progress: &dyn Progress,
    ) -> Result<Vec<(Game<'g>, Vec<usize>)>> {
        let Some(guess) = self.choose(game, progress)? else {
            finished.extend(
                games.iter().map(|&index| (index, Played::new(secrets[index].clone(), game))),
            );
            progress.advance(games.len() as u64);
            return Ok(Vec::new());
        };
        // Paying afterwards also drops a choice that was made in haste, because the work had been stopped.
        progress.spend(games.len() as u64 * self.lab.guesses().len() as u64)?;
        Ok(game.after_each(&guess, games, |index| &secrets[index]))
    }
}

impl Lab {
    /// The clues that follow if the top guess is always played against `answer`, in a `game` of one board. They end
    /// with a win, unless `answer` is no allowed word.
    pub fn played_out(
        &self,
        game: &Game,
        answer: &Word,
        progress: &dyn Progress,
    ) -> Result<Vec<Clue>> {
        let (mut game, mut clues) = (game.clone(), Vec::new());
        while let Some(best) = self.advise(&game, 1, progress)?.suggestions.pop() {
            clues.push(Clue::of(&best.word, answer));
            game = game
                .after_each(&best.word, &[0], |_| std::slice::from_ref(answer))
                .swap_remove(0)
                .0;
        }
        Ok(clues)
    }
}
