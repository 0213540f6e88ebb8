//! `review`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wordlab::phrase::{counted, some_of, thousands};
use wordlab::play::{Averages, CostlyTurn, Flaw, Review, Reviews, Turn};
use wordlab::wording::qualifier;
use wordlab::{Lab, Lists, Mode};

use super::console::Console;
use super::options::{Common, Json, Out, RuleArgs};
use super::terminal::tiles;

/// The JSON has them all.
const PROBLEMS_SHOWN: usize = 20;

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

    /// Judge many games: one a line, or a table
    #[arg(long, value_name = "FILE", conflicts_with_all = ["played", "answer"])]
    games: Option<PathBuf>,

    /// Exit with 1 unless those are one legal strategy that always wins
    #[arg(long, requires = "games", conflicts_with = "played")]
    require_strategy: bool,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(None, args.json.json)?;
    let lab = Out::default().lab(lists);
    if let Some(path) = &args.games {
        return many(args, path, &lab, &console);
    }
    let played = Vec::from_iter(args.played.iter().map(String::as_str));
    let (guesses, answer) = lab.typed_game(&played, args.answer.as_deref())?;
    let review = lab.review(args.rules.rules(), &guesses, &answer, &())?;
    review.note(&lab).iter().for_each(|note| console.note(note));
    show(&lab, &review, args.rules.rules().mode, &console)?;
    let hint = args.common.better_lists().filter(|_| !lab.has_answer(&answer));
    Ok(hint.map_or(Ok(()), |hint| console.aside(hint))?)
}

pub fn show(lists: &Lists, review: &Review, mode: Mode, console: &Console) -> io::Result<()> {
    console.show(review, || {
        review.turns.iter().try_for_each(|turn| console.say(&describe(lists, turn, mode)))?;
        console.say(&review.summary().join(" "))
    })
}

fn many(args: &Args, path: &Path, lab: &Lab, console: &Console) -> Result<()> {
    let rules = args.rules.rules();
    let (games, notes) = lab.read_games(path, &args.common.list_options()?, rules.limit)?;
    notes.iter().for_each(|note| console.note(note));
    let advice = "a whole strategy is compared with a proof, which `wordlab rank-openers --exact 1` can resume and store";
    let reviews = console.with_progress(advice, |bar| lab.review_games(rules, &games, bar))?;
    let is_graded = args.require_strategy || reviews.is_nearly_a_strategy(lab);
    let unknown = reviews.problems.iter().filter(|p| matches!(p.flaw, Flaw::NotAllowed { .. }));
    unknown.take(PROBLEMS_SHOWN).for_each(|problem| console.note(&problem.to_string()));
    let shown = console.show(&reviews, || console.say(&overview(&reviews, is_graded).join("\n")));
    // A closed pipe must not turn a failed check into a success.
    ensure!(
        reviews.is_strategy || !args.require_strategy,
        "the games are not one legal strategy that wins every answer in time"
    );
    Ok(shown?)
}

/// Unless `is_graded`, the games are a player's record, of which only the mode demands anything.
fn overview(
    reviews @ Reviews { games, total_guesses, .. }: &Reviews,
    is_graded: bool,
) -> Vec<String> {
    let Averages { lost, cost, .. } =
        Averages::of(&Vec::from_iter(games.iter().map(Review::outcome)));
    let (all, about) = (counted(games.len(), "game"), qualifier(cost));
    let loss = games.iter().find(|game| !game.won);
    let loss = loss.map(|game| format!(" A lost game counts as {}.", game.counts_as));
    let mut lines = vec![
        format!(
            "{all}, {lost} not won in time: {:.3} guesses on average.{}",
            reviews.average_guesses,
            loss.unwrap_or_default()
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
    let mut problems = Vec::from_iter(&reviews.problems);
    problems.retain(|problem| is_graded || matches!(problem.flaw, Flaw::BreaksMode { .. }));
    if !problems.is_empty() {
        let heading = if is_graded { "They are not one legal strategy" } else { "Illegal guesses" };
        lines.push(format!("{heading}:"));
        lines.extend(problems.iter().take(PROBLEMS_SHOWN).map(|problem| format!("  {problem}")));
        let more = problems.len().saturating_sub(PROBLEMS_SHOWN);
        lines.extend(
            (more > 0).then(|| format!("  and {} more, which --json lists", thousands(more))),
        );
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
    lines.extend(reviews.costliest.iter().map(|CostlyTurn { after, word, best, games, cost }| {
        let (method, cost) = (cost.method(), cost.average().unwrap_or_default());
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
    }));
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
