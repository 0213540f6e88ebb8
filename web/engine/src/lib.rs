//! The library for the app's worker: questions come in as JSON, and each reply is what one part of a
//! screen shows. `web/page/questions.d.ts` has their types.

mod lists;
mod openers;
mod play;
mod progress;
mod review;

use serde::{Deserialize, Deserializer, de};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wordlab::play::Outcome;
use wordlab::reader::ListOptions;
use wordlab::{Clue, Lab, Lists, Mode};

type Reply = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Load(Box<lists::Choice>),
    Tiles { text: String },
    Turn { game: play::Played, text: String },
    Fits(play::Played),
    Advice(play::Played),
    Review(review::Typed),
    Judge(review::Games),
    Averages { games: Vec<Outcome> },
    Ranking {},
    Scorecard(openers::Opener),
}

/// One choice of lists, and the questions that can be asked of it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    options: ListOptions,
    lab: Option<Lab>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine with no lists yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| {
            progress::post(&json!({"panic": panic.to_string()}))
        }));
        Self::default()
    }

    /// Holds a file for a later question to name.
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.options.contents.insert(name.into(), bytes);
    }

    /// The reply to a `question`, both in JSON.
    pub fn ask(&mut self, question: &str) -> Result<String, JsError> {
        let reply = self.reply(serde_json::from_str(question)?);
        Ok(reply.map_err(|error| JsError::new(&error.to_string()))?.to_string())
    }
}

impl Engine {
    fn reply(&mut self, question: Question) -> Reply {
        let lab = self.lab.as_ref().ok_or("no lists are loaded");
        match question {
            Question::Load(choice) => {
                let contents = std::mem::take(&mut self.options.contents);
                self.options = ListOptions { contents, ..choice.options()? };
                Ok(lists::about(self.lab.insert(Lab::new(choice.load(&self.options)?))))
            }
            Question::Tiles { text } => Ok(json!(lab?.alphabet().tiles(&text))),
            Question::Turn { game, text } => game.next_turn(lab?, &text),
            Question::Fits(game) => game.fits(lab?),
            Question::Advice(game) => game.advice(lab?),
            Question::Review(typed) => typed.review(lab?),
            Question::Judge(games) => games.judge(lab?, &self.options),
            Question::Averages { games } => Ok(review::averages(&games)),
            Question::Ranking {} => openers::ranking(lab?),
            Question::Scorecard(opener) => opener.scorecard(lab?),
        }
    }
}

/// A clue as a row of tiles.
fn row(lists: &Lists, Clue { guess, pattern }: &Clue) -> Value {
    json!({"word": guess, "tiles": lists.alphabet().tiles(guess.as_str()), "pattern": pattern})
}

const MODES: [Mode; 3] = [Mode::Normal, Mode::Hard, Mode::Strict];

fn mode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Mode, D::Error> {
    named(&MODES, Mode::name, &String::deserialize(deserializer)?).map_err(de::Error::custom)
}

fn named<T: Copy>(all: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, String> {
    let names = Vec::from_iter(all.iter().copied().map(name_of));
    let index = names.iter().position(|&other| other == name);
    index.map(|index| all[index]).ok_or(format!("{name:?} is not one of {}", names.join(", ")))
}
