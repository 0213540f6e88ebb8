//! Tables as plain CSV.

use std::slice::Chunks;

use super::digits::Digits;
use super::table::{Cell, Table, yes_or_no};
use crate::phrase::needs_guard;

/// The file's bytes, in pieces that were formatted in parallel.
pub fn encode(table: &Table) -> Vec<Vec<u8>> {
    let rows = table.in_pieces(|_, rows| encode_rows(rows, table.columns.len()));
    // Without the mark, Excel reads UTF-8 as the local code page.
    let mark = if rows.iter().all(|piece| piece.is_ascii()) { "" } else { "\u{feff}" };
    let header = format!("{mark}{}\n", Vec::from_iter(table.names()).join(","));
    [header.into_bytes()].into_iter().chain(rows).collect()
}

fn encode_rows(rows: Chunks<Cell>, width: usize) -> Vec<u8> {
    let mut csv = Vec::with_capacity(rows.len() * width * 13 / 2);
    for row in rows {
        for &cell in row {
            match cell {
                Cell::Text(text) if needs_guard(text) || text.contains([',', '"']) => {
                    csv.extend(escaped(text).as_bytes())
                }
                Cell::Text(text) => csv.extend(text.as_bytes()),
                Cell::Count(count) => Digits::whole(count).push_to(&mut csv),
                Cell::Number(number) => Digits::six_decimals(number).push_to(&mut csv),
                Cell::YesNo(yes) => csv.extend(yes_or_no(yes).as_bytes()),
                Cell::Empty => {}
            }
            csv.push(b',');
        }
        csv.pop();
        csv.push(b'\n');
    }
    csv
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
    fn only_files_with_non_ascii_text_get_a_byte_order_mark() {
        let csv =
            |words: &[&str]| encode(&Table::of(words).column("word", |&word| word).done()).concat();
        assert_eq!(csv(&["false"]), b"word\nfalse\n");
        assert_eq!(csv(&["größe"]), "\u{feff}word\ngröße\n".as_bytes());
        assert_eq!(csv(&[]), b"word\n");
    }
}
