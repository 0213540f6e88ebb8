//! Tables as plain CSV.

use crate::phrase::needs_guard;
use crate::report::rounding::millionths;
use crate::report::table::{Cell, Column, Table, yes_or_no};
use crate::threads::map_in_order;

/// Enough to be worth a thread, and few enough for their text to stay in its cache.
const ROWS_A_PIECE: usize = 200;

/// The file's bytes, in pieces that were formatted in parallel.
pub fn encode(table: &Table) -> Vec<Vec<u8>> {
    let rows = Vec::from_iter(0..table.rows);
    let pieces = Vec::from_iter(rows.chunks(ROWS_A_PIECE));
    let pieces = map_in_order(&pieces, &(), |rows| encode_rows(table, rows));
    // Without the mark, Excel reads UTF-8 as the local code page.
    let mark = if pieces.iter().all(|piece| piece.is_ascii()) { "" } else { "\u{feff}" };
    let header = format!("{mark}{}\n", Vec::from_iter(table.names()).join(","));
    [header].into_iter().chain(pieces).map(String::into_bytes).collect()
}

fn encode_rows<'a>(table: &Table<'a>, rows: &[usize]) -> String {
    // A column at a time, so that its reads from all over memory overlap.
    let cells = |column: &Column<'a>| Vec::from_iter(rows.iter().map(|&row| column.cell(row)));
    let (columns, mut csv) = (Vec::from_iter(table.columns.iter().map(cells)), String::new());
    for row in 0..rows.len() {
        for column in &columns {
            match column[row] {
                Cell::Text(text) if needs_guard(text) || text.contains([',', '"']) => {
                    csv += &escaped(text)
                }
                Cell::Text(text) => csv += text,
                Cell::Count(count) => csv += itoa::Buffer::new().format(count),
                Cell::Number(number) => push_six_decimals(number, &mut csv),
                Cell::YesNo(yes) => csv += yes_or_no(yes),
                Cell::Empty => {}
            }
            csv.push(',');
        }
        csv.pop();
        csv.push('\n');
    }
    csv
}

/// Scores and averages go by way of whole numbers, since `{:.6}` would be much of a ranking's time.
fn push_six_decimals(number: f64, csv: &mut String) {
    if !(0.0..1e9).contains(&number) {
        return csv.push_str(&format!("{number:.6}"));
    }
    let (millionths, mut digits) = (millionths(number) as u64, itoa::Buffer::new());
    csv.push_str(digits.format(millionths / 1_000_000));
    csv.push('.');
    // The 1 in front keeps the leading zeros.
    csv.push_str(&digits.format(1_000_000 + millionths % 1_000_000)[1..]);
}

/// A word with symbols, so that it stays one cell of text.
fn escaped(text: &str) -> String {
    let text = format!("{}{text}", if needs_guard(text) { "'" } else { "" });
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_with_symbols_stays_one_cell_of_text() {
        let words = ["-1+3=2", "=a,\"b", "'@a", "'ejo'", "4*7=28"];
        let csv = encode(&Table::of(&words).column("word", |&word| word).done()).concat();
        assert_eq!(csv, b"word\n'-1+3=2\n\"'=a,\"\"b\"\n''@a\n'ejo'\n4*7=28\n");
    }

    #[test]
    fn numbers_of_any_sign_or_size_are_spelled_as_the_standard_library_spells_them() {
        let mut random = fastrand::Rng::with_seed(1);
        // Dividing by 128 or 640 puts many numbers on or beside a half.
        let divisors = [1e-9, 1e-3, 1.0, 128.0, 640.0, 2315.0, 2e6].iter().cycle().take(100_000);
        for number in divisors.map(|divisor| f64::from(random.i32(-9_999..200_000)) / divisor) {
            let csv = encode(&Table::of(&[number]).column("n", |&n| n).done()).concat();
            assert_eq!(String::from_utf8(csv).unwrap(), format!("n\n{number:.6}\n"));
        }
    }

    #[test]
    fn only_files_with_non_ascii_text_get_a_byte_order_mark() {
        let csv =
            |words: &[&str]| encode(&Table::of(words).column("word", |&word| word).done()).concat();
        assert_eq!(csv(&["false"]), b"word\nfalse\n");
        assert_eq!(csv(&["größe"]), "\u{feff}word\ngröße\n".as_bytes());
        assert_eq!(csv(&[]), b"word\n");
    }
}
