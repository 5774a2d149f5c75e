//! Runs matches between players, keeps the record, and reports on it.

mod bots;
mod calls;
mod check;
mod drill;
mod error;
mod estimate;
mod field;
mod halt;
mod hybrid;
mod live;
mod options;
mod play;
pub mod report;
mod roster;
mod runner;
mod seat;
mod sequential;
mod setup;
pub mod store;
mod toml_file;
mod verify;
mod warm_up;
mod write;

pub use bots::BotFile;
pub use calls::Caps;
pub use check::{Checkup, check};
pub use error::{Error, Result};
pub use estimate::Estimate;
pub use halt::{Halt, Stop};
pub use options::Options;
pub use roster::{Entrant, Role, Supplies};
pub use runner::{Opened, Progress, Tournament};
pub use setup::{Format, Setup};
pub use verify::{Verification, verified_replay, verify};
pub use write::{Commission, Prompt, Sample, WriteEstimate};
