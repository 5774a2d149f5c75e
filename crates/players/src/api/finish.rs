//! The table of reasons that chat servers give for the end of a reply.
//!
//! Gateways pass one API's reasons through another, so all the APIs share it.

use shotclock_wording::message;

use super::interface::Shape;
use crate::reply::Flaw;

/// The shape of a reply that ended for this reason. Only the server's own failures interrupt it.
pub(super) fn shape_at_finish(reason: &str) -> Shape {
    match reason.to_lowercase().as_str() {
        "error" | "network_error" | "server_error" | "insufficient_system_resource" | "abort" | "aborted" => {
            Shape::Interrupted(reason.to_owned())
        }
        _ => Shape::Complete,
    }
}

/// The model's failure, if a reply with this text ended for a reason that is known to be one.
pub(super) fn flaw_at_finish(reason: &str, text: &str) -> Option<Flaw> {
    match reason.to_lowercase().as_str() {
        "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" | "continuation" => {
            Some(Flaw::out_of_tokens())
        }
        "content_filter" | "refusal" | "sensitive" | "safety" | "image_safety" | "recitation" | "language"
        | "blocklist" | "prohibited_content" | "spii" | "escalation" | "model_armor" => {
            Some(Flaw::refused(format!("{reason} {text}")))
        }
        _ => None,
    }
}

/// Returns the text of a reply that ended for this reason, if the reason says that the model had finished.
pub(super) fn text_if_complete(reason: &str, text: String) -> Result<String, Flaw> {
    match reason.to_lowercase().as_str() {
        "stop" | "end_turn" | "tool_use" | "eos" | "stop_sequence" => Ok(text),
        _ => Err(flaw_at_finish(reason, &text).unwrap_or(Flaw::unparsable(message!("reply-stopped", reason)))),
    }
}
