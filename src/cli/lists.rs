//! The list options, with their defaults from the environment, the current folder and the clock.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wordlab::game::{Tiles, Tiling};
use wordlab::lists::Date;
use wordlab::reader::{ListOptions, read_date};
use wordlab::{BuiltIn, Lists};

use super::explain::Usage;
use super::options::one_of;

const RARE: &str = "Rare list options";

#[derive(clap::Args)]
pub struct ListArgs {
    /// Built in: classic, nyt, or today's game [default: the lists in data/, else classic]
    #[arg(long, value_name = "NAME", value_parser = one_of(&BuiltIn::ALL, BuiltIn::name), hide_possible_values = true)]
    lists: Option<BuiltIn>,

    /// The words that may be played
    #[arg(long, value_name = "FILE")]
    guesses: Option<PathBuf>,

    /// The words that may be the secret
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// One file for both
    #[arg(long, value_name = "FILE", conflicts_with_all = ["lists", "guesses", "answers"])]
    words: Option<PathBuf>,

    /// Take only the words of this length
    #[arg(long, value_name = "N")]
    length: Option<usize>,

    /// Words that are no answers, but stay guesses
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,

    /// How likely each answer is
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Past answers, to weight by; alone, for today's game
    #[arg(long, value_name = "FILE", conflicts_with = "weights")]
    history: Option<PathBuf>,

    /// The day of the game, if not today
    #[arg(long, value_name = "DATE", value_parser = read_date, help_heading = RARE)]
    on: Option<Date>,

    /// The weight of the answers that --weights lacks
    #[arg(long, value_name = "W", requires = "weights", allow_negative_numbers = true, help_heading = RARE)]
    default_weight: Option<f64>,

    /// How often each word is used, if not as in English
    #[arg(long, value_name = "FILE", help_heading = RARE)]
    commonness: Option<PathBuf>,

    /// The column of words; answers=NAME for one file
    #[arg(long, value_name = "NAME", help_heading = RARE)]
    column: Vec<String>,

    /// The column of weights, by heading or number
    #[arg(long, value_name = "NAME", help_heading = RARE)]
    weight_column: Option<String>,

    /// Such as windows-1252; answers=NAME for one file
    #[arg(long, value_name = "NAME", help_heading = RARE)]
    encoding: Vec<String>,

    /// Letters that count as one, such as 'á=a,é=e'
    #[arg(long, value_name = "PAIRS", help_heading = RARE)]
    same_letters: Option<String>,

    /// What one tile holds: graphemes or code-points
    #[arg(long, value_name = "UNIT", value_parser = one_of(&Tiles::ALL, Tiles::name), hide_possible_values = true, help_heading = RARE)]
    tiles: Option<Tiles>,

    /// Letters that share one tile, such as ch,ng
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', help_heading = RARE)]
    digraphs: Vec<String>,

    /// Digits and punctuation are letters too
    #[arg(long, help_heading = RARE)]
    symbols: bool,
}

impl ListArgs {
    /// The lists as they stand on the day of the game.
    pub fn load(&self, openers: Option<&Path>) -> Result<Lists> {
        let options = self.options(openers)?;
        ensure!(
            self.on.is_none() || options.history.is_some(),
            Usage("--on needs a history; give one with --history FILE".into())
        );
        Ok(Lists::load_on(&options, || self.day())?)
    }

    pub fn day(&self) -> Date {
        self.on.unwrap_or_else(|| jiff::ZonedDateTime::now().date())
    }

    pub fn options(&self, openers: Option<&Path>) -> Result<ListOptions> {
        let (built_in, history) = self.chosen()?;
        let file = |given: &Option<PathBuf>, local: &str| {
            let local = (built_in.is_none() && Path::new(local).exists()).then(|| local.into());
            given.clone().or_else(|| self.words.clone()).or(local)
        };
        Ok(ListOptions {
            built_in: built_in.unwrap_or_default(),
            guesses: file(&self.guesses, "data/guesses.txt"),
            answers: file(&self.answers, "data/answers.txt"),
            exclude: self.exclude.clone(),
            weights: self.weights.clone(),
            default_weight: self.default_weight,
            history,
            on: self.on,
            commonness: self.commonness.clone(),
            openers: openers.map(Path::to_owned),
            length: self.length,
            encodings: self.encoding.clone(),
            columns: self.column.clone(),
            weight_column: self.weight_column.clone(),
            same_letters: self.same_letters.clone().unwrap_or_default(),
            tiling: Tiling {
                tiles: self.tiles,
                digraphs: self.digraphs.clone(),
                symbols: self.symbols,
            },
            ..ListOptions::default()
        })
    }

    /// Whether the answers are English ones that the NYT has outgrown, and not the user's own.
    pub fn are_past_lists(&self) -> bool {
        let is_past = |(built_in, _)| built_in != Some(BuiltIn::Today);
        self.answers.is_none() && self.words.is_none() && self.chosen().is_ok_and(is_past)
    }

    /// The built-in lists and the history. The variables describe the daily game, so options that
    /// choose another game set them both aside.
    fn chosen(&self) -> Result<(Option<BuiltIn>, Option<PathBuf>)> {
        if [&self.guesses, &self.answers, &self.words].iter().any(|file| file.is_some()) {
            return Ok((self.lists, self.history.clone()));
        }
        let daily = match variable("WORDLAB_LISTS").map(built_in_named).transpose() {
            Err(_) if self.lists.is_some() => None,
            daily => daily?,
        };
        let is_daily = self.lists.is_none_or(|lists| lists == daily.unwrap_or(BuiltIn::Today));
        let daily_history =
            variable("WORDLAB_HISTORY").filter(|_| is_daily && self.weights.is_none());
        let history = self.history.clone().or(daily_history.map(PathBuf::from));
        Ok((self.lists.or(daily).or(history.is_some().then_some(BuiltIn::Today)), history))
    }
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

fn built_in_named(name: OsString) -> Result<BuiltIn, Usage> {
    BuiltIn::ALL.into_iter().find(|lists| name == lists.name()).ok_or_else(|| {
        let names = BuiltIn::ALL.map(BuiltIn::name).join(", ");
        Usage(format!("WORDLAB_LISTS is {name:?}, but must be one of {names}"))
    })
}
