//! Opens a response that is the model's own doing, whether it holds a reply or a failure.

use serde_json::Value;
use shotclock_core::Failure;
use shotclock_core::call::{Delivery, Response};
use shotclock_wording::message;

use super::flaw::Flaw;
use crate::call::MAX_REPLY_BYTES;
use crate::fault::{ServerError, model_failure};
use crate::json::parse_json;

/// The JSON that a server or a program sent, or the model's failure if there is none to read.
pub(crate) fn delivered(response: &Response) -> Result<Value, Flaw> {
    let body = &response.body;
    match response.delivery {
        Delivery::TimedOut => {
            let limit = humantime::format_duration(response.latency).to_string();
            let note = message!("reply-timed-out", limit);
            return Err(Flaw::new(Failure::Timeout, response.words_after(note)));
        }
        Delivery::Oversized => {
            let note = message!("reply-oversized", size = MAX_REPLY_BYTES as u64 >> 20);
            return Err(Flaw::new(Failure::Truncated, note));
        }
        Delivery::Exited => return Err(Flaw::new(Failure::Crashed, response.words())),
        _ => {}
    }
    let reply = parse_json(body);
    if let Some(error) = ServerError::find(response, reply.as_ref().unwrap_or(&Value::Null)) {
        let why = &error.message;
        match model_failure(&error) {
            Some(Failure::Truncated) => return Err(Flaw::out_of_tokens()),
            Some(Failure::Refused) => return Err(Flaw::refused(why)),
            Some(failure) => return Err(Flaw::new(failure, message!("reply-rejected", why))),
            None if response.delivery.is_rejection() => {
                return Err(Flaw::new(Failure::Refused, message!("request-rejected", why)));
            }
            None => {}
        }
    }
    reply.ok_or_else(|| Flaw::unparsable(message!("reply-not-json", body)))
}
