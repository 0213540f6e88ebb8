//! `opener` with several words: a fixed sequence.

use anyhow::Result;
use serde_json::json;
use wordlab::{
    HardMode, Lists, Measure, Rules, Split, Word, buckets_of, rank_additions, score_sequence,
};

use super::console::Console;
use crate::report::table::{Table, rounded};
use crate::report::text::{bold, percent};

pub fn run(lists: &Lists, words: &[Word], rules: Rules, console: &Console) -> Result<()> {
    let steps: Vec<_> =
        words.iter().enumerate().map(|(i, w)| (w, score_sequence(lists, &words[..i], w))).collect();
    let is_settled = steps[steps.len() - 1].1.worst_case == 1;
    let best = if is_settled { Vec::new() } else { best_to_add(lists, words, console) };
    let legal = rules.hard.then(|| chance_it_is_legal(lists, words));

    if console.json {
        let (steps, best) = (table(&steps).json(), table(&best).json());
        return Ok(console.print_json(
            &json!({"steps": steps, "best_to_add": best, "legal_in_hard_mode": legal.map(rounded)}),
        )?);
    }
    console
        .say("After each word, with those before it (expected remaining is the answers left):")?;
    console.table(&table(&steps))?;
    if let Some((word, _)) = best.first() {
        console.say(&format!("The best word to add is {}, by entropy:", bold(word)))?;
        console.table(&table(&best))?;
    } else {
        console.say("These words tell every answer apart, so no further word is needed.")?;
    }
    if let Some(legal) = legal {
        console.say(&format!(
            "Hard mode allows this sequence in {} of games; the figures ignore that.",
            percent(legal)
        ))?;
    }
    Ok(())
}

fn best_to_add<'a>(lists: &'a Lists, words: &[Word], console: &Console) -> Vec<(&'a Word, Split)> {
    let everything: Vec<_> = (0..lists.guesses().len()).collect();
    let additions = console.with_progress("try shorter lists", |progress| {
        rank_additions(lists, words, &everything, Measure::Entropy, progress)
    });
    additions.iter().take(3).map(|&(guess, split)| (&lists[guess], split)).collect()
}

fn table<'a>(rows: &'a [(&Word, Split)]) -> Table<'a> {
    Table::of(rows)
        .column("word", |&(word, _)| word)
        .measures(&Measure::OF_BUCKETS, |(_, split), m| split.value(m))
        .done()
}

fn chance_it_is_legal(lists: &Lists, words: &[Word]) -> f64 {
    let buckets = buckets_of(lists, words, lists.answers()).into_iter().filter(|bucket| {
        let played =
            bucket.patterns.iter().position(|p| p.is_win()).map_or(words.len(), |win| win + 1);
        let mut clues = words.iter().zip(&bucket.patterns).take(played);
        let step =
            |hard: HardMode, (word, &pattern)| hard.allows(word).then(|| hard.after(word, pattern));
        clues.try_fold(HardMode::default(), step).is_some()
    });
    lists.chance(&buckets.flat_map(|bucket| bucket.answers).collect::<Vec<_>>())
}
