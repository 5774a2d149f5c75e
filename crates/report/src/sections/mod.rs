//! What each kind of experiment adds to a report.

pub mod drill;
pub mod sweep;
pub mod sweep_curves;
pub mod tournament;
