//! `suggest`

use std::io::{self, IsTerminal};

use anyhow::Result;
use wordlab::phrase::{counted, some_of};
use wordlab::{Basis, Game, Limit, Lists, Status, Word};

use super::console::Console;
use super::options::{Common, Json, RuleArgs, up_to};
use super::prompt::Prompt;
use super::terminal::{bold, percent, tiles};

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
    let show = |game: &Game| {
        let status = game.status(args.top, &());
        console.show(&status, || describe(&lists, &status, &console))?;
        let hint = args.common.better_lists().filter(|_| status.answers.is_empty());
        hint.map_or(Ok(()), |hint| console.aside(hint))
    };
    show(&game)?;
    let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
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
    show: impl Fn(&Game) -> io::Result<()>,
) -> Result<()> {
    let mut history = vec![start];
    for clue in game.clues() {
        history.push(history[history.len() - 1].after(clue)?);
    }
    let mut prompt = Prompt::new(console)?;
    loop {
        let game = &history[history.len() - 1];
        let Some(line) = prompt.ask(&format!("guess {}> ", game.clues().len() + 1))? else {
            return Ok(());
        };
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

fn describe(lists: &Lists, status: &Status, console: &Console) -> io::Result<()> {
    for clue in &status.clues {
        console.say(&format!("  {}  {}", tiles(lists, &clue.guess, clue.pattern), clue.pattern))?;
    }
    if status.won {
        return console.say(&format!("Solved in {}.", counted(status.clues.len(), "guess")));
    }
    if !status.clues.is_empty() {
        console.say(&fitting(&status.answers, "listed answer"))?;
        console.say(&fitting(&status.other_words, "other allowed word"))?;
    }
    console.say(&verdict(status))?;
    console.records(&status.advice.suggestions)
}

fn fitting(words: &[Word], noun: &str) -> String {
    let count = match words.len() {
        0 => return format!("No {noun} fits."),
        1 => format!("1 {noun} fits"),
        count => format!("{} fit", counted(count, noun)),
    };
    format!("{}: {}", bold(count), some_of(words, WORDS_SHOWN))
}

fn verdict(status @ Status { advice, .. }: &Status) -> String {
    let (answers, others) = (status.answers.len(), status.other_words.len());
    let title = match (status.clues.len(), status.guesses_left) {
        (0, _) => "Best openers".into(),
        (_, Limit::Guesses(left @ 1..)) => format!("Best guesses, with {left} left"),
        _ => "No guesses are left; to play on".into(),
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
            format!("no strategy is sure to win; the best chance is {}{among}", percent(chance))
        }
        Basis::BestChance(_) => format!("by the chance of winning in time{among}"),
        Basis::AtMost => {
            format!("the best strategies found{among}; perfect play takes at most this")
        }
        Basis::Entropy => format!("best by entropy{among} (an estimate)"),
    };
    let weighted =
        if status.weighted && !advice.over_other_words { "; figures are weighted" } else { "" };
    format!("{}: {how}{weighted}", bold(title))
}
