//! `suggest`

use std::io::IsTerminal;

use anyhow::Result;
use rustyline::error::ReadlineError;
use serde_json::{Value, json};
use wordlab::{Advice, Basis, Game, Lists, Measure};

use super::console::Console;
use super::options::{Common, Json, RuleArgs, up_to};
use crate::report::table::{Table, rounded, words_json};
use crate::report::text::{self, bold, counted, some_of};

const WORDS_SHOWN: usize = 20;
const HELP: &str = "Type each guess with its colours, like `crane bbggb` (g green, y yellow, b grey). \
                    :undo takes the last one back, :new starts again, and :quit leaves.";

/// Show the words that still fit and the best next guesses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wordlab suggest crane:bbggb")]
pub struct Args {
    /// Each guess with its colours: g green, y yellow, b grey, or the game's squares
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,

    /// Read further clues a line at a time [default: on a terminal, with no clues]
    #[arg(long, short)]
    interactive: bool,

    /// How many guesses to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = up_to(u32::MAX.into()))]
    top: usize,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let game = args.rules.game(&lists, &args.clues)?;
    let show = |game: &Game| show(game, &lists, args.top, &console);
    show(&game)?;
    let at_a_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    if args.interactive || args.clues.is_empty() && at_a_terminal && !console.json {
        console.aside(HELP)?;
        converse(Game::new(&lists, args.rules.rules(), &[])?, &game, &lists, &console, show)?;
    }
    Ok(())
}

fn converse<'a>(
    start: Game<'a>,
    game: &Game,
    lists: &'a Lists,
    console: &Console,
    show: impl Fn(&Game) -> Result<()>,
) -> Result<()> {
    let mut history = vec![start];
    for clue in game.clues() {
        history.push(history[history.len() - 1].after(clue)?);
    }
    let mut editor = rustyline::DefaultEditor::new()?;
    loop {
        let game = &history[history.len() - 1];
        let line = match editor.readline(&format!("guess {}> ", game.clues().len() + 1)) {
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            line => line?,
        };
        editor.add_history_entry(&line)?;
        // A lone word is never a clue, so the colon before a command is optional.
        match line.trim().trim_start_matches(':').to_lowercase().as_str() {
            "" => continue,
            "quit" | "q" | "exit" => return Ok(()),
            "undo" | "u" => history.truncate((history.len() - 1).max(1)),
            "new" => history.truncate(1),
            "help" | "?" => {
                console.complain(HELP);
                continue;
            }
            _ => match lists.clue(&line).and_then(|clue| game.after(&clue)) {
                Ok(next) => history.push(next),
                Err(error) => {
                    console
                        .complain(&console.folded(&format!("{error}. That line was not counted.")));
                    continue;
                }
            },
        }
        show(&history[history.len() - 1])?;
    }
}

fn show(game: &Game, lists: &Lists, top: usize, console: &Console) -> Result<()> {
    let (answers, others) = (game.answers(), game.other_words());
    let advice = game.advise(if game.is_won() { 0 } else { top });
    let mut guesses = Table::of(&advice.suggestions).column("word", |s| &lists[s.guess]);
    if advice.basis == Basis::Exact {
        guesses = guesses.column("expected_guesses", |s| s.expected_guesses);
    }
    let measures = [Measure::Entropy, Measure::ExpectedRemaining, Measure::WorstCase];
    let guesses = guesses
        .measures(&measures, |s, measure| s.split.value(measure))
        .column("can_win", |s| s.can_win)
        .done();

    if console.json {
        return Ok(console.print_json(&json!({
            "clues": Value::from_iter(game.clues().iter().map(ToString::to_string)),
            "won": game.is_won(),
            "guesses_left": game.position().guesses_left,
            "answers": words_json(lists, &answers),
            "other_words": words_json(lists, &others),
            "method": text::method(advice.basis),
            "win_chance": if let Basis::BestChance(chance) = advice.basis { Some(rounded(chance)) } else { None },
            "guesses": guesses.json(),
        }))?);
    }

    for clue in game.clues() {
        console.say(&format!("  {}  {}", text::tiles(clue), clue.pattern))?;
    }
    if game.is_won() {
        return Ok(console.say(&format!("Solved in {}.", counted(game.clues().len(), "guess")))?);
    }
    if !game.clues().is_empty() {
        console.say(&fitting(lists, &answers, "listed answer"))?;
        console.say(&fitting(lists, &others, "other allowed word"))?;
    }
    console.say(&verdict(game, &advice, answers.len(), others.len()))?;
    Ok(console.table(&guesses)?)
}

fn fitting(lists: &Lists, words: &[usize], noun: &str) -> String {
    let spelled: Vec<_> = words.iter().map(|&word| &lists[word]).collect();
    match words.len() {
        0 => format!("No {noun} fits."),
        1 => format!("{}: {}", bold(format!("1 {noun} fits")), spelled[0]),
        count => format!(
            "{}: {}",
            bold(format!("{} fit", counted(count, noun))),
            some_of(&spelled, WORDS_SHOWN)
        ),
    }
}

fn verdict(game: &Game, advice: &Advice, answers: usize, others: usize) -> String {
    let left = game.position().guesses_left;
    let title = match (game.clues().len(), left) {
        (0, _) => "Best openers".into(),
        (_, 0) => "No guesses are left; to play on".into(),
        _ => format!("Best guesses, with {left} left"),
    };
    let among = match (advice.over_other_words, others) {
        (true, _) => " among the other words, favouring common ones",
        (false, 0) => "",
        (false, _) => " if the secret is a listed answer",
    };
    let how = match advice.basis {
        Basis::Exact if answers == 1 && others == 0 => "only one allowed word fits".into(),
        Basis::Exact => format!("exactly optimal{among}"),
        Basis::BestChance(chance) if chance < 1.0 => {
            format!(
                "no strategy is sure to win; the best chance is {}{among}",
                text::percent(chance)
            )
        }
        Basis::BestChance(_) => format!("by the chance of winning in time{among}"),
        Basis::Entropy => format!("best by entropy{among} (an estimate)"),
    };
    format!("{}: {how}", bold(title))
}
