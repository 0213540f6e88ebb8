//! A table as a worksheet, with widths, colour scales, a frozen header and filters.

use rust_xlsxwriter::{
    Color, ConditionalFormat2ColorScale, Format, FormatAlign, FormatBorder, Worksheet, XlsxError,
};

use crate::report::Criterion;
use crate::report::rounding::rounded;
use crate::report::table::{Cell, Column, Table, yes_or_no};

const GOOD: Color = Color::RGB(0xB7DDB0);
const HEADING: Color = Color::RGB(0xE9ECEF);
const MUTED: Color = Color::RGB(0x6C757D);
/// In characters. Longer text is wrapped.
const WIDEST: u32 = 100;
/// The width of a digit in Excel's default font.
const PIXELS_A_CHARACTER: u32 = 7;

/// `is_muted` takes a row of the table, and says whether it is set in grey italics.
pub(super) fn write(
    sheet: &mut Worksheet,
    table: &Table,
    is_muted: impl Fn(usize) -> bool,
) -> Result<(), XlsxError> {
    let widths = Vec::from_iter(table.columns.iter().map(|column| width(column, table.rows)));
    lay_out(sheet, table, &widths)?;

    let heading = Format::new().set_bold().set_background_color(HEADING);
    let heading = heading.set_border_bottom(FormatBorder::Thin);
    sheet.write_row_with_format(0, 0, table.names(), &heading)?;

    let muted = Format::new().set_font_color(MUTED).set_italic();
    let formats = [Format::new(), muted.clone()].map(|font| {
        (font.clone().set_num_format("0.000"), font.set_text_wrap().set_align(FormatAlign::Top))
    });
    for (index, row) in (0..table.rows).zip(1..) {
        let (decimals, prose) = &formats[usize::from(is_muted(index))];
        if is_muted(index) {
            // A cell with no format of its own takes its row's.
            sheet.set_row_format(row, &muted)?;
        }
        for ((cell, &width), column) in table.row(index).zip(&widths).zip(0..) {
            match cell {
                Cell::Text(text) if width == WIDEST => {
                    sheet.write_with_format(row, column, fit_for_xml(text), prose)?
                }
                Cell::Text(text) => sheet.write_string(row, column, fit_for_xml(text))?,
                Cell::YesNo(yes) => sheet.write_string(row, column, yes_or_no(yes))?,
                Cell::Count(count) => sheet.write(row, column, count)?,
                Cell::Number(n) => sheet.write_with_format(row, column, rounded(n), decimals)?,
                Cell::Empty => sheet,
            };
        }
    }
    Ok(())
}

/// A file's name may hold characters that XML cannot.
fn fit_for_xml(text: &str) -> String {
    text.replace(|c| c != '\n' && matches!(c, ..' ' | '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// In characters. The heading needs room for the filter's button too, and is wider than any number.
fn width(column: &Column, rows: usize) -> u32 {
    let of_text = |row| match column.cell(row) {
        Cell::Text(text) if text.is_ascii() => Some(text.len() + 2),
        Cell::Text(text) => Some(2 * text.chars().count() + 2),
        _ => None,
    };
    let widest = (0..rows).map_while(of_text).fold(column.name.len() + 4, usize::max);
    u32::try_from(widest).map_or(WIDEST, |widest| widest.min(WIDEST))
}

/// A sheet that is streamed takes all this before its first cell.
fn lay_out(sheet: &mut Worksheet, table: &Table, widths: &[u32]) -> Result<(), XlsxError> {
    let last_row = table.rows.try_into().map_err(|_| XlsxError::RowColumnLimitError)?;
    let (mut frozen, mut last_column) = (1, 0);
    for ((name, width), column) in table.names().zip(widths).zip(0..) {
        sheet.set_column_width_pixels(column, width * PIXELS_A_CHARACTER)?;
        if let Some(by) = Criterion::ALL.iter().find(|by| by.column() == name) {
            let [low, high] =
                if by.higher_is_better() { [Color::White, GOOD] } else { [GOOD, Color::White] };
            let scale =
                ConditionalFormat2ColorScale::new().set_minimum_color(low).set_maximum_color(high);
            sheet.add_conditional_format(1, column, last_row, column, &scale)?;
        }
        if name == "word" {
            frozen = column + 1;
        }
        last_column = column;
    }
    sheet.set_freeze_panes(1, frozen)?.autofilter(0, 0, last_row, last_column)?;
    Ok(())
}
