//! Lists in memory: the words of a game, how they are typed, and how likely and common they are.

mod built_in;
mod history;
mod kinds;
pub(crate) mod numbers;
mod typed;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

pub use built_in::BuiltIn;
pub use history::History;
pub use jiff::civil::Date;
pub use kinds::{Kinds, Share};
pub(crate) use typed::pattern_for;

use crate::error::{Problem, Result};
use crate::game::{Alphabet, MAX_WORDS, Vocabulary, Word, distinct};
use crate::phrase::{counted, some_of};

/// The words of one game. Its [`Vocabulary`] has the guesses and answers themselves.
///
/// ```
/// use wordlab::game::Alphabet;
/// use wordlab::Lists;
///
/// let accents = Alphabet::new("á=a")?;
/// let lists = Lists::with_alphabet(accents, &["papel"], &["árbol", "lápiz", "perro"])?
///     .excluding(&["perro"])?
///     .with_weights(&[("arbol", 3.0), ("lapiz", 1.0)])?;
/// assert_eq!((lists.guesses().len(), lists.answers().len()), (4, 2));
/// # Ok::<(), wordlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lists {
    pub(crate) alphabet: Alphabet,
    words: Arc<Vocabulary>,
    commonness: OnceLock<Vec<f64>>,
    likelihoods: OnceLock<Vec<u64>>,
    familiar: OnceLock<Vec<bool>>,
    pub(crate) origin: Origin,
    /// The openers to try, if not every guess.
    openers: Option<Vec<Word>>,
    /// The answers that are not on the editor's list.
    outsiders: Vec<Word>,
    /// The words that were struck out, which no history brings back.
    excluded: Vec<Word>,
    /// Those of them that were answers.
    former_answers: Vec<Word>,
}

/// Where a game's lists came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file or built-in list that gave the guesses.
    pub guesses: String,
    /// The file or built-in list that gave the answers.
    pub answers: String,
    /// The file or built-in list that gave the weights, if any.
    pub weights: Option<String>,
    /// What was made of the history, if that gave them.
    pub history: Option<Kinds>,
    /// How many answers the list of guesses lacked.
    pub answers_added: usize,
    /// How many answers were struck out.
    pub answers_excluded: usize,
    /// What was skipped in reading, a sentence a file.
    pub notes: Vec<String>,
}

/// One list's name, and its [`distinct`] words.
pub(crate) type Named = (String, Vec<Word>);

impl Lists {
    /// One of the built-in pairs of lists.
    pub fn built_in(built_in: BuiltIn) -> Result<Self> {
        let alphabet = Alphabet::default();
        let (guesses, answers) = (built_in.guesses(&alphabet)?, built_in.answers(&alphabet)?);
        Self::join(alphabet, guesses, answers)?.with_outsiders_of(built_in)
    }

    /// For lists whose answers are those of `built_in`.
    pub(crate) fn with_outsiders_of(mut self, built_in: BuiltIn) -> Result<Self> {
        self.outsiders = built_in.outsiders(&self.alphabet)?;
        if self.outsiders.is_empty() {
            return Ok(self);
        }
        let weights = self.outsiders.iter().map(|word| (word.clone(), 1.0)).collect();
        let name = self.origin.answers.clone();
        self.weighed(&name, weights, Some(built_in::EDITOR_S_WEIGHT))
    }

    /// A copy with these [`distinct`] answers, and no weights.
    fn with_answers(&self, answers: Vec<Word>) -> Result<Self> {
        let guesses = (self.origin.guesses.clone(), distinct(self.guesses().into()));
        let lists =
            Self::join(self.alphabet.clone(), guesses, (self.origin.answers.clone(), answers))?;
        let answers_added = self.origin.answers_added + lists.origin.answers_added;
        let lists = Self {
            origin: Origin { answers_added, weights: None, history: None, ..self.origin.clone() },
            openers: self.openers.clone(),
            outsiders: self.outsiders.clone(),
            excluded: self.excluded.clone(),
            former_answers: self.former_answers.clone(),
            ..lists
        };
        Ok(match self.commonness.get() {
            Some(uses) => {
                lists.with_uses(self.guesses().iter().cloned().zip(uses.iter().copied()).collect())
            }
            None => lists,
        })
    }

    /// Lists from words in memory. The answers are added to the guesses.
    pub fn from_words(guesses: &[impl AsRef<str>], answers: &[impl AsRef<str>]) -> Result<Self> {
        Self::with_alphabet(Alphabet::default(), guesses, answers)
    }

    /// Like [`from_words`](Self::from_words), with other rules for letters.
    pub fn with_alphabet(
        alphabet: Alphabet,
        guesses: &[impl AsRef<str>],
        answers: &[impl AsRef<str>],
    ) -> Result<Self> {
        let guesses = ("the guesses".into(), parse(&alphabet, guesses)?);
        let answers = ("the answers".into(), parse(&alphabet, answers)?);
        Self::join(alphabet, guesses, answers)
    }

    pub(crate) fn join(alphabet: Alphabet, guesses: Named, answers: Named) -> Result<Self> {
        let has = answers.1.first().ok_or_else(|| Problem::NoWords.of(&answers.0))?.length();
        if let Some(needs) = guesses.1.first().map(Word::length).filter(|&needs| needs != has) {
            return Err(Problem::UnlikeGuesses { has, needs, guesses: guesses.0 }.of(answers.0));
        }
        for (name, words) in [&answers, &guesses] {
            if words.len() > MAX_WORDS {
                return Err(Problem::TooManyWords(words.len()).of(name));
            }
        }
        let listed = guesses.1.len();
        let words = Vocabulary::new(guesses.1, answers.1);
        words.guesses().iter().try_for_each(|word| words.check_length(word))?;
        let answers_added = words.guesses().len() - listed;
        let origin =
            Origin { guesses: guesses.0, answers: answers.0, answers_added, ..Origin::default() };
        Ok(Self {
            alphabet,
            words: words.into(),
            commonness: OnceLock::new(),
            likelihoods: OnceLock::new(),
            familiar: OnceLock::new(),
            origin,
            openers: None,
            outsiders: Vec::new(),
            excluded: Vec::new(),
            former_answers: Vec::new(),
        })
    }

    /// The same lists, where these words stay guesses but are no longer answers.
    pub fn excluding(self, words: &[impl AsRef<str>]) -> Result<Self> {
        let words = parse(&self.alphabet, words)?;
        self.without(("the exclusions".into(), words))
    }

    pub(crate) fn without(mut self, (name, words): Named) -> Result<Self> {
        self.excluded.extend_from_slice(&words);
        let (mut known, unknown) = self.look_up(words).map_err(|problem| problem.of(&name))?;
        let others: Vec<_> = known.extract_if(.., |guess| !self.is_answer(*guess)).collect();
        if known.len() == self.answers().len() {
            return Err(Problem::ExcludesAll.of(name));
        }
        Arc::make_mut(&mut self.words)
            .retain_answers(|answer| known.binary_search(&answer).is_err());
        self.former_answers.extend(self.words.spell(&known));
        self.origin.answers_excluded += known.len();
        let others = [unknown, self.spell(&others)].concat();
        if !others.is_empty() {
            let words = some_of(&others, 5);
            self.origin.notes.push(format!("{name}: not among the answers anyway: {words}"));
        }
        Ok(self)
    }

    /// The same lists, with only these guesses as [`openers`](Self::openers).
    pub fn with_openers(self, words: &[impl AsRef<str>]) -> Result<Self> {
        let words = parse(&self.alphabet, words)?;
        self.opening_with(("the openers".into(), words))
    }

    pub(crate) fn opening_with(self, (name, words): Named) -> Result<Self> {
        match self.look_up(words.clone()).map_err(|problem| problem.of(&name))?.1 {
            unknown if unknown.is_empty() => Ok(Self { openers: Some(words), ..self }),
            unknown => Err(Problem::NotGuesses(unknown).of(name)),
        }
    }

    /// The indices of the allowed guesses among `words`, ascending, and the other words.
    fn look_up(&self, mut words: Vec<Word>) -> Result<(Vec<usize>, Vec<Word>), Problem> {
        let needs = self.word_length();
        if let Some(has) = words.iter().map(Word::length).find(|&has| has != needs) {
            return Err(Problem::OtherLength { has, needs });
        }
        let (find, mut known) = (self.finder(), Vec::new());
        words.retain(|word| find(word).map(|guess| known.push(guess)).is_none());
        known.sort_unstable();
        Ok((known, words))
    }

    /// The indices of the openers to try, ascending: every guess, unless they were limited.
    pub fn openers(&self) -> Vec<usize> {
        let Some(words) = &self.openers else { return (0..self.guesses().len()).collect() };
        let mut openers = Vec::from_iter(words.iter().filter_map(self.finder()));
        openers.sort_unstable();
        openers
    }

    /// The same lists, with only the [familiar](Self::is_familiar) ones of its openers, which may be none.
    pub fn with_familiar_openers(self) -> Self {
        let mut openers = self.openers();
        openers.retain(|&guess| self.is_familiar(guess));
        Self { openers: Some(self.spell(&openers)), ..self }
    }

    pub(crate) fn vocabulary(&self) -> Arc<Vocabulary> {
        self.words.clone()
    }

    /// The rules by which words are read and shown.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// Where the lists came from, and what was skipped in reading them.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Which lists these are, in one sentence, and in a second line what was made of any history.
    pub fn description(&self) -> String {
        let origin = &self.origin;
        let guesses = counted(self.guesses().len(), "guess");
        let answers = counted(self.answers().len(), "answer");
        let mut parts = vec![match origin.guesses == origin.answers {
            true => format!("{guesses} and {answers} ({})", origin.answers),
            false => format!("{guesses} ({}) and {answers} ({})", origin.guesses, origin.answers),
        }];
        if origin.answers_added > 0 {
            parts.push(format!("{} added to the guesses", counted(origin.answers_added, "answer")));
        }
        if origin.answers_excluded > 0 {
            parts.push(format!("{} excluded", counted(origin.answers_excluded, "answer")));
        }
        parts.extend(origin.weights.iter().map(|file| match *file == origin.answers {
            true => "weighted".into(),
            false => format!("weights from {file}"),
        }));
        let history = origin.history.as_ref().map(|kinds| format!("\n{kinds}"));
        format!("Lists: {}.{}", parts.join("; "), history.unwrap_or_default())
    }
}

impl Deref for Lists {
    type Target = Vocabulary;

    fn deref(&self) -> &Vocabulary {
        &self.words
    }
}

fn parse(alphabet: &Alphabet, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Word>> {
    words.into_iter().map(|word| alphabet.word(word.as_ref())).collect::<Result<_>>().map(distinct)
}
