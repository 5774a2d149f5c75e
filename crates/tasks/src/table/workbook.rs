//! Reads an Excel workbook, cell by cell, as a person sees it.

use calamine::{Data, DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use shotclock_core::unknown;
use shotclock_wording::{Message, message};

use super::header;
use super::row::{Cells, MAX_COLUMNS, VisitRow};
use super::source::{ReadAndSeek, Source};
use crate::case_file::CaseFile;

/// Excel's own limit.
const MAX_CELL_CHARS: usize = 32_767;
const MAX_UNPACKED_BYTES: u128 = 1 << 30;

type Workbook = Xlsx<Box<dyn ReadAndSeek>>;

pub(super) fn read(source: &Source, file: &CaseFile, visit: VisitRow) -> Result<(), Message> {
    let mut workbook = open(source)?;
    let sheet = choose_sheet(&mut workbook, file)?;
    let above_header = header::find(&header::first_rows(rows(&mut workbook, &sheet)?), file);
    let mut merges = Merges::new(workbook.merge_cells_by_sheet_name(&sheet).map_err(not_a_workbook)?);
    let filled = rows(&mut workbook, &sheet)?.map(|row| merges.fill(row?));
    header::visit_named(filled.skip(above_header), file, true, visit)
}

pub(super) fn sheets(source: &Source) -> Result<Vec<String>, Message> {
    open(source).map(|workbook| visible_sheets(&workbook))
}

fn open(source: &Source) -> Result<Workbook, Message> {
    let archive = zip::ZipArchive::new(source.bytes()?).map_err(not_a_workbook)?;
    if archive.decompressed_size() > Some(MAX_UNPACKED_BYTES) {
        return Err(message!("file-workbook-too-large"));
    }
    Xlsx::new(source.bytes()?).map_err(not_a_workbook)
}

fn visible_sheets(workbook: &Workbook) -> Vec<String> {
    let sheets = workbook.sheets_metadata().iter();
    let visible = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    visible.map(|sheet| sheet.name.clone()).collect()
}

/// Takes the sheet that the user named, or else the only one with the label's column, or else the only one with cells.
fn choose_sheet(workbook: &mut Workbook, file: &CaseFile) -> Result<String, Message> {
    if let Some(named) = &file.sheet {
        let all = workbook.sheet_names();
        let found = all
            .iter()
            .find(|sheet| sheet.trim().to_lowercase() == named.to_lowercase());
        return found.cloned().ok_or_else(|| unknown("sheet", named, &all));
    }
    let (mut with_cells, mut with_label) = (Vec::new(), Vec::new());
    for sheet in visible_sheets(workbook) {
        let mut rows = rows(workbook, &sheet)?.peekable();
        with_cells.extend(rows.peek().map(|_| sheet.clone()));
        with_label.extend(header::find_by_label(&header::first_rows(rows), file).map(|_| sheet.clone()));
    }
    match (&with_label[..], &with_cells[..]) {
        ([only], _) | (_, [only]) => Ok(only.clone()),
        (_, []) => Err(message!("file-no-cases")),
        _ => Err(message!(
            "file-which-sheet",
            sheets = format!("`{}`", with_cells.join("`, `"))
        )),
    }
}

/// The rows that hold anything.
fn rows<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
) -> Result<impl Iterator<Item = Result<Cells, Message>> + use<'a>, Message> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(not_a_workbook)?;
    let cells = std::iter::from_fn(move || reader.next_cell_with_formula_metadata().transpose()).fuse();
    let is_blank = |value: &DataRef| *value == DataRef::Empty;
    let mut cells = cells
        .filter(move |cell| {
            cell.as_ref()
                .map_or(true, |cell| cell.formula.is_some() || !is_blank(&cell.value))
        })
        .peekable();
    let mut read_row = move || {
        let mut row = None;
        while let Some(cell) = cells.next_if(|cell| match (cell, &row) {
            (Ok(cell), Some(Cells { line, .. })) => u64::from(cell.pos.0) + 1 == *line,
            _ => true,
        }) {
            let cell = cell.map_err(not_a_workbook)?;
            let line = u64::from(cell.pos.0) + 1;
            if is_blank(&cell.value) {
                return Err(message!("file-formula-has-no-value", line = line.to_string()));
            }
            let text = as_text(cell.value.into());
            if text.len() > MAX_CELL_CHARS && text.chars().count() > MAX_CELL_CHARS {
                return Err(message!(
                    "file-cell-too-long",
                    line = line.to_string(),
                    most = MAX_CELL_CHARS
                ));
            }
            row.get_or_insert_with(|| Cells::on_line(line))
                .set(cell.pos.1 as usize, &text)?;
        }
        Ok(row)
    };
    let rows = std::iter::from_fn(move || read_row().transpose());
    Ok(rows.filter(|row| row.as_ref().map_or(true, |row| !row.cells.is_empty())))
}

/// Gives each cell of a merged range the text of its first.
struct Merges {
    /// The ranges that no row has reached, with the highest last.
    waiting: Vec<Dimensions>,
    /// For each column, the text that fills it and the last row that does so.
    open: Vec<Option<(std::rc::Rc<str>, u32)>>,
}

impl Merges {
    fn new(mut ranges: Vec<Dimensions>) -> Self {
        ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
        Self {
            waiting: ranges,
            open: Vec::new(),
        }
    }

    fn fill(&mut self, mut row: Cells) -> Result<Cells, Message> {
        let index = row.line as u32 - 1;
        while let Some(Dimensions { start, end }) = self.waiting.pop_if(|range| range.start.0 <= index) {
            let Some(text) = row.cells.get(start.1 as usize).filter(|_| start.0 == index) else {
                continue;
            };
            let columns = start.1 as usize..MAX_COLUMNS.min(end.1.max(start.1) as usize + 1);
            self.open.resize(self.open.len().max(columns.end), None);
            self.open[columns].fill(Some((text.as_str().into(), end.0)));
        }
        for (column, open) in self.open.iter().enumerate() {
            if let Some((text, _)) = open.as_ref().filter(|(_, last)| index <= *last) {
                row.set(column, text)?;
            }
        }
        Ok(row)
    }
}

fn as_text(cell: Data) -> String {
    match cell {
        Data::DateTime(time) => time_as_text(time),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}

fn time_as_text(time: ExcelDateTime) -> String {
    if time.is_duration() || time.as_f64() < 1.0 {
        let sign = if time.as_f64() < 0.0 { "-" } else { "" };
        let seconds = (time.as_f64().abs() * 86_400.0).round() as u64;
        let clock = format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return clock.strip_suffix(":00").unwrap_or(&clock).to_owned();
    }
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn not_a_workbook(why: impl std::fmt::Display) -> Message {
    message!("file-bad-workbook", why = why.to_string())
}
