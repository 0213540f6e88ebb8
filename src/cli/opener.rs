//! `opener`

use std::io;

use anyhow::Result;
use serde::Serialize;
use wordlab::openings::Opening;
use wordlab::phrase::{capitalised, counted, percent, spaced};
use wordlab::play::{PerfectPlay, Scorecard};
use wordlab::report::{Table, in_file_name};
use wordlab::{Lab, Lists, Mode, Progress, Rules, Word};

use super::console::Console;
use super::options::{Common, GoalArgs, Json, Out, RuleArgs};
use super::terminal::{bar, bold, tiles};

const ADVICE: &str = "everything but the exact figures is done, so Ctrl-C loses nothing else";

/// Score an opener or an opening, and say what to play next
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wordlab opener crane\n  wordlab opener soare clint")]
pub struct Args {
    /// The opener, or several words that are always played in this order
    #[arg(value_name = "WORD", required = true)]
    played: Vec<String>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start(None, args.json.json)?;
    let lab = args.out.lab(lists);
    let words = console.words_to_score(&lab, &args.played)?;
    let rules = args.goal.added_to(args.rules.rules());
    let [word] = &words[..] else { return run_opening(&lab, &words, rules, &console) };
    let name = format!("second-guesses-{}.csv", in_file_name(word));
    let folder = args.out.prepare(&[&name], &args.common, None)?;
    let mut card =
        console.with_progress("try fewer answers", |bar| lab.scorecard(rules, word, bar))?;
    let written = folder.commit(vec![folder.stage_records(&name, &card.second_guesses)?])?;

    // Each part is printed once it is known, since the next may take long.
    if !console.json {
        describe(&card, &lab, &console)?;
    }
    console.aside(&written)?;
    card.perfect_play = console
        .if_it_fits(console.with_progress(ADVICE, |bar| lab.perfect_play(rules, &words, bar)))?;
    if let Some(play) = &card.perfect_play {
        if !console.json {
            console.say(&play.describe(&words, rules))?;
        }
        let solve = |bar: &dyn Progress| lab.hard_play(rules, word, console.json, bar);
        card.hard_mode = console.if_it_fits(console.with_progress(ADVICE, solve))?.flatten();
    }
    let hard_mode =
        || card.hard_mode.iter().try_for_each(|p| console.say(&p.describe(word, rules)));
    Ok(console.show(&card, hard_mode)?)
}

fn run_opening(lab: &Lab, words: &[Word], rules: Rules, console: &Console) -> Result<()> {
    #[derive(Serialize)]
    struct Card {
        #[serde(flatten)]
        opening: Opening,
        #[serde(flatten)]
        play: Option<PerfectPlay>,
    }

    let opening =
        console.with_progress("try shorter lists", |bar| Opening::new(lab, words, rules, bar))?;
    if !console.json {
        describe_opening(&opening, words, rules.mode, console)?;
    }
    let play = console.with_progress(ADVICE, |bar| lab.perfect_play(rules, words, bar));
    let card = Card { opening, play: console.if_it_fits(play)? };
    let say = |play: &PerfectPlay| console.say(&play.describe(words, rules));
    Ok(console.show(&card, || card.play.iter().try_for_each(say))?)
}

fn describe(card: &Scorecard, lists: &Lists, console: &Console) -> io::Result<()> {
    let openers = lists.guesses().len();
    console.say(&format!("{} among {}:", bold(&card.word), counted(openers, "opener")))?;
    let measures = Table::of(&card.measures)
        .column("measure", |row| row.measure.label())
        .column("value", |row| row.value)
        .column("rank", |row| row.rank)
        .column("percentile", |row| row.percentile)
        .column("best_word", |row| &row.best_word)
        .column("best_value", |row| row.best_value);
    console.table(&measures.done())?;
    if let [Some(two), Some(three)] = [card.best_chance_in_two, card.best_chance_in_three] {
        let [two, three] = [two, three].map(percent);
        console.say(&format!(
            "Its best chance of a win is {two} in two guesses, or {three} within three."
        ))?;
    }

    console
        .say(&format!("The likeliest of its {}:", counted(card.second_guesses.len(), "pattern")))?;
    let row = |pattern| card.second_guesses.iter().find(|row| row.pattern == pattern);
    let rows =
        Vec::from_iter(card.likeliest_patterns.iter().filter_map(|likely| row(likely.pattern)));
    let width = console.bar_width(3 * card.word.length() + 42);
    rows.iter().try_for_each(|row| {
        let (tiles, bar) =
            (tiles(lists, &card.word, row.pattern), bar(row.chance, rows[0].chance, width));
        let then = row
            .advice
            .suggestions
            .first()
            .map(|best| format!(", then {}", best.word))
            .unwrap_or_default();
        let (percent, left) = (100.0 * row.chance, row.answers.len());
        console.say(&format!("  {tiles} {bar:<width$} {percent:>4.1}%  {left} left{then}"))
    })
}

fn describe_opening(
    opening: &Opening,
    words: &[Word],
    mode: Mode,
    console: &Console,
) -> io::Result<()> {
    let words = spaced(words);
    console.say(&format!("These words are scored as one opening, played in turn. To compare them as openers, run `wordlab solve {words}`."))?;
    console
        .say("After each word, with those before it (expected remaining is the answers left):")?;
    console.records(&opening.steps)?;
    if let Some(best) = opening.best_to_add.first() {
        console.say(&format!("The best word to add is {}, by entropy:", bold(&best.word)))?;
        console.records(&opening.best_to_add)?;
    } else {
        console.say("These words tell every answer apart, so no further word is needed.")?;
    }
    opening.legal_in_hard_mode.map(percent).map_or(Ok(()), |legal| {
        console.say(&format!(
            "{} mode allows this sequence in {legal} of games. The measures ignore that, but the guesses below are for leaving it at the first forbidden word.", capitalised(mode.name())
        ))
    })
}
