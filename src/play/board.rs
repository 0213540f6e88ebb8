//! One secret of a game: its clues so far, and the words that fit them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::conflict;
use crate::error::{Error, Result};
use crate::game::{Clue, Limit, Pattern, Position, Rules, Word};
use crate::lists::Lists;

/// One board of a [`Game`](super::Game), which ends when it is won. It tracks the allowed words that are not listed
/// answers too, because real games use them.
#[derive(Clone, Debug)]
pub struct Board<'a> {
    lists: &'a Lists,
    pub(super) position: Position<'a>,
    /// The allowed words that fit but are not listed answers, ascending.
    pub(super) others: Vec<usize>,
    clues: Vec<Clue>,
    /// The words among them that the mode did not allow.
    pub(super) illegal: Vec<Word>,
}

impl<'a> Board<'a> {
    pub(super) fn new(lists: &'a Lists, rules: Rules) -> Self {
        let others = (0..lists.guesses().len()).filter(|&guess| !lists.is_answer(guess)).collect();
        let position = Position::new(lists, rules, &[]);
        Self { lists, position, others, clues: Vec::new(), illegal: Vec::new() }
    }

    pub(super) fn with(&self, clue: &Clue) -> Self {
        let others = self.others.iter().copied().filter(|&word| clue.fits(&self.lists[word]));
        self.next(clue.clone(), self.position.after(clue), others.collect())
    }

    /// The board after each of these `patterns` for `guess`, in one pass over its words.
    pub(super) fn after_each(
        &self,
        guess: &Word,
        patterns: impl Iterator<Item = Pattern>,
    ) -> Vec<(Pattern, Self)> {
        let clue = |pattern| Clue { guess: guess.clone(), pattern };
        let mut fitting =
            BTreeMap::from_iter(patterns.map(|pattern| (pattern, [Vec::new(), Vec::new()])));
        if fitting.len() <= 1 {
            return fitting
                .into_keys()
                .map(|pattern| (pattern, self.with(&clue(pattern))))
                .collect();
        }
        for (kind, words) in [self.position.answers(), &self.others].into_iter().enumerate() {
            for &word in words {
                if let Some(fitting) = fitting.get_mut(&Pattern::of(guess, &self.lists[word])) {
                    fitting[kind].push(word);
                }
            }
        }
        let next = |(pattern, [answers, others]): (Pattern, [Vec<usize>; 2])| {
            let position = self.position.next(guess, pattern, answers).on_its_own();
            (pattern, self.next(clue(pattern), position, others))
        };
        fitting.into_iter().map(next).collect()
    }

    fn next(&self, clue: Clue, position: Position<'a>, others: Vec<usize>) -> Self {
        let (mut illegal, mut clues) = (self.illegal.clone(), self.clues.clone());
        illegal.extend((!self.position.allows(&clue.guess)).then(|| clue.guess.clone()));
        clues.push(clue);
        Self { lists: self.lists, position, others, clues, illegal }
    }

    /// The same, for a player who takes every allowed word for an equally likely answer.
    pub(super) fn blind(&self) -> Self {
        let position = self.position.among([self.position.answers(), &self.others].concat(), None);
        Self { position, others: Vec::new(), ..self.clone() }
    }

    pub(super) fn checked(self) -> Result<Self> {
        self.clues.iter().try_for_each(|clue| self.lists.check_length(&clue.guess))?;
        if let Some(win) = self.clues.iter().rev().skip(1).find(|clue| clue.pattern.is_win()) {
            return Err(Error::ClueAfterWin(win.clone()));
        }
        if self.position.answers().is_empty() && self.others.is_empty() && !self.is_won() {
            return Err(Error::NothingFits(conflict::explain(self.lists, &self.clues).into()));
        }
        Ok(self)
    }

    /// Its clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Where it stands, as the solver sees it.
    pub fn position(&self) -> &Position<'a> {
        &self.position
    }

    /// The position that a player faces: over the other words once no listed answer fits, and with no
    /// limit once the guesses have run out.
    pub(super) fn as_played(&self) -> Position<'a> {
        let position = match self.position.answers() {
            [] => self.position.among(self.others.clone(), Some(self.lists.likelihoods())),
            _ => self.position.clone(),
        };
        if position.guesses_left().allows(1) {
            position
        } else {
            position.with_limit(Limit::Unlimited)
        }
    }

    /// Whether a clue is all green, and its word fits the others.
    pub fn is_won(&self) -> bool {
        let winner = self.clues.iter().find(|clue| clue.pattern.is_win());
        winner.is_some_and(|winner| self.clues.iter().all(|clue| clue.fits(&winner.guess)))
    }

    /// The listed answers that fit: the likeliest first if they are weighted, else the commonest.
    pub fn answers(&self) -> Vec<Word> {
        self.likeliest_first(self.position.answers())
    }

    /// The other allowed words that fit, commonest first.
    pub fn other_words(&self) -> Vec<Word> {
        self.likeliest_first(&self.others)
    }

    fn likeliest_first(&self, words: &[usize]) -> Vec<Word> {
        let (commonness, mut words) = (self.lists.commonness(), words.to_vec());
        let weight = |word: usize| self.lists.weights().map(|weights| weights[word]);
        words.sort_by_key(|&word| Reverse((weight(word), commonness[word].to_bits())));
        self.lists.spell(&words)
    }
}
