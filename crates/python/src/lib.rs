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
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(launch_with, module)?)?;
    module.add_function(wrap_pyfunction!(read::report, module)?)?;
    module.add_function(wrap_pyfunction!(read::calls, module)?)?;
    module.add_function(wrap_pyfunction!(read::cases, module)?)?;
    module.add_function(wrap_pyfunction!(read::verify, module)?)?;
    module.add_function(wrap_pyfunction!(read::export, module)?)?;
    module.add_function(wrap_pyfunction!(read::merge, module)?)?;
    module.add_class::<play::Plan>()?;
    module.add_class::<play::Replica>()?;
    module.add_class::<solo::Batch>()?;
    module.add_class::<duel::Duel>()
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
