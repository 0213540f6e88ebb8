//! What ties a solved table to its position. Stored files depend on every byte that is hashed here.

use sha2::{Digest, Sha256};

use crate::game::Position;

pub fn of(position: &Position) -> String {
    const PIECE: usize = 8192;
    // The first two are as version 1 of the progress file has them.
    let (words, mode) = (position.words(), ["false", "true", "strict"][position.mode() as usize]);
    let limit = position.guesses_left().at_most(u32::MAX as usize);
    let goal = position.goal().guesses().map(|k| format!(" within {k}")).unwrap_or_default();
    let mut hash = Sha256::new_with_prefix(format!("{mode} {limit}{goal}\n"));
    let (mut bytes, mut answers) = (Vec::new(), position.answers().iter().peekable());
    // In pieces that stay in cache.
    let mut flush = |bytes: &mut Vec<u8>, size: usize| {
        if bytes.len() >= size {
            hash.update(&bytes);
            bytes.clear();
        }
    };
    for (guess, word) in words.guesses().iter().enumerate() {
        bytes.extend(word.as_str().as_bytes());
        for fact in [answers.next_if_eq(&&guess).is_some(), position.allows(word)] {
            if fact { bytes.extend(b" true") } else { bytes.extend(b" false") }
        }
        bytes.push(b'\n');
        flush(&mut bytes, PIECE);
    }
    // Renumbered, so that the order in which the files introduced the letters does not show.
    let (mut numbers, mut next) = (vec![None; words.letter_count()], 0_u32..);
    for word in words.guesses() {
        for &letter in word.letters() {
            let number =
                numbers[usize::from(letter)].get_or_insert_with(|| next.next().unwrap_or(0));
            bytes.extend(number.to_le_bytes());
        }
        flush(&mut bytes, PIECE);
    }
    if position.is_weighted() {
        let weights = position.answers().iter().map(|&answer| position.weight_of_answer(answer));
        bytes.extend(weights.flat_map(u64::to_le_bytes));
    }
    flush(&mut bytes, 0);
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
