//! What can be wrong with a list.

use jiff::civil::Date;

use super::WordFault;
use crate::game::Word;
use crate::phrase::{joined, some_of};

/// How many faults or words a message lists.
const FEW: usize = 5;

/// What is wrong with a list. Its message follows the list's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error("it is larger than the limit of 64 MiB")]
    TooLarge,
    #[error("it is not {encoding} text")]
    NotText { encoding: &'static str },
    #[error("it is UTF-8 text, which {encoding} would garble")]
    IsUtf8 { encoding: &'static str },
    #[error("it is a workbook or an archive, not text; save the list as CSV")]
    Workbook,
    #[error("it has far more entries than any list of words: over 16 million separators")]
    TooManyCells,
    #[error("line {line}: '{text}' is not a word in quotes")]
    Unquoted { line: u32, text: String },
    #[error("line {line}: the {what} that opens here is never closed")]
    Unclosed { line: u32, what: &'static str },
    #[error(
        "line {line} has {has} cells, but its table has {most}; \
         put quotes round a cell that holds the separator"
    )]
    Ragged { line: u32, has: u32, most: u32 },
    #[error("line {line}: '{text}' is outside the column of words")]
    Misplaced { line: u32, text: String },
    #[error(
        "line {line}: it is ambiguous whether '{text}' is a title or a word with a remark; \
         put '# ' before the title or the remark"
    )]
    TitleOrWord { line: u32, text: String },
    #[error(
        "it is ambiguous what a tile holds: '{text}' has {graphemes} graphemes, and {code_points} code points"
    )]
    WhichTiles { text: String, graphemes: usize, code_points: usize },
    #[error("it is ambiguous which list to read ({})", some_of(.0, FEW))]
    WhichList(Vec<String>),
    #[error("it is ambiguous which column holds the words ({})", some_of(.0, FEW))]
    WhichColumn(Vec<String>),
    #[error("it has no column '{choice}', only {}", some_of(columns, FEW))]
    NoColumn { choice: String, columns: Vec<String> },
    #[error("line {line}: it is ambiguous whether '{text}' is a header or a word")]
    HeaderOrWord { line: u32, text: String, column: u32 },
    /// The first few of `count` entries that are no words.
    #[error("{}", joined(faults, "; ", *count))]
    Faults { faults: Vec<Fault>, count: usize, has_mixed_lengths: bool },
    #[error("it has no words")]
    NoWords,
    #[error("it has no words of {0} letters")]
    NoWordsOfLength(usize),
    #[error("it has {0} words, past the limit of 200,000")]
    TooManyWords(usize),
    #[error("its words have {has} letters, but the guesses ({guesses}) have {needs}")]
    UnlikeGuesses { has: usize, needs: usize, guesses: String },
    #[error("its words have {has} letters, not {needs}")]
    OtherLength { has: usize, needs: usize },
    #[error("not among the allowed guesses: {}", some_of(.0, FEW))]
    NotGuesses(Vec<Word>),
    #[error("it excludes every answer")]
    ExcludesAll,
    #[error("it has no column of numbers; each row needs a word and its weight")]
    NoNumbers,
    #[error("it has no column '{0}'")]
    NoNumberColumn(String),
    #[error("{0} looks like an index, and no other column has numbers")]
    OnlyAnIndex(String),
    #[error("it is ambiguous which column holds the weights ({})", some_of(.0, FEW))]
    WhichNumbers(Vec<String>),
    #[error(
        "line {line}: it is ambiguous whether '{text}' has decimals or thousands; \
         save the numbers without thousands separators, or with other than three decimals"
    )]
    DecimalMark { line: usize, text: String },
    /// Each word with what it has in place of a weight.
    #[error("a weight must be a finite number, zero or more, but {}", with_weights(.0))]
    BadWeights(Vec<(String, String)>),
    #[error("{word} has two weights, {} and {}", weights[0], weights[1])]
    TwoWeights { word: Word, weights: [f64; 2] },
    #[error("no weight for {}", some_of(.0, FEW))]
    NoWeight(Vec<Word>),
    #[error("every answer's weight is zero")]
    AllZero,
    #[error(
        "line {line}: '{text}' is not a date, or is unlike those above it; write it like 2026-08-21"
    )]
    NotADate { line: u32, text: String },
    #[error(
        "line {line}: it is ambiguous whether the day, the month or the year comes first in \
         '{text}'; write the dates like 2026-08-21"
    )]
    DateOrder { line: u32, text: String },
    #[error("it is ambiguous whether {} or {} has the days; head the right one 'date'", .0[0], .0[1])]
    WhichDates([String; 2]),
    #[error("{date} has two answers: {}", some_of(words, FEW))]
    TwoAnswers { date: Date, words: Vec<Word> },
    #[error("it has no dates, so it cannot say what was played before a given day")]
    Undated,
    #[error("line {line}: {cause}")]
    BadGame { line: u32, cause: Box<super::Error> },
    #[error("line {line}: '{text}' is not a mode; write normal, hard or strict")]
    NotAMode { line: u32, text: String },
    #[error(
        "it has no games of words of {0} letters: a game is a line of guesses, or a row under the \
         headings 'guess 1', 'guess 2' and so on"
    )]
    NoGames(usize),
    #[error("it seems to be a list of words; a game has all its guesses on one line")]
    WordsForGames,
}

fn with_weights(words: &[(String, String)]) -> String {
    some_of(&Vec::from_iter(words.iter().map(|(word, text)| format!("{word} has '{text}'"))), FEW)
}

impl Problem {
    pub(crate) fn of(self, file: impl ToString) -> super::Error {
        super::Error::List { file: file.to_string(), problem: self }
    }
}

/// An entry of a list that is no word.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: '{text}' {fault}")]
pub struct Fault {
    pub line: usize,
    pub text: String,
    pub fault: WordFault,
    pub may_be_header: bool,
}
