//! Finds and starts the user's programs, and makes sure that they end when Shotclock does.
#![warn(missing_docs)]

mod conversation;
mod group;
mod program;

pub use conversation::{Conversation, Silence};
pub use group::join_new_group;
#[cfg(unix)]
pub use group::keeper;
pub use program::{CURLY_QUOTES, Program};
