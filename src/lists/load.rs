//! From options to checked lists: guesses, answers, exclusions and weights.

use std::path::{Path, PathBuf};

use super::built_in::COMMONNESS;
use super::reader::{Reader, Role, Text, first_few};
use super::{BuiltIn, Lists};
use crate::{Alphabet, Error, Result, Word};

/// Which lists to load and how to read them. The default is the classic lists.
#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// Supplies whichever list no file replaces.
    pub built_in: BuiltIn,
    /// A file of the words that may be played.
    pub guesses: Option<PathBuf>,
    /// A file of the words that may be the secret.
    pub answers: Option<PathBuf>,
    /// A file of words that stay guesses but are no longer answers.
    pub exclude: Option<PathBuf>,
    /// A file that says how likely each answer is.
    pub weights: Option<PathBuf>,
    /// A file that says how common words are, in place of the built-in English figures.
    pub commonness: Option<PathBuf>,
    /// Picks the words of this length out of the files, and skips the rest.
    pub length: Option<usize>,
    /// The files' encoding, by its WHATWG label; UTF-8 if none.
    pub encoding: Option<String>,
    /// Headings or 1-based numbers of the columns that hold the words. A prefix such as
    /// `answers=` limits one to a single list.
    pub columns: Vec<String>,
    /// The heading or 1-based number of the column that holds weights or commonness.
    pub weight_column: Option<String>,
    /// Letters that count as one, as [`Alphabet::new`] takes them.
    pub same_letters: String,
}

impl ListOptions {
    /// Every file that loading reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let files = [&self.guesses, &self.answers, &self.exclude, &self.weights, &self.commonness];
        files.into_iter().filter_map(Option::as_deref)
    }
}

/// Where a game's lists came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file or built-in list that gave the guesses.
    pub guesses: String,
    /// The file or built-in list that gave the answers.
    pub answers: String,
    /// The file that gave the weights, if any.
    pub weights: Option<String>,
    /// How many answers the list of guesses lacked.
    pub answers_added: usize,
    /// How many answers were struck out.
    pub answers_excluded: usize,
    /// What was skipped in reading, a sentence a file.
    pub notes: Vec<String>,
}

impl Lists {
    /// One of the built-in pairs of lists.
    pub fn built_in(built_in: BuiltIn) -> Result<Self> {
        Self::load(&ListOptions { built_in, ..ListOptions::default() })
    }

    /// Reads and checks the lists that `options` name.
    pub fn load(options: &ListOptions) -> Result<Self> {
        let alphabet = Alphabet::new(&options.same_letters)?;
        let mut reader = Reader::new(&alphabet, options)?;
        let is_one_list = options.guesses.is_some()
            && options.guesses == options.answers
            && reader.column_for(Role::Guesses) == reader.column_for(Role::Answers);
        let mut read = |file: &Option<PathBuf>, built_in, role| -> Result<_> {
            let text = match file {
                Some(path) => reader.open(path)?,
                None => Text::built_in(options.built_in.name(), built_in),
            };
            Ok((reader.words(&text, role)?, text.name))
        };
        let (answers, answers_name) =
            read(&options.answers, options.built_in.answers(), Role::Answers)?;
        let (guesses, guesses_name) = match is_one_list {
            true => (answers.clone(), answers_name.clone()),
            false => read(&options.guesses, options.built_in.guesses(), Role::Guesses)?,
        };
        if answers[0].length() != guesses[0].length() {
            let problem = format!(
                "its words have {} letters, but the guesses ({guesses_name}) have {}; \
                 give both --guesses and --answers, or one file for both with --words",
                answers[0].length(),
                guesses[0].length()
            );
            return Err(Error::List { file: answers_name, problem });
        }

        let mut notes = reader.into_notes();
        let mut lists = Self::merge(alphabet, guesses, answers);
        (lists.origin.guesses, lists.origin.answers) = (guesses_name, answers_name);
        lists.options = options.clone();
        if let Some(path) = &options.exclude {
            lists.exclude(path, &mut notes)?;
        }
        if let Some(path) = &options.weights {
            lists.weigh(path, &mut notes)?;
        }
        if let Some(path) = &options.commonness {
            let uses = lists.read_numbers(path, Role::Commonness, &mut notes)?;
            lists.commonness =
                uses.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().into();
        }
        lists.origin.notes = notes;
        Ok(lists)
    }

    /// Reads a further file of allowed guesses, such as the openers to try, and returns their
    /// indices with any notes on what was skipped.
    pub fn read_openers(&self, path: &Path) -> Result<(Vec<usize>, Vec<String>)> {
        let mut notes = Vec::new();
        let (known, unknown) = self.read_subset(path, Role::Openers, &mut notes)?;
        if !unknown.is_empty() {
            let problem = format!("not among the allowed guesses: {}", first_few(&unknown, ", "));
            return Err(problem_in(path, problem));
        }
        Ok((known, notes))
    }

    /// The words of a file: the indices of the allowed guesses, ascending, and the other words.
    fn read_subset(
        &self,
        path: &Path,
        role: Role,
        notes: &mut Vec<String>,
    ) -> Result<(Vec<usize>, Vec<Word>)> {
        let mut reader = Reader::new(&self.alphabet, &self.options)?;
        let words = reader.words(&reader.open(path)?, role)?;
        notes.extend(reader.into_notes());
        if let Some(odd) = words.first().filter(|word| word.length() != self.word_length()) {
            let (has, needs) = (odd.length(), self.word_length());
            return Err(problem_in(path, format!("its words have {has} letters, not {needs}")));
        }
        let index = self.by_letters();
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for word in words {
            match index(&word) {
                Some(guess) => known.push(guess),
                None => unknown.push(word),
            }
        }
        known.sort_unstable();
        Ok((known, unknown))
    }

    fn exclude(&mut self, path: &Path, notes: &mut Vec<String>) -> Result<()> {
        let (known, mut not_answers) = self.read_subset(path, Role::Exclude, notes)?;
        for guess in known {
            if std::mem::take(&mut self.is_answer[guess]) {
                self.origin.answers_excluded += 1;
            } else {
                not_answers.push(self[guess].clone());
            }
        }
        self.answers.retain(|&answer| self.is_answer[answer]);
        if self.answers.is_empty() {
            return Err(problem_in(path, "it excludes every answer".into()));
        }
        if !not_answers.is_empty() {
            let words = first_few(&not_answers, ", ");
            notes.push(format!("{}: not among the answers anyway: {words}", path.display()));
        }
        Ok(())
    }

    fn weigh(&mut self, path: &Path, notes: &mut Vec<String>) -> Result<()> {
        let numbers = self.read_numbers(path, Role::Weights, notes)?;
        let unweighted = self.answers.iter().filter(|&&answer| numbers[answer].is_none());
        let missing: Vec<_> = unweighted.map(|&answer| &self[answer]).collect();
        if !missing.is_empty() {
            return Err(problem_in(path, format!("no weight for {}", first_few(&missing, ", "))));
        }
        if self.answers.iter().all(|&answer| numbers[answer] == Some(0.0)) {
            return Err(problem_in(path, "every answer's weight is zero".into()));
        }
        self.set_weights(|answer| numbers[answer].unwrap_or(0.0));
        self.origin.weights = Some(path.display().to_string());
        Ok(())
    }

    pub(crate) fn set_weights(&mut self, of_answer: impl Fn(usize) -> f64) {
        let weight = |guess| if self.is_answer[guess] { of_answer(guess) } else { 0.0 };
        self.weights = Some(whole_weights(&Vec::from_iter((0..self.guesses.len()).map(weight))));
    }

    /// The number that a file gives each guess.
    fn read_numbers(
        &self,
        path: &Path,
        role: Role,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Option<f64>>> {
        let mut reader = Reader::new(&self.alphabet, &self.options)?;
        let numbers = reader.numbers(&reader.open(path)?, role, self.word_length())?;
        notes.extend(reader.into_notes());
        Ok(self.by_guess(numbers))
    }

    pub(super) fn english_commonness(&self) -> Vec<f64> {
        let options = ListOptions::default();
        let text = Text::built_in("commonness", COMMONNESS);
        // The figures are for five-letter English words. Other games simply find none that apply.
        let numbers = Reader::new(&self.alphabet, &options)
            .and_then(|mut reader| reader.numbers(&text, Role::Commonness, self.word_length()));
        self.by_guess(numbers.unwrap_or_default())
            .into_iter()
            .map(Option::unwrap_or_default)
            .collect()
    }

    fn by_guess(&self, numbers: Vec<(Word, f64)>) -> Vec<Option<f64>> {
        let index = self.by_letters();
        let mut by_guess = vec![None; self.guesses.len()];
        for (word, number) in numbers {
            if let Some(guess) = index(&word) {
                *by_guess[guess].get_or_insert(0.0) += number;
            }
        }
        by_guess
    }

    /// A quick [`find`](Self::find), for many words.
    fn by_letters(&self) -> impl Fn(&Word) -> Option<usize> {
        let mut order: Vec<_> = (0..self.guesses.len()).collect();
        order.sort_by_key(|&guess| self[guess].letters());
        move |word| {
            let found = order.binary_search_by_key(&word.letters(), |&guess| self[guess].letters());
            found.ok().map(|i| order[i])
        }
    }
}

fn problem_in(path: &Path, problem: String) -> Error {
    Error::List { file: path.display().to_string(), problem }
}

/// Integers in the same proportions, so that sums do not depend on their order. Scaling by a power
/// of two keeps counts exact, and leaves room to add them all up.
pub(crate) fn whole_weights(weights: &[f64]) -> Vec<u64> {
    let (_, largest) = libm::frexp(weights.iter().copied().fold(0.0, f64::max));
    let (_, total) = libm::frexp(weights.iter().map(|&weight| libm::ldexp(weight, -largest)).sum());
    weights.iter().map(|&weight| libm::ldexp(weight, 62 - total - largest).ceil() as u64).collect()
}
