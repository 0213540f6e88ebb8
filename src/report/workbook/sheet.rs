//! A table as a worksheet, with widths, colour scales, a frozen header and filters.
//!
//! The format lets a cell leave out its address and hold its own text, but some readers then show
//! nothing. So every cell has an address, and text is kept apart.

use maud::{Markup, html};

use super::archive::Piece;
use crate::report::Criterion;
use crate::report::digits::Digits;
use crate::report::table::{Cell, Table, yes_or_no};

pub(super) const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
pub(super) const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

const GOOD: &str = "FFB7DDB0";
const WHITE: &str = "FFFFFFFF";
/// In characters. Longer text is wrapped.
const WIDEST: usize = 100;

/// The text of every sheet, to which cells refer by number. No and yes are 0 and 1.
pub(super) struct Texts<'a>(Vec<&'a str>);

impl Default for Texts<'_> {
    fn default() -> Self {
        Self([false, true].map(yes_or_no).into())
    }
}

impl Texts<'_> {
    pub fn part(&self) -> Markup {
        // A file's name may hold characters that XML cannot.
        let is_unfit = |c| c != '\n' && matches!(c, ..' ' | '\u{fffe}' | '\u{ffff}');
        html! {
            sst xmlns=(MAIN) {
                @for text in &self.0 {
                    si { t { @if text.contains(is_unfit) { (text.replace(is_unfit, "\u{fffd}")) } @else { (text) } } }
                }
            }
        }
    }
}

/// Its table has rows and at most 26 columns, and a column is text throughout or nowhere.
pub(super) struct Sheet<'a, 't> {
    table: &'a Table<'t>,
    columns: Vec<Column>,
}

struct Column {
    letter: char,
    /// The number of its heading among the texts. Any text below it follows.
    heading: u64,
    width: usize,
}

impl<'a, 't> Sheet<'a, 't> {
    pub fn new(table: &'a Table<'t>, Texts(texts): &mut Texts<'a>) -> Self {
        let columns = table.columns.iter().zip('A'..='Z').map(|(column, letter)| {
            let heading = texts.len();
            texts.push(&column.name);
            texts.extend((0..table.rows).map_while(|row| match column.cell(row) {
                Cell::Text(text) => Some(text),
                _ => None,
            }));
            let widths = texts[heading..].iter().map(|text| match text.is_ascii() {
                true => text.len() + 2,
                false => 2 * text.chars().count() + 2,
            });
            // The heading needs room for the filter's button too, and is wider than any number.
            let width = widths.fold(column.name.len() + 4, usize::max).min(WIDEST);
            Column { letter, heading: heading as u64, width }
        });
        Self { table, columns: columns.collect() }
    }

    /// All its cells, with this `mark` before each part of an address.
    pub fn range(&self, mark: &str) -> String {
        let last = self.columns[self.columns.len() - 1].letter;
        format!("{mark}A{mark}1:{mark}{last}{mark}{}", self.table.rows + 1)
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let (top, bottom) = (self.top().0, self.bottom().0);
        let mut pieces = vec![Piece::of(format!(
            r#"{DECLARATION}<worksheet xmlns="{MAIN}">{top}<sheetData>{}"#,
            self.header().0
        ))];
        pieces.extend(self.table.in_pieces(|first, rows| {
            let mut xml = Vec::with_capacity(rows.len() * self.columns.len() * 40);
            (first..).zip(rows).for_each(|(row, cells)| self.push_row(row, cells, &mut xml));
            Piece::of(xml)
        }));
        pieces.push(Piece::of(format!("</sheetData>{bottom}</worksheet>")));
        pieces
    }

    fn top(&self) -> Markup {
        let frozen = self.table.names().position(|name| name == "word").map_or(1, |word| word + 1);
        html! {
            dimension ref=(self.range("")) {}
            sheetViews { sheetView workbookViewId="0" {
                pane xSplit=(frozen) ySplit="1" topLeftCell={ (self.columns[frozen].letter) "2" }
                    activePane="bottomRight" state="frozen" {}
            } }
            cols {
                @for (number, column) in (1..).zip(&self.columns) {
                    col min=(number) max=(number) width=(column.width) customWidth="1" {}
                }
            }
        }
    }

    fn header(&self) -> Markup {
        html! {
            row r="1" {
                @for column in &self.columns { c r={ (column.letter) "1" } s="1" t="s" { v { (column.heading) } } }
            }
        }
    }

    /// Without a template, since this is most of the file.
    fn push_row(&self, row: usize, cells: &[Cell], xml: &mut Vec<u8>) {
        let number = Digits::whole(row as u64 + 2);
        push(xml, b"<row r=\"", number);
        xml.extend(b"\">");
        for (&cell, column) in cells.iter().zip(&self.columns) {
            if cell == Cell::Empty {
                continue;
            }
            xml.extend(b"<c r=\"");
            push(xml, &[column.letter as u8], number);
            let text = || Digits::whole(column.heading + 1 + row as u64);
            match cell {
                Cell::Text(_) if column.width == WIDEST => {
                    push(xml, br#"" s="3" t="s"><v>"#, text())
                }
                Cell::Text(_) | Cell::Empty => push(xml, br#"" t="s"><v>"#, text()),
                Cell::YesNo(yes) => push(xml, br#"" t="s"><v>"#, Digits::whole(yes.into())),
                Cell::Count(count) => push(xml, br#""><v>"#, Digits::whole(count)),
                Cell::Number(number) => push(xml, br#"" s="2"><v>"#, Digits::six_decimals(number)),
            }
            xml.extend(b"</v></c>");
        }
        xml.extend(b"</row>");
    }

    fn bottom(&self) -> Markup {
        let scales = self.table.names().zip(&self.columns).filter_map(|(name, column)| {
            let by = Criterion::ALL.into_iter().find(|by| by.column() == name)?;
            Some((column.letter, if by.higher_is_better() { [WHITE, GOOD] } else { [GOOD, WHITE] }))
        });
        html! {
            autoFilter ref=(self.range("")) {}
            @for (priority, (letter, [low, high])) in (1..).zip(scales) {
                conditionalFormatting sqref={ (letter) "2:" (letter) (self.table.rows + 1) } {
                    cfRule type="colorScale" priority=(priority) {
                        colorScale { cfvo type="min" {} cfvo type="max" {} color rgb=(low) {} color rgb=(high) {} }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn push(xml: &mut Vec<u8>, markup: &[u8], number: Digits) {
    xml.extend_from_slice(markup);
    number.push_to(xml);
}
