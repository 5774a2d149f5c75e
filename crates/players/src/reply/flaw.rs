//! A failure of the model's own, with what to tell the user.

use shotclock_core::Failure;
use shotclock_wording::{Argument, Message, message};

/// The English note of an unparsable or off-menu reply is quoted to the model when a plan is asked for again. Rewording
/// such a note changes that request, and so a resumed run would pay for it a second time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flaw {
    pub failure: Failure,
    pub note: Message,
}

impl Flaw {
    pub fn new(failure: Failure, note: Message) -> Self {
        Self { failure, note }
    }

    pub fn unparsable(note: Message) -> Self {
        Self::new(Failure::Unparsable, note)
    }

    pub fn out_of_tokens() -> Self {
        Self::new(Failure::Truncated, message!("reply-out-of-tokens"))
    }

    pub fn refused(why: impl Into<Argument>) -> Self {
        Self::new(Failure::Refused, message!("reply-refused", why))
    }
}
