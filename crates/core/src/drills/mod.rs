//! Grading single positions of a game.

pub(crate) mod drill;
pub(crate) mod drill_task;
pub(crate) mod position;
