//! Reads a file that has one JSON object on each line.

use std::io::{BufRead, BufReader, ErrorKind};
use std::ops::ControlFlow;

use serde_json::Value;

use super::row::{Row, VisitRow, tidy};
use super::source::{Source, cannot_read};

pub(super) fn read(source: &Source, visit: VisitRow) -> Result<(), String> {
    for (line, text) in (1..).zip(BufReader::new(source.text()?).lines()) {
        let text = text.map_err(|why| match why.kind() {
            ErrorKind::InvalidData => format!("line {line} is not UTF-8 text; save the file in that encoding"),
            _ => cannot_read(why),
        })?;
        let text = tidy(&text);
        if text.is_empty() {
            continue;
        }
        let values = match serde_json::from_str(&text) {
            Ok(Value::Object(values)) => values,
            Err(why) if text.starts_with('{') && !why.is_eof() => {
                return Err(format!("line {line} is not valid JSON at column {}", why.column()));
            }
            _ => {
                return Err(format!(
                    "line {line} is not a whole JSON object; write one object on each line"
                ));
            }
        };
        if visit(Row { line, values })? == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}
