//! The errors that reach users.

/// One line that names the cause and, where there is one, how to fix it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The user's arguments or files are at fault.
    #[error("{0}")]
    Input(String),
    /// Something else went wrong.
    #[error("{0}")]
    Failed(String),
}

/// A result whose error is for the user to read.
pub type Result<T, E = Error> = std::result::Result<T, E>;
