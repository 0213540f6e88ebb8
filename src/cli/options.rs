//! The options that commands share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use wordlab::{
    BuiltIn, Game, Limit, ListOptions, Lists, Mode, Rules, STANDARD_GUESSES, Tiles, Tiling,
};

use super::console::Console;
use super::folder::Folder;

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

    /// Print only the result: no progress, and no notes
    #[arg(long, short)]
    quiet: bool,

    #[command(flatten, next_help_heading = "Word lists")]
    lists: ListArgs,
}

#[derive(clap::Args)]
struct ListArgs {
    /// Built-in lists [default: data/guesses.txt and data/answers.txt if here, else classic]
    #[arg(long, value_name = "NAME", value_parser = one_of(&BuiltIn::ALL, BuiltIn::name))]
    lists: Option<BuiltIn>,

    /// The words that may be played
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,

    /// The words that may be the secret
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// One file for both guesses and answers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["lists", "guesses", "answers"])]
    words: Option<PathBuf>,

    /// Words to remove from the answers; they stay guesses
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,

    /// A number for each answer that says how likely it is
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// How often each word is used [default: built-in figures for English]
    #[arg(long, value_name = "FILE")]
    commonness: Option<PathBuf>,

    /// Take only the words of this length, and skip the rest
    #[arg(long, value_name = "N")]
    length: Option<usize>,

    /// The heading or number of the column of words; answers=NAME applies to that list only
    #[arg(long, value_name = "NAME")]
    column: Vec<String>,

    /// The heading or number of the column of weights
    #[arg(long, value_name = "NAME")]
    weight_column: Option<String>,

    /// The files' encoding, such as windows-1252; answers=NAME applies to that file only [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Vec<String>,

    /// Letters that count as one, such as 'á=a,é=e'
    #[arg(long, value_name = "PAIRS")]
    same_letters: Option<String>,

    /// What one tile holds [default: graphemes, unless the words fit code-points as well]
    #[arg(long, value_name = "UNIT", value_parser = one_of(&Tiles::ALL, Tiles::name))]
    tiles: Option<Tiles>,

    /// Groups of letters that fill one tile, such as ch,ng
    #[arg(long, value_name = "GROUPS", value_delimiter = ',')]
    digraphs: Vec<String>,

    /// Digits and punctuation are letters too
    #[arg(long)]
    symbols: bool,
}

impl Common {
    /// Starts the threads, loads the lists and says which they are.
    pub fn start(&self, json: bool) -> Result<(Lists, Console)> {
        self.start_with(None, json)
    }

    /// The same, for a command with an `--openers` file.
    pub fn start_with(&self, openers: Option<&Path>, json: bool) -> Result<(Lists, Console)> {
        self.start_threads()?;
        self.load(openers, json)
    }

    pub fn start_threads(&self) -> Result<()> {
        // This thread works too, which saves waking it after each parallel step.
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .use_current_thread()
            .build_global()?;
        Ok(())
    }

    pub fn load(&self, openers: Option<&Path>, json: bool) -> Result<(Lists, Console)> {
        let lists = Lists::load(&self.list_options(openers))?;
        let console = Console::new(self.quiet, json);
        lists.origin().notes.iter().for_each(|note| console.note(note));
        console.aside(&lists.description())?;
        Ok((lists, console))
    }

    fn list_options(&self, openers: Option<&Path>) -> ListOptions {
        let args = &self.lists;
        let file = |given: &Option<PathBuf>, local: &str| {
            let local = (args.lists.is_none() && Path::new(local).exists()).then(|| local.into());
            given.clone().or_else(|| args.words.clone()).or(local)
        };
        ListOptions {
            built_in: args.lists.unwrap_or_default(),
            guesses: file(&args.guesses, "data/guesses.txt"),
            answers: file(&args.answers, "data/answers.txt"),
            exclude: args.exclude.clone(),
            weights: args.weights.clone(),
            commonness: args.commonness.clone(),
            openers: openers.map(Path::to_owned),
            length: args.length,
            encodings: args.encoding.clone(),
            columns: args.column.clone(),
            weight_column: args.weight_column.clone(),
            same_letters: args.same_letters.clone().unwrap_or_default(),
            tiling: Tiling {
                tiles: args.tiles,
                digraphs: args.digraphs.clone(),
                symbols: args.symbols,
            },
        }
    }
}

#[derive(clap::Args)]
pub struct Out {
    /// The folder for result files
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
}

impl Out {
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
        Folder::prepare(&self.out, names, common.list_options(openers).files())
    }
}

#[derive(clap::Args)]
pub struct Json {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct ModeArgs {
    /// Hard mode: greens stay in place, and every coloured letter is reused
    #[arg(long)]
    hard: bool,
}

impl ModeArgs {
    pub fn mode(&self) -> Mode {
        if self.hard { Mode::Hard } else { Mode::Normal }
    }
}

#[derive(clap::Args)]
pub struct RuleArgs {
    #[command(flatten)]
    mode: ModeArgs,

    /// The guesses that a whole game allows
    #[arg(long, value_name = "N", default_value_t = STANDARD_GUESSES, value_parser = up_to(1000))]
    max_guesses: usize,
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        Rules { mode: self.mode.mode(), limit: Limit::Guesses(self.max_guesses) }
    }

    /// The game after some typed clues.
    pub fn game<'a>(&self, lists: &'a Lists, clues: &[String]) -> Result<Game<'a>> {
        let clues: Vec<_> = clues.iter().map(|clue| lists.clue(clue)).collect::<Result<_, _>>()?;
        Ok(Game::new(lists, self.rules(), &clues)?)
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
