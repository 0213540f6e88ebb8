//! The best triples by expected remaining, out of all of them.
//!
//! A triple's loss is the sum over the *couples* of answers that it leaves together of both their
//! weights. Its [`letters`] bound that, and rule out nearly all triples unseen. [Stages](stage) of bit sets
//! rule out nearly all the rest, and what is left goes to the meter. A [`climb`] first finds good triples
//! to beat, and the [`proof`] then goes through every triple.
//!
//! Say that the answers are `fight`, `light`, `stale` and `slate`, so that a couple loses 2, and that the
//! best triple so far loses nothing. The first two differ at F and L, and the other two at L and T.
//!
//! | Triple | By its letters | By the stages | So |
//! |---|---|---|---|
//! | `crane moist pudgy` | 2: with no F or L, `fight` and `light` stay together | | It is out, as is every triple with those letters |
//! | `crane moist lumpy` | 0, since it has an L | 2: its L and T are yellow for both `stale` and `slate` | It is out |
//! | `crane moist plumb` | 0 | 0: its L is green for `slate` alone | It goes to the meter, and ties |

mod climb;
mod letters;
mod proof;
mod search;
mod stage;
mod words;

use letters::Letters;
use search::Search;
use words::WordsByLetters;

use crate::budget::Stopped;
use crate::error::Result;
use crate::openings::contest::Contest;
use crate::openings::leaders::Leaders;
use crate::openings::prefix::Rows;
use crate::ranking::Measure;

/// Up to this many triples, which some 180 words make, a proof is too quick to skip.
const QUICK_TO_PROVE: u64 = 1_000_000;

pub(super) fn search(contest: Contest, leaders: &Leaders) -> Result<bool> {
    let (rows, count) =
        (Rows::new(contest.lists, Measure::ExpectedRemaining)?, contest.words.len());
    let bytes = (count * stage::BYTES_A_WORD) as u64 + Letters::bytes(count) + proof::bytes(count);
    crate::memory::check(bytes, || format!("a search for triples of {count} words"))?;
    let search = || -> Result<bool, Stopped> {
        let words = WordsByLetters::new(contest, rows)?;
        let sample = climb::sample(&words);
        let search = Search { words: &words, stages: stage::stages(&words, &sample)? };
        climb::climb(&search, &sample, leaders)?;
        if contest.best_found && contest.openings() > QUICK_TO_PROVE {
            return Ok(false);
        }
        proof::prove(&search, leaders).map(|()| true)
    };
    Ok(search().unwrap_or(false))
}
