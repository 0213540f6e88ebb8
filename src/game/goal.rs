//! What a player is after, as a price for each turn.
//!
//! A strategy *costs* the sum over the answers of weight × price. Each guess has the price 1. To win within K, the guess
//! after the Kth has [`LATE`] added, which is more than all the other prices together. So the cheapest strategy wins
//! the most weight within K, and among those it takes the fewest guesses.

use super::Limit;

/// What the best strategy is best at. It must always win within the limit of guesses too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The fewest guesses on average.
    #[default]
    Average,
    /// The best chance of a win within so many more guesses, and then the fewest on average.
    Within(usize),
}

const LATE: u64 = 1 << 34;
/// With more weight than this, a cost could pass for that of no strategy.
const MOST_WEIGHT: u64 = 1 << 27;

impl Goal {
    /// The K of a win within K.
    pub fn guesses(self) -> Option<usize> {
        if let Self::Within(guesses) = self { Some(guesses) } else { None }
    }

    pub(crate) fn after_a_guess(self) -> Self {
        self.guesses().map_or(self, |guesses| Self::Within(guesses.saturating_sub(1)))
    }

    /// The same K, if it is still open whether some of so many `answers` are won within it.
    pub(crate) fn at_stake(self, answers: usize, left: Limit) -> Option<usize> {
        self.guesses().filter(|guesses| (1..left.at_most(answers)).contains(guesses))
    }

    /// The price of a game that is won in so many `guesses`.
    pub(crate) fn price(self, guesses: usize) -> u64 {
        guesses as u64 + if self.at_stake(guesses, Limit::Unlimited).is_some() { LATE } else { 0 }
    }

    /// What a guess costs by itself, among answers of this `weight`, of which it wins `own`.
    pub(crate) fn of_turn(self, weight: u64, own: u64) -> u64 {
        weight + if self == Self::Within(1) { LATE * (weight - own) } else { 0 }
    }

    /// A guess's *bound*: the least that it can cost. Its `loss` is the weight of all but the heaviest answer of each
    /// bucket.
    ///
    /// The next guess wins at most one answer of a bucket. So `own` pays for one guess, the loss for three or more, and
    /// the rest for two. That is the cost itself if no bucket is larger than a pair, whose answers every mode lets one
    /// guess in turn.
    #[inline]
    pub(crate) fn bound(self, weight: u64, loss: u64, own: u64) -> u64 {
        self.of_turn(weight, own) + (weight - own) + loss * self.of_loss()
    }

    /// What each unit of loss adds to a bound.
    #[inline]
    pub(crate) fn of_loss(self) -> u64 {
        if self == Self::Within(2) { LATE + 1 } else { 1 }
    }

    /// The least loss at which a guess's bound reaches `cutoff`.
    #[inline]
    pub(crate) fn loss_to_reach(self, cutoff: u64, weight: u64, own: u64) -> u64 {
        let room = cutoff.saturating_sub(self.bound(weight, 0, own));
        if self == Self::Within(2) { room.div_ceil(LATE + 1) } else { room }
    }

    /// The part of a `cost` that is weight × guesses.
    pub(crate) fn total_in(self, cost: u64) -> u64 {
        if self == Self::Average { cost } else { cost % LATE }
    }

    /// The share of this `weight` that a strategy with this `cost` wins within K.
    pub(crate) fn share_won(self, cost: u64, weight: u64) -> Option<f64> {
        let won = if self.guesses()? == 0 { 0 } else { weight - cost / LATE };
        Some(won as f64 / weight.max(1) as f64)
    }

    /// How many low bits each weight must drop, for the two parts of a cost to stay apart in games of up to
    /// `most_guesses`.
    pub(super) fn bits_to_drop(weight: u64, most_guesses: usize) -> u32 {
        let most = MOST_WEIGHT.min(LATE / 2 / most_guesses.max(1) as u64);
        u64::BITS - (weight / most).leading_zeros()
    }
}
