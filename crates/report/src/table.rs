//! A table of plain cells, for any format to lay out.

use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_stats::Interval;
use shotclock_wording::{Message, NO_VALUE, list, message, whole};

/// A table of a report.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Table {
    /// An id that stays the same in every language and release.
    pub id: String,
    /// Its title.
    pub title: String,
    /// Whether it ranks players by their results, which makes it one of the tables to show first.
    pub is_ranking: bool,
    /// The heading of each column.
    pub columns: Vec<Heading>,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
    /// A remark to go below it.
    pub note: Option<String>,
}

/// The heading of a column.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Heading {
    /// An id that stays the same in every language and release.
    pub id: String,
    /// Its words.
    pub label: String,
    /// What its cells mean, in a sentence.
    pub definition: String,
    /// Whether its cells are figures, which are aligned on the right.
    pub numeric: bool,
}

/// A heading, and how to fill its cell in a row about a `T`.
pub(crate) struct Column<'a, T> {
    heading: Heading,
    cell: Box<dyn Fn(&T) -> String + 'a>,
}

impl Heading {
    fn new(label: Message, numeric: bool) -> Self {
        Self {
            id: label.id.to_owned(),
            label: label.to_string(),
            definition: message!("definition", column = label.id).to_string(),
            numeric,
        }
    }
}

impl<'a, T> Column<'a, T> {
    pub fn figure(label: Message, cell: impl Fn(&T) -> String + 'a) -> Self {
        Self {
            heading: Heading::new(label, true),
            cell: Box::new(cell),
        }
    }

    pub fn words(label: Message, cell: impl Fn(&T) -> String + 'a) -> Self {
        Self {
            heading: Heading::new(label, false),
            cell: Box::new(cell),
        }
    }

    /// A column of figures that may be missing.
    pub fn optional(label: Message, show: fn(f64) -> String, value: impl Fn(&T) -> Option<f64> + 'a) -> Self {
        Self::figure(label, move |row| value(row).map_or(NO_VALUE.into(), show))
    }

    /// A column of estimates, and one of their intervals.
    pub fn with_interval(
        label: Message,
        show: fn(f64) -> String,
        of: impl Fn(&T) -> Option<Interval> + Copy + 'a,
    ) -> [Self; 2] {
        let bounds = move |row: &T| {
            of(row).map_or(NO_VALUE.into(), |it| {
                message!("cell-range", low = show(it.low), high = show(it.high)).to_string()
            })
        };
        [
            Self::optional(label, show, move |row| Some(of(row)?.value)),
            Self::figure(message!("column-interval"), bounds),
        ]
    }

    /// Gives the column an id of its own, for a heading that comes from the run and not from a message.
    pub fn with_id(mut self, id: String) -> Self {
        self.heading.id = id;
        self
    }

    /// Gives the column another definition than the one that goes with its heading's id.
    pub fn with_definition(mut self, definition: Message) -> Self {
        self.heading.definition = definition.to_string();
        self
    }
}

impl Table {
    pub(crate) fn new<'r, T: 'r>(
        title: Message,
        rows: impl IntoIterator<Item = &'r T>,
        columns: Vec<Column<T>>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|row| columns.iter().map(|column| (column.cell)(row)).collect())
            .collect();
        let columns = columns.into_iter().map(|column| column.heading).collect();
        Self {
            id: title.id.to_owned(),
            title: title.to_string(),
            is_ranking: false,
            columns,
            rows,
            note: None,
        }
    }

    /// Numbers the rows. Those with equal keys share a place.
    pub(crate) fn numbered<K: PartialEq>(mut self, keys: impl IntoIterator<Item = K>) -> Self {
        let keys: Vec<K> = keys.into_iter().collect();
        self.columns.insert(0, Heading::new(message!("column-place"), true));
        for (row, key) in self.rows.iter_mut().zip(&keys) {
            let place = keys.iter().take_while(|other| *other != key).count() + 1;
            row.insert(0, place.to_string());
        }
        self
    }

    /// Gives the table an id of its own, for a title that comes from the run.
    pub(crate) fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    /// Each column's heading with its definition. Neighbours that share a definition are listed together.
    pub(crate) fn definitions(&self) -> Vec<String> {
        let alike = self.columns.chunk_by(|a, b| a.definition == b.definition);
        let line = |columns: &[Heading]| {
            let labels: Vec<&str> = columns.iter().map(|column| column.label.as_str()).collect();
            message!("defined", headings = list(&labels), definition = &columns[0].definition).to_string()
        };
        alike.map(line).collect()
    }

    pub(crate) fn marked_as_ranking(self) -> Self {
        Self {
            is_ranking: true,
            ..self
        }
    }

    pub(crate) fn with_note(self, note: Option<Message>) -> Self {
        Self {
            note: note.map(|note| note.to_string()),
            ..self
        }
    }
}

/// Separates the rankings that a report starts with from the tables that follow them.
pub(crate) fn split_after_rankings(tables: &[Table]) -> (&[Table], &[Table]) {
    tables.split_at(tables.iter().take_while(|table| table.is_ranking).count())
}

/// A cell such as "3 fell, 17 cleared".
pub(crate) fn tallied(counts: &BTreeMap<String, u64>) -> String {
    counts
        .iter()
        .map(|(what, times)| format!("{} {what}", whole(*times)))
        .collect::<Vec<_>>()
        .join(", ")
}
