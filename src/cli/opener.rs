//! `opener`

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use wordlab::{
    Advice, Clue, Error, Game, Lists, Measure, Pattern, Position, Progress, Rules, Solver, Word,
    buckets_of, rank_openers, score_word,
};

use super::console::Console;
use super::options::{Common, Json, Out, RuleArgs};
use crate::report::table::{Cell, Table, rounded, words_json};
use crate::report::text::{self, bold, counted};
use crate::report::{csv, strategy};

const ADVICE: &str = "everything but the exact figures is done, so Ctrl-C loses nothing else";
const BUCKETS_SHOWN: usize = 5;
const GAMES_A_YEAR: f64 = 365.0;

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
    let (lists, console) = args.common.start(args.json.json)?;
    let words: Vec<_> =
        args.played.iter().map(|w| console.word_to_score(&lists, w)).collect::<Result<_, _>>()?;
    let rules = args.rules.rules();
    let [word] = &words[..] else { return super::sequence::run(&lists, &words, rules, &console) };
    let name = format!("second-guesses-{word}.csv");
    let folder = args.out.prepare(&[&name], &args.common, None)?;

    let mut card = Scorecard { lists: &lists, word, rules, console: &console, json: Map::new() };
    card.json.insert("word".into(), word.as_str().into());
    let replies = console.with_progress("try fewer answers", |progress| card.replies(progress))?;
    let sheet = cheat_sheet(&lists, &replies);
    let written = folder.commit(vec![folder.stage_bytes(&name, &csv::encode(&sheet))?])?;

    // The quick parts are printed first, since the exact search may be long.
    card.measures()?;
    card.buckets(&replies)?;
    console.aside(&written)?;
    card.exact_parts()?;
    if console.json {
        card.json.insert("second_guesses".into(), sheet.json());
        console.print_json(&card.json.into())?;
    }
    Ok(())
}

/// One pattern, and what to do after it.
struct Reply {
    pattern: Pattern,
    colours: String,
    answers: Vec<usize>,
    /// The first few answers, spelled out.
    examples: String,
    advice: Advice,
}

fn cheat_sheet<'a>(lists: &'a Lists, replies: &'a [Reply]) -> Table<'a> {
    let best = |reply: &'a Reply| reply.advice.suggestions.first();
    Table::of(replies)
        .column("pattern", |reply| reply.colours.as_str())
        .column("chance", |reply| lists.chance(&reply.answers))
        .column("answers_left", |reply| reply.answers.len())
        .column("second_guess", move |reply| best(reply).map(|best| &lists[best.guess]))
        .column("expected_guesses", move |reply| best(reply).and_then(|best| best.expected_guesses))
        .column("method", move |reply| best(reply).map(|_| text::method(reply.advice.basis)))
        .column("commonest_answers", |reply| reply.examples.as_str())
        .done()
}

struct Scorecard<'a> {
    lists: &'a Lists,
    word: &'a Word,
    rules: Rules,
    console: &'a Console,
    json: Map<String, Value>,
}

impl Scorecard<'_> {
    /// Prints a part at once, or keeps it for the JSON.
    fn add(&mut self, key: &str, value: Value, text: &str) -> Result<()> {
        self.json.insert(key.into(), value);
        Ok(if self.console.json { Ok(()) } else { self.console.say(text) }?)
    }

    /// In the order of their colours, so that a player can look theirs up.
    fn replies(&self, progress: &dyn Progress) -> Result<Vec<Reply>> {
        let Self { lists, word, .. } = *self;
        let start = Game::new(lists, self.rules, &[])?;
        let buckets = buckets_of(lists, std::slice::from_ref(word), lists.answers());
        progress.start("Finding second guesses", buckets.len() as u64);
        let replies = buckets.par_iter().with_max_len(1).map(|bucket| {
            let pattern = bucket.patterns[0];
            let game = start.after(&Clue { guess: word.clone(), pattern })?;
            let (answers, advice) = (game.answers(), game.advise(usize::from(!pattern.is_win())));
            let examples: Vec<_> =
                answers.iter().take(5).map(|&answer| lists[answer].as_str()).collect();
            progress.advance(1);
            Ok(Reply {
                pattern,
                colours: pattern.to_string(),
                examples: examples.join(" "),
                answers,
                advice,
            })
        });
        let mut replies: Vec<_> = replies.collect::<Result<_>>()?;
        replies.sort_by(|a, b| a.colours.cmp(&b.colours));
        Ok(replies)
    }

    fn measures(&mut self) -> Result<()> {
        let Self { lists, word, .. } = *self;
        let ranking = self
            .console
            .with_progress("try shorter lists", |progress| rank_openers(lists, progress));
        let scores = score_word(lists, word);
        let rank = |measure| ranking.rank_of_value(scores.value(measure), measure);
        let best = |measure| ranking.best_first(measure)[0];
        let count = lists.guesses().len();
        let table = Table::of(&Measure::ALL)
            .column("measure", |m| if self.console.json { m.column() } else { m.label() })
            .column("value", |&m| Cell::of_measure(m, scores.value(m)))
            .column("rank", |&m| rank(m))
            // Rounded down, so that only the best has 100.
            .column("percentile", |&m| 100 * (count + 1 - rank(m)) / count)
            .column("best_word", |&m| &lists[best(m)])
            .column("best_value", |&m| Cell::of_measure(m, ranking.scores(best(m)).value(m)))
            .done();
        let json = table.json();
        if !self.console.json {
            self.console.say(&format!("{} among {}:", bold(word), counted(count, "opener")))?;
            self.console.table(&table)?;
        }
        drop(table);
        self.json.insert("measures".into(), json);
        Ok(())
    }

    fn buckets(&mut self, replies: &[Reply]) -> Result<()> {
        let chance = |reply: &Reply| self.lists.chance(&reply.answers);
        let mut likeliest: Vec<_> = replies.iter().collect();
        likeliest.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        likeliest.truncate(BUCKETS_SHOWN);
        let width = self.console.bar_width(3 * self.word.length() + 42);
        let mut lines =
            vec![format!("The likeliest of its {}:", counted(replies.len(), "pattern"))];
        for reply in &likeliest {
            let tiles = text::tiles(&Clue { guess: self.word.clone(), pattern: reply.pattern });
            let bar = text::bar(chance(reply), chance(likeliest[0]), width);
            let then =
                reply.advice.suggestions.first().map(|s| format!(", then {}", self.lists[s.guess]));
            let (percent, left) = (100.0 * chance(reply), reply.answers.len());
            lines.push(format!(
                "  {tiles} {bar:<width$} {percent:>4.1}%  {left} left{}",
                then.unwrap_or_default()
            ));
        }
        let json = likeliest
            .iter()
            .map(|r| json!({"pattern": r.colours, "answers": words_json(self.lists, &r.answers)}));
        self.add("likeliest_patterns", json.collect(), &lines.join("\n"))
    }

    /// These are left out, with a note, for lists that the solver refuses.
    fn exact_parts(&mut self) -> Result<()> {
        let solver = Solver::new(self.lists, Solver::DEFAULT_MEMORY).map_err(anyhow::Error::from);
        let outcome = solver.and_then(|solver| {
            self.perfect_play(&solver)?;
            self.hard_mode(&solver)
        });
        match outcome.as_ref().err().and_then(anyhow::Error::downcast_ref) {
            Some(why @ (Error::Argument(_) | Error::TooLarge(_))) => {
                self.console.note(&format!("no exact figures: {why}"))
            }
            _ => return outcome,
        }
        Ok(())
    }

    fn perfect_play(&mut self, solver: &Solver) -> Result<()> {
        let Self { lists, word, console, .. } = *self;
        let start = Position::new(lists, self.rules, &[]);
        let (total, strong) = console.with_progress(ADVICE, |progress| {
            anyhow::Ok((
                solver.total(&start, word, progress)?,
                solver.best_of_shortlist(&start, progress)?,
            ))
        })?;
        let average = |total: u32| f64::from(total) / lists.answers().len() as f64;
        let yearly = total
            .zip(strong)
            .map(|(total, strong)| GAMES_A_YEAR * (average(total) - average(strong.total)));

        let mode = if self.rules.hard { " in hard mode" } else { "" };
        let mut text = match total {
            Some(total) => format!(
                "With perfect play{mode} it takes exactly {} guesses on average.",
                bold(format!("{:.3}", average(total)))
            ),
            None => format!("No strategy from it always wins{mode}, so it has no exact average."),
        };
        if let Some(strong) = strong {
            let rival = format!("{} ({:.3})", lists[strong.guess], average(strong.total));
            let comparison = match yearly {
                _ if lists[strong.guess] == *word => "It is".into(),
                Some(extra) if extra > 0.0 => {
                    format!("That is {extra:.1} more guesses a year than {rival},")
                }
                Some(_) => format!("That is no worse than {rival},"),
                None => format!("{rival} always wins, and is"),
            };
            text += &format!(
                "\n{comparison} the best of a shortlist of {}, which is no proof.",
                Solver::SHORTLIST
            );
        }
        let json = json!({
            "total_guesses": total,
            "average_guesses": total.map(average).map(rounded),
            "shortlist_best": strong.map(|strong| json!({"word": lists[strong.guess].as_str(), "total_guesses": strong.total})),
            "extra_guesses_a_year": yearly.map(rounded),
        });
        self.add("perfect_play", json, &text)
    }

    fn hard_mode(&mut self, solver: &Solver) -> Result<()> {
        let Self { lists, word, .. } = *self;
        let start = Position::new(lists, Rules { hard: true, ..self.rules }, &[]);
        let total =
            self.console.with_progress(ADVICE, |progress| solver.total(&start, word, progress))?;
        let obstacle = total.is_none().then(|| solver.obstacle(&start, Some(word))).flatten();
        let text = match &obstacle {
            Some(obstacle) => format!(
                "In hard mode it can lose: {}.",
                strategy::obstacle(lists, Some(word), obstacle)
            ),
            None if total.is_none() => "In hard mode it can lose.".into(),
            None => format!(
                "In hard mode, perfect play from it always wins within {}.",
                counted(self.rules.max_guesses, "guess")
            ),
        };
        let obstacle = obstacle.map(|obstacle| strategy::obstacle_json(lists, &obstacle));
        self.add(
            "hard_mode",
            json!({"can_lose": total.is_none(), "total_guesses": total, "obstacle": obstacle}),
            &text,
        )
    }
}
