//! The first rows of a file, from which a user can choose its label.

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
}

impl Preview {
    /// Reads the start of a file.
    pub fn of(source: &Source) -> Result<Self> {
        let mut preview = Self::default();
        each_row(source, &[], &mut |row| {
            if preview.rows.is_empty() {
                preview.columns = row.values.keys().cloned().collect();
                match LabelColumns::of(&row, Vec::new()) {
                    Ok(LabelColumns::Named(mut names)) => preview.label = names.pop(),
                    Ok(LabelColumns::Logged(_)) => preview.is_logged = true,
                    Err(_) => {}
                }
            }
            let cell = |column| match row.values.get(column) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => text.chars().take(CHARS_SHOWN).collect(),
                Some(other) => other.to_string().chars().take(CHARS_SHOWN).collect(),
            };
            preview.rows.push(preview.columns.iter().map(cell).collect());
            Ok(if preview.rows.len() < ROWS_SHOWN {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        Ok(preview)
    }
}
