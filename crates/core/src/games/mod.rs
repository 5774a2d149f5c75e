//! A game as a deterministic state machine, and its matches.

pub(crate) mod capability;
pub(crate) mod game;
pub(crate) mod game_match;
pub(crate) mod game_task;
pub(crate) mod playback;
pub(crate) mod rules;
pub(crate) mod serve_pace;
pub(crate) mod stepper;
