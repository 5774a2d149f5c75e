//! What each kind of experiment adds to a report.

mod case_cautions;
pub(crate) mod case_findings;
pub(crate) mod cases;
pub mod drill;
mod regret_sources;
pub mod sweep;
pub mod sweep_curves;
pub mod sweep_tolerance;
pub mod tournament;
