//! Reads a file that has one JSON object on each line.

use std::io::{BufRead, BufReader, ErrorKind};
use std::ops::ControlFlow;

use serde_json::Value;
use shotclock_wording::{Message, message};

use super::row::{Row, VisitRow, tidy};
use super::source::{Source, cannot_read};

pub(super) fn read(source: &Source, visit: VisitRow) -> Result<(), Message> {
    for (line, text) in (1..).zip(BufReader::new(source.text()?).lines()) {
        let text = text.map_err(|why| match why.kind() {
            ErrorKind::InvalidData => message!("file-jsonl-not-utf-8", line = line.to_string()),
            _ => cannot_read(why),
        })?;
        let text = tidy(&text);
        if text.is_empty() {
            continue;
        }
        let values = match serde_json::from_str(&text) {
            Ok(Value::Object(values)) => values,
            Err(why) if text.starts_with('{') && !why.is_eof() => {
                return Err(message!(
                    "file-bad-json",
                    line = line.to_string(),
                    column = why.column().to_string()
                ));
            }
            _ => {
                return Err(message!("file-not-an-object", line = line.to_string()));
            }
        };
        if visit(Row { line, values })? == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}
