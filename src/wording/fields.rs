//! The documented fields of the results that hold a [`Figure`], which files spell out as a number and a method.

use serde::Serialize;

use crate::game::Mode;
use crate::openings::{Openings, RankedOpening};
use crate::phrase::spaced;
use crate::play::{
    CostlyTurn, HardPlay, PerfectPlay, Rival, SecondGuess, Status, Suggestion, Turn,
};
use crate::solver::{Figure, Solution, SolvedOpener, Tree};

/// Serialises a type as these fields. One with an `if` is left out unless that holds.
macro_rules! fields {
    ($it:ident: $type:ty { $($name:literal $(if $when:expr)? => $value:expr,)* }) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let ($it, mut fields) = (self, serializer.serialize_map(None)?);
                $($(if $when)? { fields.serialize_entry($name, &$value)?; })*
                fields.end()
            }
        }
    };
}

#[cfg(feature = "report")]
pub(crate) use fields;

fields!(it: Status {
    "clues" => it.clues,
    "won" => it.won,
    "guesses_left" => it.guesses_left,
    "boards" if it.boards.len() > 1 => it.boards,
    "answers" if it.boards.len() == 1 => it.boards[0].answers,
    "other_words" if it.boards.len() == 1 => it.boards[0].other_words,
    "weighted" if it.boards.len() == 1 => it.weighted,
    "method" => it.advice.method(),
    "win_chance" => it.advice.win_chance,
    "win_chance_is_proven" if it.advice.win_chance.is_some() => it.advice.is_best_chance,
    "guesses" => it.advice.suggestions,
    "best_familiar" => it.best_familiar,
    "best_answer" if it.boards.len() == 1 => it.best_answer,
    "both_are_exact" if it.boards.len() == 1 => it.advice.figure.is_exact()
        && it.best_familiar.iter().chain(&it.best_answer).all(|best| best.figure.is_proven()),
    "notes" => it.notes,
});

fields!(it: Suggestion {
    "word" => it.word,
    "expected_guesses" if it.expected_guesses().is_some() => it.expected_guesses(),
    "won_within" if it.figure.won_within().is_some() => it.figure.won_within(),
    "entropy_bits" => it.split.entropy_bits,
    "expected_remaining" => it.split.expected_remaining,
    "worst_case" => it.split.worst_case,
    "can_win" => it.can_win,
});

fields!(it: Turn {
    "word" => it.word,
    "pattern" => it.pattern,
    "answers_before" => it.answers_before,
    "answers_after" => it.answers_after,
    "other_words_before" => it.other_words_before,
    "other_words_after" => it.other_words_after,
    "best" => it.best,
    "cost" => it.best.as_ref().and(it.cost.average()),
    "exact" => it.cost.is_exact(),
    "method" => it.cost.method(),
    "luck" => it.luck,
    "risks_losing" => it.risks_losing,
    "breaks_hard_mode" => it.breaks_hard_mode,
});

fields!(it: CostlyTurn {
    "after" => it.after,
    "word" => it.word,
    "best" => it.best,
    "games" => it.games,
    "cost" => it.cost.average(),
    "method" => it.cost.method(),
});

fields!(it: SecondGuess {
    "pattern" => it.pattern,
    "chance" => it.chance,
    "answers_left" => it.answers.len(),
    "second_guess" => it.advice.suggestions.first().map(|best| &best.word),
    "expected_guesses" => it.advice.suggestions.first().and_then(Suggestion::expected_guesses),
    "method" => it.advice.suggestions.first().map(|_| it.advice.method()),
    "commonest_answers" => spaced(&it.answers[..it.answers.len().min(5)]),
});

fields!(it: PerfectPlay {
    "total_guesses" => it.total_guesses,
    "average_guesses" => it.figure.average(),
    "won_within" if it.figure.won_within().is_some() => it.figure.won_within(),
    "shortlist_best" => it.best,
    "extra_guesses_a_year" => it.extra_guesses_a_year(),
    "wins_within" => it.wins_within,
    "weighted" => it.weighted,
});

fields!(it: Rival {
    "word" => it.word,
    "total_guesses" => it.total_guesses,
    "proven" => it.figure.is_exact(),
});

fields!(it: HardPlay {
    "can_lose" => it.defeat.is_some(),
    "total_guesses" => it.total_guesses,
    "obstacle" => it.defeat.as_ref().map(|defeat| &defeat.obstacle),
    "wins_within" => it.defeat.as_ref().map(|defeat| defeat.wins_within),
});

fields!(it: Solution {
    "answers" => it.answers,
    "hard" => it.mode == Mode::Hard,
    "strict" => it.mode == Mode::Strict,
    "guesses_left" => it.guesses_left,
    "openers" => it.openers,
    "obstacle" => it.defeat.as_ref().map(|(_, defeat)| &defeat.obstacle),
    "wins_within" => it.defeat.as_ref().map(|(_, defeat)| defeat.wins_within),
    "wins_within_after" if it.defeat.is_some() => it.defeat.as_ref().map(|(word, _)| word),
    "weighted" => it.weighted,
    "proven" => it.undecided == 0,
    "undecided" => it.undecided,
    "at_least" => it.at_least,
});

fields!(it: SolvedOpener {
    "rank" => it.rank,
    "word" => it.word,
    "total_guesses" => it.total_guesses,
    "average_guesses" => it.figure.average(),
    "won_within" if it.figure.won_within().is_some() => it.figure.won_within(),
    "distribution" => it.tree.as_ref().map(Tree::distribution),
    "obstacle" => it.defeat.obstacle,
    "method" => it.method(),
    "at_least" => it.at_least,
    "behind_best" => it.behind_best,
    "wins_within" => it.defeat.wins_within,
});

/// A row of a ranking of openings.
struct OpeningRow<'a> {
    row: &'a RankedOpening,
    is_proven: bool,
    has_gaps: bool,
}

fields!(it: OpeningRow<'_> {
    "rank" => it.row.rank,
    "first" => it.row.words[0],
    "second" => it.row.words[1],
    "third" if it.row.words.len() > 2 => it.row.words[2],
    "entropy_bits" => it.row.split.entropy_bits,
    "expected_remaining" => it.row.split.expected_remaining,
    "worst_case" => it.row.split.worst_case,
    "patterns" => it.row.split.patterns,
    "total_guesses" => it.row.total_guesses,
    "average_guesses" => it.row.figure.and_then(Figure::average),
    "method" if !it.is_proven => "best-found",
    "is_solved" if it.has_gaps => it.row.figure.is_some(),
});

impl Openings {
    /// Its rows, as files have them. If any is not solved they all say so, lest its empty total be read as a loss.
    pub fn records(&self) -> Vec<impl Serialize> {
        let has_gaps = self.best.iter().any(|row| row.figure.is_none());
        self.best
            .iter()
            .map(|row| OpeningRow { row, is_proven: self.is_proven, has_gaps })
            .collect()
    }
}

impl SolvedOpener {
    /// `exact` or `at-most`. That a guess can lose is found exactly too, and shows in its lack of a total.
    pub fn method(&self) -> &'static str {
        if self.figure.is_proven() { "exact" } else { self.figure.method() }
    }
}
