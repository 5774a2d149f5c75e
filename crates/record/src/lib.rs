//! The run file: one SQLite database, which is the only record of a run.
//!
//! A [`Writer`] adds to it through a [`Journal`], and a [`RunFile`] reads it. Nothing here plays a match, starts a
//! program or calls a model.
mod ask_time;
mod bills;
mod bot_file;
mod call_log;
mod call_rows;
mod caps;
mod case_answers;
mod combine;
mod commit;
mod database;
mod entry;
mod format;
mod graded;
mod header;
mod hybrid;
mod journal;
mod judging;
mod lock;
mod match_rows;
mod merge;
mod new_file;
mod removal;
mod replica;
mod run_file;
mod schedule;
mod setup;
mod shard;
mod source;
mod texts;
mod writer;

pub use ask_time::{NOT_READY, is_waited_for, time_of_ask};
pub use bills::{Bills, Charges, Cost};
pub use bot_file::{BotFile, Signature, prompts_differ};
pub use call_log::CallLog;
pub use call_rows::{AskKey, CallKey, CallRecord, CallReply, Outgoing, StoredPrices};
pub use caps::Caps;
pub use commit::Relay;
pub use entry::Entry;
pub use graded::GradedRecord;
pub use header::Header;
pub use hybrid::Hybrid;
pub use journal::{Journal, WriteFailure};
pub use judging::CaseLabels;
pub use lock::is_being_written;
pub use match_rows::{BotRecord, MatchRecord, Reading, SeatRecord, Timing};
pub use merge::merge;
pub use new_file::write_new_file;
pub use replica::Replica;
pub use run_file::{Origin, RunFile};
pub use schedule::ScheduledMatch;
pub use setup::{Entrant, HUMAN, HYBRID_KINDS, LEARNED, RACE, Setup, Stage, Training, is_free};
pub use shard::Shard;
pub use source::TaskSource;
pub use writer::Writer;
