//! The exit codes.

use shotclock_core::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    /// The command worked, and what it found is not good enough.
    FallsShort = 3,
    /// The command worked, and the cases are too few to tell.
    Undecided = 4,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if matches!(error, Error::Input(_)) {
            Self::BadInput
        } else {
            Self::Failed
        }
    }
}
