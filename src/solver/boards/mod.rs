//! Several boards at once: the same guesses against different secrets.
//!
//! Each open board takes one winning guess, so all that play can change is the *misses*: the guesses that
//! win no board. Two boards have the same answers if they have had the same colours, and otherwise none in
//! common.

mod estimate;
mod exact;
#[cfg(test)]
mod tests;

use super::{Figure, Solver};
use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Limit, Position};
use crate::matrix::BucketRows;

/// What is to come, on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Outlook {
    /// The chance that some board is not won in time. Play goes on until it is.
    pub lost: f64,
    pub misses: f64,
}

impl Outlook {
    const WORST: Self = Self { lost: 2.0, misses: 0.0 };

    /// An outlook that would take this sum past `cutoff`, if it had this `chance`.
    fn room(self, cutoff: Self, chance: f64) -> Self {
        match cutoff.lost {
            0.0 => Self { lost: 0.0, misses: (cutoff.misses - self.misses + 1e-9) / chance },
            _ => Self::WORST,
        }
    }

    /// What one miss costs in itself.
    fn of_a_miss(spare: Limit) -> Self {
        Self { lost: f64::from(!spare.allows(1)), misses: 1.0 }
    }

    fn add(&mut self, chance: f64, other: Self) {
        self.lost += chance * other.lost;
        self.misses += chance * other.misses;
    }

    /// Less is better. The rounding keeps the order of a sum from breaking a tie, but must not hide a
    /// tiny chance of losing.
    fn key(self) -> (u64, bool, u64) {
        let rounded = |figure: f64| (figure * 1e10 + 0.5) as u64;
        (rounded(self.lost), self.lost > 0.0, rounded(self.misses))
    }
}

/// A game is lost only once.
fn after_a_miss(spare: Limit) -> Limit {
    if spare.allows(1) { spare.after_a_guess() } else { Limit::Unlimited }
}

/// One guess for several boards.
pub(crate) struct Prospect {
    pub guess: usize,
    /// The guesses still to play, even past the limit.
    pub figure: Figure,
    /// The chance that some board is not won in time.
    pub lost: f64,
}

/// The open boards that have the same answers.
struct Group<'a> {
    position: &'a Position<'a>,
    boards: usize,
}

/// The open boards, and how many more misses still leave time to win them all.
struct Open<'a> {
    groups: Vec<Group<'a>>,
    wins: usize,
    spare: Limit,
}

impl<'a> Open<'a> {
    fn new(boards: &'a [Position<'a>]) -> Self {
        let mut groups = Vec::<Group>::new();
        for position in boards {
            match groups.iter_mut().find(|g| g.position.answers()[0] == position.answers()[0]) {
                // Boards with too few answers between them must share a secret, and are won together.
                Some(group) => group.boards = position.answers().len().min(group.boards + 1),
                None => groups.push(Group { position, boards: 1 }),
            }
        }
        let wins = groups.iter().map(|group| group.boards).sum();
        let spare = match boards[0].guesses_left() {
            Limit::Guesses(left) if left >= wins => Limit::Guesses(left - wins),
            _ => Limit::Unlimited,
        };
        Self { groups, wins, spare }
    }

    /// The words that are sure to win a board, ascending.
    fn sure_wins(&self) -> Vec<usize> {
        let sure = self.groups.iter().filter(|g| g.position.answers().len() == g.boards);
        let mut words = Vec::from_iter(sure.flat_map(|group| group.position.answers()).copied());
        words.sort_unstable();
        words
    }
}

/// A word that is sure to win one of these boards. It has to be played some time, and can only help the
/// others, so no guess is better.
pub(crate) fn sure_win(boards: &[Position]) -> Option<usize> {
    Open::new(boards).sure_wins().first().copied()
}

impl Solver {
    /// Up to `count` guesses for `boards`, which are in normal mode and each have an answer: those that
    /// lose least often, and then take the fewest guesses. The words that can win compete, and any `other`.
    /// Where some are [sure to win](sure_win), only they do.
    pub(crate) fn best_on_boards(
        &self,
        boards: &[Position],
        is_other: &dyn Fn(usize) -> bool,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Vec<Prospect>> {
        let open = &Open::new(boards);
        let rows = open.groups.iter().map(|group| group.position.answers().len()).sum::<usize>();
        BucketRows::check_size(rows.min(estimate::MOST_ROWS), self.words.guesses().len(), 1)?;
        let sure = open.sure_wins();
        let exact =
            exact::best(self, open, is_other, if sure.is_empty() { count } else { 1 }, progress)?;
        let figure = if exact.is_some() { Figure::Exact } else { Figure::Estimate };
        let mut guesses = match (exact, &sure[..]) {
            (Some(exact), _) => exact,
            (_, []) => {
                estimate::of_guesses(open, &estimate::shortlist(self, open, is_other, count)?)?
            }
            _ => estimate::of_guesses(open, &sure)?,
        };
        if !sure.is_empty() {
            // They will all be played, so their order makes no difference.
            guesses = sure.iter().map(|&guess| (guesses[0].0, guess)).collect();
        }
        let is_too_late = !boards[0].guesses_left().allows(open.wins);
        let prospect = |(Outlook { lost, misses }, guess)| Prospect {
            guess,
            figure: figure(open.wins as f64 + misses),
            lost: if is_too_late { 1.0 } else { lost },
        };
        Ok(guesses.into_iter().take(count).map(prospect).collect())
    }
}
