//! Asking for a line of input without putting a prompt into the results.

use std::io::{self, BufRead, IsTerminal, Write};

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::console::Console;

/// The line editor writes to stdout, so it serves only where a person reads that.
pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    pub fn new(console: &Console) -> Result<Self> {
        let can_edit = io::stdin().is_terminal() && io::stdout().is_terminal() && !console.json;
        Ok(Self(can_edit.then(DefaultEditor::new).transpose()?))
    }

    /// `None` once the input has ended.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.0 else {
            if io::stdin().is_terminal() {
                write!(io::stderr(), "{prompt}")?;
            }
            let line = io::stdin().lock().split(b'\n').next().transpose()?;
            return Ok(line.map(|line| String::from_utf8_lossy(&line).into()));
        };
        let line = match editor.readline(prompt) {
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            line => line?,
        };
        editor.add_history_entry(&line)?;
        Ok(Some(line))
    }
}
