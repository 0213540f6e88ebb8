//! A game in progress and its best guesses, as `suggest` shows them.

use std::io;

use anyhow::Result;
use wordlab::phrase::{counted, some_of};
use wordlab::report::Table;
use wordlab::{Boards, BoardsStatus, Lists, Measure, Pick, Status, Suggestion, Verdict, Word};

use super::console::Console;
use super::terminal::{bold, tiles};

const WORDS_SHOWN: usize = 20;
const WORDS_A_BOARD: usize = 6;

pub fn show(lists: &Lists, game: &Boards, count: usize, console: &Console) -> Result<()> {
    if let [game] = game.games() {
        let status = game.status(count, &());
        status.notes.iter().for_each(|note| console.note(note));
        return Ok(console.show(&status, || describe(lists, &status, console))?);
    }
    let status = game.status(count, &())?;
    status.notes.iter().for_each(|note| console.note(note));
    Ok(console.show(&status, || describe_boards(lists, &status, console))?)
}

fn describe(lists: &Lists, status: &Status, console: &Console) -> io::Result<()> {
    for clue in &status.clues {
        console.say(&format!("  {}  {}", tiles(lists, &clue.guess, clue.pattern), clue.pattern))?;
    }
    if status.won {
        return console.say(&format!("Solved in {}.", counted(status.clues.len(), "guess")));
    }
    if !status.clues.is_empty() {
        console.say(&fitting(&status.answers, "listed answer", WORDS_SHOWN))?;
        console.say(&fitting(&status.other_words, "other allowed word", WORDS_SHOWN))?;
    }
    advise(status.verdict(), &status.advice.suggestions, console)
}

fn describe_boards(lists: &Lists, status: &BoardsStatus, console: &Console) -> io::Result<()> {
    for (index, board) in status.boards.iter().enumerate().filter(|_| !status.clues.is_empty()) {
        let played = status.clues.iter().filter_map(|round| Some((round, round.patterns[index]?)));
        let Some((last, pattern)) = played.clone().next_back() else { continue };
        let left = match (board.won, &board.answers[..]) {
            (true, _) => format!("won with guess {}", played.count()),
            (_, []) => fitting(&board.other_words, "other allowed word", WORDS_A_BOARD),
            (_, answers) => fitting(answers, "listed answer", WORDS_A_BOARD),
        };
        console.say(&format!(
            "Board {:<2} {}  {left}",
            index + 1,
            tiles(lists, &last.guess, pattern)
        ))?;
    }
    if status.won {
        return console.say(&format!("Solved in {}.", counted(status.clues.len(), "guess")));
    }
    advise(status.verdict(), &status.advice.suggestions, console)
}

fn advise(verdict: Verdict, guesses: &[Suggestion], console: &Console) -> io::Result<()> {
    console.say(&format!("{}: {}", bold(verdict.heading), verdict.standing))?;
    list(guesses, console)?;
    let kinds =
        [("familiar word", verdict.familiar), ("word that may be the answer", verdict.answer)];
    for (kind, pick) in kinds {
        let Some(Pick { word, cost }) = pick else { continue };
        let cost = cost.map(|cost| format!(", {cost}")).unwrap_or_default();
        console.say(&format!("Best {kind}: {}{cost}", bold(word)))?;
    }
    Ok(())
}

fn list(guesses: &[Suggestion], console: &Console) -> io::Result<()> {
    let mut table = Table::of(guesses).column("word", |guess| &guess.word);
    if guesses.iter().any(|guess| guess.expected_guesses.is_some()) {
        table = table.column("expected_guesses", |guess| guess.expected_guesses);
    }
    for measure in [Measure::Entropy, Measure::ExpectedRemaining, Measure::WorstCase] {
        table =
            table.column(measure.column(), move |guess| measure.typed(guess.split.value(measure)));
    }
    console.table(&table.column("may_be_the_answer", |guess| guess.can_win).done())
}

fn fitting(words: &[Word], noun: &str, most: usize) -> String {
    let count = match words.len() {
        0 => return format!("No {noun} fits."),
        1 => format!("1 {noun} fits"),
        count => format!("{} fit", counted(count, noun)),
    };
    format!("{}: {}", bold(count), some_of(words, most))
}
