//! A game in progress: the clues so far, and the words that fit them.

use super::conflict;
use crate::error::{Error, Result};
use crate::game::{Bucket, Clue, Limit, Pattern, Position, Rules, Word, grouped};
use crate::lists::Lists;

/// A game in progress. It tracks the allowed words that are not listed answers too, because real
/// games use them.
///
/// ```
/// use wordlab::{BuiltIn, Game, Lists, Rules, Word};
///
/// let lists = Lists::built_in(BuiltIn::Classic)?;
/// let game = Game::new(&lists, Rules::default(), &[lists.clue("salet:bbbbb")?])?;
/// let best = &game.advise(1).suggestions[0];
/// assert_eq!(lists[best.guess].as_str(), "courd");
/// # Ok::<(), wordlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(super) lists: &'a Lists,
    pub(super) position: Position<'a>,
    /// The allowed words that fit but are not listed answers, ascending.
    pub(super) others: Vec<usize>,
    clues: Vec<Clue>,
    /// The words among them that the mode did not allow.
    pub(super) illegal: Vec<Word>,
}

impl<'a> Game<'a> {
    /// The game after `clues`. If no allowed word fits them, the error says which clue is at fault
    /// and which one-tile corrections would fit.
    pub fn new(lists: &'a Lists, rules: Rules, clues: &[Clue]) -> Result<Self> {
        let others = (0..lists.guesses().len()).filter(|&guess| !lists.is_answer(guess)).collect();
        let start = Self {
            lists,
            position: Position::new(lists, rules, &[]),
            others,
            clues: Vec::new(),
            illegal: Vec::new(),
        };
        clues.iter().fold(start, |game, clue| game.with(clue)).checked()
    }

    /// The game one clue later. It fails as [`new`](Self::new) does.
    pub fn after(&self, clue: &Clue) -> Result<Self> {
        self.with(clue).checked()
    }

    pub(super) fn with(&self, clue: &Clue) -> Self {
        let others = self.others.iter().copied().filter(|&word| clue.fits(&self.lists[word]));
        self.next(clue.clone(), self.position.after(clue), others.collect())
    }

    /// The game after each pattern that one of its answers gives `guess`, in the order of their codes.
    pub(super) fn after_each(&self, guess: &Word) -> Vec<Self> {
        let mut others = grouped(&self.others, |word| Pattern::of(guess, &self.lists[word]));
        let mut buckets = self.position.buckets(guess);
        others.sort_by_cached_key(|(pattern, _)| u64::from(pattern.code()));
        buckets.sort_by_cached_key(|bucket| u64::from(bucket.pattern.code()));
        let next = |Bucket { pattern, next }| {
            let found = others.binary_search_by_key(&pattern, |&(pattern, _)| pattern);
            let others = found.map_or(Vec::new(), |index| others[index].1.clone());
            self.next(Clue { guess: guess.clone(), pattern }, next.on_its_own(), others)
        };
        buckets.into_iter().map(next).collect()
    }

    fn next(&self, clue: Clue, position: Position<'a>, others: Vec<usize>) -> Self {
        let (mut illegal, mut clues) = (self.illegal.clone(), self.clues.clone());
        illegal.extend((!self.position.allows(&clue.guess)).then(|| clue.guess.clone()));
        clues.push(clue);
        Self { lists: self.lists, position, others, clues, illegal }
    }

    /// The same game, for a player who takes every allowed word for an equally likely answer.
    pub(super) fn blind(self) -> Self {
        let position = self.position.among([self.position.answers(), &self.others].concat(), None);
        Self { position, others: Vec::new(), ..self }
    }

    fn checked(self) -> Result<Self> {
        self.clues.iter().try_for_each(|clue| self.lists.check_length(&clue.guess))?;
        if let Some(win) = self.clues.iter().rev().skip(1).find(|clue| clue.pattern.is_win()) {
            return Err(Error::ClueAfterWin(win.clone()));
        }
        if self.position.answers().is_empty() && self.others.is_empty() && !self.is_won() {
            return Err(Error::NothingFits(conflict::explain(self.lists, &self.clues).into()));
        }
        Ok(self)
    }

    /// The clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Where the game stands, as the solver sees it.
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
    pub fn answers(&self) -> Vec<usize> {
        let mut answers = self.commonest_first(self.position.answers());
        if let Some(weights) = self.lists.weights() {
            answers.sort_by_cached_key(|&answer| std::cmp::Reverse(weights[answer]));
        }
        answers
    }

    /// The other allowed words that fit, commonest first.
    pub fn other_words(&self) -> Vec<usize> {
        self.commonest_first(&self.others)
    }

    fn commonest_first(&self, words: &[usize]) -> Vec<usize> {
        let (commonness, mut words) = (self.lists.commonness(), words.to_vec());
        words.sort_by_cached_key(|&word| std::cmp::Reverse(commonness[word].to_bits()));
        words
    }
}
