//! `review`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wordlab::phrase::{counted, some_of, thousands};
use wordlab::{Clue, CostlyTurn, Error, Lists, Mode, Review, Reviews, Turn, review, review_games};

use super::console::Console;
use super::options::{Common, Json, RuleArgs};
use super::terminal::tiles;

/// Judge a finished game's skill and luck, turn by turn
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab review crane piano guano\n  wordlab review crane piano --answer guano\n  wordlab review --games my-games.txt"
)]
pub struct Args {
    /// The guesses in order, with or without their colours; the last is the answer unless --answer gives it
    #[arg(value_name = "WORD", required_unless_present = "games")]
    played: Vec<String>,

    /// The answer of a game that was not won
    #[arg(long, value_name = "WORD")]
    answer: Option<String>,

    /// Judge many games: one a line, its guesses in order and the answer last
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
    let (mut guesses, mut clues) = (Vec::new(), Vec::new());
    for text in &args.played {
        let is_clue =
            lists.word(text).is_err() && !matches!(lists.clue(text), Err(Error::NotAClue(_)));
        clues.extend(is_clue.then(|| lists.clue(text)).transpose()?);
        guesses.push(if is_clue {
            clues[clues.len() - 1].guess.clone()
        } else {
            lists.word(text)?
        });
    }
    let last = &guesses[guesses.len() - 1];
    let answer = args.answer.as_ref().map_or(Ok(last.clone()), |answer| lists.word(answer))?;
    for typed in clues {
        let actual = Box::new(Clue::of(&typed.guess, &answer));
        ensure!(typed == *actual, Error::WrongColours { typed: Box::new(typed), actual });
    }
    let review = review(&lists, args.rules.rules(), &guesses, &answer, &())?;
    let is_outside = !lists.find(&answer).is_some_and(|index| lists.is_answer(index));
    if is_outside {
        console.note(&format!(
            "{answer} is not a listed answer; turns are judged by the listed ones while any fit"
        ));
    }
    show(&lists, &review, args.rules.rules().mode, &console)?;
    let hint = args.common.better_lists().filter(|_| is_outside);
    Ok(hint.map_or(Ok(()), |hint| console.aside(hint))?)
}

pub fn show(lists: &Lists, review: &Review, mode: Mode, console: &Console) -> io::Result<()> {
    console.show(review, || {
        review.turns.iter().try_for_each(|turn| console.say(&describe(lists, turn, mode)))?;
        console.say(&summary(review))
    })
}

fn many(args: &Args, path: &Path, lists: &Lists, console: &Console) -> Result<()> {
    let games = lists.read_games(path, &args.common.list_options()?)?;
    let advice = "a whole strategy is compared with a proof, which `wordlab rank-openers --exact 1` can resume and store";
    let reviews = console
        .with_progress(advice, |bar| review_games(lists, args.rules.rules(), &games, bar))?;
    Ok(console.show(&reviews, || console.say(&overview(&reviews).join("\n")))?)
}

fn overview(reviews @ Reviews { games, total_guesses, .. }: &Reviews) -> Vec<String> {
    let (all, lost) = (counted(games.len(), "game"), games.iter().filter(|game| !game.won).count());
    let about = if games.iter().flat_map(|game| &game.turns).all(|turn| turn.is_exact) {
        ""
    } else {
        "about "
    };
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
    if let (Some(best), Some(cost)) = (&turn.best, turn.cost) {
        let verdict = match (best == word, cost < 5e-4) {
            (true, _) => "the best guess".into(),
            (false, true) => format!("no worse on average than the best, {best}"),
            (false, false) => format!("{cost:.3} guesses more than the best, {best}"),
        };
        let risk = if turn.risks_losing { "; it gave up a sure win" } else { "" };
        lines.push(format!(
            "  skill  {verdict} ({}){risk}",
            if turn.method == "at-most" {
                "between real strategies, not proven"
            } else {
                turn.method
            }
        ));
    }
    lines.push(match turn.luck {
        Some(luck) => {
            let word = ["unlucky", "about average", "lucky"]
                [usize::from(luck > 0.35) + usize::from(luck > 0.65)];
            format!(
                "  luck   {word}: {:.0} out of 100, against the other colours it could get",
                100.0 * luck
            )
        }
        None => "  luck   not judged: no word in play would have given these colours".into(),
    });
    lines.join("\n")
}

fn summary(Review { answer, won, turns }: &Review) -> String {
    let outcome = match won {
        true => format!("Won in {}", counted(turns.len(), "guess")),
        false => format!("Not won; the answer was {answer}"),
    };
    let cost = turns.iter().filter_map(|turn| turn.cost).fold(0.0, |sum, cost| sum + cost);
    let about = if turns.iter().all(|turn| turn.is_exact) { "" } else { "about " };
    format!("{outcome}. Your choices cost {about}{cost:.2} guesses against the best ones.")
}
