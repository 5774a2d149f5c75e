//! The errors that reach users.

use shotclock_wording::Message;

/// One line that names the cause and, where there is one, how to fix it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The user's arguments or files are at fault.
    #[error("{0}")]
    Input(Message),
    #[error("{0}")]
    Failed(Message),
}

impl From<Error> for Message {
    fn from((Error::Input(why) | Error::Failed(why)): Error) -> Self {
        why
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
