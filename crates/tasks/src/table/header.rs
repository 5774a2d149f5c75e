//! Finds the header of a sheet, and names each row's cells by it.

use std::ops::ControlFlow;

use serde_json::Value;
use shotclock_wording::{Message, message};

use super::row::{Cells, Row, VisitRow};

/// The header must be among this many rows, so that it can have a title and notes above it.
pub(super) const ROWS_SEARCHED: usize = 50;
pub(crate) const MAX_COLUMNS: usize = 1000;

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

/// Returns whether two spellings name one column.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.trim().to_lowercase().replace([' ', '-'], "_");
    a == b || plain(a) == plain(b)
}

/// Returns the place of the first row that names a label column and another column.
pub(super) fn find_by_label(rows: &[Cells], labels: &[String]) -> Option<usize> {
    let is_label = |cell: &String| match labels {
        [] => USUAL_LABELS.iter().any(|usual| same_name(usual, cell)),
        _ => labels.iter().any(|label| same_name(label, cell)),
    };
    let fullest = (0..rows.len())
        .rev()
        .max_by_key(|&place| rows[place].filled().count())?;
    // A usual name is also an ordinary word, so below the first of the fullest rows it is a value.
    let searched = if labels.is_empty() { &rows[..=fullest] } else { rows };
    searched
        .iter()
        .position(|row| row.filled().count() > 1 && row.filled().any(is_label))
}

/// Returns the place of the header. If no row names a label, it is the row whose names an error should list.
pub(super) fn find(rows: &[Cells], labels: &[String]) -> Option<usize> {
    find_by_label(rows, labels).or_else(|| first_full_row(rows))
}

/// Returns the place of the first row that is about as full as any. It may lack the name of an index column.
fn first_full_row(rows: &[Cells]) -> Option<usize> {
    let most = rows.iter().map(|row| row.filled().count()).max()?;
    rows.iter()
        .position(|row| row.filled().count() >= most.saturating_sub(1).max(most.min(2)))
}

/// Visits the rows that follow the header, which is the first of `rows`.
pub(super) fn visit_named(
    mut rows: impl Iterator<Item = Result<Cells, Message>>,
    visit: VisitRow,
) -> Result<(), Message> {
    let Some(header) = rows.next().transpose()? else {
        return Ok(());
    };
    check(&header)?;
    let names = &header.cells;
    for row in rows {
        let Cells { line, mut cells } = row?;
        // Files that were joined end to end repeat their header.
        if cells == *names || cells.iter().all(String::is_empty) {
            continue;
        }
        if cells.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            return Err(message!(
                "file-extra-cells",
                line = line.to_string(),
                header_line = header.line.to_string()
            ));
        }
        cells.resize(names.len(), String::new());
        let named = names.iter().zip(cells).filter(|(name, _)| !name.is_empty());
        let values = named.map(|(name, cell)| (name.clone(), Value::String(cell))).collect();
        if visit(Row { line, values })? == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}

fn check(header: &Cells) -> Result<(), Message> {
    let names: Vec<&String> = header.filled().collect();
    if names.len() > MAX_COLUMNS {
        return Err(message!(
            "file-too-many-columns",
            columns = names.len(),
            max_columns = MAX_COLUMNS
        ));
    }
    match names
        .iter()
        .enumerate()
        .find(|&(place, name)| names[..place].contains(name))
    {
        Some((_, name)) => Err(message!(
            "file-same-columns",
            line = header.line.to_string(),
            name = name.to_string()
        )),
        None => Ok(()),
    }
}
