//! Reads CSV, with any of the separators that spreadsheets use.

use std::io::{self, Read};

use shotclock_wording::{Message, message};

use super::header::{self, ROWS_SEARCHED};
use super::row::{Cells, VisitRow, tidy};
use super::source::{Source, cannot_read, not_utf8};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The separator is chosen from this much of the file.
const BYTES_SAMPLED: u64 = 4 << 20;

pub(super) fn read(source: &Source, labels: &[String], visit: VisitRow) -> Result<(), Message> {
    let mut start = Vec::new();
    source
        .text()?
        .take(BYTES_SAMPLED)
        .read_to_end(&mut start)
        .map_err(cannot_read)?;
    if start.starts_with(b"PK\x03\x04") {
        return Err(message!("file-is-a-workbook"));
    }
    let first_rows = |separator| {
        rows(&start[..], separator)
            .map_while(Result::ok)
            .take(ROWS_SEARCHED)
            .collect::<Vec<_>>()
    };
    let samples = SEPARATORS.map(|separator| (separator, first_rows(separator)));
    // Of equally good separators, the last is kept, so they are tried in reverse.
    let best = samples.iter().rev().max_by_key(|(_, rows)| fitness(rows, labels));
    let (separator, first_rows) = best.unwrap_or(&samples[0]);
    let above_header = header::find(first_rows, labels).unwrap_or(0);
    header::visit_named(rows(source.text()?, *separator).skip(above_header), visit)
}

/// Judges a separator by whether it reveals the label's column, and then by how many rows are as wide as the header.
fn fitness(rows: &[Cells], labels: &[String]) -> (bool, usize) {
    let width = header::find(rows, labels).map_or(0, |place| rows[place].cells.len());
    let as_wide = rows.iter().filter(|row| width > 1 && row.cells.len() == width).count();
    (header::find_by_label(rows, labels).is_some(), as_wide)
}

fn rows(text: impl Read, separator: u8) -> impl Iterator<Item = Result<Cells, Message>> {
    // A quote that is never closed swallows all that follows it, including this last row, which gives it away.
    const END_MARK: &str = "\u{0}end";
    let marked = text.chain(io::Cursor::new(format!("\n{END_MARK}")));
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(marked);
    let read = |record: csv::Result<csv::StringRecord>| {
        let line_of = |position: Option<&csv::Position>| position.map_or(0, csv::Position::line);
        let record = record.map_err(|why| {
            if why.is_io_error() {
                cannot_read(why)
            } else {
                not_utf8(line_of(why.position()))
            }
        })?;
        let line = line_of(record.position());
        match record.iter().next_back() {
            Some(END_MARK) => Ok(Cells {
                line,
                cells: Vec::new(),
            }),
            Some(last) if last.ends_with(END_MARK) => Err(message!("file-open-quote", line = line.to_string())),
            _ if record.as_slice().contains('\0') => Err(not_utf8(line)),
            _ => Ok(Cells {
                line,
                cells: record.iter().map(tidy).collect(),
            }),
        }
    };
    let holds_anything = |row: &Result<Cells, Message>| row.as_ref().map_or(true, |row| row.filled().next().is_some());
    reader.into_records().map(read).filter(holds_anything)
}
