//! `review`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wordlab::phrase::{counted, some_of, thousands};
use wordlab::{Averages, CostlyTurn, Lists, Mode, Review, Reviews, Turn, review, review_games};

use super::console::Console;
use super::options::{Common, Json, RuleArgs};
use super::terminal::tiles;

/// Judge a finished game's skill and luck, turn by turn
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab review crane piano guano\n  wordlab review crane piano --answer guano\n  wordlab review --games my-games.txt"
)]
pub struct Args {
    /// The guesses in order, with or without colours, and the answer last
    #[arg(value_name = "WORD", required_unless_present = "games")]
    played: Vec<String>,

    /// The answer of a game that was not won
    #[arg(long, value_name = "WORD")]
    answer: Option<String>,

    /// Judge many games, one a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["played", "answer"])]
    games: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    if let Some(path) = &args.games {
        return many(args, path, &lists, &console);
    }
    let played = Vec::from_iter(args.played.iter().map(String::as_str));
    let (guesses, answer) = lists.typed_game(&played, args.answer.as_deref())?;
    let review = review(&lists, args.rules.rules(), &guesses, &answer, &())?;
    let note = review.note(&lists);
    note.iter().for_each(|note| console.note(note));
    show(&lists, &review, args.rules.rules().mode, &console)?;
    let hint = args.common.better_lists().filter(|_| note.is_some());
    Ok(hint.map_or(Ok(()), |hint| console.aside(hint))?)
}

pub fn show(lists: &Lists, review: &Review, mode: Mode, console: &Console) -> io::Result<()> {
    console.show(review, || {
        review.turns.iter().try_for_each(|turn| console.say(&describe(lists, turn, mode)))?;
        console.say(&review.summary())
    })
}

fn many(args: &Args, path: &Path, lists: &Lists, console: &Console) -> Result<()> {
    let games = lists.read_games(path, &args.common.list_options()?)?;
    let advice = "a whole strategy is compared with a proof, which `wordlab rank-openers --exact 1` can resume and store";
    let reviews = console
        .with_progress(advice, |bar| review_games(lists, args.rules.rules(), &games, bar))?;
    Ok(console
        .show(&reviews, || console.say(&overview(&reviews, args.rules.rules().mode).join("\n")))?)
}

fn overview(reviews @ Reviews { games, total_guesses, .. }: &Reviews, mode: Mode) -> Vec<String> {
    let Averages { lost, is_exact, .. } =
        Averages::of(&Vec::from_iter(games.iter().map(Review::outcome)));
    let (all, about) = (counted(games.len(), "game"), if is_exact { "" } else { "about " });
    let mut lines = vec![
        format!(
            "{all}, {lost} not won in time: {:.3} guesses on average.",
            reviews.average_guesses
        ),
        format!(
            "  skill  {about}{:.3} guesses a game more than the best choices",
            reviews.average_cost
        ),
    ];
    lines.extend(
        reviews
            .average_luck
            .map(|luck| format!("  luck   {:.0} out of 100 a turn; 50 is average", 100.0 * luck)),
    );
    let illegal = (1..).zip(games).flat_map(|(number, game)| {
        let turns = game.turns.iter().filter(|turn| turn.breaks_hard_mode);
        turns.map(move |turn| format!("{} in game {number}", turn.word))
    });
    if let illegal @ [_, ..] = &Vec::from_iter(illegal)[..] {
        lines.push(format!("These break {} mode: {}.", mode.name(), some_of(illegal, 5)));
    }
    if reviews.is_strategy {
        let best = match reviews.best_total {
            Some(best) => format!("the proven best is {best}"),
            None => "no strategy always wins in time".into(),
        };
        lines.push(format!(
            "They cover every answer and form one strategy. Its total is {total_guesses}; {best}."
        ));
    }
    let heading =
        if reviews.is_strategy { "The branches that lose most:" } else { "The costliest turns:" };
    lines.extend(reviews.costliest.first().map(|_| heading.into()));
    lines.extend(reviews.costliest.iter().map(
        |CostlyTurn { after, word, best, games, cost, method }| {
            let when = if after.is_empty() {
                "to open".into()
            } else {
                format!("after {}", some_of(after, after.len()))
            };
            let best = best.as_ref().map(|best| format!(", not {best}")).unwrap_or_default();
            format!(
                "  {word}{best}, {when}: {cost:.3} guesses in {} ({method})",
                counted(*games, "game")
            )
        },
    ));
    lines
}

fn describe(lists: &Lists, turn: &Turn, mode: Mode) -> String {
    let Turn { word, pattern, .. } = turn;
    let change = |before, after| format!("{} → {}", thousands(before), thousands(after));
    let answers = change(turn.answers_before, turn.answers_after);
    let others = change(turn.other_words_before, turn.other_words_after);
    let tiles = tiles(lists, word, *pattern);
    let mut lines = vec![format!("{tiles}  {pattern}  answers {answers}, other words {others}")];
    if turn.breaks_hard_mode {
        lines.push(format!("  {word} breaks {} mode", mode.name()));
    }
    lines.extend(turn.skill_in_words().map(|skill| format!("  skill  {skill}")));
    let against = if turn.luck.is_some() { ", against the other colours it could get" } else { "" };
    lines.push(format!("  luck   {}{against}", turn.luck_in_words()));
    lines.join("\n")
}
