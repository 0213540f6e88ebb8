//! What a reader must know to interpret a result. Each prints as a sentence.

use crate::game::{Limit, Mode, Word};

/// A remark on a [`Status`](super::Status) or a [`Simulation`](super::Simulation).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
#[non_exhaustive]
pub enum Note {
    #[error("{0} is not an allowed word; is it mistyped?")]
    NotAllowed(Word),
    #[error("{0} broke {mode} mode", mode = .1.name())]
    BrokeMode(Word, Mode),
    #[error("the opening ends where {} mode forbids its next word", .0.name())]
    OpeningMayEnd(Mode),
    #[error("the opener is the best of a shortlist, not proven best")]
    OpenerNotProven,
    #[error("exact search would take long, so this is a real strategy that may not be the best")]
    CutShort,
    #[error(
        "no strategy from this {} always wins within {limit}, so this one has no limit",
        if *words > 1 { "opening" } else { "opener" }
    )]
    CanLose { words: usize, limit: Limit },
    #[error("no strategy that always wins within {0} was found in time, so this one has no limit")]
    NoneFound(Limit),
    #[error("the game is too large to search, so this plays by entropy")]
    TooLarge,
}

impl serde::Serialize for Note {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
