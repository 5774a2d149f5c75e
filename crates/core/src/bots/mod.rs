//! What a game needs in order to be played by JavaScript bots.

pub(crate) mod reply;
pub(crate) mod support;
