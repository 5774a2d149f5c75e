//! Tells a provider's faults from a model's, and those that pass from those that do not.
//!
//! The verdict rests on statuses and structured codes, since providers word a rate limit and an empty account alike.
//! Prose only chooses the advice.

use std::time::Duration;

use serde_json::Value;

use crate::endpoint::{Endpoint, is_loopback};
use crate::reply::one_line;
use crate::{Delivery, Fault, Response};

const BILLING: &str = "this is about billing, not rate: add credit or raise the spend limit";
const SPENT: [&str; 6] = [
    "insufficient_quota",
    "credit_balance_exhausted",
    "usage_limit_exceeded",
    "spend_limit_exceeded",
    "spend_limit_reached",
    "billing_error",
];

/// `reply` is the parsed body, and `is_whole` says whether that has the shape of this API's replies.
pub(crate) fn classify(endpoint: &Endpoint, response: &Response, reply: &Value, is_whole: bool) -> Option<Fault> {
    let passing = |reason: String| Some(Fault::Passing { reason: one_line(&reason), wait: None, throttled: false });
    // Google's compatible endpoint wraps its errors in an array.
    let reply = reply.get(0).unwrap_or(reply);
    let error = [&reply["error"], &reply["choices"][0]["error"]].into_iter().find(|error| !error.is_null());
    let (server, body) = (endpoint.url.origin().ascii_serialization(), &response.body);
    let status = match (response.delivery, error) {
        (Delivery::Unreachable, _) if is_loopback(&endpoint.url) => {
            return passing(format!("cannot reach {server}: {body}; is the server running?"));
        }
        (Delivery::Unreachable, _) => return passing(format!("cannot reach {server}: {body}")),
        (Delivery::Dropped, _) => return passing(format!("the connection to {server} broke: {body}")),
        // A gateway that has already said 200 puts its upstream's status in the body.
        (Delivery::Http(200..300), Some(error)) => {
            let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
            code.filter(|code| (400..600).contains(code)).unwrap_or(502) as u16
        }
        (Delivery::Http(200..300), None) if !is_whole => {
            return passing(format!("malformed reply from {server} (is `url` right?): {body}"));
        }
        (Delivery::Http(status), _) if !(200..300).contains(&status) => status,
        _ => return None,
    };
    let error = error.or(reply.get("detail")).unwrap_or(reply);
    let message = message(error).unwrap_or_else(|| body.clone());
    let param = error["param"].as_str().map(|param| format!(" (parameter `{param}`)")).unwrap_or_default();
    let said = one_line(&format!("HTTP {status}{param}: {message}"));
    let said = said.trim_end_matches([':', '.']);
    let details = || error["details"].as_array().into_iter().flatten();
    let codes = [&error["type"], &error["code"], &error["error_type"], &error["details"]["error_code"]];
    let codes: Vec<_> = codes.into_iter().chain(details().map(|d| &d["reason"])).filter_map(Value::as_str).collect();
    let mut quotas = details().flat_map(|detail| detail["violations"].as_array().into_iter().flatten());
    let mend = match status {
        _ if status == 402 || codes.iter().any(|code| SPENT.iter().any(|spent| code.ends_with(spent))) => BILLING,
        429 if quotas.any(|quota| quota["quotaId"].as_str().is_some_and(|id| id.contains("PerDay"))) => {
            "the daily quota is spent: raise it, or go on tomorrow"
        }
        408 | 409 | 429 | 500 | 502.. => {
            let hint = details().find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok());
            let wait = response.retry_after.or(hint.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
            return Some(Fault::Passing { reason: said.to_owned(), wait, throttled: [429, 529].contains(&status) });
        }
        300..=399 => "redirects are never followed, so set `url` to the final address",
        401 | 403 => &endpoint.key_mend,
        _ if codes.contains(&"API_KEY_INVALID") => &endpoint.key_mend,
        404 | 405 | 501 => &format!("check the model's id, and that {server}{} is right", endpoint.url.path()),
        _ => advice(status, &format!("{said} {} {}", codes.join(" "), error["status"]).to_lowercase()),
    };
    Some(Fault::Fatal(format!("{said}; {mend}")))
}

fn message(error: &Value) -> Option<String> {
    match error {
        Value::String(text) => Some(text.clone()),
        Value::Array(problems) => Some(problems.iter().filter_map(message).collect::<Vec<_>>().join("; ")),
        _ => match (error["msg"].as_str(), error.get("loc")) {
            (Some(text), Some(place)) => Some(format!("{text} at {place}")),
            _ => ["message", "msg", "error_type"].iter().find_map(|field| message(error.get(field)?)),
        },
    }
}

fn advice(status: u16, said: &str) -> &'static str {
    let mentions = |words: &[&str]| words.iter().any(|word| said.contains(word));
    if mentions(&["credit balance", "usage limit"]) {
        BILLING
    } else if status == 413 || mentions(&["max_tokens_exceeded", "context"]) {
        "the ask is too long: give the server a larger context, or for System One lower `max_questions` or `max_bytes`"
    } else if mentions(&["effort", "thinking"]) {
        "change or remove `effort`"
    } else if mentions(&["temperature"]) {
        "remove `temperature`"
    } else if mentions(&["max_tokens", "max_completion_tokens"]) {
        "change `max_tokens`, or name the field that this server takes with `token_field`"
    } else if mentions(&["grammar", "schema", "too complex", "invalid_argument"]) {
        "check the player's options; if they are right, this model needs a smaller schema, so add `schema=off`"
    } else {
        "check the model's id and the player's options"
    }
}
