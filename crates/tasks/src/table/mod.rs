//! Reads a file's rows, whatever its format, without holding them all in memory.

mod delimited;
mod header;
mod json;
mod quoting;
mod row;
mod source;
mod workbook;

pub(crate) use header::{UNNAMED, USUAL_LABELS, name_key, same_name};
pub(crate) use row::{MAX_COLUMNS, Row, VisitRow, excerpt, fields};
use shotclock_core::Result;
use shotclock_wording::message;
pub(crate) use source::Format;
pub use source::Source;

use crate::case_file::CaseFile;

/// Visits each row that holds anything. A nested field that the user has named is a column of it.
pub(crate) fn each_row(source: &Source, file: &CaseFile, visit: VisitRow) -> Result<()> {
    let mut paths = [file.named_labels(), file.inputs.clone()].concat();
    paths.retain(|name| name.contains('.'));
    let visit = &mut |mut row: Row| {
        paths.iter().for_each(|path| row.lift(path));
        visit(row)
    };
    let read = match source.format() {
        Some(Format::Compressed) => Err(message!("file-compressed")),
        Some(Format::Parquet) => Err(message!("file-parquet")),
        Some(Format::OtherTable) | None => Err(message!("file-unknown-format")),
        Some(Format::Workbook) => workbook::read(source, file, visit),
        _ if file.sheet.is_some() => Err(message!("file-has-no-sheets")),
        Some(Format::Delimited) => delimited::read(source, file, visit),
        _ if !file.columns.is_empty() => Err(message!("file-has-own-names")),
        Some(Format::Json) => source
            .text(file.encoding.as_deref())
            .and_then(|text| json::read(text, visit)),
    };
    read.map_err(|why| source.error(why))
}

/// Returns the names of a workbook's visible sheets. Any other file has none.
pub(crate) fn sheets(source: &Source) -> Vec<String> {
    match source.format() {
        Some(Format::Workbook) => workbook::sheets(source).unwrap_or_default(),
        _ => Vec::new(),
    }
}
