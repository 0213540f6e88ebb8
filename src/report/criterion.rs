//! What openers can be ranked by.

use crate::ranking::Measure;

/// One of the six measures, or what they estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    /// A measure that looks one guess ahead.
    Measure(Measure),
    /// The exact average of guesses in normal mode.
    Guesses,
    /// The same in hard mode.
    HardGuesses,
}

impl Criterion {
    /// Those that need a solved table.
    pub const EXACT: [Self; 2] = [Self::Guesses, Self::HardGuesses];

    /// Every criterion, in the order of the columns.
    pub const ALL: [Self; 8] = [
        Self::Measure(Measure::Entropy),
        Self::Measure(Measure::ExpectedRemaining),
        Self::Measure(Measure::WorstCase),
        Self::Measure(Measure::Patterns),
        Self::Measure(Measure::TileScore),
        Self::Measure(Measure::ExpectedGreens),
        Self::Guesses,
        Self::HardGuesses,
    ];

    /// Its name as an argument.
    pub fn name(self) -> &'static str {
        self.text(Measure::name, "guesses", "hard-guesses")
    }

    /// The name of its column in files and JSON.
    pub fn column(self) -> &'static str {
        self.text(Measure::column, "average_guesses", "hard_average_guesses")
    }

    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        self.text(Measure::label, "guesses", "guesses in hard mode")
    }

    /// What it means, in a player's words.
    pub fn meaning(self) -> &'static str {
        self.text(
            Measure::meaning,
            "guesses a game under perfect play, always winning within six",
            "guesses a game under perfect play in hard mode, always winning within six",
        )
    }

    /// Whether a higher value is the better one.
    pub fn higher_is_better(self) -> bool {
        matches!(self, Self::Measure(measure) if measure.higher_is_better())
    }

    pub(super) fn rank_column(self) -> String {
        format!("{}_rank", self.column())
    }

    fn text<T>(self, of_measure: fn(Measure) -> T, normal: T, hard: T) -> T {
        match self {
            Self::Measure(measure) => of_measure(measure),
            Self::Guesses => normal,
            Self::HardGuesses => hard,
        }
    }
}

impl From<Measure> for Criterion {
    fn from(measure: Measure) -> Self {
        Self::Measure(measure)
    }
}
