//! Writes a run's decisions as lines of JSON, one match at a time. It starts no program and calls no model.

mod asks;
mod decisions;
mod formats;

pub use formats::{ExportFormat, ExportOptions, export};
