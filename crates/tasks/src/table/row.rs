//! One row of a file.

use std::ops::ControlFlow;

use serde_json::{Map, Value};
use shotclock_wording::{Message, message};

/// A row's values by column, with the line that it starts on.
pub(crate) struct Row {
    pub line: u64,
    pub values: Map<String, Value>,
}

impl Row {
    pub fn explain(&self, problem: Message) -> Message {
        message!("file-on-line", line = self.line.to_string(), problem)
    }
}

/// Takes a row, and says whether to read more. An error ends the reading.
pub(crate) type VisitRow<'a> = &'a mut dyn FnMut(Row) -> Result<ControlFlow<()>, Message>;

/// A row of a sheet whose header is not known yet.
#[derive(Clone)]
pub(super) struct Cells {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Cells {
    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

/// Returns a cell's text without the differences that come from where it was saved.
pub(super) fn tidy(cell: &str) -> String {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        .replace("\r\n", "\n")
}
