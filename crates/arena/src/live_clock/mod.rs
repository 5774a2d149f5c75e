//! Plays a match against the wall clock.
//!
//! The world keeps its schedule on a thread of its own. Asks go out through one queue and replies come back through
//! another, so it waits for no player and no disk.

mod link;
mod players;
mod timekeeper;
mod world;

pub(crate) use players::play;
