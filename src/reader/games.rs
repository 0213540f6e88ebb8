//! A file of games: one a line, its guesses in order and the answer last.

use std::path::Path;

use super::list::{FAULTS_KEPT, Reader};
use super::options::{ListOptions, Role};
use super::text::{unquoted, without_comment};
use crate::error::{Error, Fault, Problem, Result, WordFault};
use crate::game::Word;
use crate::lists::Lists;

impl Lists {
    /// Reads games for [`review_games`](crate::review_games). The words need not be listed. Lines differ in
    /// length and have no columns, so any usual separator parts two words.
    pub fn read_games(&self, path: &Path, options: &ListOptions) -> Result<Vec<Vec<Word>>> {
        let (text, symbols) =
            (Reader::new(options)?.text(path, Role::Games)?, options.tiling.symbols);
        let (mut games, mut faults) = (Vec::new(), Vec::new());
        for (line, text) in (1..).zip(text.lines()) {
            let cells = without_comment(text, symbols)
                .split(|c: char| c.is_whitespace() || ",;|".contains(c));
            let mut words = Vec::<Word>::new();
            for text in cells.map(|cell| unquoted(cell, !symbols)).filter(|cell| !cell.is_empty()) {
                match self.word(text) {
                    Err(Error::Word { text, fault }) => faults.push((line, text, fault)),
                    word => words.push(word?),
                }
            }
            if let Some((answer, _)) =
                words.split_last().filter(|(answer, guesses)| guesses.contains(answer))
            {
                faults.push((line, answer.to_string(), WordFault::WinsEarlier));
            }
            games.extend((!words.is_empty()).then_some(words));
        }
        let problem = match faults.len() {
            0 if games.is_empty() => Problem::NoWords,
            0 => return Ok(games),
            count => {
                let fault = |(line, text, fault): (_, String, _)| Fault {
                    line,
                    text: text.chars().take(40).collect(),
                    fault,
                    may_be_header: false,
                };
                Problem::Faults {
                    faults: faults.into_iter().take(FAULTS_KEPT).map(fault).collect(),
                    count,
                    has_mixed_lengths: false,
                }
            }
        };
        Err(problem.of(path.display()))
    }
}
