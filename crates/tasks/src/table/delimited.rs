//! Reads CSV and TSV, with any of the separators that spreadsheets use.

use std::io::Read;

use shotclock_wording::{Message, message};

use super::header;
use super::quoting::{Quoting, Rows};
use super::row::{Cells, MAX_ROW_BYTES, VisitRow};
use super::source::{Source, cannot_read};
use crate::case_file::CaseFile;

/// Of two separators that fit equally well, the later is taken.
const SEPARATORS: [u8; 4] = [b'|', b';', b',', b'\t'];

pub(super) fn read(source: &Source, file: &CaseFile, visit: VisitRow) -> Result<(), Message> {
    let text = || source.text(file.encoding.as_deref());
    let mut start = Vec::new();
    text()?
        .take(MAX_ROW_BYTES as u64)
        .read_to_end(&mut start)
        .map_err(cannot_read)?;
    if start.starts_with(b"PK\x03\x04") {
        return Err(message!("file-is-a-workbook"));
    }
    let first_rows = |separator, quoting| header::first_rows(Rows::new(&start[..], separator, quoting));
    let fitness = |&separator: &u8| {
        let unquoted = (separator == b'\t').then_some(Quoting::None);
        let quotings = unquoted.into_iter().chain([Quoting::AtStart]);
        quotings
            .map(|quoting| fitness(&first_rows(separator, quoting), file))
            .max()
    };
    // With nothing to go by, errors are those of CSV.
    let fitting = SEPARATORS
        .into_iter()
        .filter(|separator| fitness(separator) > Some((false, 0)));
    let separator = fitting.max_by_key(fitness).unwrap_or(b',');
    let quoting = match separator {
        b'\t' if Rows::new(text()?, separator, Quoting::Strict).all(|row| row.is_ok()) => Quoting::Strict,
        b'\t' => Quoting::None,
        _ => Quoting::AtStart,
    };
    let above_header = header::find(&first_rows(separator, quoting), file);
    header::visit_named(
        Rows::new(text()?, separator, quoting).skip(above_header),
        file,
        false,
        visit,
    )
}

/// Judges a separator by whether it reveals the label's column, and then by how many rows are as wide as the header.
fn fitness(rows: &[Cells], file: &CaseFile) -> (bool, usize) {
    let width = match file.columns.len() {
        0 => rows
            .get(header::find(rows, file))
            .map_or(0, |header| header.cells.len()),
        given => given,
    };
    let as_wide = rows.iter().filter(|row| width > 1 && row.cells.len() == width).count();
    (header::find_by_label(rows, file).is_some(), as_wide)
}
