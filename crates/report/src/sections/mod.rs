//! What each kind of experiment adds to a report.

pub(crate) mod breakdowns;
mod by_label;
pub(crate) mod calibration;
pub(crate) mod case_cautions;
pub(crate) mod case_findings;
pub(crate) mod case_index;
pub(crate) mod case_rows;
pub(crate) mod cases;
pub(crate) mod disputes;
pub mod drill;
pub(crate) mod mistakes;
mod regret_sources;
pub(crate) mod section;
pub(crate) mod shortlist;
pub(crate) mod simulator;
pub mod sweep;
pub mod sweep_curves;
pub mod sweep_tolerance;
pub mod tournament;
