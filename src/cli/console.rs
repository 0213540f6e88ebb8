//! Where text goes: results to stdout, and notes to stderr.

use std::io::{self, Write};

use serde::Serialize;
use wordlab::Error;
use wordlab::phrase::counted;
use wordlab::report::{Table, json};

use super::progress::Bar;
use super::{explain, terminal};

pub struct Console {
    quiet: bool,
    pub json: bool,
    /// The terminal's, if stdout is one.
    width: Option<u16>,
}

impl Console {
    pub fn new(quiet: bool, json: bool) -> Self {
        let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
        Self { quiet, json, width }
    }

    /// Lines of the result.
    pub fn say(&self, text: &str) -> io::Result<()> {
        print(&self.folded(text))
    }

    /// Breaks lines between words to fit the terminal.
    pub fn folded(&self, text: &str) -> String {
        let Some(width) = self.width else { return text.into() };
        let fold = |line: &str| {
            let indent = " ".repeat(line.len() - line.trim_start().len() + 2);
            let options = textwrap::Options::new(width.into()).subsequent_indent(&indent);
            textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        };
        text.split('\n').map(fold).collect::<Vec<_>>().join("\n")
    }

    pub fn table(&self, table: &Table) -> io::Result<()> {
        print(&terminal::table(table, self.width))
    }

    pub fn records(&self, records: &[impl Serialize]) -> io::Result<()> {
        Table::of_records(records, |table| self.table(table))
    }

    /// The first rows of `all`, and where the rest are.
    pub fn first_rows(&self, table: &Table, all: usize, file: &str) -> io::Result<()> {
        self.table(table)?;
        match all - table.rows {
            0 => Ok(()),
            more => self.say(&format!("  and {} in {file}", counted(more, "more row"))),
        }
    }

    /// Prints a result as JSON if that was asked for, and otherwise as `text` does.
    pub fn show(
        &self,
        result: &impl Serialize,
        text: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        if self.json { io::stdout().write_all(&json::encode(result)) } else { text() }
    }

    /// How many characters a bar may take beside `labels` characters of text.
    pub fn bar_width(&self, labels: usize) -> usize {
        usize::from(self.width.unwrap_or(80)).saturating_sub(labels).clamp(4, 30)
    }

    /// Context for the result, such as the lists used. It keeps out of the way of JSON.
    pub fn aside(&self, text: &str) -> io::Result<()> {
        if self.json {
            self.remark(text);
        } else if !self.quiet {
            // The files matter even if nobody reads on, so a closed pipe must not stop the work.
            return self.say(text).or_else(|error| {
                if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
            });
        }
        Ok(())
    }

    pub fn note(&self, text: &str) {
        self.remark(&format!("note: {text}"));
    }

    fn remark(&self, text: &str) {
        if !self.quiet {
            self.complain(text);
        }
    }

    /// A message that `--quiet` does not silence.
    pub fn complain(&self, text: &str) {
        // With stderr closed there is nowhere left to say so.
        let _ = writeln!(io::stderr(), "{text}");
    }

    /// Reads a word that is worth scoring even if the game would not allow it.
    pub fn word_to_score(
        &self,
        lists: &wordlab::Lists,
        text: &str,
    ) -> wordlab::Result<wordlab::Word> {
        let word = lists.word(text)?;
        if lists.find(&word).is_none() {
            self.note(&format!("{word} is not an allowed guess, but is scored as if it were"));
        }
        Ok(word)
    }

    /// The same for several words, where a text may hold a few with commas or spaces between them.
    pub fn words_to_score(
        &self,
        lists: &wordlab::Lists,
        texts: &[String],
    ) -> wordlab::Result<Vec<wordlab::Word>> {
        // Where symbols are letters, a word may have commas of its own.
        let words = texts.iter().flat_map(|text| match lists.word(text) {
            Ok(_) => vec![text.as_str()],
            Err(_) => text.split(',').flat_map(|part| part.trim().split(' ')).collect(),
        });
        words.map(|word| self.word_to_score(lists, word)).collect()
    }

    /// Some exact figures, or `None` and a note if the lists are too large for them.
    pub fn if_it_fits<T>(&self, figures: wordlab::Result<T>) -> wordlab::Result<Option<T>> {
        match figures {
            Err(why @ (Error::TooLarge { .. } | Error::TooManyAnswers(_))) => {
                self.note(&format!("no exact figures: {}", explain::message(&why.into())));
                Ok(None)
            }
            figures => figures.map(Some),
        }
    }

    /// Runs `work` with a progress bar. Work that may take hours has `advice` on what to try then.
    pub fn with_progress<T>(
        &self,
        advice: impl Into<Option<&'static str>>,
        work: impl FnOnce(&dyn wordlab::Progress) -> T,
    ) -> T {
        if self.quiet {
            work(&*super::interrupt::BUDGET)
        } else {
            Bar::show_during(advice.into(), work)
        }
    }
}

fn print(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}
