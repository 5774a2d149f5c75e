//! JavaScript bots: finding their files, playing them in sandboxes, and having models write them.
//!
//! A game describes its side of that in a [`BotSupport`](shotclock_core::BotSupport). Nothing here schedules a run.
#![warn(missing_docs)]

mod bot;
mod files;
mod play;
mod prompt;
mod write;

pub use bot::{Bot, Loaded, vet};
pub use files::{EXAMPLE_KIND, FILE_KIND, locate, read_bot};
pub use play::BotRunner;
pub use prompt::Prompt;
pub use shotclock_players::bot::{COMMAND, Engine, launch_with, serve};
pub use write::{WriteEstimate, WriteJob, WrittenBot};
