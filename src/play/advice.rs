//! What to play now.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Game;
use super::merit::{self, Judge, Merit, Merits};
use crate::budget::Progress;
use crate::game::{Clue, Position, Word, whole_weights};
use crate::podium::Podium;
use crate::ranking::{Measure, Scorer, Split};

/// The best next guesses.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Advice {
    /// How they were chosen.
    #[serde(flatten)]
    pub basis: Basis,
    /// Whether no listed answer fits, so that the advice is over the other words, common ones
    /// counting for more.
    #[serde(skip)]
    pub over_other_words: bool,
    /// Best first. Empty if no word fits.
    #[serde(rename = "guesses")]
    pub suggestions: Vec<Suggestion>,
}

/// How advice was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Exhaustive search: the fewest guesses on average among strategies that always win in time.
    Exact,
    /// No strategy is sure to win in time. Exhaustive search found the best chance, which is this.
    BestChance(f64),
    /// A search that was cut short: the fewest guesses among the real strategies that it found.
    AtMost,
    /// An estimate: the most information, plus the chance of winning now.
    Entropy,
    /// An estimate for several boards: the fewest guesses, or near the limit the best chance, judged by
    /// the sizes of the buckets.
    Estimate,
}

impl Basis {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::BestChance(_) => "best-chance",
            Self::AtMost => "at-most",
            Self::Entropy => "entropy",
            Self::Estimate => "estimate",
        }
    }
}

impl Serialize for Basis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chance = if let Self::BestChance(chance) = self { Some(chance) } else { None };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("method", self.name())?;
        fields.serialize_entry("win_chance", &chance)?;
        fields.end()
    }
}

/// One guess to consider.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Suggestion {
    /// The guess's index.
    #[serde(skip)]
    pub guess: usize,
    /// Its spelling.
    pub word: Word,
    /// With [`Basis::Exact`] or [`Basis::AtMost`], or on several boards, the average number of guesses
    /// still to play, this one included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_guesses: Option<f64>,
    /// How it splits the words that the advice is over.
    #[serde(flatten, serialize_with = "three_measures")]
    pub split: Split,
    /// Whether it is one of them.
    pub can_win: bool,
}

fn three_measures<S: Serializer>(split: &Split, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Measure::ALL[..3].iter().map(|&m| (m, m.typed(split.value(m)))))
}

impl Game<'_> {
    /// Up to `count` guesses, exactly optimal if the position is small enough to solve at once. Of
    /// equally good guesses, the one that better splits the common other words comes first.
    ///
    /// Once the guesses have run out, it advises as if there were no limit.
    pub fn advise(&self, count: usize) -> Advice {
        self.advise_within(count, &())
    }

    /// Like [`advise`](Self::advise). If the search is stopped, the advice is an estimate.
    pub fn advise_within(&self, count: usize, progress: &dyn Progress) -> Advice {
        self.advise_by(&self.judge(progress), count, |_| true)
    }

    pub(super) fn judge<'j>(&'j self, progress: &'j dyn Progress) -> Judge<'j> {
        Judge::new(self.lists, self.as_played(), progress)
    }

    /// The clues that follow if the top guess is always played against `answer`. They end with a win,
    /// unless `answer` is no allowed word.
    pub fn played_out(&self, answer: &Word, progress: &dyn Progress) -> Vec<Clue> {
        let mut game = self.clone();
        while let Some(best) =
            game.advise_within(usize::from(!game.is_won()), progress).suggestions.first()
        {
            game = game.with(&Clue::of(&best.word, answer));
        }
        game.clues()[self.clues().len()..].into()
    }

    /// The lists' [openers](crate::Lists::openers) that are `wanted` compete. If none of them can win, so do
    /// the words that can.
    pub(super) fn advise_by(
        &self,
        judge: &Judge,
        count: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Advice {
        let (position, over_other_words) = (&judge.position, self.position.answers().is_empty());
        if position.answers().is_empty() || count == 0 {
            return Advice { basis: Basis::Entropy, over_other_words, suggestions: Vec::new() };
        }
        let mut guesses = self.lists.openers();
        guesses.retain(|&guess| wanted(guess) && position.allows(&self.lists[guess]));
        if !guesses.iter().any(|&guess| position.can_win(guess)) {
            guesses.extend(position.answers());
        }
        let (basis, merits) = judge.best(&guesses, count);
        let scorer = Scorer::new(position);
        let suggest = |(merit, guess): (Merit, usize)| Suggestion {
            guess,
            word: self.lists[guess].clone(),
            expected_guesses: if let Merit::Total(total) = merit {
                Some(position.average(total))
            } else {
                None
            },
            split: scorer.split(&self.lists[guess], &mut Default::default()),
            can_win: position.can_win(guess),
        };
        let suggestions =
            self.best_of(merits, position, count).into_iter().take(count).map(suggest);
        // A guess that neither wins nor tells anything is no advice.
        let suggestions = suggestions.filter(|s| s.can_win || s.split.patterns > 1).collect();
        Advice { basis, over_other_words, suggestions }
    }

    fn best_of(&self, merits: Merits, position: &Position, count: usize) -> Merits {
        let podium = Podium::new(count);
        for (merit, guess) in merits {
            podium.offer(merit, position.place(guess), ());
        }
        let best =
            Vec::from_iter(podium.standing().into_iter().map(|(m, place, ())| (m, place.guess())));
        if self.others.is_empty() || best.len() == 1 {
            return best;
        }
        // An other word that shares a bucket with a listed answer has to wait until that has been
        // tried, so the listed answers count too, each as much as the commonest other word.
        let mut weights = self.lists.likelihoods().to_vec();
        let commonest = self.others.iter().map(|&word| weights[word]).max().unwrap_or(0);
        self.position.answers().iter().for_each(|&answer| weights[answer] = commonest);
        let weights =
            whole_weights(&Vec::from_iter(weights.into_iter().map(|weight| weight as f64)));
        let all = position.among([self.position.answers(), &self.others].concat(), Some(&weights));
        let guesses = Vec::from_iter(best.iter().map(|&(_, guess)| guess));
        let mut both =
            Vec::from_iter(best.into_iter().zip(merit::by_entropy(&all, &guesses, false)));
        both.sort_by_key(|&((merit, _), (entropy, _))| (merit, entropy));
        both.into_iter().map(|(best, _)| best).collect()
    }
}
