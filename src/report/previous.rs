//! Reading back the rankings that a run replaces.

use std::collections::HashMap;
use std::error::Error;
use std::io::Read;

use crate::phrase::unguarded;
use crate::report::comparison::{Change, Comparison, Row, TOP};
use crate::report::rounding::millionths;
use crate::report::{Criterion, Openers};
use crate::solver::Figure;

/// The old file's words, with their ranks by one criterion.
pub struct Previous {
    rows: Vec<(String, Row)>,
    /// The first few by guesses, each with its rank. The very first was the recommendation.
    leaders: Vec<(String, usize)>,
    /// How many of its ranks by guesses were proven.
    proven: usize,
    /// What the old run's page [says](super::page::sources) its lists were, if it wrote one.
    pub sources: Option<String>,
}

impl Previous {
    /// The error says why the file cannot be compared.
    pub fn read(file: impl Read, by: Criterion) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let mut reader = csv::Reader::from_reader(file);
        let header = reader.byte_headers()?;
        let find = |name: &str| {
            let column = header.iter().position(|field| field == name.as_bytes());
            column.ok_or_else(|| format!("it has no column {name}"))
        };
        let [word, is_answer, rank] = [find("word")?, find("is_answer")?, find(&by.rank_column())?];
        // A file of version 0.1 has none of these.
        let averages = Criterion::EXACT.map(|by| find(by.column()).ok());
        let exact_rank = find(&Criterion::Guesses.rank_column()).ok();

        let (mut rows, mut firsts, mut record) = (Vec::new(), Vec::new(), csv::ByteRecord::new());
        let mut proven = 0;
        while reader.read_byte_record(&mut record)? {
            proven += usize::from(exact_rank.is_some_and(|column| !record[column].is_empty()));
            let word = spelled(str::from_utf8(&record[word])?);
            if word.is_empty() {
                return Err("it has an entry that is no word".into());
            }
            let is_answer = match &record[is_answer] {
                b"yes" => true,
                b"no" => false,
                _ => return Err("is_answer is not yes or no".into()),
            };
            let rank = match &record[rank] {
                b"" if Criterion::EXACT.contains(&by) => None,
                rank => Some(parsed(rank).ok_or("a rank is not a whole number")?),
            };
            let averages = averages.map(|column| in_millionths(parsed(&record[column?])));
            if exact_rank.is_some_and(|column| &record[column] == b"1") {
                firsts.push(rows.len());
            }
            rows.push((word, Row { rank, is_answer, averages }));
        }
        match rows.iter().map(|(_, row)| row.rank).max() {
            Some(None) => return Err(format!("it has no ranks by {}", by.label()).into()),
            Some(Some(last)) if last <= rows.len() => {}
            _ => return Err("rows are missing".into()),
        }
        let best = firsts.into_iter().min_by_key(|&row| (!rows[row].1.is_answer, &rows[row].0));
        let leaders = Vec::from_iter(best.map(|best| (rows[best].0.clone(), 1)));
        Ok(Self { rows, leaders, proven, sources: None })
    }

    /// Takes the leaders from the same run's `openers-by-guesses.csv`, if that is still as it was written.
    pub fn read_leaders(&mut self, file: impl Read) {
        let leader = |record: csv::Result<csv::StringRecord>| {
            let record = record.ok()?;
            Some((spelled(record.get(1)?), record.get(0)?.parse().unwrap_or(1)))
        };
        let records = csv::Reader::from_reader(file).into_records();
        let leaders = Vec::from_iter(records.take(TOP).map_while(leader));
        if leaders.first().is_some_and(|(_, rank)| *rank == 1)
            && leaders.is_sorted_by_key(|(_, rank)| *rank)
        {
            self.leaders = leaders;
        }
    }

    /// The word that it recommended, if that is known.
    pub fn recommendation(&self) -> Option<&str> {
        self.leaders.first().map(|(word, _)| word.as_str())
    }

    /// What differs in the new ranking. `None` if the two have too few words in common to be versions
    /// of one list, as with another language or length.
    pub fn compare<'a>(&'a self, openers: &Openers<'a>) -> Option<Comparison<'a>> {
        let (Openers { order, costs, .. }, changes) = (openers, self.changes(openers));
        let shared = self.rows.len() - changes.iter().filter(|change| change.new.is_none()).count();
        let has_same_solved = costs.iter().enumerate().all(|(mode, costs)| {
            let old = self.rows.iter().filter(|(_, row)| row.averages[mode].is_some());
            old.count() == costs.count(Figure::is_exact)
        });
        (2 * shared >= self.rows.len().min(order.len())).then(|| Comparison {
            changes,
            old_openers: self.rows.len(),
            old_leaders: &self.leaders,
            are_leaders_proven: self.proven.min(costs[0].proven_first().len()) >= TOP,
            old_sources: self.sources.as_deref(),
            has_same_solved,
        })
    }

    /// Added words come first, then removed ones, those that became or ceased to be answers, the leaders in guesses, the
    /// popular words, and last the rest that moved; each by rank.
    fn changes<'a>(&'a self, openers: &Openers<'a>) -> Vec<Change<'a>> {
        let Openers { lists, by, order, costs, .. } = openers;
        let mut unmatched =
            HashMap::<_, _>::from_iter(self.rows.iter().map(|(w, row)| (&**w, *row)));
        let (mut added, mut moved) = (Vec::new(), Vec::new());
        for &guess in order {
            let word = lists[guess].as_str();
            let new = Row {
                rank: openers.rank(guess, *by),
                is_answer: lists.is_answer(guess),
                averages: [0, 1].map(|mode| in_millionths(costs[mode].exact_average(guess))),
            };
            let change = Change { word, old: unmatched.remove(word), new: Some(new) };
            match change.old {
                None => added.push(change),
                Some(old) if old.differs_from(&new) => {
                    let leads =
                        costs[0].rank(guess).filter(|&rank| rank <= TOP).unwrap_or(usize::MAX);
                    let led = self.leaders.iter().any(|(leader, _)| leader == word);
                    let is_popular = openers.popular.contains(&guess);
                    moved
                        .push(((old.is_answer == new.is_answer, leads, !led, !is_popular), change));
                }
                Some(_) => {}
            }
        }
        let is_listed = |word| lists.guesses().binary_search_by_key(&word, |w| w.as_str()).is_ok();
        let mut removed = Vec::from_iter(unmatched);
        removed.sort_by_cached_key(|&(word, old)| {
            (old.rank.unwrap_or(usize::MAX), is_listed(word), word)
        });
        let removed =
            removed.into_iter().map(|(word, old)| Change { word, old: Some(old), new: None });
        moved.sort_by_key(|&(importance, _)| importance);
        added
            .into_iter()
            .chain(removed)
            .chain(moved.into_iter().map(|(_, change)| change))
            .collect()
    }
}

/// A spreadsheet saves the word false as FALSE.
fn spelled(cell: &str) -> String {
    unguarded(cell).to_ascii_lowercase()
}

fn in_millionths(average: Option<f64>) -> Option<u32> {
    (millionths(average?) as i64).try_into().ok()
}

fn parsed<T: std::str::FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}
