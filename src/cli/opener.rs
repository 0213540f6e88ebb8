//! `opener`

use std::io;

use anyhow::Result;
use serde::Serialize;
use wordlab::phrase::{capitalised, counted, spaced};
use wordlab::report::{Table, in_file_name};
use wordlab::{HardPlay, Lists, Mode, Opening, PerfectPlay, Rules, Scorecard, Word};

use super::console::Console;
use super::options::{Common, Json, Out, RuleArgs};
use super::terminal::{bar, bold, percent, tiles};

const ADVICE: &str = "everything but the exact figures is done, so Ctrl-C loses nothing else";

/// Score one opener and list its second guesses, or score a fixed sequence of words
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wordlab opener crane\n  wordlab opener soare clint")]
pub struct Args {
    /// The opener, or several words that are always played in this order
    #[arg(value_name = "WORD", required = true)]
    played: Vec<String>,

    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    out: Out,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (lists, console) = args.common.start_in(&args.out, None, args.json.json)?;
    let words = console.words_to_score(&lists, &args.played)?;
    let rules = args.rules.rules();
    let [word] = &words[..] else { return run_opening(&lists, &words, rules, &console) };
    let name = format!("second-guesses-{}.csv", in_file_name(word));
    let folder = args.out.prepare(&[&name], &args.common, None)?;
    let mut card = console
        .with_progress("try fewer answers", |bar| Scorecard::new(&lists, rules, word, bar))?;
    let written = folder.commit(vec![folder.stage_records(&name, &card.second_guesses)?])?;

    // The quick parts are printed first, since the exact search may be long.
    if !console.json {
        describe(&card, &lists, &console)?;
    }
    console.aside(&written)?;
    console.if_it_fits(console.with_progress(ADVICE, |bar| card.solve(&lists, rules, bar)))?;
    let perfect = card.perfect_play.iter().map(|play| perfect_play(play, &words, rules));
    let mut parts = perfect.chain(card.hard_mode.iter().map(|play| hard_mode(play, word, rules)));
    Ok(console.show(&card, || parts.try_for_each(|part| console.say(&part)))?)
}

fn run_opening(lists: &Lists, words: &[Word], rules: Rules, console: &Console) -> Result<()> {
    #[derive(Serialize)]
    struct Card {
        #[serde(flatten)]
        opening: Opening,
        #[serde(flatten)]
        play: Option<PerfectPlay>,
    }

    let opening =
        console.with_progress("try shorter lists", |bar| Opening::new(lists, words, rules, bar))?;
    if !console.json {
        describe_opening(&opening, words, rules.mode, console)?;
    }
    let play = console.with_progress(ADVICE, |bar| PerfectPlay::new(lists, rules, words, bar));
    let card = Card { opening, play: console.if_it_fits(play)? };
    let say = |play| console.say(&perfect_play(play, words, rules));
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

    console
        .say(&format!("The likeliest of its {}:", counted(card.second_guesses.len(), "pattern")))?;
    let row = |pattern| card.second_guesses.iter().find(|row| row.pattern == pattern);
    let rows =
        Vec::from_iter(card.likeliest_patterns.iter().filter_map(|likely| row(likely.pattern)));
    let width = console.bar_width(3 * card.word.length() + 42);
    rows.iter().try_for_each(|row| {
        let (tiles, bar) =
            (tiles(lists, &card.word, row.pattern), bar(row.chance, rows[0].chance, width));
        let then =
            row.second_guess.as_ref().map(|word| format!(", then {word}")).unwrap_or_default();
        let (percent, left) = (100.0 * row.chance, row.answers_left);
        console.say(&format!("  {tiles} {bar:<width$} {percent:>4.1}%  {left} left{then}"))
    })
}

fn perfect_play(play: &PerfectPlay, words: &[Word], rules: Rules) -> String {
    let mode = if rules.mode == Mode::Normal {
        String::new()
    } else {
        format!(" in {} mode", rules.mode.name())
    };
    let weighted = if play.weighted { ", weighted" } else { "" };
    let own = match play.average_guesses.zip(play.total_guesses) {
        Some((average, total)) => {
            let average = bold(format!("{average:.3}"));
            let (after, total) = match words.len() {
                1 => ("", String::new()),
                _ => (" after it,", format!(", and {total} in total")),
            };
            format!(
                "With perfect play{mode}{after} it takes exactly {average} guesses on average{weighted}{total}."
            )
        }
        None => format!(
            "No strategy from it always wins{mode}, so it has no exact average.{}",
            enough(play.wins_within)
        ),
    };
    let Some(best) = &play.shortlist_best else { return own };
    let free = if words.len() > 1 { "free play from " } else { "" };
    let rival = format!("{free}{} ({:.3})", best.word, best.average_guesses);
    let comparison = match play.extra_guesses_a_year {
        _ if words == std::slice::from_ref(&best.word) => "It is".into(),
        Some(extra) if extra > 0.0 => {
            format!("That is {extra:.1} more guesses a year than {rival},")
        }
        Some(_) => format!("That is no worse than {rival},"),
        None => format!("But {rival} always wins, and is"),
    };
    let kind =
        if best.proven { "the proven best" } else { "the best of a shortlist, which is no proof" };
    format!("{own}\n{comparison} {kind}.")
}

fn enough(limit: Option<usize>) -> String {
    limit
        .map(|limit| format!(" With {}, it always wins.", counted(limit, "guess")))
        .unwrap_or_default()
}

fn hard_mode(play: &HardPlay, word: &Word, rules: Rules) -> String {
    match &play.obstacle {
        Some(obstacle) => format!(
            "In hard mode it can lose: {}.{}",
            obstacle.describe(Some(word)),
            enough(play.wins_within)
        ),
        None if play.can_lose => "In hard mode it can lose.".into(),
        None => format!("In hard mode, perfect play from it always wins within {}.", rules.limit),
    }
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
