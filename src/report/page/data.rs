//! What the page's script works from.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::Letter;
use crate::lists::Lists;
use crate::report::table::{Cell, Column, Table, millionths};
use crate::report::{Criterion, Openers};

/// A letter that joins no other, to make a word of one that is being tried.
const FILLER: char = '一';

#[derive(Serialize)]
struct Data<'a> {
    openers: Columns<'a>,
    changes: Columns<'a>,
    #[serde(flatten)]
    letters: Letters<'a>,
    length: usize,
    narrowed: bool,
}

/// A table as an array a column. Decimals are sent as thousandths, which is all that the page shows,
/// and yes and no as 1 and 0. A column that is empty throughout is left out.
#[derive(Default, Serialize)]
struct Columns<'a> {
    columns: BTreeMap<String, Vec<Cell<'a>>>,
    thousandths: Vec<String>,
}

#[derive(Serialize)]
struct Letters<'a> {
    /// One spelling of each letter of the lists.
    letters: Vec<&'a str>,
    /// What else is read as one of those, other than by its usual lower case.
    same: BTreeMap<String, &'a str>,
}

pub fn of(openers: &Openers) -> String {
    let [normal, hard] = Criterion::EXACT.map(|by| openers.costs(by));
    let beside = Table::of(&openers.order)
        .column("extra_a_year", |&guess| Some(normal.extra_a_year(guess)?.round() as usize))
        .column("average_guesses_lost", |&guess| {
            normal.can_lose(guess).filter(|_| normal.can_lose > 0)
        })
        .column("hard_average_guesses_lost", |&guess| hard.can_lose(guess));
    let tables = [openers.table(), beside.done()];
    let unused =
        ["rank", "can_lose_hard", "change", "old_hard_average_guesses", "new_hard_average_guesses"];
    in_script(&Data {
        openers: columns(&tables, &unused),
        changes: columns(&[openers.changes_table()], &unused),
        letters: letters(openers.lists),
        length: openers.lists.word_length(),
        narrowed: openers.is_narrowed(),
    })
}

/// As JSON. `<` could close the script element, and means the same to JSON when escaped.
pub fn in_script(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are text").replace('<', "\\u003c")
}

fn columns<'a>(tables: &[Table<'a>], unused: &[&str]) -> Columns<'a> {
    let mut all = Columns::default();
    for table in tables {
        for Column { name, cell } in table.columns.iter().filter(|c| !unused.contains(&&*c.name)) {
            let mut has_decimals = false;
            let cells = Vec::from_iter((0..table.rows).map(|row| match cell(row) {
                Cell::Number(number) => {
                    has_decimals = true;
                    Cell::Count(millionths(number / 1000.0))
                }
                Cell::YesNo(yes) => Cell::Count(yes.into()),
                cell => cell,
            }));
            all.thousandths.extend(has_decimals.then(|| name.clone()));
            if cells.iter().any(|cell| *cell != Cell::Empty) {
                all.columns.insert(name.clone(), cells);
            }
        }
    }
    all
}

/// The alphabet is asked how it reads each character of the scripts that have case or accents, so that
/// the page needs no copy of its rules.
fn letters(lists: &Lists) -> Letters<'_> {
    let mut spellings = BTreeMap::<&str, Letter>::new();
    for word in lists.guesses() {
        spellings.extend(word.spelled_letters().zip(word.letters().iter().copied()));
    }
    let by_number =
        BTreeMap::from_iter(spellings.iter().rev().map(|(&text, &number)| (number, text)));

    let characters = ('A'..'\u{700}').chain('\u{1e00}'..'\u{2000}').chain('\u{3041}'..'\u{3100}');
    let tried = characters.filter(|c| c.is_alphabetic()).filter_map(|character| {
        let word = lists.alphabet().parse(&format!("{character}{FILLER}")).ok()?;
        (word.length() == 2).then(|| (character.to_string(), word.letters()[0]))
    });
    let listed = spellings.iter().map(|(&text, &number)| (text.to_owned(), number));
    let same =
        listed.chain(tried).filter_map(|(text, number)| Some((text, *by_number.get(&number)?)));
    let same = same.filter(|(text, letter)| text.to_lowercase() != *letter).collect();
    Letters { letters: by_number.into_values().collect(), same }
}
