//! Runs matches between players, keeps the record, and reports on it.

mod bots;
mod calls;
mod check;
mod error;
mod estimate;
mod halt;
mod options;
mod play;
pub mod report;
mod roster;
mod runner;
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
pub use setup::Setup;
pub use verify::{Verification, verified_replay, verify};
pub use write::{Commission, Prompt, Sample, WriteEstimate};
