//! Reading back the `openers.csv` that a run replaces.

use std::error::Error;
use std::io::Read;
use std::ops::Range;

use super::openers::rank_column;
use crate::lists::Lists;
use crate::phrase::unguarded;
use crate::ranking::{Change, Measure, Ranking, Standing, changes};

/// The old file's words, with their standings under one measure.
pub struct Previous {
    by: Measure,
    /// All the words end to end, and where each one is.
    words: String,
    rows: Vec<(Range<usize>, Standing)>,
}

impl Previous {
    /// The error says why the file cannot be compared.
    pub fn read(file: impl Read, by: Measure) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let mut reader = csv::Reader::from_reader(file);
        let header = reader.byte_headers()?;
        let find = |name: &str| {
            header
                .iter()
                .position(|field| field == name.as_bytes())
                .ok_or_else(|| format!("it has no column {name}"))
        };
        let [word, is_answer, rank] = [find("word")?, find("is_answer")?, find(&rank_column(by))?];

        let mut previous = Self { by, words: String::new(), rows: Vec::new() };
        let mut record = csv::ByteRecord::new();
        while reader.read_byte_record(&mut record)? {
            // A spreadsheet saves the word false as FALSE.
            let start = previous.words.len();
            previous.words.push_str(unguarded(str::from_utf8(&record[word])?));
            previous.words[start..].make_ascii_lowercase();
            if previous.words.len() == start {
                return Err("it has an entry that is no word".into());
            }
            let is_answer = match &record[is_answer] {
                b"yes" => true,
                b"no" => false,
                _ => return Err("is_answer is not yes or no".into()),
            };
            let rank =
                str::from_utf8(&record[rank])?.parse().or(Err("a rank is not a whole number"))?;
            previous.rows.push((start..previous.words.len(), Standing { rank, is_answer }));
        }
        let mut ranks = previous.rows.iter().map(|(_, standing)| standing.rank);
        if previous.rows.is_empty() || ranks.any(|rank| rank > previous.rows.len()) {
            return Err("rows are missing".into());
        }
        // Comparing needs them sorted, and a rough sort here overlaps with loading the lists.
        let start = |word: &[u8]| std::array::from_fn(|i| word.get(i).copied().unwrap_or(0));
        let words = previous.words.as_bytes();
        previous
            .rows
            .sort_by_cached_key(|(word, _)| u64::from_be_bytes(start(&words[word.clone()])));
        Ok(previous)
    }

    /// What differs in the new ranking. `None` if the two have too few words in common to be versions
    /// of one list, as with another language or length.
    pub fn changes<'a>(&'a self, lists: &'a Lists, ranking: &Ranking) -> Option<Vec<Change<'a>>> {
        let old = self.rows.iter().map(|(word, standing)| (&self.words[word.clone()], *standing));
        let changes = changes(old.collect(), lists, ranking, self.by);
        let shared = self.rows.len() - changes.iter().filter(|change| change.new.is_none()).count();
        (2 * shared >= self.rows.len().min(lists.guesses().len())).then_some(changes)
    }
}
