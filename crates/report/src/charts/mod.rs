//! Charts, as scenes that any format can show.

pub(crate) mod by_deadline;
pub(crate) mod chart;
pub(crate) mod common;
pub(crate) mod plot;
