//! The words and numbers of Shotclock's reports.
//!
//! A report is made of [`Message`]s, each a stable id with some arguments. The files in `languages/` say how each id
//! is worded, so no other crate holds a sentence of a report.
#![warn(missing_docs)]

mod bots;
mod catalogue;
mod errors;
mod labels;
mod message;
mod numbers;
mod text;

pub use bots::forfeits;
pub use catalogue::Language;
pub use errors::translate_error;
pub use labels::{cost, label, some_of};
pub use message::{Argument, Message, Translations};
pub use numbers::{NO_VALUE, count, dollars, millis, number, percent, whole};
pub use text::{joined, list, one_line, shortlist, with_commas};
