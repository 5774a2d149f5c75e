//! Writes workbooks.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub fn text_cell(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

pub fn sheet_of<S: AsRef<str>>(rows: &[Vec<S>]) -> String {
    let row = |cells: &Vec<S>| {
        format!(
            "<row>{}</row>",
            String::from_iter(cells.iter().map(|cell| text_cell(cell.as_ref())))
        )
    };
    format!("<sheetData>{}</sheetData>", String::from_iter(rows.iter().map(row)))
}

/// The sheets are named S1, S2 and so on. There is one shared string.
pub fn workbook(sheets: &[String], shared: &str) -> Vec<u8> {
    let each = |part: fn(usize) -> String| String::from_iter((1..=sheets.len()).map(part));
    let listed = each(|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let links = each(|n| format!(r#"<Relationship Id="r{n}" Type="x/worksheet" Target="worksheets/sheet{n}.xml"/>"#));
    let root = r#"<Relationship Id="r" Type="x/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
    let mut parts = vec![
        (
            "_rels/.rels".to_owned(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!("<workbook><sheets>{listed}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/sharedStrings.xml".into(),
            format!("<sst><si><t>{shared}</t></si></sst>"),
        ),
    ];
    let sheet = |(n, sheet)| {
        (
            format!("xl/worksheets/sheet{n}.xml"),
            format!("<worksheet>{sheet}</worksheet>"),
        )
    };
    parts.extend((1..).zip(sheets).map(sheet));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
