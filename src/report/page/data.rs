//! What the page's script works from, as JSON.

use std::collections::BTreeMap;

use serde_json::json;

use super::{digits, is_estimate, sign};
use crate::game::Letter;
use crate::lists::Lists;
use crate::ranking::Measure;
use crate::report::rounding::millionths;
use crate::report::table::{Cell, Column, Table};
use crate::report::{Criterion, Openers};
use crate::solver::Figure;
use crate::threads::map_in_order;

/// A letter that joins no other, to make a word of one that is being tried.
const FILLER: char = '一';
const UNUSED: [&str; 4] =
    ["change", "new_average_guesses", "old_hard_average_guesses", "new_hard_average_guesses"];
/// Lists do not name their language, so it is told by the first of these letters that is common in them. Other
/// languages sort as English does, with an accented letter beside its plain one.
#[rustfmt::skip]
const TELLTALES: [(&str, &str); 17] = [
    ("ñ", "es"), ("ı", "tr"), ("ł", "pl"), ("ř", "cs"), ("ľ", "sk"), ("ė", "lt"), ("ā", "lv"), ("č", "hr"), ("ő", "hu"),
    ("ă", "ro"), ("þ", "is"), ("ø", "da"), ("å", "sv"), ("ü", "de"), ("ä", "fi"), ("ї", "uk"), ("ll", "cy"),
];
/// A letter is common if it comes once in so many words, which a few loanwords do not achieve.
const COMMON: usize = 200;

/// The type `Data` of `page.js`.
pub fn of(openers: &Openers) -> String {
    let texts = openers.costs.each_ref().map(|costs| {
        let text = |guess| costs.figure(guess).map(in_cell);
        Vec::from_iter((0..openers.lists.guesses().len()).map(text))
    });
    let (letters, same) = letters(openers.lists);
    let modes = Criterion::EXACT.map(|by| {
        let costs = openers.costs(by);
        let (proven, known) = (costs.proven_first().len(), costs.best_first().len());
        (by.column(), json!({"proven": proven, "known": known}))
    });
    let changed_rank = match openers.by {
        Criterion::Measure(measure) => format!("rank by {}", measure.label()),
        by => format!("proven rank by {}", by.label()),
    };
    format!(
        r#"{{"openers":{},"modes":{},"changes":{},"changedRank":{},"letters":{},"same":{},"language":{},"length":{},"narrowed":{}}}"#,
        columns(&rows(openers, &texts)),
        in_script(&BTreeMap::from(modes)),
        columns(&openers.changes_table()),
        in_script(&changed_rank),
        in_script(&letters),
        in_script(&same),
        in_script(&language(openers.lists)),
        openers.lists.word_length(),
        openers.is_narrowed(),
    )
}

fn in_cell(figure: Figure) -> String {
    digits(figure).map_or("can lose".into(), |digits| format!("{}{digits}", sign(figure)))
}

/// The best in guesses first. `texts` has each mode's figures, by guess.
fn rows<'a>(openers: &'a Openers, texts: &'a [Vec<Option<String>>; 2]) -> Table<'a> {
    let (lists, normal) = (openers.lists, openers.costs(Criterion::Guesses));
    let mut table = Table::of(normal.best_first())
        .column("word", |&guess| &lists[guess])
        .column("is_answer", |&guess| lists.is_answer(guess))
        .column("is_familiar", |&guess| lists.is_familiar(guess))
        .column("is_estimate", |&guess| normal.figure(guess).map(is_estimate))
        .column("extra_a_year", |&guess| Some(normal.extra_a_year(guess)?.round() as usize));
    for (by, texts) in Criterion::EXACT.into_iter().zip(texts) {
        table = table
            .column(by.column(), |&guess| texts[guess].as_deref())
            .column(by.rank_column(), move |&guess| openers.costs(by).rank(guess));
    }
    for by in Measure::ALL.map(Criterion::from) {
        table = table
            .column(by.column(), move |&guess| openers.value(guess, by))
            .column(by.rank_column(), move |&guess| openers.rank(guess, by));
    }
    table.done()
}

/// The language in whose order the words are sorted.
fn language(lists: &Lists) -> &'static str {
    let words = lists.guesses();
    let letters = words.iter().flat_map(|word| word.spelled_letters());
    let unusual = Vec::from_iter(letters.filter(|letter| letter.len() > 1));
    let count = |telltale| unusual.iter().filter(|&&letter| letter == telltale).count();
    let told = TELLTALES.iter().find(|(telltale, _)| COMMON * count(*telltale) >= words.len());
    told.map_or("en", |(_, language)| language)
}

/// As JSON. `<` could close the script element, and means the same to JSON when escaped.
pub fn in_script(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the keys are text").replace('<', "\\u003c")
}

/// An array a column, leaving out those that are empty throughout.
fn columns(table: &Table) -> String {
    let (rows, mut used, mut thousandths) = (table.rows, Vec::new(), Vec::new());
    for column in table.columns.iter().filter(|column| !UNUSED.contains(&&*column.name)) {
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
