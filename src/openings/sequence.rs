//! Scoring one opening, and the words that might be added to it.

use serde::Serialize;

use crate::budget::Progress;
use crate::error::Result;
use crate::game::{Mode, Pattern, Place, Position, Rules, Word, grouped};
use crate::lists::Lists;
use crate::podium::Podium;
use crate::ranking::{Measure, Scorer, Split};

/// How some words do, if they are played in turn whatever the colours.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    /// Each word, with those before it.
    pub steps: Vec<Step>,
    /// The three best words to play next, by entropy. Empty if every answer is told apart.
    pub best_to_add: Vec<Step>,
    /// In hard or strict mode, the chance that each word is legal when its turn comes.
    pub legal_in_hard_mode: Option<f64>,
}

/// One word of an opening.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The word.
    pub word: Word,
    /// How it splits the answers together with the words before it.
    #[serde(flatten)]
    pub split: Split,
}

impl Opening {
    /// Scores `words`, which need not be listed.
    pub fn new(
        lists: &Lists,
        words: &[Word],
        rules: Rules,
        progress: &dyn Progress,
    ) -> Result<Self> {
        words.iter().try_for_each(|word| lists.check_length(word))?;
        let step = |(turn, word): (usize, &Word)| Step {
            word: word.clone(),
            split: scorer_after(lists, &words[..turn]).split(word, &mut Default::default()),
        };
        let steps: Vec<_> = words.iter().enumerate().map(step).collect();
        let mut best_to_add = Vec::new();
        if steps.last().is_none_or(|last| last.split.worst_case > 1) {
            best_to_add = best_additions(lists, words, progress);
        }
        let start = Position::new(lists, rules, &[]);
        let legal =
            (rules.mode != Mode::Normal).then(|| start.chance(&legal_against(&start, words)));
        Ok(Self { steps, best_to_add, legal_in_hard_mode: legal })
    }
}

/// The answers against which each of `words` is legal in its turn, until one wins.
fn legal_against(position: &Position, words: &[Word]) -> Vec<usize> {
    match words.split_first() {
        None => position.answers().to_vec(),
        Some((word, _)) if !position.allows(word) => Vec::new(),
        Some((word, later)) => (position.buckets(word).iter())
            .flat_map(|b| legal_against(&b.next, if b.pattern.is_win() { &[] } else { later }))
            .collect(),
    }
}

/// Scores a guess together with the words `played` before it.
pub(super) fn scorer_after<'a>(lists: &'a Lists, played: &[Word]) -> Scorer<'a> {
    let mut groups = vec![lists.answers().to_vec()];
    for word in played {
        let split = |group: &Vec<_>| grouped(group, |answer| Pattern::of(word, &lists[answer]));
        groups = groups.iter().flat_map(split).map(|(_, bucket)| bucket).collect();
    }
    // In order of size, the loops over them are predicted well.
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    Scorer::within(&Position::start(lists), &groups)
}

/// The three best words to add to those `played`, by entropy.
fn best_additions(lists: &Lists, played: &[Word], progress: &dyn Progress) -> Vec<Step> {
    let guesses =
        Vec::from_iter((0..lists.guesses().len()).filter(|&g| !played.contains(&lists[g])));
    progress.start("Scoring words to add", guesses.len() as u64);
    let splits = scorer_after(lists, played).splits(&guesses, progress);
    let podium = Podium::with_most_ties(3, 0);
    for (guess, split) in guesses.into_iter().zip(splits) {
        let place = Place::new(guess, lists.is_answer(guess));
        podium.offer(split.sort_key(Measure::Entropy), place, split);
    }
    let step =
        |(_, place, split): (_, Place, _)| Step { word: lists[place.guess()].clone(), split };
    podium.standing().into_iter().map(step).collect()
}
