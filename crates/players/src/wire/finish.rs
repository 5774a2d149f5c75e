//! The table of reasons that chat servers give for the end of a reply.
//!
//! Gateways pass one API's reasons through another, so all the APIs share it.

use shotclock_core::Failure;

use crate::reply::Flaw;
use crate::wire::api::Shape;

/// Why a reply ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finish {
    /// The model had finished.
    Complete,
    OutOfTokens,
    /// The model or its safety filter declined.
    Refused,
    /// The server failed, which is not the model's doing.
    Interrupted,
    Unknown,
}

impl Finish {
    pub fn of(reason: &str) -> Self {
        match reason.to_lowercase().as_str() {
            "stop" | "end_turn" | "eos" | "stop_sequence" => Self::Complete,
            "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" | "continuation" => {
                Self::OutOfTokens
            }
            "content_filter" | "refusal" | "sensitive" | "safety" | "image_safety" | "recitation" | "language"
            | "blocklist" | "prohibited_content" | "spii" | "escalation" | "model_armor" => Self::Refused,
            "error" | "network_error" | "server_error" | "insufficient_system_resource" | "abort" | "aborted" => {
                Self::Interrupted
            }
            _ => Self::Unknown,
        }
    }
}

/// The shape of a reply that ended for this reason.
pub(super) fn shape(reason: &str) -> Shape {
    if Finish::of(reason) == Finish::Interrupted {
        Shape::Interrupted(reason.to_owned())
    } else {
        Shape::Complete
    }
}

/// Returns the text of a reply that ended for this reason, unless that reason is a failure.
pub(super) fn text_if_complete(reason: &str, text: String) -> Result<String, Flaw> {
    match Finish::of(reason) {
        Finish::Complete => Ok(text),
        Finish::OutOfTokens => Err(Flaw::out_of_tokens()),
        Finish::Refused => Err(Flaw::refused(&format!("{reason} {text}"))),
        Finish::Interrupted | Finish::Unknown => Err(Flaw::new(
            Failure::Unparsable,
            format!("the reply stopped with `{reason}`"),
        )),
    }
}
