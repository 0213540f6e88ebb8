//! Reading back the `openers.csv` that a run replaces.

use std::error::Error;
use std::io::Read;
use std::ops::Range;

use super::comparison::Row;
use super::rounding::millionths;
use super::{Comparison, Criterion, Openers};
use crate::phrase::unguarded;
use crate::ranking::differences;

/// The old file's words, with their ranks by one criterion.
pub struct Previous {
    /// All the words end to end, and where each one is.
    words: String,
    rows: Vec<(Range<usize>, Row)>,
    /// The first by guesses, if that was solved.
    best: Option<(Range<usize>, Row)>,
    /// What the old run's page [says](super::page::sources) its lists were, if it wrote one.
    pub sources: Option<String>,
}

impl Previous {
    /// The error says why the file cannot be compared.
    pub fn read(file: impl Read, by: Criterion) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let mut reader = csv::ReaderBuilder::new().buffer_capacity(1 << 16).from_reader(file);
        let header = reader.byte_headers()?;
        let find = |name: &str| {
            header
                .iter()
                .position(|field| field == name.as_bytes())
                .ok_or_else(|| format!("it has no column {name}"))
        };
        let [word, is_answer, rank] = [find("word")?, find("is_answer")?, find(&by.rank_column())?];
        // A file of version 0.1 has none of these.
        let averages = Criterion::EXACT.map(|by| find(by.column()).ok());
        let exact_rank = find(&Criterion::Guesses.rank_column()).ok();

        let (mut words, mut rows, mut best) = (String::new(), Vec::new(), None::<(Range<_>, Row)>);
        let mut record = csv::ByteRecord::new();
        while reader.read_byte_record(&mut record)? {
            // A spreadsheet saves the word false as FALSE.
            let start = words.len();
            words.push_str(unguarded(str::from_utf8(&record[word])?));
            words[start..].make_ascii_lowercase();
            if words.len() == start {
                return Err("it has an entry that is no word".into());
            }
            let is_answer = match &record[is_answer] {
                b"yes" => true,
                b"no" => false,
                _ => return Err("is_answer is not yes or no".into()),
            };
            let rank = match &record[rank] {
                b"" if Criterion::EXACT.contains(&by) => None,
                rank => Some(whole(rank).ok_or("a rank is not a whole number")? as usize),
            };
            let averages = averages.map(|column| read_millionths(&record[column?]));
            rows.push((start..words.len(), Row { rank, is_answer, averages }));
            let precedes = |(other, row): &(Range<_>, Row)| {
                (!is_answer, &words[start..]) < (!row.is_answer, &words[other.clone()])
            };
            if exact_rank.is_some_and(|c| &record[c] == b"1") && best.as_ref().is_none_or(precedes)
            {
                best = rows.last().cloned();
            }
        }
        match rows.iter().map(|(_, row)| row.rank).max() {
            Some(None) => return Err(format!("it has no ranks by {}", by.label()).into()),
            Some(Some(last)) if last <= rows.len() => {}
            _ => return Err("rows are missing".into()),
        }
        // Comparing needs them sorted, and a rough sort here overlaps with loading the lists.
        let start = |word: &[u8]| std::array::from_fn(|i| word.get(i).copied().unwrap_or(0));
        rows.sort_by_cached_key(|(word, _)| {
            u64::from_be_bytes(start(words[word.clone()].as_bytes()))
        });
        Ok(Self { words, rows, best, sources: None })
    }

    /// What differs in the new ranking. `None` if the two have too few words in common to be versions
    /// of one list, as with another language or length.
    pub fn compare<'a>(&'a self, openers: &Openers<'a>) -> Option<Comparison<'a>> {
        let Openers { lists, by, order, costs, .. } = openers;
        let spelled = |(word, row): &(Range<usize>, Row)| (&self.words[word.clone()], *row);
        let new = |guess| Row {
            rank: openers.rank(guess, *by),
            is_answer: lists.is_answer(guess),
            averages: costs.each_ref().map(|costs| in_millionths(costs.average(guess))),
        };
        let old = self.rows.iter().map(spelled).collect();
        let old_rank = |row: &Row| row.rank.unwrap_or(usize::MAX);
        let changes = differences(old, lists, order, new, Row::differs_from, old_rank);

        let shared = self.rows.len() - changes.iter().filter(|change| change.new.is_none()).count();
        let has_same_solved = costs.iter().enumerate().all(|(mode, costs)| {
            let old = self.rows.iter().filter(|(_, row)| row.averages[mode].is_some());
            old.count() == costs.solved - costs.can_lose
        });
        (2 * shared >= self.rows.len().min(order.len())).then(|| Comparison {
            changes,
            old_openers: self.rows.len(),
            old_best: self.best.as_ref().map(spelled),
            old_sources: self.sources.as_deref(),
            has_same_solved,
        })
    }
}

fn in_millionths(average: Option<f64>) -> Option<u32> {
    (millionths(average?) as i64).try_into().ok()
}

fn whole(digits: &[u8]) -> Option<u32> {
    let add = |sum: u32, &digit| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

/// A spreadsheet may have saved the number with other than six decimals.
fn read_millionths(text: &[u8]) -> Option<u32> {
    match text {
        [units, b'.', decimals @ ..] if decimals.len() == 6 => {
            Some(whole(&[*units])? * 1_000_000 + whole(decimals)?)
        }
        _ => in_millionths(str::from_utf8(text).ok()?.parse().ok()),
    }
}
