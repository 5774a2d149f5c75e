//! Finds and starts programs, blanks keys out of what they write, and makes sure that they end when Shotclock does.
#![warn(missing_docs)]

mod conversation;
mod group;
mod program;
pub mod redact;
mod running;

pub use conversation::{Conversation, Silence};
pub use program::{CURLY_QUOTES, Program};
pub use running::{Pipes, Running, Stderr, was_told_to_end};
