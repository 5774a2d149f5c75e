//! JavaScript bots: finding their files, playing them in sandboxes, and having models write them.
//!
//! A game describes its side of that in a [`BotSupport`](shotclock_core::BotSupport). Nothing here schedules a run.
mod bot;
mod files;
mod play;
mod prompt;
mod sandbox;
mod write;

pub use bot::{Bot, Loaded, vet};
pub use files::{EXAMPLE_KIND, FILE_KIND, locate, read_bot};
pub use play::BotRunner;
pub use prompt::Prompt;
pub use sandbox::{Engine, serve};
pub use shotclock_process::{SANDBOX_COMMAND as COMMAND, launch_with};
pub use write::{WriteEstimate, WriteJob, WrittenBot};
