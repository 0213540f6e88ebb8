//! `review`

use anyhow::Result;
use wordlab::phrase::{counted, thousands};
use wordlab::{Lists, Review, Turn, review};

use super::options::{Common, Json, RuleArgs};
use super::terminal::tiles;

/// Judge a finished game's skill and luck, turn by turn
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wordlab review crane piano guano\n  wordlab review crane piano --answer guano"
)]
pub struct Args {
    /// The guesses in order; the last is the answer unless --answer gives it
    #[arg(value_name = "WORD", required = true)]
    played: Vec<String>,

    /// The answer of a game that was not won
    #[arg(long, value_name = "WORD")]
    answer: Option<String>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(args.json.json)?;
    let guesses: Vec<_> =
        args.played.iter().map(|word| lists.word(word)).collect::<Result<_, _>>()?;
    let last = &guesses[guesses.len() - 1];
    let answer = args.answer.as_ref().map_or(Ok(last.clone()), |answer| lists.word(answer))?;
    let review = review(&lists, args.rules.rules(), &guesses, &answer, &())?;
    let is_outside = !lists.find(&answer).is_some_and(|index| lists.is_answer(index));
    if is_outside {
        console.note(&format!(
            "{answer} is not a listed answer; turns are judged by the listed ones while any fit"
        ));
    }
    console.show(&review, || {
        review.turns.iter().try_for_each(|turn| console.say(&describe(&lists, turn)))?;
        console.say(&summary(&review))
    })?;
    let hint = args.common.better_lists().filter(|_| is_outside);
    Ok(hint.map_or(Ok(()), |hint| console.aside(hint))?)
}

fn describe(lists: &Lists, turn: &Turn) -> String {
    let Turn { word, pattern, .. } = turn;
    let change = |before, after| format!("{} → {}", thousands(before), thousands(after));
    let answers = change(turn.answers_before, turn.answers_after);
    let others = change(turn.other_words_before, turn.other_words_after);
    let tiles = tiles(lists, word, *pattern);
    let mut lines = vec![format!("{tiles}  {pattern}  answers {answers}, other words {others}")];
    if turn.breaks_hard_mode {
        lines.push(format!("  {word} breaks hard mode"));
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
