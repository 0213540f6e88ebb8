//! The Lists screen's form, as the reader's options.

use std::error::Error;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};
use wordlab::game::{Tiles, Tiling};
use wordlab::reader::{ListOptions, read_date};
use wordlab::{BuiltIn, Lists, Mode};

use crate::{MODES, named};

/// Each field has the name of a list option of the command, and is left out if it is empty.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Choice {
    lists: String,
    words: Option<PathBuf>,
    guesses: Option<PathBuf>,
    answers: Option<PathBuf>,
    weights: Option<PathBuf>,
    history: Option<PathBuf>,
    on: Option<String>,
    length: Option<String>,
    column: Option<String>,
    weight_column: Option<String>,
    default_weight: Option<String>,
    encoding: Option<String>,
    same_letters: String,
    digraphs: String,
    tiles: Option<String>,
    symbols: Option<String>,
    /// The device's date, since the engine has no clock.
    today: String,
}

impl Choice {
    pub fn options(&self) -> Result<ListOptions, Box<dyn Error>> {
        let each = |text: &str| {
            let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
            items.map(String::from).collect()
        };
        let tiles = self.tiles.as_ref().map(|name| named(&Tiles::ALL, Tiles::name, name));
        Ok(ListOptions {
            built_in: named(&BuiltIn::ALL, BuiltIn::name, &self.lists)?,
            guesses: self.guesses.clone().or(self.words.clone()),
            answers: self.answers.clone().or(self.words.clone()),
            weights: self.weights.clone(),
            default_weight: number(&self.default_weight)?,
            history: self.history.clone(),
            on: self.on.as_deref().map(read_date).transpose()?,
            length: number(&self.length)?,
            encodings: self.encoding.as_deref().map(each).unwrap_or_default(),
            columns: self.column.as_deref().map(each).unwrap_or_default(),
            weight_column: self.weight_column.clone(),
            same_letters: self.same_letters.clone(),
            tiling: Tiling {
                tiles: tiles.transpose()?,
                digraphs: each(&self.digraphs),
                symbols: self.symbols.is_some(),
            },
            ..ListOptions::default()
        })
    }

    pub fn load(&self, options: &ListOptions) -> wordlab::Result<Lists> {
        let today = read_date(&self.today)?;
        Lists::load_on(options, || today)
    }
}

fn number<T: std::str::FromStr>(typed: &Option<String>) -> Result<Option<T>, String> {
    let parse = |text: &String| text.parse().or(Err(format!("{text:?} is not a number that fits")));
    typed.as_ref().map(parse).transpose()
}

pub fn about(lists: &Lists) -> Value {
    json!({
        "description": lists.description(),
        "notes": lists.origin().notes,
        "length": lists.word_length(),
        "modes": MODES.map(Mode::name),
    })
}
