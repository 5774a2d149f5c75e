//! One row of a file.

use std::ops::ControlFlow;

use serde_json::{Map, Value};
use shotclock_wording::{Message, message};

pub(crate) const MAX_COLUMNS: usize = 1000;
const SPREADSHEET_COLUMNS: usize = 16_384;
pub(super) const MAX_ROW_BYTES: usize = 4 << 20;
/// Fields are listed down to this depth. `--input` reaches any.
const DEPTH_LISTED: usize = 3;

/// A row's values by column, with the line that it starts on.
pub(crate) struct Row {
    pub line: u64,
    pub values: Map<String, Value>,
}

/// Takes a row, and says whether to read more. An error ends the reading.
pub(crate) type VisitRow<'a> = &'a mut dyn FnMut(Row) -> Result<ControlFlow<()>, Message>;

impl Row {
    pub fn explain(&self, problem: Message) -> Message {
        message!("file-on-line", line = self.line.to_string(), problem)
    }

    /// Makes a column of a nested field, such as `data.text` or `turns.0`, if the row has it.
    pub fn lift(&mut self, path: &str) {
        let mut steps = path.split('.');
        let top = steps.next().and_then(|column| self.values.get(column));
        let found = steps.fold(top, |value, step| match value? {
            Value::Array(items) => items.get(step.parse::<usize>().ok()?),
            value => value.get(step),
        });
        if let Some(value) = found.filter(|_| !self.values.contains_key(path)) {
            self.values.insert(path.to_owned(), value.clone());
        }
    }
}

/// Lists a column by its name or, if it is an object, its fields by their paths.
pub(crate) fn fields<'a>(name: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    match value.as_object().filter(|_| name.split('.').count() < DEPTH_LISTED) {
        Some(members) => members
            .iter()
            .flat_map(|(key, member)| fields(&format!("{name}.{key}"), member))
            .collect(),
        None => vec![(name.to_owned(), value)],
    }
}

/// The start of a value, as plain text.
pub(crate) fn excerpt(value: &Value, chars: usize) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.chars().take(chars).collect(),
        other => other.to_string().chars().take(chars).collect(),
    }
}

/// A row of a sheet whose header is not known yet. Its last cell is never empty.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub line: u64,
    pub cells: Vec<String>,
    pub bytes: usize,
    filled: usize,
}

impl Cells {
    pub fn on_line(line: u64) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    /// Sets a cell, without the differences that come from where it was saved.
    pub fn set(&mut self, column: usize, text: &str) -> Result<(), Message> {
        let text = trimmed(text);
        if text.is_empty() {
            return Ok(());
        }
        self.bytes += text.len();
        self.filled += usize::from(self.cells.get(column).is_none_or(String::is_empty));
        // A stray cell in a spreadsheet's far corner is one more column, and not thousands.
        let columns = if column < SPREADSHEET_COLUMNS {
            self.filled
        } else {
            column
        };
        require_within_limits(self.line, columns, self.bytes)?;
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text.replace("\r\n", "\n");
        Ok(())
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub(super) fn require_within_limits(line: u64, columns: usize, bytes: usize) -> Result<(), Message> {
    let problem = if columns > MAX_COLUMNS {
        message!("file-too-many-columns", max_columns = MAX_COLUMNS)
    } else if bytes > MAX_ROW_BYTES {
        message!("file-row-too-large", mebibytes = MAX_ROW_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(problem.with("line", line.to_string()))
}
