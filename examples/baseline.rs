//! The textbook ranker that the benchmark measures against: one thread, the two-pass colouring
//! rule for every pair, and one histogram a guess. It shares no code with the library.
//!
//! usage: `baseline ANSWERS GUESSES` (five-letter words of `a` to `z`, one a line)

use std::error::Error;

type Word = [u8; 5];

fn code(guess: &Word, answer: &Word) -> usize {
    let (mut tiles, mut unmatched) = ([0; 5], [0_u8; 26]);
    for i in 0..5 {
        if guess[i] == answer[i] {
            tiles[i] = 2;
        } else {
            unmatched[usize::from(answer[i] - b'a')] += 1;
        }
    }
    for i in 0..5 {
        let copies = &mut unmatched[usize::from(guess[i] - b'a')];
        if tiles[i] == 0 && *copies > 0 {
            tiles[i] = 1;
            *copies -= 1;
        }
    }
    tiles.iter().rfold(0, |code, tile| 3 * code + tile)
}

fn entropy(guess: &Word, answers: &[Word]) -> f64 {
    let mut sizes = [0_u32; 243];
    for answer in answers {
        sizes[code(guess, answer)] += 1;
    }
    let chances =
        sizes.iter().filter(|&&size| size > 0).map(|&s| f64::from(s) / answers.len() as f64);
    chances.map(|chance| -chance * chance.log2()).sum()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args().skip(1);
    let mut read = || -> Result<Vec<Word>, Box<dyn Error>> {
        let text = std::fs::read_to_string(paths.next().ok_or("usage: baseline ANSWERS GUESSES")?)?;
        text.lines().map(|word| Ok(word.as_bytes().try_into()?)).collect()
    };
    let (answers, guesses) = (read()?, read()?);
    let mut ranked: Vec<_> =
        guesses.iter().map(|guess| (entropy(guess, &answers), guess)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (bits, best) = ranked.first().ok_or("no guesses")?;
    println!("{} {bits:.6}", best.escape_ascii());
    Ok(())
}
