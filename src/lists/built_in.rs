//! The lists compiled into the binary.

/// A pair of lists that needs no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BuiltIn {
    /// The original game: 12,972 guesses and 2,315 answers.
    #[default]
    Classic,
    /// The New York Times' game: 14,855 guesses and 2,357 answers.
    Nyt,
}

pub(super) const COMMONNESS: &str = include_str!("../../data/commonness.txt");

impl BuiltIn {
    /// Every built-in pair of lists.
    pub const ALL: [Self; 2] = [Self::Classic, Self::Nyt];

    /// The name that `--lists` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Nyt => "nyt",
        }
    }

    pub(super) fn guesses(self) -> &'static str {
        match self {
            Self::Classic => include_str!("../../data/classic/guesses.txt"),
            Self::Nyt => include_str!("../../data/nyt/guesses.txt"),
        }
    }

    pub(super) fn answers(self) -> &'static str {
        match self {
            Self::Classic => include_str!("../../data/classic/answers.txt"),
            Self::Nyt => include_str!("../../data/nyt/answers.txt"),
        }
    }
}
