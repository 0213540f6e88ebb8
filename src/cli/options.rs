//! The options that commands share.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use wordlab::game::{Goal, Limit};
use wordlab::lists::{Date, History};
use wordlab::{Game, Lab, Lists, Mode, Rules};

use super::console::Console;
use super::folder::Folder;
use super::lists::ListArgs;
use super::saved;

const DEFAULT_OUT: &str = "output";

/// A parser that takes one of `values` by its name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).ok_or("unknown value")
    })
}

/// A parser of a whole number from 1 to `most`.
pub fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

#[derive(clap::Args)]
pub struct Common {
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = up_to(1024))]
    threads: Option<usize>,

    /// Print only the result
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten, next_help_heading = "Word lists")]
    lists: ListArgs,
}

impl Common {
    /// Starts the threads, loads the lists with any file of `openers`, and says which lists they are.
    pub fn start(&self, openers: Option<&Path>, json: bool) -> Result<(Lists, Console)> {
        self.start_threads()?;
        self.load(openers, json)
    }

    pub fn start_threads(&self) -> Result<()> {
        // This thread works too, which saves waking it after each parallel step.
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            // A search among near-identical words with no limit goes one call deeper a guess.
            .stack_size(32 << 20)
            .use_current_thread()
            .build_global()
            .map_err(|why| anyhow!("cannot start the threads: {why}; try fewer with --threads"))
    }

    pub fn load(&self, openers: Option<&Path>, json: bool) -> Result<(Lists, Console)> {
        self.announce(self.lists.load(openers)?, json)
    }

    /// Like [`start`](Self::start), but the lists are those from before the history, which comes with them and
    /// with the day of the game.
    pub fn start_with_history(
        &self,
        json: bool,
    ) -> Result<((Lists, Console), Option<History>, Date)> {
        self.start_threads()?;
        let (lists, history) = Lists::load_with_history(&self.lists.options(None)?)?;
        Ok((self.announce(lists, json)?, history, self.lists.day()))
    }

    fn announce(&self, lists: Lists, json: bool) -> Result<(Lists, Console)> {
        let console = Console::new(self.quiet, json);
        lists.origin().notes.iter().for_each(|note| console.note(note));
        console.aside(&lists.description())?;
        Ok((lists, console))
    }

    pub fn list_options(&self) -> Result<wordlab::reader::ListOptions> {
        self.lists.options(None)
    }

    /// What to tell a player whose secret is no listed answer, if there are lists that may have it.
    pub fn better_lists(&self) -> Option<&'static str> {
        let hint = "The NYT now plays words outside these answers; --lists today allows for that.";
        self.lists.are_past_lists().then_some(hint)
    }
}

#[derive(clap::Args)]
pub struct Out {
    /// The folder for result files
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Default for Out {
    fn default() -> Self {
        Self { out: DEFAULT_OUT.into() }
    }
}

impl Out {
    /// A lab with the solved tables in the folder.
    pub fn lab(&self, lists: Lists) -> Lab {
        saved::with_tables(Lab::new(lists), &self.out)
    }

    pub fn path(&self) -> &Path {
        &self.out
    }

    /// The folder, checked for the files `names`. `openers` is an input beside the lists.
    pub fn prepare(
        &self,
        names: &[impl AsRef<str>],
        common: &Common,
        openers: Option<&Path>,
    ) -> Result<Folder> {
        Folder::prepare(&self.out, names, common.lists.options(openers)?.files())
    }
}

#[derive(clap::Args)]
pub struct Json {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Familiar {
    /// Only answers and other common words compete
    #[arg(long)]
    pub familiar: bool,
}

impl Familiar {
    /// The lists, with their openers narrowed if that was asked for.
    pub fn narrow(&self, lists: Lists) -> Result<Lists> {
        if !self.familiar {
            return Ok(lists);
        }
        let lists = lists.with_familiar_openers();
        ensure!(!lists.openers().is_empty(), "--familiar leaves none of the words in --openers");
        Ok(lists)
    }
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// Hard mode: greens stay, and yellows are reused
    #[arg(long)]
    hard: bool,

    /// Strict mode: every guess fits all the clues
    #[arg(long, conflicts_with = "hard")]
    strict: bool,

    /// The guesses that a whole game allows [default: 6]
    #[arg(long, value_name = "N", value_parser = up_to(1000))]
    max_guesses: Option<usize>,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        self.for_boards(1)
    }

    pub fn for_boards(&self, boards: usize) -> Rules {
        let mode = match (self.hard, self.strict) {
            (_, true) => Mode::Strict,
            (true, _) => Mode::Hard,
            _ => Mode::Normal,
        };
        Rules {
            mode,
            limit: self.max_guesses.map_or(Rules::for_boards(boards).limit, Limit::Guesses),
            goal: Goal::Average,
        }
    }
}

#[derive(clap::Args)]
pub struct GoalArgs {
    /// Play for the best chance of a win within K guesses
    #[arg(long, value_name = "K", value_parser = up_to(1000))]
    within: Option<usize>,
}

impl GoalArgs {
    pub fn added_to(&self, rules: Rules) -> Rules {
        Rules { goal: self.within.map_or(Goal::Average, Goal::Within), ..rules }
    }
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// Play N boards at once, with N + 5 guesses
    #[arg(long, value_name = "N", value_parser = up_to(Game::MOST_BOARDS as u64), conflicts_with = "within")]
    boards: Option<usize>,
}

impl BoardArgs {
    pub fn count(&self) -> usize {
        self.boards.unwrap_or(1)
    }
}

/// Reads `2GiB`, `1.5G`, `500MB` or `64k`, in powers of 1024.
pub fn memory_size(text: &str) -> Result<u64, &'static str> {
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let power = match text[unit_start..].to_lowercase().as_str() {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(1),
        "" | "m" | "mb" | "mib" => Some(2),
        "g" | "gb" | "gib" => Some(3),
        "t" | "tb" | "tib" => Some(4),
        _ => None,
    };
    let number = text[..unit_start].trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    let bytes = number.zip(power).map(|(number, power)| (number * 1024_f64.powi(power)) as u64);
    bytes.ok_or("give a size such as 500MiB or 2GiB")
}
