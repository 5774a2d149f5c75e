//! The run file: one SQLite database, and the only record of a run.

mod combine;
mod journal;
mod lock;
mod reader;
mod records;
mod replica;

pub(crate) use combine::combine;
pub(crate) use journal::{Entry, Journal, Writer};
pub use reader::RunFile;
pub use records::{AskKey, BotRecord, CallRecord, CallReply, MatchRecord, Reading, SeatRecord, Timing};
pub(crate) use records::{CallKey, Outgoing};
pub use replica::{Relay, Replica};

/// "SHOT", which marks a database as a run.
const APPLICATION_ID: i32 = 0x5348_4f54;
const FORMAT_VERSION: i32 = 1;
