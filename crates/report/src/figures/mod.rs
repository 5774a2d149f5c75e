//! The figures that are read from a run.

pub(crate) mod answers;
pub(crate) mod bot_standing;
pub(crate) mod experiment;
pub(crate) mod latency;
pub(crate) mod match_line;
pub(crate) mod provenance;
pub(crate) mod standing;
pub(crate) mod summary;
pub(crate) mod tally;
pub(crate) mod usage;
