//! What the page's script works from, as JSON.

use std::collections::BTreeMap;

use serde_json::json;

use crate::game::Letter;
use crate::lists::Lists;
use crate::report::rounding::millionths;
use crate::report::table::{Cell, Column, Table};
use crate::report::{Criterion, Openers};
use crate::threads::map_in_order;

/// A letter that joins no other, to make a word of one that is being tried.
const FILLER: char = '一';
const UNUSED: [&str; 5] =
    ["rank", "can_lose_hard", "change", "old_hard_average_guesses", "new_hard_average_guesses"];

/// The type `Data` of `page.js`.
pub fn of(openers: &Openers) -> String {
    let [normal, hard] = Criterion::EXACT.map(|by| openers.costs(by));
    let beside = Table::of(&openers.order)
        .column("extra_a_year", |&guess| Some(normal.extra_a_year(guess)?.round() as usize))
        .column("average_guesses_lost", |&guess| {
            normal
                .can_lose(guess)
                .filter(|_| normal.figure(guess) == Some(crate::solver::Figure::CanLose))
        })
        .column("hard_average_guesses_lost", |&guess| hard.can_lose(guess));
    let (letters, same) = letters(openers.lists);
    format!(
        r#"{{"openers":{},"changes":{},"letters":{},"same":{},"length":{},"narrowed":{}}}"#,
        columns(&[openers.table(), beside.done()]),
        columns(&[openers.changes_table()]),
        in_script(&letters),
        in_script(&same),
        openers.lists.word_length(),
        openers.is_narrowed(),
    )
}

/// As JSON. `<` could close the script element, and means the same to JSON when escaped.
pub fn in_script(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the keys are text").replace('<', "\\u003c")
}

/// Tables of equal length as an array a column, leaving out those that are empty throughout.
fn columns(tables: &[Table]) -> String {
    let (rows, all) = (tables[0].rows, tables.iter().flat_map(|table| &table.columns));
    let (mut used, mut thousandths) = (Vec::new(), Vec::new());
    for column in all.filter(|column| !UNUSED.contains(&&*column.name)) {
        let first = (0..rows).map(|row| column.cell(row)).find(|cell| *cell != Cell::Empty);
        used.extend(first.map(|_| column));
        thousandths.extend(matches!(first, Some(Cell::Number(_))).then_some(&*column.name));
    }
    let arrays = map_in_order(&used, &(), |column| entry(column, rows));
    format!(r#"{{"columns":{{{}}},"thousandths":{}}}"#, arrays.join(","), in_script(&thousandths))
}

/// Decimals are sent as thousandths, which is all that the page shows, and yes and no as 1 and 0.
fn entry(column: &Column, rows: usize) -> String {
    let value = |row| match column.cell(row) {
        Cell::Number(number) => json!(millionths(number / 1000.0) as i64),
        Cell::YesNo(yes) => json!(u8::from(yes)),
        cell => json!(cell),
    };
    format!(r#""{}":{}"#, column.name, in_script(&Vec::from_iter((0..rows).map(value))))
}

/// One spelling of each letter of the lists, and what else is read as one of those, other than by its
/// usual lower case.
///
/// The alphabet is asked how it reads each character of the scripts that have case or accents, so that
/// the page needs no copy of its rules.
fn letters(lists: &Lists) -> (Vec<&str>, BTreeMap<String, &str>) {
    let mut spellings = vec![Vec::new(); lists.letter_count()];
    for word in lists.guesses() {
        for (text, &letter) in word.spelled_letters().zip(word.letters()) {
            let known = &mut spellings[usize::from(letter)];
            known.extend((!known.contains(&text)).then_some(text));
        }
    }
    let usual = |letter: Letter| spellings.get(usize::from(letter))?.iter().copied().min();

    let characters = ('A'..'\u{700}').chain('\u{1e00}'..'\u{2000}').chain('\u{3041}'..'\u{3100}');
    let tried = characters.filter(|c| c.is_alphabetic()).filter_map(|character| {
        let word = lists.alphabet().parse(&format!("{character}{FILLER}")).ok()?;
        (word.length() == 2).then(|| (character.to_string(), word.letters()[0]))
    });
    let listed = spellings.iter().zip(0..=Letter::MAX);
    let listed = listed.flat_map(|(texts, letter)| texts.iter().map(move |&t| (t.into(), letter)));
    let mut same = BTreeMap::new();
    for (text, letter) in listed.chain(tried) {
        if let Some(usual) = usual(letter).filter(|&usual| text.to_lowercase() != usual) {
            same.insert(text, usual);
        }
    }
    let mut letters =
        Vec::from_iter(spellings.iter().filter_map(|texts| texts.iter().copied().min()));
    letters.sort_unstable();
    (letters, same)
}
