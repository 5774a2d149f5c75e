//! The words and numbers of Shotclock's reports.
//!
//! A report is made of [`Message`]s, each a stable id with some arguments. The files in `languages/` say how each id
//! is worded, so no other crate holds a sentence of a report.
mod bots;
mod catalogue;
mod labels;
mod message;
mod numbers;
mod text;

pub use bots::forfeits;
pub use catalogue::Language;
pub use labels::{cost, failure, label, option_text, some_of};
pub use message::{Argument, Message, Translations, Worded};
pub use numbers::{NO_VALUE, count, dollars, figure, millis, number, percent, whole};
pub use text::{CURLY_QUOTES, joined, list, one_line, shortlist, with_commas};
