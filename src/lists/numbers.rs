//! A number for each word: how likely it is to be the secret, and how often it is used.

use super::{Lists, built_in};
use crate::error::{Error, Problem, Result};
use crate::game::{Word, whole_weights};

impl Lists {
    /// The same lists, where each answer is as likely as its weight says. Every answer needs one,
    /// in any unit, and other words are ignored.
    pub fn with_weights(self, weights: &[(impl AsRef<str>, f64)]) -> Result<Self> {
        let weights = self.checked("the weights", weights)?;
        self.weighed("the weights", weights, None)
    }

    /// Like [`with_weights`](Self::with_weights), with a `default` for the answers that have none.
    pub fn with_weights_or(self, weights: &[(impl AsRef<str>, f64)], default: f64) -> Result<Self> {
        let weights = self.checked("the weights", weights)?;
        self.weighed("the weights", weights, Some(default))
    }

    /// The same lists, with these figures for how often each word is used in place of the built-in
    /// English ones.
    pub fn with_commonness(self, uses: &[(impl AsRef<str>, f64)]) -> Result<Self> {
        let uses = self.checked("the commonness", uses)?;
        Ok(self.with_uses(uses))
    }

    fn checked(&self, name: &str, numbers: &[(impl AsRef<str>, f64)]) -> Result<Vec<(Word, f64)>> {
        let bad = numbers.iter().filter(|(_, number)| !is_weight(*number));
        let bad: Vec<_> = bad.map(|(word, n)| (word.as_ref().into(), n.to_string())).collect();
        if !bad.is_empty() {
            return Err(Problem::BadWeights(bad).of(name));
        }
        numbers.iter().map(|(word, n)| Ok((self.alphabet.word(word.as_ref())?, *n))).collect()
    }

    pub(crate) fn weighed(
        mut self,
        name: &str,
        weights: Vec<(Word, f64)>,
        default: Option<f64>,
    ) -> Result<Self> {
        if let Some(default) = default.filter(|&default| !is_weight(default)) {
            return Err(Error::DefaultWeight(default));
        }
        let weights = Vec::from_iter(self.by_guess(weights).into_iter().map(|w| w.or(default)));
        let missing =
            Vec::from_iter(self.answers().iter().copied().filter(|&a| weights[a].is_none()));
        if !missing.is_empty() {
            return Err(Problem::NoWeight(self.spell(&missing)).of(name));
        }
        if self.answers().iter().all(|&answer| weights[answer] == Some(0.0)) {
            return Err(Problem::AllZero.of(name));
        }
        self.words.set_weights(|answer| weights[answer].unwrap_or(0.0));
        (self.origin.weights, self.origin.history) = (Some(name.into()), None);
        Ok(self)
    }

    pub(crate) fn with_uses(self, uses: Vec<(Word, f64)>) -> Self {
        let (likelihoods, familiar_from) = Default::default();
        Self { commonness: self.or_zero(uses).into(), likelihoods, familiar_from, ..self }
    }

    /// Whether a guess is a listed answer, or at least as common as a quarter of the answers are. A word
    /// with no figure for its commonness is familiar only as an answer.
    pub fn is_familiar(&self, guess: usize) -> bool {
        let least = || {
            let mut uses = Vec::from_iter(self.answers().iter().map(|&a| self.commonness()[a]));
            let quarter = uses.len().div_ceil(4);
            uses.select_nth_unstable_by(quarter - 1, f64::total_cmp).1.max(f64::MIN_POSITIVE)
        };
        self.is_answer(guess) || self.commonness()[guess] >= *self.familiar_from.get_or_init(least)
    }

    /// How often each guess is used, in any unit; zero where that is unknown.
    pub(crate) fn commonness(&self) -> &[f64] {
        // The figures are for five-letter English words. Other games simply find none that apply.
        self.commonness.get_or_init(|| self.or_zero(built_in::commonness(&self.alphabet)))
    }

    /// How likely each guess is to be the secret, once no listed answer fits.
    ///
    /// A word a hundred times as common is taken to be ten times as likely: a puzzle's editor
    /// avoids the obscure, but does not stick to the everyday. Unknown words count as the rarest.
    pub(crate) fn likelihoods(&self) -> &[u64] {
        self.likelihoods.get_or_init(|| {
            let all = self.commonness().iter().copied();
            let rarest = all.clone().filter(|&uses| uses > 0.0).reduce(f64::min).unwrap_or(1.0);
            whole_weights(&Vec::from_iter(all.map(|uses| uses.max(rarest / 4.0).sqrt())))
        })
    }

    fn or_zero(&self, numbers: Vec<(Word, f64)>) -> Vec<f64> {
        self.by_guess(numbers).into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Spellings of one word add up.
    fn by_guess(&self, numbers: Vec<(Word, f64)>) -> Vec<Option<f64>> {
        let (find, mut by_guess) = (self.finder(), vec![None; self.guesses().len()]);
        for (word, number) in numbers {
            if let Some(guess) = find(&word) {
                *by_guess[guess].get_or_insert(0.0) += number;
            }
        }
        by_guess
    }
}

pub(crate) fn is_weight(number: f64) -> bool {
    number.is_finite() && number >= 0.0
}
