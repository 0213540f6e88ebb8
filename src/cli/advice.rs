//! A game in progress and its best guesses, as `suggest` shows them.

use std::io;

use anyhow::Result;
use wordlab::phrase::{counted, some_of};
use wordlab::play::{Fitting, Status, Suggestion};
use wordlab::ranking::Measure;
use wordlab::report::Table;
use wordlab::wording::Pick;
use wordlab::{Game, Lab, Lists, Word};

use super::console::Console;
use super::terminal::{bold, tiles};

const WORDS_SHOWN: usize = 20;
const WORDS_A_BOARD: usize = 6;

pub fn show(lab: &Lab, game: &Game, count: usize, console: &Console) -> Result<()> {
    let status = lab.status(game, count, &())?;
    status.notes.iter().for_each(|note| console.note(&note.to_string()));
    Ok(console.show(&status, || describe(lab, game, &status, console))?)
}

fn describe(lists: &Lists, game: &Game, status: &Status, console: &Console) -> io::Result<()> {
    for (number, (board, Fitting { won, answers, other_words })) in
        (1..).zip(game.boards().zip(&status.boards))
    {
        let Some(last) = board.clues().last() else { continue };
        let [listed, others] = [(answers, "listed answer"), (other_words, "other allowed word")];
        if status.boards.len() > 1 {
            let left = match (won, answers.is_empty()) {
                (true, _) => format!("won with guess {}", board.clues().len()),
                (_, is_outside) => fitting(if is_outside { others } else { listed }, WORDS_A_BOARD),
            };
            console.say(&format!(
                "Board {number:<2} {}  {left}",
                tiles(lists, &last.guess, last.pattern)
            ))?;
            continue;
        }
        for clue in board.clues() {
            console.say(&format!(
                "  {}  {}",
                tiles(lists, &clue.guess, clue.pattern),
                clue.pattern
            ))?;
        }
        for words in [listed, others].into_iter().filter(|_| !won) {
            console.say(&fitting(words, WORDS_SHOWN))?;
        }
    }
    if status.won {
        return console.say(&format!("Solved in {}.", counted(status.clues.len(), "guess")));
    }
    let verdict = status.verdict();
    console.say(&format!("{}: {}", bold(verdict.heading), verdict.standing))?;
    list(&status.advice.suggestions, console)?;
    if let Some((best, goal)) = verdict.best.zip(verdict.goal) {
        console.say(&format!("{} {goal}.", bold(best.word)))?;
    }
    for (kind, pick) in
        [("familiar word", verdict.familiar), ("word that may be the answer", verdict.answer)]
    {
        let Some(Pick { word, cost }) = pick else { continue };
        let cost = cost.map(|cost| format!(", {cost}")).unwrap_or_default();
        console.say(&format!("Best {kind}: {}{cost}", bold(word)))?;
    }
    Ok(())
}

fn list(guesses: &[Suggestion], console: &Console) -> io::Result<()> {
    let mut table = Table::of(guesses).column("word", |guess| &guess.word);
    if guesses.iter().any(|guess| guess.figure.won_within().is_some()) {
        table = table.column("won_within", |guess| guess.figure.won_within());
    }
    if guesses.iter().any(|guess| guess.expected_guesses().is_some()) {
        table = table.column("expected_guesses", Suggestion::expected_guesses);
    }
    for measure in [Measure::Entropy, Measure::ExpectedRemaining, Measure::WorstCase] {
        table =
            table.column(measure.column(), move |guess| measure.typed(guess.split.value(measure)));
    }
    console.table(&table.column("may_be_the_answer", |guess| guess.can_win).done())
}

fn fitting((words, noun): (&Vec<Word>, &str), most: usize) -> String {
    let count = match words.len() {
        0 => return format!("No {noun} fits."),
        1 => format!("1 {noun} fits"),
        count => format!("{} fit", counted(count, noun)),
    };
    format!("{}: {}", bold(count), some_of(words, most))
}
