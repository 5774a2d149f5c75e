//! Reads an Excel workbook, cell by cell, so that a stray cell in a far corner costs nothing.

use std::io::{Read, Seek};

use calamine::{Data, Reader, Xlsx};
use shotclock_wording::{Message, message};

use super::header::{self, ROWS_SEARCHED};
use super::row::{Cells, VisitRow, tidy};
use super::source::Source;

const LAST_COLUMN: usize = 16_384;

pub(super) fn read(source: &Source, labels: &[String], visit: VisitRow) -> Result<(), Message> {
    let mut workbook = Xlsx::new(source.bytes()?).map_err(not_a_workbook)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        // A sheet that holds only a chart has no cells to read.
        let Ok(rows) = rows(&mut workbook, &name) else { continue };
        let first_rows: Vec<Cells> = rows.take(ROWS_SEARCHED).collect::<Result<_, _>>()?;
        sheets.extend((!first_rows.is_empty()).then_some((name, first_rows)));
    }
    let mut with_label = sheets
        .iter()
        .filter(|(_, rows)| header::find_by_label(rows, labels).is_some());
    let Some((name, first_rows)) = with_label.next().or(sheets.first()) else {
        return Ok(());
    };
    if let Some((other, _)) = with_label.next() {
        return Err(message!("file-two-sheets", name, other));
    }
    let above_header = header::find(first_rows, labels).unwrap_or(0);
    let width = first_rows[above_header].cells.len();
    // A cell beyond the header is a note in the margin. It cannot have slipped there, as it can in CSV.
    let within_header = |mut row: Cells| {
        row.cells.truncate(width);
        row
    };
    let from_header = rows(&mut workbook, name)?
        .skip(above_header)
        .map(|row| row.map(within_header));
    header::visit_named(from_header, visit)
}

fn rows<'a, R: Read + Seek>(
    workbook: &'a mut Xlsx<R>,
    sheet: &str,
) -> Result<impl Iterator<Item = Result<Cells, Message>> + use<'a, R>, Message> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(not_a_workbook)?;
    let mut row: Option<Cells> = None;
    let mut has_ended = false;
    Ok(std::iter::from_fn(move || {
        while !has_ended {
            let cell = match reader.next_cell() {
                Ok(Some(cell)) => cell,
                Ok(None) => {
                    has_ended = true;
                    break;
                }
                Err(why) => return Some(Err(not_a_workbook(why))),
            };
            let text = as_text(cell.get_value().clone().into());
            if text.is_empty() {
                continue;
            }
            let (row_index, column) = cell.get_position();
            let line = u64::from(row_index) + 1;
            let finished = row.take_if(|row| row.line != line);
            let cells = &mut row
                .get_or_insert(Cells {
                    line,
                    cells: Vec::new(),
                })
                .cells;
            cells.resize((column as usize).min(LAST_COLUMN), String::new());
            cells.push(text);
            if finished.is_some() {
                return finished.map(Ok);
            }
        }
        row.take().map(Ok)
    }))
}

/// Writes a cell as it would be saved in CSV.
fn as_text(cell: Data) -> String {
    match cell {
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        Data::Error(_) => String::new(),
        other => tidy(&other.to_string()),
    }
}

fn not_a_workbook(why: impl std::fmt::Display) -> Message {
    message!("file-bad-workbook", why = why.to_string())
}
