//! `review`

use anyhow::Result;
use serde_json::json;
use wordlab::{Lists, Turn, Word, review};

use super::options::{Common, Json, RuleArgs};
use crate::report::table::Table;
use crate::report::text::{self, counted};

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
    let rules = args.rules.rules();
    let turns = review(&lists, rules, &guesses, &answer)?;
    let won = answer == *last && guesses.len() <= rules.max_guesses;
    if !lists.find(&answer).is_some_and(|index| lists.is_answer(index)) {
        console.note(&format!(
            "{answer} is not a listed answer; turns are judged by the listed ones while any fit"
        ));
    }

    if console.json {
        let turns: Vec<_> =
            turns.iter().map(|turn| (turn.clue.pattern.to_string(), turn)).collect();
        let turns = table(&lists, &turns).json();
        return Ok(
            console.print_json(&json!({"answer": answer.as_str(), "won": won, "turns": turns}))?
        );
    }
    for turn in &turns {
        console.say(&describe(&lists, turn))?;
    }
    Ok(console.say(&summary(&turns, &answer, won))?)
}

fn table<'a>(lists: &'a Lists, turns: &'a [(String, &Turn)]) -> Table<'a> {
    Table::of(turns)
        .column("word", |(_, turn)| &turn.clue.guess)
        .column("pattern", |(pattern, _)| pattern.as_str())
        .column("answers_before", |(_, turn)| turn.answers[0])
        .column("answers_after", |(_, turn)| turn.answers[1])
        .column("other_words_before", |(_, turn)| turn.other_words[0])
        .column("other_words_after", |(_, turn)| turn.other_words[1])
        .column("best", |(_, turn)| turn.best.map(|best| &lists[best]))
        .column("cost", |(_, turn)| turn.cost)
        .column("exact", |(_, turn)| turn.is_exact)
        .column("luck", |(_, turn)| turn.luck)
        .column("risks_losing", |(_, turn)| turn.risks_losing)
        .column("breaks_hard_mode", |(_, turn)| turn.breaks_hard_mode)
        .done()
}

fn describe(lists: &Lists, turn: &Turn) -> String {
    let Turn { clue, answers, other_words, .. } = turn;
    let [answers, others] = [answers, other_words].map(|[before, after]| {
        format!("{} → {}", text::thousands(*before), text::thousands(*after))
    });
    let mut lines = vec![format!(
        "{}  {}  answers {answers}, other words {others}",
        text::tiles(clue),
        clue.pattern
    )];
    if turn.breaks_hard_mode {
        lines.push(format!("  {} breaks hard mode", clue.guess));
    }
    if let (Some(best), Some(cost)) = (turn.best.map(|best| &lists[best]), turn.cost) {
        let verdict = match (*best == clue.guess, cost < 5e-4) {
            (true, _) => "the best guess".into(),
            (false, true) => format!("no worse on average than the best, {best}"),
            (false, false) => format!("{cost:.3} guesses more than the best, {best}"),
        };
        let risk = if turn.risks_losing { "; it gave up a sure win" } else { "" };
        lines.push(format!(
            "  skill  {verdict} ({}){risk}",
            if turn.is_exact { "exact" } else { "estimate" }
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

fn summary(turns: &[Turn], answer: &Word, won: bool) -> String {
    let outcome = match won {
        true => format!("Won in {}", counted(turns.len(), "guess")),
        false => format!("Not won; the answer was {answer}"),
    };
    let cost = turns.iter().filter_map(|turn| turn.cost).fold(0.0, |sum, cost| sum + cost);
    let about = if turns.iter().all(|turn| turn.is_exact) { "" } else { "about " };
    format!("{outcome}. Your choices cost {about}{cost:.2} guesses against the best ones.")
}
