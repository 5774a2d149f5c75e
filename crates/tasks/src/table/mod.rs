//! Reads a file's rows, whatever its format, without holding them all in memory.

mod delimited;
mod header;
mod json_lines;
mod row;
mod source;
mod workbook;

use shotclock_core::{Error, Result};
use shotclock_wording::message;

pub(crate) use header::{MAX_COLUMNS, USUAL_LABELS, same_name};
pub(crate) use row::{Row, VisitRow};
pub use source::Source;

/// Visits each row that holds anything. `labels` are the columns by which the header is found among any title rows.
pub(crate) fn each_row(source: &Source, labels: &[String], visit: VisitRow) -> Result<()> {
    let read = match source.extension().as_str() {
        "csv" | "tsv" | "txt" => delimited::read(source, labels, visit),
        "jsonl" | "ndjson" | "json" => json_lines::read(source, visit),
        "xlsx" | "xlsm" => workbook::read(source, labels, visit),
        _ => Err(message!("file-unknown-format")),
    };
    read.map_err(|why| Error::Input(message!("in-file", path = source.shown_name(), why)))
}
