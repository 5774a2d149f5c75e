//! `shotclock._native`: what the Python package in python/ is built on. Structured values cross as JSON.

mod arguments;
mod convert;
mod duel;
mod observe;
mod play;
mod read;
mod solo;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arguments::is_file_of_cases;
    #[pymodule_export]
    use super::read::{calls, cases, compare, export, merge, report, verify};
    #[pymodule_export]
    use super::{duel::Duel, launch_with, main, play::Plan, play::Replica, solo::Batch};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs a command line, and returns its exit code.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| shotclock::main(args))
}

#[pyfunction]
fn launch_with(program: PathBuf, arguments: Vec<String>) {
    shotclock_tasks::use_python(program.clone());
    shotclock_bots::launch_with(program, arguments);
}
