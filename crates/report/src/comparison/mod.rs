//! What changed between two runs of the same cases.

mod graded_run;
mod pairing;
mod run_comparison;
mod tables;

pub use run_comparison::RunComparison;
