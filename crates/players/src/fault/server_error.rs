//! Reads an error out of a response, in any of the layouts that servers use.

use std::time::Duration;

use serde_json::Value;
use shotclock_core::call::{Delivery, Response};
use shotclock_wording::{Message, message};

use crate::json::{items, parse_json};
use crate::text::one_line;

/// The places in an error where a server may put a code.
const CODE_POINTERS: &[&str] = &[
    "/type",
    "/code",
    "/status",
    "/status_code",
    "/error_type",
    "/innererror/code",
    "/details/error_code",
    "/metadata/reason",
    "/metadata/error_type",
];

pub(crate) struct ServerError {
    /// The HTTP status. For an error inside a 200, it is the status that the error names, if it names one.
    pub status: Option<u16>,
    /// The server's words, with those of any host behind it.
    pub message: String,
    /// The request's field that the server objects to. It is empty if it names none.
    pub parameter: String,
    /// Every code in the error, in lower case.
    pub codes: Vec<String>,
    /// The codes in an error that a gateway passed on from a host.
    pub host_codes: Vec<String>,
    /// How long the server asks its client to wait.
    pub wait: Option<Duration>,
}

impl ServerError {
    /// Finds the error in a response whose parsed body is `reply`.
    pub fn find(response: &Response, reply: &Value) -> Option<Self> {
        let Delivery::Http(http_status) = response.delivery else {
            return None;
        };
        // Google's compatible endpoint wraps its errors in an array.
        let reply = reply.get(0).unwrap_or(reply);
        let (error, status) = if (200..300).contains(&http_status) {
            // A gateway that has already sent a 200 can only report its host's failure in the body.
            let error = nested_error(reply)?;
            let mut named = codes_in(error).into_iter().filter_map(|code| code.parse().ok());
            (error, named.find(|status| (400..600).contains(status)))
        } else {
            let error = nested_error(reply).or(reply.get("detail"));
            (error.unwrap_or(reply), Some(http_status))
        };
        let host_error = host_error(error);
        let mut message = message_in(error).unwrap_or_else(|| response.body.clone());
        if let Some(details) = metadata_text(error, &host_error) {
            message = format!("{message} ({details})");
        }
        Some(Self {
            status,
            message,
            parameter: error["param"].as_str().unwrap_or_default().to_owned(),
            codes: codes_in(error),
            host_codes: codes_in(&host_error),
            wait: response.retry_after.or_else(|| wait_in(error)),
        })
    }

    /// The error as one line for the user.
    pub fn summary(&self) -> Message {
        let mut status = match self.status {
            Some(status) => Message::verbatim(format!("HTTP {status}")),
            None => message!("fault-inside-200"),
        };
        if !self.parameter.is_empty() {
            status = message!("fault-parameter", status, name = one_line(&self.parameter));
        }
        match one_line(&self.message).trim_end_matches([':', '.']) {
            "" => status,
            words => message!("fault-words", status, words),
        }
    }
}

fn nested_error(reply: &Value) -> Option<&Value> {
    // Some servers send an empty `error` with every good reply.
    let says_something = |error: &&Value| match error {
        Value::String(text) => !text.is_empty(),
        Value::Object(fields) => fields.values().any(|it| !it.is_null() && *it != "" && *it != 0),
        _ => false,
    };
    let usual = [&reply["error"], &reply["choices"][0]["error"]];
    // MiniMax reports every outcome here, with 0 for success.
    let minimax = Some(&reply["base_resp"]).filter(|outcome| outcome["status_code"].as_u64() > Some(0));
    usual.into_iter().find(says_something).or(minimax)
}

fn codes_in(error: &Value) -> Vec<String> {
    let mut values = Vec::from_iter(CODE_POINTERS.iter().filter_map(|pointer| error.pointer(pointer)));
    for detail in items(&error["details"]) {
        values.push(&detail["reason"]);
        values.extend(items(&detail["violations"]).iter().map(|it| &it["quotaId"]));
    }
    let as_code = |value: &Value| match value {
        Value::String(code) => Some(code.to_lowercase()),
        Value::Number(code) => Some(code.to_string()),
        _ => None,
    };
    values.into_iter().filter_map(as_code).collect()
}

fn message_in(error: &Value) -> Option<String> {
    match error {
        Value::String(text) => Some(text.clone()),
        Value::Array(problems) => Some(problems.iter().filter_map(message_in).collect::<Vec<_>>().join("; ")),
        _ => {
            let fields = ["message", "msg", "detail", "status_msg", "error_type"];
            let text = fields.iter().find_map(|field| message_in(error.get(field)?))?;
            let place = error.get("loc").map(|place| format!(" at {place}")).unwrap_or_default();
            // Groq returns the output that failed its check.
            let output = error["failed_generation"].as_str().map(|output| format!(" ({output})"));
            Some(text + &place + &output.unwrap_or_default())
        }
    }
}

/// The host's own error, which OpenRouter passes on as text. It is null if there is none.
fn host_error(error: &Value) -> Value {
    let raw = &error["metadata"]["raw"];
    let parsed = raw.as_str().and_then(parse_json).unwrap_or_else(|| raw.clone());
    let parsed = parsed.get(0).unwrap_or(&parsed);
    nested_error(parsed).unwrap_or(parsed).clone()
}

/// OpenRouter's message is often just "Provider returned error", and the real cause is in `metadata`.
fn metadata_text(error: &Value, host_error: &Value) -> Option<String> {
    let mut metadata = error["metadata"].as_object()?.clone();
    if let Some(host_message) = message_in(host_error) {
        let host = error["metadata"]["provider_name"].as_str().unwrap_or("the host");
        return Some(format!("{host} said: {host_message}"));
    }
    metadata.retain(|name, value| name != "headers" && !value.is_null());
    (!metadata.is_empty()).then(|| Value::Object(metadata).to_string())
}

/// Google and OpenRouter may give the wait in the body.
fn wait_in(error: &Value) -> Option<Duration> {
    let mut details = items(&error["details"]).iter();
    let google = details.find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s'));
    let seconds = google.or(error["metadata"]["headers"]["Retry-After"].as_str())?;
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
}
