//! The six measures: their names, meanings and directions.

use std::fmt;

use serde::Serialize;

use crate::game::Position;

/// A way to score a guess. It serialises as the name of its column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Measure {
    /// The bits of information that the pattern gives, on average.
    #[default]
    Entropy,
    /// The answers that still fit, on average.
    ExpectedRemaining,
    /// The size of the largest bucket.
    WorstCase,
    /// The number of buckets.
    Patterns,
    /// Two for a green and one for a yellow, averaged over the answers other than the guess.
    TileScore,
    /// The greens, on average.
    ExpectedGreens,
}

impl Measure {
    /// Every measure, in the order of the columns.
    pub const ALL: [Self; 6] = [
        Self::Entropy,
        Self::ExpectedRemaining,
        Self::WorstCase,
        Self::Patterns,
        Self::TileScore,
        Self::ExpectedGreens,
    ];

    /// The measures that follow from the buckets alone, and so apply to several words at once.
    pub const OF_BUCKETS: [Self; 4] =
        [Self::Entropy, Self::ExpectedRemaining, Self::WorstCase, Self::Patterns];

    /// Its name as an argument.
    pub fn name(self) -> &'static str {
        self.texts()[0]
    }

    /// The name of its column in files and JSON.
    pub fn column(self) -> &'static str {
        self.texts()[1]
    }

    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        self.texts()[2]
    }

    /// What it means, in a player's words.
    pub fn meaning(self) -> &'static str {
        self.texts()[3]
    }

    /// What its values count, in a word or two.
    pub fn unit(self) -> &'static str {
        ["bits", "answers left", "answers left", "colourings", "points", "greens"][self as usize]
    }

    fn texts(self) -> [&'static str; 4] {
        match self {
            Self::Entropy => [
                "entropy",
                "entropy_bits",
                "entropy",
                "how many times the colours halve the answers",
            ],
            Self::ExpectedRemaining => [
                "expected-remaining",
                "expected_remaining",
                "expected remaining",
                "answers still possible, on average",
            ],
            Self::WorstCase => [
                "worst-case",
                "worst_case",
                "worst case",
                "answers still possible after the unluckiest colours",
            ],
            Self::Patterns => {
                ["patterns", "patterns", "patterns", "different colourings that it can get"]
            }
            Self::TileScore => [
                "tile-score",
                "tile_score",
                "tile score",
                "2 points a green and 1 a yellow, on average",
            ],
            Self::ExpectedGreens => {
                ["expected-greens", "expected_greens", "expected greens", "green tiles, on average"]
            }
        }
    }

    /// Whether a higher value is the better one.
    pub fn higher_is_better(self) -> bool {
        !matches!(self, Self::ExpectedRemaining | Self::WorstCase)
    }

    /// Whether its values are whole numbers.
    pub fn is_count(self) -> bool {
        matches!(self, Self::WorstCase | Self::Patterns)
    }

    /// A value of it, as a count if it is one.
    pub fn typed(self, value: f64) -> Value {
        if self.is_count() { Value::Count(value as u64) } else { Value::Number(value) }
    }

    /// Which way is better, in a player's words.
    pub fn direction(self) -> &'static str {
        if self.higher_is_better() { "higher is better" } else { "lower is better" }
    }

    /// A key that sorts the best value first.
    pub(crate) fn sort_key(self, value: f64) -> u64 {
        // No value is negative, so their bits are in the same order as they are.
        if self.higher_is_better() { !value.to_bits() } else { value.to_bits() }
    }
}

impl From<Measure> for &str {
    fn from(measure: Measure) -> Self {
        measure.column()
    }
}

/// The value of a measure, or a total of guesses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// A whole number.
    Count(u64),
    /// An average.
    Number(f64),
}

impl Value {
    /// A solver's `total` as people see it. With weights, that is the average times the number of answers.
    pub fn of_total(position: &Position, total: u64) -> Self {
        let weighted = || Self::Number(position.average(total) * position.answers().len() as f64);
        if position.is_weighted() {
            weighted()
        } else {
            Self::Count(position.goal().total_in(total))
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Number(number) => write!(f, "{number:.3}"),
        }
    }
}

/// How one or more guesses split some answers into buckets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Split {
    /// See [`Measure::Entropy`].
    pub entropy_bits: f64,
    /// See [`Measure::ExpectedRemaining`].
    pub expected_remaining: f64,
    /// See [`Measure::WorstCase`].
    pub worst_case: u32,
    /// See [`Measure::Patterns`].
    pub patterns: u32,
}

impl Split {
    /// The value of one of [`Measure::OF_BUCKETS`], and zero for the tile measures.
    pub fn value(&self, measure: Measure) -> f64 {
        Scores { split: *self, ..Scores::default() }.value(measure)
    }

    pub(crate) fn sort_key(&self, measure: Measure) -> u64 {
        measure.sort_key(self.value(measure))
    }
}

/// All six measures of one guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    /// The four that follow from its buckets.
    #[serde(flatten)]
    pub split: Split,
    /// See [`Measure::TileScore`].
    pub tile_score: f64,
    /// See [`Measure::ExpectedGreens`].
    pub expected_greens: f64,
}

impl Scores {
    /// The value of one measure.
    pub fn value(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Entropy => self.split.entropy_bits,
            Measure::ExpectedRemaining => self.split.expected_remaining,
            Measure::WorstCase => self.split.worst_case.into(),
            Measure::Patterns => self.split.patterns.into(),
            Measure::TileScore => self.tile_score,
            Measure::ExpectedGreens => self.expected_greens,
        }
    }
}
