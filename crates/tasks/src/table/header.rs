//! Finds the header of a sheet, and names each row's cells by it.

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde_json::Value;
use shotclock_wording::{Message, message};

use super::row::{Cells, MAX_ROW_BYTES, Row, VisitRow};
use crate::case_file::CaseFile;

/// The header must be among this many rows, so that it can have a title and notes above it.
const ROWS_SEARCHED: usize = 50;
/// A column with no name is called this, followed by its number.
pub(crate) const UNNAMED: &str = "column ";
/// The names that a label's column is taken to have if the user names none.
pub(crate) const USUAL_LABELS: [&str; 16] = [
    "label",
    "labels",
    "target",
    "expected",
    "answer",
    "class",
    "category",
    "intent",
    "gold",
    "truth",
    "ground_truth",
    "ラベル",
    "正解",
    "分類",
    "カテゴリ",
    "カテゴリー",
];

/// Returns what the spellings of a column's name have in common.
pub(crate) fn name_key(name: &str) -> String {
    on_one_line(name).to_lowercase().replace([' ', '-'], "_")
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a == b || name_key(a) == name_key(b)
}

fn on_one_line(name: &str) -> String {
    name.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// Returns the rows among which the header is sought. Any error among them is met again when they are read.
pub(super) fn first_rows(rows: impl Iterator<Item = Result<Cells, Message>>) -> Vec<Cells> {
    let mut bytes = 0;
    let has_room = |row: &Cells| {
        bytes += row.bytes;
        bytes <= MAX_ROW_BYTES
    };
    rows.map_while(Result::ok)
        .take(ROWS_SEARCHED)
        .take_while(has_room)
        .collect()
}

/// Returns the place of the first row that names a label's column. Directly below a row that is as wide, such a name
/// is a value, and so there is none.
pub(super) fn find_by_label(rows: &[Cells], file: &CaseFile) -> Option<usize> {
    let labels: HashSet<String> = match &file.named_labels()[..] {
        _ if !file.columns.is_empty() => return None,
        [] => USUAL_LABELS.map(name_key).into(),
        named => named.iter().map(|name| name_key(name)).collect(),
    };
    let names_a_label = |row: &Cells| row.cells.len() > 1 && row.filled().any(|cell| labels.contains(&name_key(cell)));
    let place = rows.iter().position(names_a_label)?;
    let last_line = |row: &Cells| row.line + row.cells.concat().matches('\n').count() as u64;
    let adjoining = rows[..=place]
        .windows(2)
        .rev()
        .take_while(|pair| last_line(&pair[0]) + 1 >= pair[1].line);
    let mut above = adjoining.map(|pair| pair[0].filled().count());
    above.all(|width| width < rows[place].cells.len()).then_some(place)
}

/// Returns how many rows are above the header. If no row names a label, it is the first that is about as full as any,
/// whose names an error should list.
pub(super) fn find(rows: &[Cells], file: &CaseFile) -> usize {
    let first_full_row = || {
        let most = rows
            .iter()
            .map(|row| row.filled().count())
            .max()
            .filter(|_| file.columns.is_empty())?;
        rows.iter()
            .position(|row| row.filled().count() >= most.saturating_sub(1).max(most.min(2)))
    };
    find_by_label(rows, file).or_else(first_full_row).unwrap_or(0)
}

/// Visits the rows that follow the header, which is the first of `rows` unless the user has named the columns.
/// In a grid, no cell can have slipped beyond the header, as it can in CSV.
pub(super) fn visit_named(
    mut rows: impl Iterator<Item = Result<Cells, Message>>,
    file: &CaseFile,
    is_grid: bool,
    visit: VisitRow,
) -> Result<(), Message> {
    let header = match file.columns.is_empty() {
        true => rows.next().transpose()?.unwrap_or_default().cells,
        false => file.columns.clone(),
    };
    let names: Vec<String> = header.iter().map(|name| on_one_line(name)).collect();
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
        return Err(message!("file-same-columns", name));
    }
    for row in rows {
        let Cells { line, mut cells, .. } = row?;
        // Files that were joined end to end repeat their header.
        if cells == header {
            continue;
        }
        if cells.len() > names.len() && !is_grid {
            return Err(message!(
                "file-extra-cells",
                line = line.to_string(),
                columns = names.len()
            ));
        }
        cells.resize(cells.len().max(names.len()), String::new());
        let named = cells.into_iter().enumerate().filter_map(|(place, cell)| {
            let name = names.get(place).filter(|name| !name.is_empty()).cloned();
            let name = name.or_else(|| (!cell.is_empty()).then(|| format!("{UNNAMED}{}", place + 1)))?;
            Some((name, Value::String(cell)))
        });
        if visit(Row {
            line,
            values: named.collect(),
        })? == ControlFlow::Break(())
        {
            break;
        }
    }
    Ok(())
}
