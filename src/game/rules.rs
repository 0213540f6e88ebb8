//! The rules that vary: which guesses are legal, and how many there are.

use std::fmt;

use serde::Serialize;

use super::{Fact, Goal, HardMode, Pattern, StrictMode, Word};

/// The guesses that a standard game allows.
pub const STANDARD_GUESSES: usize = 6;

/// The rules of a game. The default is normal mode with six guesses, played for the average.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Which guesses are legal.
    pub mode: Mode,
    /// How many guesses the whole game allows.
    pub limit: Limit,
    /// What the best play is best at. Reviews and games of several boards are always for the average.
    pub goal: Goal,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Normal, limit: Limit::Guesses(STANDARD_GUESSES), goal: Goal::Average }
    }
}

impl Rules {
    /// The usual rules for so many boards: normal mode, with one more guess for each further board.
    pub fn for_boards(boards: usize) -> Self {
        Self { limit: Limit::Guesses(STANDARD_GUESSES - 1 + boards), ..Self::default() }
    }
}

/// Which guesses are legal. A mode that allows more compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Any allowed word.
    Normal,
    /// Those that obey [`HardMode`].
    Hard,
    /// Those that fit every clue so far, as if they were the secret.
    Strict,
}

impl Mode {
    /// Its name in a sentence, before the word "mode".
    pub fn name(self) -> &'static str {
        ["normal", "hard", "strict"][self as usize]
    }
}

/// How many guesses may be played. A tighter limit compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Limit {
    /// This many.
    Guesses(usize),
    /// As many as it takes.
    Unlimited,
}

impl Limit {
    /// Whether this many guesses are within it.
    pub fn allows(self, guesses: usize) -> bool {
        Self::Guesses(guesses) <= self
    }

    /// How many of the guesses `wanted` it allows.
    pub fn at_most(self, wanted: usize) -> usize {
        if let Self::Guesses(guesses) = self { guesses.min(wanted) } else { wanted }
    }

    pub(crate) fn after_a_guess(self) -> Self {
        if let Self::Guesses(left) = self { Self::Guesses(left.saturating_sub(1)) } else { self }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Guesses(guesses) => f.pad(&crate::phrase::counted(guesses, "guess")),
            Self::Unlimited => f.pad("any number of guesses"),
        }
    }
}

/// A mode, with what the clues so far make it demand. All that a search needs to know of a mode is
/// here.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Normal,
    Hard(HardMode),
    Strict(StrictMode),
}

/// Which guesses a search may leave out, and still find the best total.
pub(crate) enum Needless {
    /// Those whose buckets another guess splits further, or alike.
    Coarser,
    /// Those that differ from another only in facts that no answer has.
    Twins,
    None,
}

impl Rule {
    pub fn new(mode: Mode) -> Self {
        match mode {
            Mode::Normal => Self::Normal,
            Mode::Hard => Self::Hard(HardMode::default()),
            Mode::Strict => Self::Strict(StrictMode::default()),
        }
    }

    pub fn mode(&self) -> Mode {
        match self {
            Self::Normal => Mode::Normal,
            Self::Hard(_) => Mode::Hard,
            Self::Strict(_) => Mode::Strict,
        }
    }

    /// The rule after `guess`. Its pattern is worked out only if that matters.
    pub fn after(&self, guess: &Word, pattern: impl FnOnce() -> Pattern) -> Self {
        match self {
            Self::Normal => Self::Normal,
            Self::Hard(hard) => Self::Hard(hard.after(guess, pattern())),
            Self::Strict(strict) => Self::Strict(strict.after(guess, pattern())),
        }
    }

    /// The facts that a guess must have. With its bans and its mode, they are this rule's part of a
    /// memo key.
    pub fn demands(&self) -> &[Fact] {
        match self {
            Self::Normal => &[],
            Self::Hard(hard) => hard.facts(),
            Self::Strict(strict) => strict.confirmed.facts(),
        }
    }

    /// The facts that a guess must lack.
    pub fn bans(&self) -> &[Fact] {
        if let Self::Strict(strict) = self { &strict.denied } else { &[] }
    }

    /// Its demands and bans. Among answers that obey it, a fact shows which it is.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = Fact> {
        self.demands().iter().chain(self.bans()).copied()
    }

    pub fn has_term(&self, fact: Fact) -> bool {
        self.demands().contains(&fact) || self.bans().contains(&fact)
    }

    /// The same, but silent on one fact.
    pub fn without(&self, fact: Fact) -> Self {
        match self {
            Self::Normal => Self::Normal,
            Self::Hard(hard) => Self::Hard(hard.without(fact)),
            Self::Strict(StrictMode { confirmed, denied }) => Self::Strict(StrictMode {
                confirmed: confirmed.without(fact),
                denied: denied.iter().copied().filter(|&denied| denied != fact).collect(),
            }),
        }
    }

    pub fn allows(&self, guess: &Word) -> bool {
        guess.has_all(self.demands()) && !self.bans().iter().any(|&fact| guess.has(fact))
    }

    pub fn needless(&self) -> Needless {
        match self {
            Self::Normal => Needless::Coarser,
            // A finer guess also demands more of later ones, so it may be the worse.
            Self::Hard(_) => Needless::Twins,
            // Even a fact that no answer has may be banned, so twins are legal at different times.
            Self::Strict(_) => Needless::None,
        }
    }
}
