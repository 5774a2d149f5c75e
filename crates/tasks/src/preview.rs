//! The first rows of a file, from which a user can choose its label.

use crate::case_file::CaseFile;
use crate::chat_log;
use crate::table::{MAX_COLUMNS, Row, excerpt, fields, sheets};
use serde_json::Map;
use shotclock_wording::Worded;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::Value;
use shotclock_core::Result;

use crate::label_columns::LabelColumns;
use crate::table::{Source, each_row};

const ROWS_SHOWN: usize = 8;
const CHARS_SHOWN: usize = 200;

/// The start of a file of cases.
#[derive(Debug, Default, Serialize, ts_rs::TS)]
pub struct Preview {
    pub columns: Vec<String>,
    /// Its first rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// The column that is the label unless another is chosen.
    pub label: Option<String>,
    /// Whether its rows are logged requests, which need no column to be chosen.
    pub is_logged: bool,
    /// Whether those are chat requests.
    pub is_chat: bool,
    /// A workbook's visible sheets.
    pub sheets: Vec<String>,
    /// Why a workbook with several sheets has no rows to show, which another choice of sheet may put right.
    #[ts(as = "Option<String>")]
    pub problem: Option<Worded>,
}

impl Preview {
    /// Reads the start of a file.
    pub fn of(source: &Source, file: &CaseFile) -> Result<Self> {
        let mut preview = Self {
            sheets: sheets(source),
            ..Self::default()
        };
        let mut rows = Vec::new();
        let read = each_row(source, file, &mut |row| {
            rows.push(row);
            Ok(if rows.len() < ROWS_SHOWN {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        });
        match read {
            Err(why) if preview.sheets.len() > 1 => preview.problem = Some(Worded(why.into())),
            read => read?,
        }
        preview.is_chat = rows
            .first()
            .is_some_and(|row| chat_log::is_chat(row, &CaseFile::default()));
        let columns = rows
            .first()
            .and_then(|row| LabelColumns::of(row, &CaseFile::default(), true).ok());
        preview.is_logged = preview.is_chat || columns.as_ref().is_some_and(|columns| columns.are_logged);
        preview.label = columns
            .filter(|_| !preview.is_logged)
            .and_then(|mut columns| columns.names.pop());
        let cells_of = |row: &Row| -> Map<String, Value> {
            let cells = row.values.iter().flat_map(|(name, value)| match preview.is_logged {
                true => vec![(name.clone(), value)],
                false => fields(name, value),
            });
            cells
                .take(MAX_COLUMNS)
                .map(|(path, value)| (path, excerpt(value, CHARS_SHOWN).into()))
                .collect()
        };
        let rows: Vec<_> = rows.iter().map(cells_of).collect();
        let columns: Map<String, Value> = rows
            .iter()
            .flatten()
            .map(|(name, _)| (name.clone(), Value::Null))
            .collect();
        preview.columns = columns.keys().cloned().collect();
        let cell = |row: &Map<String, Value>, column| excerpt(row.get(column).unwrap_or_default(), CHARS_SHOWN);
        preview.rows = rows
            .iter()
            .map(|row| columns.keys().map(|column| cell(row, column)).collect())
            .collect();
        Ok(preview)
    }
}
