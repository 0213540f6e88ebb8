//! What to play now.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Game;
use super::strategy::Chooser;
use crate::lists::whole_weights;
use crate::matrix::{Kernel, RowBuffer};
use crate::ranking::Scorer;
use crate::solver::QuickSolver;
use crate::{Measure, Position, Split};

/// The best next guesses.
#[derive(Clone, Debug)]
pub struct Advice {
    /// How they were chosen.
    pub basis: Basis,
    /// Whether no listed answer fits, so that the advice is over the other words, common ones
    /// counting for more.
    pub over_other_words: bool,
    /// Best first. Empty if no word fits.
    pub suggestions: Vec<Suggestion>,
}

/// How advice was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Exhaustive search: the fewest guesses on average among strategies that always win in time.
    Exact,
    /// No strategy is sure to win in time. Exhaustive search found the best chance, which is this.
    BestChance(f64),
    /// An estimate: the most information.
    Entropy,
}

/// One guess to consider.
#[derive(Clone, Copy, Debug)]
pub struct Suggestion {
    /// The guess's index.
    pub guess: usize,
    /// How it splits the words that the advice is over.
    pub split: Split,
    /// Whether it is one of them.
    pub can_win: bool,
    /// With [`Basis::Exact`], the average number of guesses still to play, this one included.
    pub expected_guesses: Option<f64>,
}

/// Guesses with keys that sort the best first.
type Keyed = Vec<(u64, usize)>;

impl Game<'_> {
    /// Up to `count` guesses, exactly optimal if the position is small enough to solve at once. Of
    /// equally good guesses, the one that better splits the common other words comes first.
    ///
    /// Once the guesses have run out, it advises as if there were no limit.
    pub fn advise(&self, count: usize) -> Advice {
        let (position, weights) = self.as_played();
        let over_other_words = self.position.answers.is_empty();
        if position.answers.is_empty() || count == 0 {
            return Advice { basis: Basis::Entropy, over_other_words, suggestions: Vec::new() };
        }
        let chooser =
            Chooser { lists: self.lists, position: &position, weights: weights.as_deref() };
        let scorer = Scorer::new(self.lists, &position.answers, chooser.weights);
        let exact = if over_other_words { None } else { self.exactly(&position, &scorer, count) };
        let (basis, keyed) = exact.unwrap_or_else(|| match position.guesses_left {
            1 | 2 => last_chances(&chooser),
            _ => (Basis::Entropy, by_entropy(&chooser, &scorer, over_other_words)),
        });

        let suggest = |(key, guess)| Suggestion {
            guess,
            split: scorer.split(&self.lists[guess], &mut RowBuffer::default()),
            can_win: position.can_win(guess),
            expected_guesses: (basis == Basis::Exact)
                .then(|| key as f64 / position.answers.len() as f64),
        };
        let suggestions = self.break_ties(keyed, &position, count).into_iter().map(suggest);
        // A guess that neither wins nor tells anything is no advice.
        let suggestions = suggestions.filter(|s| s.can_win || s.split.patterns > 1).collect();
        Advice { basis, over_other_words, suggestions }
    }

    /// The position that a player faces, and the weights of its words.
    pub(super) fn as_played(&self) -> (Position, Option<Vec<u64>>) {
        let guesses_left =
            Some(self.position.guesses_left).filter(|&left| left > 0).unwrap_or(usize::MAX);
        let (answers, weights) = match self.position.answers.is_empty() {
            false => (&self.position.answers, self.lists.weights().map(<[u64]>::to_vec)),
            true => (&self.others, Some(whole_weights(&self.likelihoods()))),
        };
        (Position { answers: answers.clone(), guesses_left, ..self.position }, weights)
    }

    /// A word a hundred times as common is taken to be ten times as likely: a puzzle's editor
    /// avoids the obscure, but does not stick to the everyday. Unknown words count as the rarest.
    fn likelihoods(&self) -> Vec<f64> {
        let commonness = self.lists.commonness();
        let rarest =
            commonness.iter().copied().filter(|&uses| uses > 0.0).reduce(f64::min).unwrap_or(1.0);
        commonness.iter().map(|uses| uses.max(rarest / 4.0).sqrt()).collect()
    }

    fn exactly(
        &self,
        position: &Position,
        scorer: &Scorer,
        count: usize,
    ) -> Option<(Basis, Keyed)> {
        let solver = QuickSolver::new(self.lists, position)?;
        // The best comes first, so that it is kept if the runners-up would take too long.
        let best = solver.best(position, 1)?;
        if !best.is_empty() {
            let more = if best.len() < count { solver.best(position, count) } else { None };
            let keyed = more
                .unwrap_or(best)
                .iter()
                .map(|solved| (solved.total.into(), solved.guess))
                .collect();
            return Some((Basis::Exact, keyed));
        }
        let (wins, guesses) = solver.best_chance(position)?;
        let keyed = match position.guesses_left {
            1 => guesses
                .iter()
                .map(|&guess| (!self.lists.commonness()[guess].to_bits(), guess))
                .collect(),
            _ => {
                let splits = scorer.splits(&guesses, &());
                splits.iter().map(|split| split.sort_key(Measure::Entropy)).zip(guesses).collect()
            }
        };
        Some((Basis::BestChance(wins as f64 / position.answers.len() as f64), keyed))
    }

    /// An other word that shares a bucket with a listed answer has to wait until that has been
    /// tried, so the listed answers count too, each as much as the commonest other word.
    fn splits_of_other_words(&self, guesses: &[usize]) -> Vec<Split> {
        let mut weights = self.likelihoods();
        let commonest = self.others.iter().map(|&word| weights[word]).fold(0.0, f64::max);
        self.position.answers.iter().for_each(|&answer| weights[answer] = commonest);
        let words = [&self.position.answers[..], &self.others].concat();
        Scorer::new(self.lists, &words, Some(&whole_weights(&weights))).splits(guesses, &())
    }

    fn break_ties(&self, mut keyed: Keyed, position: &Position, count: usize) -> Keyed {
        keyed.sort_unstable();
        let last = keyed[count.min(keyed.len()) - 1].0;
        keyed.retain(|&(key, _)| key <= last);

        let guesses: Vec<_> = keyed.iter().map(|&(_, guess)| guess).collect();
        let splits = match self.others.is_empty() || guesses.len() == 1 {
            true => vec![Split::default(); guesses.len()],
            false => self.splits_of_other_words(&guesses),
        };
        let mut ranked: Vec<_> = keyed.into_iter().zip(splits).collect();
        ranked.sort_by_key(|&((key, guess), split)| {
            (key, split.sort_key(Measure::Entropy), !position.can_win(guess), guess)
        });
        ranked.into_iter().take(count).map(|(keyed, _)| keyed).collect()
    }
}

/// Over other words, a guess's chance of winning now is added to its bits: a sure win saves a
/// guess, which is worth at least a bit.
fn by_entropy(chooser: &Chooser, scorer: &Scorer, favour_winning: bool) -> Keyed {
    let mut keyed = chooser.scored(scorer, Measure::Entropy);
    if let Some(weights) = chooser.weights.filter(|_| favour_winning) {
        let total: u64 = chooser.position.answers.iter().map(|&word| weights[word]).sum();
        for (key, guess) in keyed.iter_mut().take(chooser.position.answers.len()) {
            *key = !(f64::from_bits(!*key) + weights[*guess] as f64 / total as f64).to_bits();
        }
    }
    keyed
}

/// With one or two guesses left the chance of winning is quick to find, whatever the weights: the
/// last guess is the likeliest word of its bucket.
fn last_chances(chooser: &Chooser) -> (Basis, Keyed) {
    let Chooser { lists, position, weights } = *chooser;
    let total_weight =
        |weights: &[u64]| position.answers.iter().map(|&word| weights[word]).sum::<u64>();
    let weights = weights.filter(|weights| total_weight(weights) > 0);
    let weight = |word: usize| weights.map_or(1, |weights| weights[word]);
    let kernel = Kernel::new(lists, &position.answers);
    let chances = |(buffer, codes): &mut (RowBuffer, Vec<u32>), guess: usize| {
        let now = if position.can_win(guess) { weight(guess) } else { 0 };
        if position.guesses_left == 1 {
            return (now, now);
        }
        codes.resize(position.answers.len(), 0);
        kernel.row(&lists[guess], buffer).map_into(codes, |code| code);
        let mut likeliest = HashMap::<u32, u64>::new();
        for (&code, &word) in codes.iter().zip(&position.answers) {
            likeliest.entry(code).and_modify(|w| *w = weight(word).max(*w)).or_insert(weight(word));
        }
        (likeliest.values().sum(), now)
    };
    let guesses = if position.guesses_left == 1 {
        position.answers.clone()
    } else {
        position.legal_guesses(lists)
    };
    let mut ranked: Vec<_> = guesses
        .into_par_iter()
        .map_init(Default::default, |space, g| (chances(space, g), g))
        .collect();
    ranked.sort_by_key(|&(chances, _)| std::cmp::Reverse(chances));

    let total = weights.map_or(position.answers.len() as u64, total_weight);
    let ranks = crate::shared_ranks(ranked.iter().map(|&(chances, _)| chances));
    let keyed = ranks.zip(&ranked).map(|(rank, &(_, guess))| (rank as u64, guess)).collect();
    (Basis::BestChance(ranked[0].0.0 as f64 / total as f64), keyed)
}
