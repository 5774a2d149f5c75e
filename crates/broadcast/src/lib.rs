//! Matches as a spectator sees them: the field, and beside it who is playing, how fast, and what they decided.
//!
//! A [`Feed`] watches one match and gives its field and its [`Card`]s, [`frame`] lays those out as one scene, and a
//! [`Show`] plays replays through both. This crate is pure, and knows no game by name.

mod card;
mod feed;
mod hud;
mod layout;
mod show;

pub use hud::{Card, Decision, Hud, Pick, Player, Timing};
pub use layout::{FRAME, MOST_FIELDS, frame};
pub use show::Show;
