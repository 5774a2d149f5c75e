use shotclock_players::SetupError;

/// One line that names the cause and, where there is one, the mend.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's arguments or files are at fault.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Failed(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::Input(error.0)
    }
}
