//! The record that a mock keeps of each request.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// This records a request, and how it was answered.
#[derive(Clone, Debug, Serialize)]
pub struct Received {
    /// The path includes the query.
    pub path: String,
    /// The headers are listed by their names in lower case.
    pub headers: BTreeMap<String, String>,
    /// The body is exactly as it arrived.
    pub body: String,
    /// The outcome says how the mock answered.
    pub outcome: Outcome,
    /// This runs from the request's arrival to the start of its reply, and is zero until then.
    pub service_time: Duration,
}

/// This says how the mock answered a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It sent its own answer.
    Answered,
    /// It rejected the request with this status, as the real API would.
    Rejected(u16),
    /// It injected a fault with this status.
    Injected(u16),
    /// It injected a dropped connection.
    Reset,
    /// It sent a reply that the test chose.
    Canned,
}
