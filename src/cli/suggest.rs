//! `suggest`

use std::io::{self, IsTerminal};

use anyhow::Result;
use wordlab::{Game, Lab, Rules};

use super::advice;
use super::console::Console;
use super::options::{BoardArgs, Common, Familiar, GoalArgs, Json, Out, RuleArgs, up_to};
use super::prompt::Prompt;

const HELP: &str = "Type each guess with its colours, like `crane bbggb` (g green, y yellow, b grey). \
                    :undo takes the last one back, :review judges a finished game, :new starts again, and :quit leaves.";
const BOARDS_HELP: &str =
    "Give each board its colours, like `crane bbggb,bybbb`. One that is won takes -, or nothing.";

/// Show the words that still fit and the best next guesses
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab suggest crane:bbggb\n  wordlab suggest --boards 2 crane:bbggb,bybbb"
)]
pub struct Args {
    /// Each guess and its colours: g green, y yellow, b grey, or squares
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,

    /// Read clues a line at a time, as a terminal does with none
    #[arg(long, short)]
    interactive: bool,

    /// How many guesses to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = up_to(u32::MAX.into()))]
    top: usize,

    #[command(flatten)]
    familiar: Familiar,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    boards: BoardArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(None, args.json.json)?;
    let lab = Out::default().lab(args.familiar.narrow(lists)?);
    let boards = args.boards.count();
    let rules = args.goal.added_to(args.rules.for_boards(boards));
    let mut history = vec![Game::on_boards(&lab, rules, boards)?];
    for clue in &args.clues {
        let game = &history[history.len() - 1];
        history.push(game.after(game.round(clue)?)?);
    }
    let show = |game: &Game| {
        advice::show(&lab, game, args.top, &console)?;
        let is_outside = game.boards().any(|board| board.position().answers().is_empty());
        let hint = args.common.better_lists().filter(|_| is_outside && boards == 1);
        Ok(hint.map_or(Ok(()), |hint| console.aside(hint))?)
    };
    show(&history[history.len() - 1])?;
    let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if args.interactive || args.clues.is_empty() && at_a_terminal && !console.json {
        converse(rules, history, &lab, &console, show)?;
    }
    Ok(())
}

/// `history` has the game after each number of guesses, from none.
fn converse(
    rules: Rules,
    mut history: Vec<Game>,
    lab: &Lab,
    console: &Console,
    show: impl Fn(&Game) -> Result<()>,
) -> Result<()> {
    let is_single = history[0].boards().len() == 1;
    let help = if is_single { HELP.into() } else { format!("{HELP}\n{BOARDS_HELP}") };
    console.aside(&help)?;
    let mut prompt = Prompt::new(console)?;
    loop {
        let game = &history[history.len() - 1];
        let Some(line) = prompt.ask(&format!("guess {}> ", history.len()))? else {
            return Ok(());
        };
        // A lone word is never a clue, so the colon before a command is optional.
        match line.trim().trim_start_matches(':').to_lowercase().as_str() {
            "" => continue,
            "quit" | "q" | "exit" => return Ok(()),
            "undo" | "u" => history.truncate((history.len() - 1).max(1)),
            "new" => history.truncate(1),
            "review" | "r" => {
                let words = Vec::from_iter(game.rounds().iter().map(|round| round.guess.clone()));
                match words.last().filter(|_| game.is_won()) {
                    _ if !is_single => console.complain("A review is for a game of one board."),
                    Some(answer) => super::review::show(
                        lab,
                        &lab.review(rules, &words, answer, &())?,
                        rules.mode,
                        console,
                    )?,
                    None => {
                        console.complain("A review needs the answer: type the winning guess first.")
                    }
                }
                continue;
            }
            "help" | "?" => {
                console.complain(&help);
                continue;
            }
            _ => match game.round(&line).and_then(|round| game.after(round)) {
                Ok(next) => history.push(next),
                Err(error) => {
                    console
                        .complain(&console.folded(&format!("{error}. That line was not counted.")));
                    continue;
                }
            },
        }
        show(&history[history.len() - 1])?;
        if history[history.len() - 1].is_won() {
            let review = if is_single { ":review to see your skill and luck, or " } else { "" };
            console.aside(&format!("Type {review}:new for another game."))?;
        }
    }
}
