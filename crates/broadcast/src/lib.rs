//! Matches as a spectator sees them: the field, and beside it who is playing, how fast, and what they decided.
//!
//! A [`Show`] plays replays in step. For each frame it gives the fields as scenes and a [`Hud`] of facts, either
//! separately for the page or laid out as one scene for a video. This crate is pure, and knows no game by name.

mod card;
mod hud;
mod layout;
mod show;
mod watcher;

pub use hud::{Card, Ending, Hud, LastMove, Pick, Player, Timing, stopwatch};
pub use layout::{FRAME, MOST_FIELDS, frame};
pub use show::{Probabilities, Show};
