//! Opens a response that is the model's own doing, whether it holds a reply or a failure.

use serde_json::Value;
use shotclock_core::Failure;

use crate::call::{Delivery, MAX_REPLY_BYTES, Response};
use crate::fault::cause::{Cause, cause_of};
use crate::fault::server_error::ServerError;
use crate::json;
use crate::reply::Flaw;

/// The JSON that a server or a program sent, or the model's failure if there is none to read.
pub(crate) fn delivered(response: &Response) -> Result<Value, Flaw> {
    let body = &response.body;
    match response.delivery {
        Delivery::TimedOut => {
            let limit = humantime::format_duration(response.latency);
            let note = format!("no reply came within {limit}; `timeout` sets the limit. {body}");
            return Err(Flaw::new(Failure::Timeout, note));
        }
        Delivery::Oversized => {
            return Err(Flaw::new(
                Failure::Truncated,
                format!("the reply was over {} MiB", MAX_REPLY_BYTES >> 20),
            ));
        }
        Delivery::Exited => return Err(Flaw::new(Failure::Crashed, body)),
        _ => {}
    }
    let reply = json::parse(body);
    if let Some(error) = ServerError::find(response, reply.as_ref().unwrap_or(&Value::Null)) {
        let rejected = |failure, what| Flaw::new(failure, format!("the server rejected {what}: {}", error.message));
        match cause_of(&error) {
            Some(Cause::Model(Failure::Truncated)) => return Err(Flaw::out_of_tokens()),
            Some(Cause::Model(Failure::Refused)) => return Err(Flaw::refused(&error.message)),
            Some(Cause::Model(failure)) => return Err(rejected(failure, "the model's output")),
            _ if response.delivery.is_rejection() => return Err(rejected(Failure::Refused, "the request")),
            _ => {}
        }
    }
    reply.ok_or_else(|| Flaw::new(Failure::Unparsable, format!("not JSON: {body}")))
}
