//! What every task has, and what a run keeps of its episodes.

pub(crate) mod breakdown;
pub(crate) mod case_grading;
pub(crate) mod cases;
pub(crate) mod episode_log;
pub(crate) mod metric;
pub(crate) mod near_copies;
pub(crate) mod outcome;
pub(crate) mod pacing;
pub(crate) mod replay;
pub(crate) mod role;
pub(crate) mod settings;
pub(crate) mod simulation;
pub(crate) mod task;
