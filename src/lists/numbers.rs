//! A number for each word: how likely it is to be the secret, and how often it is used.

use super::kinds::set_of;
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
        // The weights of one word's spellings may add up to infinity.
        if let Some(&answer) = self.answers().iter().find(|&&a| !weights[a].is_some_and(is_weight))
        {
            return Err(
                Problem::BadWeights(vec![(self[answer].to_string(), "inf".into())]).of(name)
            );
        }
        if self.answers().iter().all(|&answer| weights[answer] == Some(0.0)) {
            return Err(Problem::AllZero.of(name));
        }
        std::sync::Arc::make_mut(&mut self.words)
            .set_weights(|answer| weights[answer].unwrap_or(0.0));
        (self.origin.weights, self.origin.history) = (Some(name.into()), None);
        Ok(self)
    }

    pub(crate) fn with_uses(self, uses: Vec<(Word, f64)>) -> Self {
        let (likelihoods, familiar) = Default::default();
        Self { commonness: self.or_zero(uses).into(), likelihoods, familiar, ..self }
    }

    /// Whether a guess is a listed answer, or at least as common as a quarter of the answers are. A word
    /// with no figure for its commonness is familiar only as an answer. Exclusions change nothing.
    pub fn is_familiar(&self, guess: usize) -> bool {
        self.familiar.get_or_init(|| {
            let (answers, commonness) = (self.answers_before_exclusions(), self.commonness());
            let mut uses = Vec::from_iter(answers.iter().map(|&answer| commonness[answer]));
            let least =
                *uses.select_nth_unstable_by(answers.len().div_ceil(4) - 1, f64::total_cmp).1;
            let mut familiar = Vec::from_iter(commonness.iter().map(|&u| u > 0.0 && u >= least));
            answers.iter().for_each(|&answer| familiar[answer] = true);
            familiar
        })[guess]
    }

    fn answers_before_exclusions(&self) -> Vec<usize> {
        let former = self.former_answers.iter().filter_map(|word| self.find(word));
        self.answers().iter().copied().chain(former).collect()
    }

    /// How often each guess is used, in any unit; zero where that is unknown.
    pub(crate) fn commonness(&self) -> &[f64] {
        self.commonness.get_or_init(|| self.or_zero(self.english_uses().unwrap_or_default()))
    }

    /// The built-in figures, if the answers are English: a third of them have one, or they have half of
    /// the words that do. Other languages share a few spellings with English, but not their use.
    pub(super) fn english_uses(&self) -> Option<Vec<(Word, f64)>> {
        let (uses, answers) =
            (built_in::commonness(&self.alphabet), self.answers_before_exclusions());
        let english = set_of(uses.iter().map(|(word, _)| word));
        let known = answers.iter().filter(|&&a| english.contains(self[a].letters())).count();
        (3 * known >= answers.len() || 2 * known > uses.len()).then_some(uses)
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
