//! Why no word fits some clues, and what was probably meant.

use std::cmp::Reverse;

use crate::{Clue, Lists};

const CORRECTIONS_SHOWN: usize = 6;

/// The allowed words that fit all of `clues`.
fn fitting<'a>(lists: &'a Lists, clues: &'a [&Clue]) -> impl Iterator<Item = usize> + 'a {
    (0..lists.guesses().len()).filter(|&word| clues.iter().all(|clue| clue.fits(&lists[word])))
}

pub(super) fn explain(lists: &Lists, clues: &[Clue]) -> String {
    let clues: Vec<_> = clues.iter().collect();
    let conflict = |clues: &[&Clue]| fitting(lists, clues).next().is_none();
    let last = (0..clues.len()).find(|&last| conflict(&clues[..=last])).unwrap_or(0);
    let fault = if let Some(clue) = clues.iter().find(|clue| conflict(&[clue])) {
        format!("{clue} is impossible: no allowed word gives those colours")
    } else if let Some(earlier) =
        clues[..last].iter().find(|earlier| conflict(&[earlier, clues[last]]))
    {
        format!("{} conflicts with {earlier}: no allowed word fits both", clues[last])
    } else {
        format!("{} conflicts with the clues before it: no allowed word fits them all", clues[last])
    };
    match corrections(lists, &clues).as_slice() {
        [] => format!("{fault}. No change of one tile would fit"),
        corrections => {
            format!("{fault}. With one tile changed, these would fit: {}", corrections.join(", "))
        }
    }
}

/// The changes of one tile after which some word fits, the likeliest first, each with such a word.
fn corrections(lists: &Lists, clues: &[&Clue]) -> Vec<String> {
    let (commonness, mut found) = (lists.commonness(), Vec::new());
    for (index, clue) in clues.iter().enumerate() {
        let rest = [&clues[..index], &clues[index + 1..]].concat();
        let words: Vec<_> = fitting(lists, &rest).collect();
        for changed in clue.one_tile_changes() {
            let fits: Vec<_> =
                words.iter().copied().filter(|&word| changed.fits(&lists[word])).collect();
            let answers = fits.iter().filter(|&&word| lists.is_answer(word)).count();
            let example = fits
                .iter()
                .min_by_key(|&&word| (!lists.is_answer(word), Reverse(commonness[word].to_bits())));
            // Nobody mistypes a win.
            let order = (changed.pattern.is_win(), Reverse(answers), Reverse(fits.len()));
            found.extend(example.map(|&word| (order, format!("{changed} ({})", lists[word]))));
        }
    }
    found.sort();
    let more = found.len().saturating_sub(CORRECTIONS_SHOWN);
    let shown = found.into_iter().take(CORRECTIONS_SHOWN).map(|(_, text)| text);
    shown.chain((more > 0).then(|| format!("and {more} more"))).collect()
}
