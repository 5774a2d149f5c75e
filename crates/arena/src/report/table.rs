//! A table of plain cells, for any format to lay out.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Heading {
    pub label: String,
    pub numeric: bool,
}

/// A heading, and how to fill its cell in a row about a `T`.
pub(super) struct Column<'a, T> {
    heading: Heading,
    cell: Box<dyn Fn(&T) -> String + 'a>,
}

pub(super) fn figure<'a, T>(label: &str, cell: impl Fn(&T) -> String + 'a) -> Column<'a, T> {
    Column { heading: Heading { label: label.to_owned(), numeric: true }, cell: Box::new(cell) }
}

pub(super) fn words<'a, T>(label: &str, cell: impl Fn(&T) -> String + 'a) -> Column<'a, T> {
    Column { heading: Heading { label: label.to_owned(), numeric: false }, cell: Box::new(cell) }
}

impl Table {
    pub(super) fn new<'r, T: 'r>(title: &str, rows: impl IntoIterator<Item = &'r T>, columns: Vec<Column<T>>) -> Self {
        let rows = rows.into_iter().map(|row| columns.iter().map(|column| (column.cell)(row)).collect()).collect();
        Self {
            title: title.to_owned(),
            columns: columns.into_iter().map(|column| column.heading).collect(),
            rows,
            note: None,
        }
    }

    /// Numbers the rows. Those of equal merit share a place.
    pub(super) fn ranked<M: PartialEq>(mut self, merits: impl IntoIterator<Item = M>) -> Self {
        let merits: Vec<M> = merits.into_iter().collect();
        self.columns.insert(0, Heading { label: "#".into(), numeric: true });
        for (row, merit) in self.rows.iter_mut().zip(&merits) {
            row.insert(0, (merits.iter().take_while(|other| *other != merit).count() + 1).to_string());
        }
        self
    }

    pub(super) fn noting(self, note: impl Into<Option<String>>) -> Self {
        Self { note: note.into(), ..self }
    }
}
