//! How a game is shown and controlled, as data, so that a viewer need not know the game's name.

use serde::Serialize;

/// How a viewer arranges a game's fields and players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One field lies between two opponents.
    HeadToHead,
    /// Each player has a field of its own, and they are shown next to each other.
    SideBySide,
    /// One player's field is shown, with the others on it as ghosts.
    Race,
}

/// What the two numbers of a person's [`Control`](crate::Control) mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Controls {
    /// They are a point on the field in px, from the middle of the picture, with y upwards.
    Pointer,
    /// The first is -1 for left, 0 to stop, 1 to walk or 2 to sprint. The second is 1 while the jump key is held.
    RunAndJump,
}
