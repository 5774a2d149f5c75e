//! The run file: one SQLite database, and the only record of a run.

mod combine;
mod format;
mod journal;
mod lock;
mod new_file;
mod reader;
mod records;
mod replica;

pub(crate) use combine::combine;
pub(crate) use journal::{Entry, Journal, Writer};
pub(crate) use lock::is_locked;
pub(crate) use new_file::write_new_file;
pub use reader::RunFile;
pub use records::{AskKey, BotRecord, CallRecord, CallReply, MatchRecord, Reading, SeatRecord, Timing};
pub(crate) use records::{CallKey, Outgoing, StoredPrices};
pub use replica::{Relay, Replica};
