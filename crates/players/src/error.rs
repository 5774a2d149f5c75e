//! The error for a player that cannot be set up.

/// A player cannot be set up. The text is one line that gives the cause and how to fix it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

impl From<SetupError> for shotclock_core::Error {
    fn from(error: SetupError) -> Self {
        Self::Input(error.0)
    }
}
