//! Where a game stands.

use std::cmp::Reverse;

use super::{Clue, Goal, Limit, Mode, Pattern, Rule, Rules, Vocabulary, Word};
use crate::error::{Error, Result};

/// All that matters about a game so far. It can only be reached by clues, so it is always valid.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    words: &'a Vocabulary,
    /// By guess. Without them, the answers are equally likely.
    weights: Option<&'a [u64]>,
    /// Ascending, and each fits the clues that made `rule`.
    answers: Vec<usize>,
    rule: Rule,
    guesses_left: Limit,
    goal: Goal,
    /// How many low bits of each weight the goal has no room for.
    dropped_bits: u32,
}

/// The answers that give one pattern for a guess.
#[derive(Clone, Debug)]
pub struct Bucket<'a> {
    /// The pattern.
    pub pattern: Pattern,
    /// Where it leaves the game.
    pub next: Position<'a>,
}

/// A guess's place among equally good ones: those that can win come first, then code point order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(pub u32);

impl Place {
    /// Every place fits in this many bits.
    pub const BITS: u32 = 24;

    pub fn new(guess: usize, can_win: bool) -> Self {
        Self(u32::from(!can_win) << (Self::BITS - 1) | guess as u32)
    }

    pub fn guess(self) -> usize {
        self.0 as usize % (1 << (Self::BITS - 1))
    }
}

impl<'a> Position<'a> {
    /// The position that `clues` lead to. It has no answers if none fits.
    pub fn new(words: &'a Vocabulary, rules: Rules, clues: &[Clue]) -> Self {
        let (answers, weights) = (words.answers().to_vec(), words.weights());
        let (rule, guesses_left, goal) = (Rule::new(rules.mode), rules.limit, rules.goal);
        let start =
            Self { words, weights, answers, rule, guesses_left, goal, dropped_bits: 0 }.rounded();
        clues.iter().fold(start, |position, clue| position.after(clue))
    }

    /// The start of a standard game.
    pub(crate) fn start(words: &'a Vocabulary) -> Self {
        Self::new(words, Rules::default(), &[])
    }

    /// Whether it has all the listed answers, with their own weights, and no others.
    pub(crate) fn is_start(&self) -> bool {
        self.answers == self.words.answers() && self.weights == self.words.weights()
    }

    /// The position one clue later.
    pub fn after(&self, clue: &Clue) -> Self {
        let fitting = self.answers.iter().copied().filter(|&answer| clue.fits(&self.words[answer]));
        self.next(&clue.guess, clue.pattern, fitting.collect()).on_its_own()
    }

    /// No longer as a part of an earlier total, so that answers which all weigh nothing count equally.
    pub(crate) fn on_its_own(self) -> Self {
        Self { weights: self.weights(), ..self }.rounded()
    }

    /// With its weights as fine as its goal allows.
    fn rounded(mut self) -> Self {
        let most_guesses = self.guesses_left.at_most(self.answers.len() + 1);
        self.dropped_bits = match self.goal {
            Goal::Average => 0,
            Goal::Within(_) => Goal::bits_to_drop(self.weight_of(&self.answers), most_guesses),
        };
        self
    }

    pub(crate) fn next(&self, guess: &Word, pattern: Pattern, answers: Vec<usize>) -> Self {
        let rule = self.rule.after(guess, || pattern);
        self.reached(answers, rule, self.guesses_left.after_a_guess(), self.goal.after_a_guess())
    }

    /// A later position, which a search has worked out for itself.
    pub(crate) fn reached(
        &self,
        mut answers: Vec<usize>,
        rule: Rule,
        guesses_left: Limit,
        goal: Goal,
    ) -> Self {
        answers.sort_unstable();
        Self { answers, rule, guesses_left, goal, ..*self }
    }

    /// The same, if the secret is one of `answers`, which fit the clues so far.
    pub(crate) fn among(&self, answers: Vec<usize>, weights: Option<&'a [u64]>) -> Self {
        Self { weights, ..self.reached(answers, self.rule.clone(), self.guesses_left, self.goal) }
            .rounded()
    }

    /// The same, with another number of guesses left.
    pub fn with_limit(&self, guesses_left: Limit) -> Self {
        Self { guesses_left, ..self.clone() }.rounded()
    }

    /// The same, with another goal from here.
    pub fn with_goal(&self, goal: Goal) -> Self {
        Self { goal, ..self.clone() }.rounded()
    }

    /// The same, for a player who wants only the best chance of a win within so many `guesses`, and may lose for it.
    pub(crate) fn for_the_chance(&self, guesses: usize) -> Self {
        Self { guesses_left: Limit::Unlimited, ..self.clone() }.with_goal(Goal::Within(guesses))
    }

    /// Each pattern that `guess` can get, the largest bucket first.
    pub fn buckets(&self, guess: &Word) -> Vec<Bucket<'a>> {
        let buckets = grouped(&self.answers, |answer| Pattern::of(guess, &self.words[answer]));
        let bucket =
            |(pattern, answers)| Bucket { pattern, next: self.next(guess, pattern, answers) };
        buckets.into_iter().map(bucket).collect()
    }

    /// The [`buckets`](Self::buckets) other than a win.
    pub fn outcomes(&self, guess: &Word) -> Vec<Bucket<'a>> {
        let mut buckets = self.buckets(guess);
        buckets.retain(|bucket| !bucket.pattern.is_win());
        buckets
    }

    /// Whether an opening goes on here, with these words `left`. It ends at one that the rules forbid.
    pub(crate) fn goes_on_with(&self, left: &[Word]) -> bool {
        left.first().is_some_and(|word| self.guesses_left.allows(1) && self.allows(word))
    }

    /// What the words of an `opening` add to a cost, and the [`outcomes`](Self::outcomes) where it
    /// ends, the largest first.
    pub(crate) fn outcomes_of_opening(&self, opening: &[Word]) -> (u64, Vec<Bucket<'a>>) {
        let (outcomes, weight) = (self.outcomes(&opening[0]), self.weight());
        let own = weight - outcomes.iter().map(|bucket| bucket.next.weight()).sum::<u64>();
        let (mut paid, mut ends) = (self.goal.of_turn(weight, own), Vec::new());
        for bucket in outcomes {
            if bucket.next.goes_on_with(&opening[1..]) {
                let (more, later) = bucket.next.outcomes_of_opening(&opening[1..]);
                paid += more;
                ends.extend(later);
            } else {
                ends.push(bucket);
            }
        }
        ends.sort_by_key(|bucket| Reverse(bucket.next.answers.len()));
        (paid, ends)
    }

    /// Whether `guess` leaves no two answers together, which no other guess can better.
    pub(crate) fn is_settled_by(&self, guess: &Word) -> bool {
        let mut patterns = Vec::with_capacity(self.answers.len());
        self.answers.iter().all(|&answer| {
            let pattern = Pattern::of(guess, &self.words[answer]);
            let is_new = !patterns.contains(&pattern);
            patterns.push(pattern);
            is_new
        })
    }

    /// The words of the game.
    pub fn words(&self) -> &'a Vocabulary {
        self.words
    }

    /// The indices of the words that may still be the secret, ascending.
    pub fn answers(&self) -> &[usize] {
        &self.answers
    }

    /// The game's mode.
    pub fn mode(&self) -> Mode {
        self.rule.mode()
    }

    /// How many guesses remain.
    pub fn guesses_left(&self) -> Limit {
        self.guesses_left
    }

    /// What is played for, counting guesses from here.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// By guess. If the answers weigh nothing at all, they count equally.
    pub(crate) fn weights(&self) -> Option<&'a [u64]> {
        self.weights.filter(|weights| self.answers.iter().any(|&answer| weights[answer] > 0))
    }

    /// Whether its totals count answers by their weights, and not once each.
    pub fn is_weighted(&self) -> bool {
        self.answers.iter().any(|&answer| self.weight_of_answer(answer) != 1)
    }

    /// An answer's part in a total: 1 without weights.
    pub(crate) fn weight_of_answer(&self, answer: usize) -> u64 {
        // To the nearest, but no answer that can come up weighs nothing.
        let (bits, half) = (self.dropped_bits, 1 << self.dropped_bits >> 1);
        self.weights
            .map_or(1, |weights| ((weights[answer] + half) >> bits).max(weights[answer].min(1)))
    }

    /// The weight of all the answers, in the unit of a total. Without weights, that is their number.
    pub fn weight(&self) -> u64 {
        self.answers.iter().map(|&answer| self.weight_of_answer(answer)).sum()
    }

    /// The weight of some of the answers. If they are equally likely, that is their number.
    pub(crate) fn weight_of(&self, answers: &[usize]) -> u64 {
        self.weights().map_or(answers.len() as u64, |w| answers.iter().map(|&a| w[a]).sum())
    }

    /// The chance that the secret is one of these of its answers.
    pub fn chance(&self, answers: &[usize]) -> f64 {
        self.weight_of(answers) as f64 / self.weight_of(&self.answers) as f64
    }

    /// The guesses that a game takes on average, from the `total` of weight × guesses.
    pub fn average(&self, total: u64) -> f64 {
        self.goal.total_in(total) as f64 / self.weight().max(1) as f64
    }

    /// Whether the rules let `guess` be played now.
    pub fn allows(&self, guess: &Word) -> bool {
        self.rule.allows(guess)
    }

    /// Fails unless `guess` has the right length and may be played now.
    pub(crate) fn check(&self, guess: &Word) -> Result<()> {
        self.words.check_length(guess)?;
        if self.allows(guess) { Ok(()) } else { Err(Error::Illegal(guess.clone(), self.mode())) }
    }

    /// Whether the guess at this index may be the secret.
    pub fn can_win(&self, guess: usize) -> bool {
        self.answers.binary_search(&guess).is_ok()
    }

    pub(crate) fn place(&self, guess: usize) -> Place {
        Place::new(guess, self.can_win(guess))
    }

    /// The guesses that may be played now, in the order that breaks ties: those that can win, then
    /// the rest.
    pub fn legal_guesses(&self) -> Vec<usize> {
        let mut answers = self.answers.iter().peekable();
        let others =
            (0..self.words.guesses().len()).filter(|guess| answers.next_if_eq(&guess).is_none());
        let others = others.filter(|&guess| self.allows(&self.words[guess]));
        self.answers.iter().copied().chain(others).collect()
    }
}

/// The `words` that share each key, ascending: the largest group first, then in the keys' order.
pub(crate) fn grouped<K: Ord + Clone>(
    words: &[usize],
    key: impl Fn(usize) -> K,
) -> Vec<(K, Vec<usize>)> {
    let mut keyed: Vec<_> = words.iter().map(|&word| (key(word), word)).collect();
    keyed.sort_unstable();
    let mut groups: Vec<(K, Vec<_>)> = keyed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| (group[0].0.clone(), group.iter().map(|&(_, word)| word).collect()))
        .collect();
    groups.sort_by_key(|(_, words)| Reverse(words.len()));
    groups
}
