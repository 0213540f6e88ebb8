//! Reading back the `openers.csv` that a run replaces.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use wordlab::{Measure, Standing};

use super::openers::rank_column;

/// The old file's words, with their standings under one measure.
pub struct Previous {
    /// All the words end to end, and where each one is.
    words: String,
    rows: Vec<(Range<usize>, Standing)>,
}

impl Previous {
    /// `None` on a first run. The error says why the file cannot be compared.
    pub fn read(path: &Path, by: Measure) -> Result<Option<Self>> {
        let mut reader = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => csv::Reader::from_reader(file?),
        };
        let header = reader.byte_headers()?;
        let find = |name: &str| {
            header
                .iter()
                .position(|field| field == name.as_bytes())
                .with_context(|| format!("it has no column {name}"))
        };
        let [word, is_answer, rank] = [find("word")?, find("is_answer")?, find(&rank_column(by))?];

        let mut previous = Self { words: String::new(), rows: Vec::new() };
        let mut record = csv::ByteRecord::new();
        while reader.read_byte_record(&mut record)? {
            // A spreadsheet saves the word false as FALSE.
            let start = previous.words.len();
            previous.words.push_str(str::from_utf8(&record[word])?);
            previous.words[start..].make_ascii_lowercase();
            ensure!(
                previous.words[start..].starts_with(char::is_alphabetic),
                "it has an entry that is no word"
            );
            let is_answer = match &record[is_answer] {
                b"yes" => true,
                b"no" => false,
                _ => bail!("is_answer is not yes or no"),
            };
            let rank =
                str::from_utf8(&record[rank])?.parse().context("a rank is not a whole number")?;
            previous.rows.push((start..previous.words.len(), Standing { rank, is_answer }));
        }
        let mut ranks = previous.rows.iter().map(|(_, standing)| standing.rank);
        ensure!(
            !previous.rows.is_empty() && ranks.all(|rank| rank <= previous.rows.len()),
            "rows are missing"
        );
        // Comparing needs them sorted, and a rough sort here overlaps with loading the lists.
        let start = |word: &[u8]| std::array::from_fn(|i| word.get(i).copied().unwrap_or(0));
        let words = previous.words.as_bytes();
        previous
            .rows
            .sort_by_cached_key(|(word, _)| u64::from_be_bytes(start(&words[word.clone()])));
        Ok(Some(previous))
    }

    pub fn standings(&self) -> Vec<(&str, Standing)> {
        self.rows.iter().map(|(word, standing)| (&self.words[word.clone()], *standing)).collect()
    }
}
