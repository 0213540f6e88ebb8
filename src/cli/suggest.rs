//! `suggest`

use std::io::{self, IsTerminal};

use anyhow::Result;
use wordlab::phrase::{counted, some_of};
use wordlab::report::Table;
use wordlab::{Basis, Game, Limit, Lists, Measure, Rules, Status, Suggestion, Word, review};

use super::console::Console;
use super::options::{Common, Familiar, Json, RuleArgs, up_to};
use super::prompt::Prompt;
use super::terminal::{bold, percent, tiles};

const WORDS_SHOWN: usize = 20;
const HELP: &str = "Type each guess with its colours, like `crane bbggb` (g green, y yellow, b grey). \
                    :undo takes the last one back, :review judges a finished game, :new starts again, and :quit leaves.";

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
    familiar: Familiar,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let lists = args.familiar.narrow(lists)?;
    let game = args.rules.game(&lists, &args.clues)?;
    let show = |game: &Game| {
        let status = game.status(args.top, &());
        status.notes.iter().for_each(|note| console.note(note));
        console.show(&status, || describe(&lists, &status, &console))?;
        let hint = args.common.better_lists().filter(|_| status.answers.is_empty());
        hint.map_or(Ok(()), |hint| console.aside(hint))
    };
    show(&game)?;
    let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if args.interactive || args.clues.is_empty() && at_a_terminal && !console.json {
        console.aside(HELP)?;
        converse(args.rules.rules(), &game, &lists, &console, show)?;
    }
    Ok(())
}

fn converse(
    rules: Rules,
    game: &Game,
    lists: &Lists,
    console: &Console,
    show: impl Fn(&Game) -> io::Result<()>,
) -> Result<()> {
    let mut history = vec![Game::new(lists, rules, &[])?];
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
            "review" | "r" => {
                let words = Vec::from_iter(game.clues().iter().map(|clue| clue.guess.clone()));
                match words.last().filter(|_| game.is_won()) {
                    Some(answer) => super::review::show(
                        lists,
                        &review(lists, rules, &words, answer, &())?,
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
        if history[history.len() - 1].is_won() {
            console.aside("Type :review to see your skill and luck, or :new for another game.")?;
        }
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
    let guesses = &status.advice.suggestions;
    let mut table = Table::of(guesses).column("word", |guess| &guess.word);
    if guesses.iter().any(|guess| guess.expected_guesses.is_some()) {
        table = table.column("expected_guesses", |guess| guess.expected_guesses);
    }
    for measure in [Measure::Entropy, Measure::ExpectedRemaining, Measure::WorstCase] {
        table =
            table.column(measure.column(), move |guess| measure.typed(guess.split.value(measure)));
    }
    console.table(&table.column("may_be_the_answer", |guess| guess.can_win).done())?;
    let kinds = [
        ("familiar word", &status.best_familiar),
        ("word that may be the answer", &status.best_answer),
    ];
    kinds.iter().try_for_each(|(kind, best)| {
        best.iter().try_for_each(|best| console.say(&best_of_kind(kind, best, status)))
    })
}

fn best_of_kind(kind: &str, best: &Suggestion, status: &Status) -> String {
    let least = status.advice.suggestions.first().and_then(|first| first.expected_guesses);
    let at_most = if status.both_are_exact { "" } else { "at most " };
    let cost = match (best.expected_guesses, least) {
        (Some(own), Some(least)) if own > least => {
            format!(", {at_most}{own:.3} guesses ({:.3} more than the best)", own - least)
        }
        (Some(own), _) => format!(", {at_most}{own:.3} guesses"),
        (None, Some(_)) => ", which is not shown to always win in time".into(),
        (None, None) => String::new(),
    };
    format!("Best {kind}: {}{cost}", bold(&best.word))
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
