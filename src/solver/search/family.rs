//! Families: answers that differ in only a letter or two. A guess can test only a few of those letters,
//! so a large family is the usual reason why a position cannot be won in time. Adding answers never
//! makes a position easier, so a family that is lost on its own proves that the whole is.

use std::cmp::Reverse;

use crate::game::{Position, Word};

/// The `count` largest sets of at least `smallest` of the `members` that differ only at `blanks`
/// positions, each with a bit for each blank.
fn largest<'w>(
    members: impl Iterator<Item = &'w Word>,
    blanks: u32,
    smallest: usize,
    count: usize,
) -> Vec<(u32, Vec<usize>)> {
    let mut members = members.peekable();
    let length = members.peek().map_or(0, |word| word.length());
    let masks =
        Vec::from_iter((1..(1_u32 << length) - 1).filter(|mask| mask.count_ones() == blanks));
    // A family is tested before it proves anything, so a clash of these names would do no harm.
    let mut named = Vec::new();
    for (member, word) in (0_u32..).zip(members) {
        for &mask in &masks {
            let letters = word.letters().iter().enumerate().filter(|(i, _)| mask >> i & 1 == 0);
            let mix = |name: u64, (_, &letter)| {
                (name.rotate_left(23) ^ u64::from(letter)).wrapping_mul(MIXER)
            };
            named.push((letters.fold(1, mix) << 24, mask, member));
        }
    }
    named.sort_unstable();
    let families = named.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    let mut families = Vec::from_iter(families.filter(|family| family.len() >= smallest));
    families.sort_by_key(|family| (Reverse(family.len()), family[0].2));
    let family = |named: &[(u64, u32, u32)]| {
        (named[0].1, named.iter().map(|&(.., member)| member as usize).collect())
    };
    families.into_iter().take(count).map(family).collect()
}

const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The position's largest families, each with a name like `_ight`, as positions of their own. Guessing
/// in turn finds as many answers as there are guesses, so smaller ones are left out.
pub fn of_position<'a>(
    position: &Position<'a>,
    blanks: u32,
    count: usize,
) -> Vec<(String, Position<'a>)> {
    let (words, answers) = (position.words(), position.answers());
    let smallest = 1 + position.guesses_left().at_most(answers.len()).max(1);
    let families = largest(answers.iter().map(|&answer| &words[answer]), blanks, smallest, count);
    let family = |(mask, members): (u32, Vec<usize>)| {
        let letters = words[answers[members[0]]].spelled_letters().enumerate();
        let name =
            letters.map(|(i, letter)| if mask >> i & 1 == 1 { "_" } else { letter }).collect();
        (name, position.among(members.into_iter().map(|member| answers[member]).collect(), None))
    };
    families.into_iter().map(family).collect()
}
