//! Splits text into rows and cells. Unlike the usual CSV libraries, it refuses a broken quote and never reads past it.

use std::io::BufRead;

use shotclock_wording::{Message, message};

use super::row::{Cells, require_within_limits};
use super::source::{cannot_read, text_of};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    /// A quote is a character like any other.
    None,
    /// A cell that starts with a quote must end with one.
    AtStart,
    /// No other cell may hold a quote either.
    Strict,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    BeforeCell,
    InBareCell,
    InQuotes,
    /// The last quote ends the cell, unless another follows.
    AtQuote,
    AfterQuotes,
}

/// The rows that hold anything.
pub(super) struct Rows<R> {
    bytes: std::io::Bytes<R>,
    separator: u8,
    quoting: Quoting,
    line: u64,
    last_byte: u8,
    has_ended: bool,
}

impl<R: BufRead> Rows<R> {
    pub fn new(text: R, separator: u8, quoting: Quoting) -> Self {
        Self {
            bytes: text.bytes(),
            separator,
            quoting,
            line: 1,
            last_byte: 0,
            has_ended: false,
        }
    }

    /// Every kind of line break comes as `\n`.
    fn next_byte(&mut self) -> Result<Option<u8>, Message> {
        let Some(byte) = self.bytes.next().transpose().map_err(cannot_read)? else {
            self.has_ended = true;
            return Ok(None);
        };
        match (std::mem::replace(&mut self.last_byte, byte), byte) {
            (b'\r', b'\n') => self.next_byte(),
            (_, b'\r' | b'\n') => {
                self.line += 1;
                Ok(Some(b'\n'))
            }
            _ => Ok(Some(byte)),
        }
    }

    fn read_row(&mut self) -> Result<Cells, Message> {
        let mut row = Cells::on_line(self.line);
        let mut bytes_read = 0;
        let mut cell = Vec::new();
        for column in 0.. {
            let ends_row = self.read_cell(&mut cell, row.line, &mut bytes_read)?;
            row.set(column, text_of(&cell, row.line)?)?;
            cell.clear();
            if ends_row {
                break;
            }
        }
        Ok(row)
    }

    /// Returns whether the cell ends its row.
    fn read_cell(&mut self, cell: &mut Vec<u8>, row_line: u64, bytes_read: &mut usize) -> Result<bool, Message> {
        let first_line = self.line;
        let on_line = |problem: Message| Err(problem.with("line", first_line.to_string()));
        let mut place = Place::BeforeCell;
        while let Some(byte) = self.next_byte()? {
            *bytes_read += 1;
            if let Err(too_large) = require_within_limits(row_line, 0, *bytes_read) {
                return if self.line > first_line {
                    on_line(message!("file-open-quote"))
                } else {
                    Err(too_large)
                };
            }
            place = match (place, byte) {
                (Place::InQuotes, b'"') => Place::AtQuote,
                (Place::InQuotes, _) | (Place::AtQuote, b'"') => {
                    cell.push(byte);
                    Place::InQuotes
                }
                _ if byte == self.separator || byte == b'\n' => return Ok(byte == b'\n'),
                (Place::BeforeCell, b' ') => Place::BeforeCell,
                (Place::BeforeCell, b'"') if self.quoting != Quoting::None => Place::InQuotes,
                (Place::AtQuote | Place::AfterQuotes, b' ') => Place::AfterQuotes,
                (Place::AtQuote | Place::AfterQuotes, _) => return on_line(message!("file-broken-quote")),
                (_, b'"') if self.quoting == Quoting::Strict => return on_line(message!("file-broken-quote")),
                _ => {
                    cell.push(byte);
                    Place::InBareCell
                }
            };
        }
        if place == Place::InQuotes {
            on_line(message!("file-open-quote"))
        } else {
            Ok(true)
        }
    }
}

impl<R: BufRead> Iterator for Rows<R> {
    type Item = Result<Cells, Message>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let row = self.read_row();
            if row.as_ref().map_or(true, |row| !row.cells.is_empty()) {
                return Some(row);
            }
        }
        None
    }
}
