//! Why no word fits some clues, and what was probably meant.

use std::cmp::Reverse;

use crate::error::{Conflict, Correction};
use crate::game::Clue;
use crate::lists::Lists;

/// The allowed words that fit all of `clues`.
fn fitting<'a>(lists: &'a Lists, clues: &'a [&Clue]) -> impl Iterator<Item = usize> + 'a {
    (0..lists.guesses().len()).filter(|&word| clues.iter().all(|clue| clue.fits(&lists[word])))
}

pub(super) fn explain(lists: &Lists, clues: &[Clue]) -> Conflict {
    let clues: Vec<_> = clues.iter().collect();
    let conflict = |clues: &[&Clue]| fitting(lists, clues).next().is_none();
    let last = (0..clues.len()).find(|&last| conflict(&clues[..=last])).unwrap_or(0);
    let earlier = clues[..last].iter().find(|earlier| conflict(&[earlier, clues[last]]));
    let (clue, with) = match clues.iter().find(|clue| conflict(&[clue])) {
        Some(clue) => (*clue, &[][..]),
        None => (clues[last], earlier.map_or(&clues[..last], std::slice::from_ref)),
    };
    let with = with.iter().map(|&clue| clue.clone()).collect();
    Conflict { clue: clue.clone(), with, corrections: corrections(lists, &clues) }
}

/// The small changes after which some word fits, the likeliest first.
fn corrections(lists: &Lists, clues: &[&Clue]) -> Vec<Correction> {
    let (commonness, mut found) = (lists.commonness(), Vec::new());
    for (index, clue) in clues.iter().enumerate() {
        let rest = [&clues[..index], &clues[index + 1..]].concat();
        let words: Vec<_> = fitting(lists, &rest).collect();
        for changed in clue.small_changes() {
            let fits: Vec<_> =
                words.iter().copied().filter(|&word| changed.fits(&lists[word])).collect();
            let answers = fits.iter().filter(|&&word| lists.is_answer(word)).count();
            let example = fits
                .iter()
                .min_by_key(|&&word| (!lists.is_answer(word), Reverse(commonness[word].to_bits())));
            // Nobody mistypes a win.
            let points = |clue: &Clue| clue.pattern.tiles().map(|tile| tile as u8).sum::<u8>();
            // A yellow on the wrong copy of a letter is the likeliest slip, and leaves the points the same.
            let order = (
                changed.pattern.is_win(),
                points(&changed) != points(clue),
                Reverse(answers),
                Reverse(fits.len()),
            );
            if let Some(example) = example.map(|&word| lists[word].clone()) {
                let order = (order, changed.to_string());
                found.push((order, Correction { turn: index, clue: changed, example }));
            }
        }
    }
    found.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    found.into_iter().map(|(_, correction)| correction).collect()
}
