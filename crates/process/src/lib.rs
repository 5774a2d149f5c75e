//! Finds and starts programs, blanks keys out of what they write, and makes sure that they end when Shotclock does.
mod conversation;
mod group;
mod own_copy;
mod program;
pub mod redact;
mod running;
mod sandbox;
mod watchdog;

pub use conversation::{Conversation, Silence};
pub use own_copy::{SANDBOX_COMMAND, launch_with, own_copy};
pub use program::Program;
pub use running::{Pipes, Running, Stderr, was_told_to_end};
pub use sandbox::{Ended, Sandbox};
pub use watchdog::{Breach, Limits};
