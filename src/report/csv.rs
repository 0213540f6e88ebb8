//! Tables as plain CSV.

use std::ops::Range;

use rayon::prelude::*;

use super::table::{Cell, Table, millionths, yes_or_no};
use crate::phrase::needs_guard;

const CHUNK_ROWS: usize = 512;

/// The file's bytes, in pieces that were formatted in parallel.
pub fn encode(table: &Table) -> Vec<Vec<u8>> {
    let starts = (0..table.rows.max(1)).into_par_iter().step_by(CHUNK_ROWS);
    let mut pieces: Vec<_> = starts
        .map(|start| {
            encode_rows(table, start..table.rows.min(start + CHUNK_ROWS))
                .expect("writing to memory cannot fail")
        })
        .collect();
    // Without the mark, Excel reads UTF-8 as the local code page.
    if !pieces.iter().all(|piece| piece.is_ascii()) {
        pieces.insert(0, "\u{feff}".into());
    }
    pieces
}

fn encode_rows(table: &Table, rows: Range<usize>) -> std::io::Result<Vec<u8>> {
    // Few cells need quotes, so they are added here, which spares the writer a look at every number.
    let bytes = Vec::with_capacity(rows.len() * table.columns.len() * 7);
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Never).from_writer(bytes);
    if rows.start == 0 {
        writer.write_record(table.names())?;
    }
    let (mut record, mut digits) = (csv::ByteRecord::new(), itoa::Buffer::new());
    for row in rows {
        record.clear();
        for cell in table.row(row) {
            match cell {
                Cell::Text(text) if needs_guard(text) || text.contains([',', '"']) => {
                    record.push_field(escaped(text).as_bytes())
                }
                Cell::Text(text) => record.push_field(text.as_bytes()),
                Cell::Count(count) => record.push_field(digits.format(count).as_bytes()),
                Cell::Number(number) => record.push_field(six_decimals(number, &mut [0; 24])),
                Cell::YesNo(yes) => record.push_field(yes_or_no(yes).as_bytes()),
                Cell::Empty => record.push_field(b""),
            }
        }
        writer.write_byte_record(&record)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// A word with symbols, so that it stays one cell of text.
fn escaped(text: &str) -> String {
    let text = format!("{}{text}", if needs_guard(text) { "'" } else { "" });
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// No score or average is negative.
fn six_decimals(number: f64, buffer: &mut [u8; 24]) -> &[u8] {
    let (mut rest, mut start) = (millionths(number), buffer.len());
    let point = buffer.len() - 7;
    while rest > 0 || start >= point {
        start -= 1;
        if start == point {
            buffer[start] = b'.';
        } else {
            buffer[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
    }
    &buffer[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_as_the_standard_library_rounds_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            // Dividing by 128 or 640 puts many numbers on or beside a half.
            let divisor = [1.0, 128.0, 640.0, 2315.0, 2e6][random.usize(..5)];
            let number = f64::from(random.u32(..200_000)) / divisor;
            assert_eq!(six_decimals(number, &mut [0; 24]), format!("{number:.6}").as_bytes());
        }
    }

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
