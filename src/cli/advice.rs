//! A game in progress and its best guesses, as `suggest` shows them.

use std::io;

use anyhow::Result;
use wordlab::phrase::{counted, some_of};
use wordlab::report::Table;
use wordlab::{
    Advice, Basis, Boards, BoardsStatus, Limit, Lists, Measure, Status, Suggestion, Word,
};

use super::console::Console;
use super::terminal::{bold, percent, tiles};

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
    console.say(&verdict(status))?;
    list(&status.advice.suggestions, console)?;
    let qualifier = if status.both_are_exact { "" } else { "at most " };
    let kinds = [
        ("familiar word", &status.best_familiar),
        ("word that may be the answer", &status.best_answer),
    ];
    kinds.iter().try_for_each(|(kind, best)| {
        best.iter()
            .try_for_each(|best| console.say(&best_of_kind(kind, best, &status.advice, qualifier)))
    })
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
    let (advice, title) = (&status.advice, title(status.clues.len(), status.guesses_left));
    let among = if advice.over_other_words { "" } else { " if the secrets are listed answers" };
    console.say(&format!("{title}: {}", method(advice.basis, among)))?;
    list(&advice.suggestions, console)?;
    let qualifier = if advice.basis == Basis::Exact { "" } else { "about " };
    let familiar = status
        .best_familiar
        .iter()
        .map(|best| best_of_kind("familiar word", best, advice, qualifier));
    familiar.into_iter().try_for_each(|line| console.say(&line))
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

fn best_of_kind(kind: &str, best: &Suggestion, advice: &Advice, qualifier: &str) -> String {
    let least = advice.suggestions.first().and_then(|first| first.expected_guesses);
    let cost = match (best.expected_guesses, least) {
        (Some(own), Some(least)) if own > least => {
            format!(", {qualifier}{own:.3} guesses ({:.3} more than the best)", own - least)
        }
        (Some(own), _) => format!(", {qualifier}{own:.3} guesses"),
        (None, Some(_)) => ", which is not shown to always win in time".into(),
        (None, None) => String::new(),
    };
    format!("Best {kind}: {}{cost}", bold(&best.word))
}

fn fitting(words: &[Word], noun: &str, most: usize) -> String {
    let count = match words.len() {
        0 => return format!("No {noun} fits."),
        1 => format!("1 {noun} fits"),
        count => format!("{} fit", counted(count, noun)),
    };
    format!("{}: {}", bold(count), some_of(words, most))
}

fn verdict(status @ Status { advice, .. }: &Status) -> String {
    let (answers, others) = (status.answers.len(), status.other_words.len());
    let among = match (advice.over_other_words, others) {
        (true, _) => " among the other words, favouring common ones",
        (false, 0) => "",
        (false, _) => " if the secret is a listed answer",
    };
    let how = match advice.basis {
        Basis::Exact if answers == 1 && others == 0 => "only one allowed word fits".into(),
        basis => method(basis, among),
    };
    let weighted =
        if status.weighted && !advice.over_other_words { "; figures are weighted" } else { "" };
    format!("{}: {how}{weighted}", title(status.clues.len(), status.guesses_left))
}

fn title(played: usize, guesses_left: Limit) -> String {
    bold(match (played, guesses_left) {
        (0, _) => "Best openers".into(),
        (_, Limit::Guesses(left @ 1..)) => format!("Best guesses, with {left} left"),
        _ => "No guesses are left; to play on".into(),
    })
}

fn method(basis: Basis, among: &str) -> String {
    match basis {
        Basis::Exact => format!("exactly optimal{among}"),
        Basis::BestChance(0.0) => {
            format!("too few guesses are left to win; these finish soonest{among}")
        }
        Basis::BestChance(chance) if chance < 1.0 => {
            format!("no strategy is sure to win; the best chance is {}{among}", percent(chance))
        }
        Basis::BestChance(_) => format!("by the chance of winning in time{among}"),
        Basis::AtMost => {
            format!("the best strategies found{among}; perfect play takes at most this")
        }
        Basis::Entropy => format!("best by entropy{among} (an estimate)"),
        Basis::Estimate => "an estimate, from the sizes of the groups that each leaves".into(),
    }
}
