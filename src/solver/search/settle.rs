//! Most positions are small, and settled by their own answers with no table at all.

use super::bound::{Cost, NO_STRATEGY};
use crate::game::{Pattern, Position};

/// Larger positions are seldom settled so.
const MOST_ANSWERS: usize = 16;

/// The position's cost and the first guess that achieves it, if its answers alone show that.
///
/// A guess that leaves nothing larger than a pair costs its bound. So such an answer is the best guess, if no other's
/// bound is lower, and its own is no higher than the lowest that a guess which cannot win could have.
pub fn by_an_answer(position: &Position) -> Option<(usize, Cost)> {
    let (words, answers, left) = (position.words(), position.answers(), position.guesses_left());
    if !left.allows(answers.len().min(2)) {
        return Some((answers[0], NO_STRATEGY));
    }
    if answers.len() > MOST_ANSWERS {
        return None;
    }
    let (weight, mut best) = (position.weight(), None);
    let bound = |loss, own| position.goal().bound(weight, loss, own);
    for &guess in answers {
        let (own, to_beat) =
            (position.weight_of_answer(guess), best.map_or(bound(0, 0) + 1, |(_, cost, _)| cost));
        if bound(0, own) >= to_beat {
            continue;
        }
        // Each bucket's pattern, size and heaviest answer.
        let mut buckets = Vec::<(Pattern, usize, Cost)>::with_capacity(answers.len());
        for &answer in answers {
            let (pattern, weight) =
                (Pattern::of(&words[guess], &words[answer]), position.weight_of_answer(answer));
            match buckets.iter_mut().find(|bucket| bucket.0 == pattern) {
                Some((_, size, heaviest)) => {
                    (*size, *heaviest) = (*size + 1, weight.max(*heaviest))
                }
                None => buckets.push((pattern, 1, weight)),
            }
        }
        let least = bound(weight - buckets.iter().map(|bucket| bucket.2).sum::<Cost>(), own);
        let largest = buckets.iter().map(|bucket| bucket.1).max().unwrap_or(0);
        if least < to_beat && (largest == 1 || left.allows(3)) {
            best = Some((guess, least, largest));
        }
    }
    best.filter(|&(.., largest)| largest <= 2).map(|(guess, cost, _)| (guess, cost))
}
