//! Turns Rust's values and errors into Python's.

use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use shotclock_core::Error;
use shotclock_wording::Message;

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(why) => PyValueError::new_err(why.to_string()),
        Error::Failed(why) => PyRuntimeError::new_err(why.to_string()),
    }
}

pub fn value_error(why: impl Into<Message>) -> PyErr {
    exception(Error::Input(why.into()))
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
