//! Reads JSON objects, which are one on each line, or the items of one array.

use std::borrow::Cow;
use std::io::BufRead;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;
use shotclock_wording::{Message, message};

use super::row::MAX_ROW_BYTES;
use super::row::{Row, VisitRow, require_within_limits, trimmed};
use super::source::{cannot_read, text_of};

/// A whole number with fewer digits fits in 64 bits.
const LONG_NUMBER_DIGITS: usize = 19;

pub(super) fn read(mut text: impl BufRead, visit: VisitRow) -> Result<(), Message> {
    let is_array = text
        .fill_buf()
        .map_err(cannot_read)?
        .trim_ascii_start()
        .starts_with(b"[");
    let mut items = Items {
        text,
        line: 1,
        depth: 0,
    };
    while let Some((line, item)) = if is_array {
        items.next_item()?
    } else {
        items.next_line()?
    } {
        let item = trimmed(text_of(&item, line)?);
        if !item.is_empty() && visit(parse(item, line)?)? == ControlFlow::Break(()) {
            break;
        }
    }
    Ok(())
}

/// Cuts the text into lines or, in an array, into its items, so that only one is in memory.
struct Items<R> {
    text: R,

    line: u64,
    depth: isize,
}

impl<R: BufRead> Items<R> {
    fn next_line(&mut self) -> Result<Option<(u64, Vec<u8>)>, Message> {
        let (line, mut bytes) = (self.line, Vec::new());
        self.line += 1;
        self.text
            .by_ref()
            .take(MAX_ROW_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes)
            .map_err(cannot_read)?;
        require_within_limits(line, 0, bytes.len())?;
        Ok((!bytes.is_empty()).then_some((line, bytes)))
    }

    /// Returns the next item, which may be blank, with the line that it starts on.
    fn next_item(&mut self) -> Result<Option<(u64, Vec<u8>)>, Message> {
        let mut item = Vec::new();
        let mut first_line = self.line;
        let (mut is_in_string, mut is_escaped) = (false, false);
        for byte in self.text.by_ref().bytes() {
            let byte = byte.map_err(cannot_read)?;
            self.line += u64::from(byte == b'\n');
            if item.is_empty() && byte.is_ascii_whitespace() {
                first_line = self.line;
                continue;
            }
            let ends_item = match byte {
                _ if is_in_string => {
                    is_in_string = is_escaped || byte != b'"';
                    is_escaped = !is_escaped && byte == b'\\';
                    false
                }
                _ => {
                    is_in_string = byte == b'"';
                    self.depth += isize::from(b"[{".contains(&byte)) - isize::from(b"]}".contains(&byte));
                    matches!((byte, self.depth), (b'[' | b',', 1) | (b']', 0))
                }
            };
            if ends_item {
                return Ok(Some((first_line, item)));
            }
            item.push(byte);
            require_within_limits(first_line, 0, item.len())?;
        }
        if self.depth != 0 {
            return Err(message!("file-array-cut-short", line = first_line.to_string()));
        }
        Ok((!item.is_empty()).then_some((first_line, item)))
    }
}

fn parse(item: &str, line: u64) -> Result<Row, Message> {
    let item = with_long_integers_quoted(item);
    let why = match serde_json::from_str(&item) {
        Ok(Value::Object(values)) => {
            require_within_limits(line, values.len(), 0)?;
            return Ok(Row { line, values });
        }
        Err(why) if item.starts_with('{') && !why.is_eof() => why,
        _ => return Err(message!("file-not-an-object", line = line.to_string())),
    };
    let at_fault = item
        .lines()
        .nth(why.line() - 1)
        .and_then(|text| text.get(why.column().saturating_sub(1)..));
    let problem = match at_fault.is_some_and(|text| text.starts_with("NaN") || text.starts_with("Infinity")) {
        true => message!("file-json-nan"),
        false => message!("file-bad-json", column = why.column().to_string()),
    };
    Err(problem.with("line", (line + why.line() as u64 - 1).to_string()))
}

/// A whole number that is too long for 64 bits would be rounded, so it is kept as text.
fn with_long_integers_quoted(item: &str) -> Cow<'_, str> {
    // Strings are matched too, so that no digits are found inside one.
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:\\.|[^"\\])*"|-?[0-9][0-9.eE+-]*"#).expect("the pattern is valid"));
    if item
        .as_bytes()
        .split(|byte| !byte.is_ascii_digit())
        .all(|digits| digits.len() < LONG_NUMBER_DIGITS)
    {
        return item.into();
    }
    TOKEN.replace_all(item, |token: &Captures| {
        let token = &token[0];
        let is_whole = token.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let fits = token.parse::<i64>().is_ok() || token.parse::<u64>().is_ok();
        if is_whole && !fits {
            format!("\"{token}\"")
        } else {
            token.to_owned()
        }
    })
}
