//! An ask, its answer, and when that lands.

pub(crate) mod ask;
pub(crate) mod builtin;
pub(crate) mod clock;
pub(crate) mod cue;
pub(crate) mod hybrid;
pub(crate) mod input;
pub mod open_answer;
pub(crate) mod situation;
pub(crate) mod thinking;
