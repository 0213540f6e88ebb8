//! Why some games are not one legal strategy.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use super::{GameRecord, Review};
use crate::game::{Clue, Word};
use crate::lists::Lists;
use crate::phrase::{counted, some_of};

/// One reason that some games are not a legal strategy that wins every answer in time.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrategyProblem {
    /// The game at fault, counting from 1, if it is one game.
    pub game: Option<usize>,
    /// That game's line, if it has one.
    pub line: Option<u32>,
    /// What is wrong.
    #[serde(flatten)]
    pub flaw: Flaw,
}

/// What a [`StrategyProblem`] is.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Flaw {
    #[error("{} missing: {}", counted(answers.len(), "answer"), some_of(answers, 10))]
    MissingAnswers { answers: Vec<Word> },
    #[error("{answer} is repeated: an earlier game has that answer too")]
    RepeatedAnswer { answer: Word },
    #[error("{answer} is not a listed answer")]
    UnlistedAnswer { answer: Word },
    #[error("{word} is not an allowed guess")]
    NotAllowed { word: Word },
    #[error("{word} breaks {mode} mode")]
    BreaksMode { word: Word, mode: &'static str },
    #[error("it plays {word} {}, but another game plays {usual}", when(after))]
    TwoGuesses { after: Vec<Clue>, word: Word, usual: Word },
    #[error("{answer} is not found within the limit")]
    PastLimit { answer: Word },
}

impl fmt::Display for StrategyProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.game) {
            (Some(line), _) => write!(f, "line {line}: {}", self.flaw),
            (None, Some(game)) => write!(f, "game {game}: {}", self.flaw),
            (None, None) => self.flaw.fmt(f),
        }
    }
}

/// `to open`, or `after crane:bbggb`.
fn when(clues: &[Clue]) -> String {
    match clues.len() {
        0 => "to open".into(),
        all => format!("after {}", some_of(clues, all)),
    }
}

/// Any missing answers, and then the problems of each game in turn. `games` are the `records`, judged.
pub(super) fn problems(
    lists: &Lists,
    records: &[GameRecord],
    games: &[Review],
) -> Vec<StrategyProblem> {
    let clues_before = |game: &Review, turn: usize| {
        Vec::from_iter(game.turns[..turn].iter().map(|t| (t.word.letters().to_vec(), t.pattern)))
    };
    let mut played = HashMap::<_, Vec<&Word>>::new();
    for game in games {
        for (index, turn) in game.turns.iter().enumerate() {
            played.entry(clues_before(game, index)).or_default().push(&turn.word);
        }
    }
    let usual: HashMap<_, _> =
        played.iter().map(|(clues, words)| (clues, commonest(words))).collect();

    let (mut problems, mut answers) = (Vec::new(), HashSet::new());
    for (number, (record, game @ Review { answer, mode, .. })) in
        (1..).zip(records.iter().zip(games))
    {
        let mut add =
            |flaw| problems.push(StrategyProblem { game: Some(number), line: record.line, flaw });
        if !lists.has_answer(answer) {
            add(Flaw::UnlistedAnswer { answer: answer.clone() });
        } else if !answers.insert(answer.letters()) {
            add(Flaw::RepeatedAnswer { answer: answer.clone() });
        }
        for (index, turn) in game.turns.iter().enumerate() {
            let (word, usual) = (&turn.word, usual[&clues_before(game, index)]);
            if lists.find(word).is_none() {
                add(Flaw::NotAllowed { word: word.clone() });
            }
            if turn.breaks_hard_mode {
                add(Flaw::BreaksMode { word: word.clone(), mode });
            }
            if word != usual {
                let after = record.guesses[..index].iter().map(|g| Clue::of(g, answer)).collect();
                add(Flaw::TwoGuesses { after, word: word.clone(), usual: usual.clone() });
            }
        }
        if !game.won {
            add(Flaw::PastLimit { answer: answer.clone() });
        }
    }
    let mut missing = lists.spell(lists.answers());
    missing.retain(|answer| !answers.contains(answer.letters()));
    if !missing.is_empty() {
        let flaw = Flaw::MissingAnswers { answers: missing };
        problems.insert(0, StrategyProblem { game: None, line: None, flaw });
    }
    problems
}

/// The game at fault is the one that strays from the others. Of equally common words, the first.
fn commonest<'w>(words: &[&'w Word]) -> &'w Word {
    let mut counts = HashMap::<_, usize>::new();
    words.iter().for_each(|word| *counts.entry(word.letters()).or_default() += 1);
    words.iter().rev().max_by_key(|word| counts[word.letters()]).expect("a word was played")
}
