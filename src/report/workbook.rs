//! The ranking as a workbook, where words stay text and numbers stay numbers in every locale.

use std::io::{PipeWriter, Read};

use rust_xlsxwriter::{
    Color, ConditionalFormat2ColorScale, DocProperties, ExcelDateTime, Format, FormatAlign,
    FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::table::{Cell, Table, rounded, yes_or_no};
use super::{Criterion, Openers};
use crate::phrase::capitalised;

type Result<T> = std::result::Result<T, XlsxError>;

const GOOD: Color = Color::RGB(0xB7DDB0);
const HEADER: Color = Color::RGB(0xE9ECEF);

/// The file's bytes.
pub fn encode(openers: &Openers) -> std::io::Result<Vec<u8>> {
    // Streamed, since a workbook held whole takes twenty times the memory of its file.
    let (mut reader, writer) = std::io::pipe()?;
    std::thread::scope(|scope| {
        let writing = scope.spawn(|| stream(openers, writer));
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        writing
            .join()
            .expect("writing does not panic")
            .map(|()| bytes)
            .map_err(std::io::Error::other)
    })
}

fn stream(openers: &Openers, writer: PipeWriter) -> Result<()> {
    let mut workbook = Workbook::new();
    // A fixed date, so that the same lists give the same bytes.
    let date = ExcelDateTime::from_ymd(1980, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
    // The quickest level: the workbook is the slowest file of a run.
    workbook.set_zip_compression_level(1);
    workbook.save_to_writer_start(writer)?;
    for (name, table) in [
        ("Best", openers.extremes(&openers.best)),
        ("Worst", openers.extremes(&openers.worst)),
        ("All openers", openers.table()),
    ] {
        let sheet = workbook.add_worksheet_with_low_memory_streaming()?.set_name(name)?;
        lay_out(sheet, &table)?;
        write_cells(sheet, &table)?;
    }
    write_about(workbook.add_worksheet().set_name("About")?, openers)?;
    workbook.save_to_writer_finish()
}

fn header_format() -> Format {
    Format::new().set_bold().set_background_color(HEADER).set_border_bottom(FormatBorder::Thin)
}

fn write_cells(sheet: &mut Worksheet, table: &Table) -> Result<()> {
    let decimals = Format::new().set_num_format("0.000");
    sheet.write_row_with_format(0, 0, table.names(), &header_format())?;
    for row in 1..=table.rows as u32 {
        for (cell, column) in table.row(row as usize - 1).zip(0..) {
            match cell {
                Cell::Text(text) => sheet.write_string(row, column, text)?,
                Cell::YesNo(yes) => sheet.write_string(row, column, yes_or_no(yes))?,
                Cell::Count(count) => sheet.write_number(row, column, count as f64)?,
                Cell::Number(number) => {
                    sheet.write_number_with_format(row, column, rounded(number), &decimals)?
                }
                Cell::Empty => sheet,
            };
        }
    }
    Ok(())
}

/// Widths, colour scales, the frozen header and the filters.
fn lay_out(sheet: &mut Worksheet, table: &Table) -> Result<()> {
    let last_row = table.rows as u32;
    for (column, index) in table.columns.iter().zip(0..) {
        let text_width = |row| match (column.cell)(row) {
            Cell::Text(text) => {
                Some(text.chars().count() * if text.is_ascii() { 1 } else { 2 } + 2)
            }
            _ => None,
        };
        // The header needs room for the filter's button too, and is wider than any number.
        let width = (0..table.rows).map_while(text_width).fold(column.name.len() + 4, usize::max);
        sheet.set_column_width(index, width as f64)?;

        if let Some(by) = Criterion::ALL.iter().find(|by| by.column() == column.name) {
            let [low, high] =
                if by.higher_is_better() { [Color::White, GOOD] } else { [GOOD, Color::White] };
            let scale =
                ConditionalFormat2ColorScale::new().set_minimum_color(low).set_maximum_color(high);
            sheet.add_conditional_format(1, index, last_row, index, &scale)?;
        }
    }
    let through_word = table.names().position(|name| name == "word").map_or(0, |word| word + 1);
    sheet.set_freeze_panes(1, through_word as u16)?;
    sheet.autofilter(0, 0, last_row, table.columns.len() as u16 - 1)?;
    Ok(())
}

fn write_about(sheet: &mut Worksheet, openers: &Openers) -> Result<()> {
    let recommendation = openers.recommendation();
    let mut rows = vec![
        ("best opener", format!("{}. {}", recommendation.word, recommendation.reason)),
        ("lists", openers.lists.description()),
        (
            "rank",
            format!(
                "The word's place by {}, or in Best and Worst by that row's measure. Equal scores share a rank.",
                openers.by.label()
            ),
        ),
        ("word", "The opener.".into()),
        ("is_answer", "Whether the word may be the secret.".into()),
    ];
    rows.extend(Criterion::ALL.map(|by| {
        let better = if by.higher_is_better() { "higher" } else { "lower" };
        (by.column(), format!("{} ({better} is better).", capitalised(by.meaning())))
    }));
    let notes = [
        ("can_lose_hard", "Whether even perfect play can lose in hard mode."),
        ("is_familiar", "Whether it is an answer, or at least as common as a quarter of them."),
        ("empty cells", "The word is not solved, or no strategy always wins."),
    ];
    rows.extend(notes.map(|(item, meaning)| (item, meaning.into())));
    rows.extend(openers.unsolved().map(|sentence| ("solved", sentence)));
    rows.push(("…_rank", "The word's place by that measure alone.".into()));
    rows.push((
        "measure, value",
        "In Best and Worst: which measure the row is for, and the word's score by it.".into(),
    ));
    rows.push(("shading", "Greener is better.".into()));

    let cell = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    sheet.write_row_with_format(0, 0, ["item", "meaning"], &header_format())?;
    for ((item, meaning), row) in rows.iter().zip(1..) {
        sheet.write_row_with_format(row, 0, [*item, meaning], &cell)?;
    }
    sheet.set_column_width(0, 22)?.set_column_width(1, 100)?.set_freeze_panes(1, 0)?;
    Ok(())
}
