//! The parts of a workbook, and how they refer to each other (ECMA-376).

use maud::{Markup, PreEscaped, html};

use super::archive::{self, Piece};
use super::sheet::{MAIN, Sheet, Texts};
use crate::report::Table;

const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const BOOK: &str = "xl/workbook.xml";

/// A sheet for each table, with its name.
pub(super) fn encode(tables: &[(&str, Table)]) -> std::io::Result<Vec<u8>> {
    let mut texts = Texts::default();
    let sheets = Vec::from_iter(tables.iter().map(|(_, table)| Sheet::new(table, &mut texts)));
    // Each with its kind, and its path from the book.
    let mut parts = Vec::from_iter((1..).zip(&sheets).map(|(number, sheet)| {
        ("worksheet", format!("worksheets/sheet{number}.xml"), sheet.pieces())
    }));
    parts.push(("sharedStrings", "sharedStrings.xml".into(), whole(texts.part())));
    parts.push(("styles", "styles.xml".into(), vec![Piece::of(include_str!("styles.xml"))]));

    let content_type =
        |kind| format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml");
    let types = html! {
        Types xmlns={ (PACKAGE) "/content-types" } {
            Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml" {}
            Default Extension="xml" ContentType="application/xml" {}
            Override PartName={ "/" (BOOK) } ContentType=(content_type("sheet.main")) {}
            @for (kind, path, _) in &parts {
                Override PartName={ "/xl/" (path) } ContentType=(content_type(kind)) {}
            }
        }
    };
    let book = html! {
        workbook xmlns=(MAIN) xmlns:r=(RELATIONS) {
            bookViews { workbookView {} }
            sheets {
                @for (number, (name, _)) in (1..).zip(tables) {
                    sheet name=(name) sheetId=(number) r:id={ "rId" (number) } {}
                }
            }
            definedNames {
                @for (index, ((name, _), sheet)) in tables.iter().zip(&sheets).enumerate() {
                    definedName name="_xlnm._FilterDatabase" localSheetId=(index) hidden="1" {
                        "'" (name) "'!" (sheet.range("$"))
                    }
                }
            }
        }
    };
    let targets = Vec::from_iter(parts.iter().map(|(kind, path, _)| (*kind, path.as_str())));
    let mut files = vec![
        ("[Content_Types].xml".into(), whole(types)),
        ("_rels/.rels".into(), whole(relations(&[("officeDocument", BOOK)]))),
        (BOOK.into(), whole(book)),
        ("xl/_rels/workbook.xml.rels".into(), whole(relations(&targets))),
    ];
    files.extend(parts.into_iter().map(|(_, path, pieces)| (format!("xl/{path}"), pieces)));
    archive::encode(files)
}

fn relations(targets: &[(&str, &str)]) -> Markup {
    html! {
        Relationships xmlns={ (PACKAGE) "/relationships" } {
            @for (number, (kind, path)) in (1..).zip(targets) {
                Relationship Id={ "rId" (number) } Type={ (RELATIONS) "/" (kind) } Target=(path) {}
            }
        }
    }
}

fn whole(PreEscaped(xml): Markup) -> Vec<Piece> {
    vec![Piece::of(super::sheet::DECLARATION), Piece::of(xml)]
}
