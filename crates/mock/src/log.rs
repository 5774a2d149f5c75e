//! The record that a mock keeps of each request.

use std::collections::BTreeMap;
use std::time::Duration;
use std::time::SystemTime;

use serde::Serialize;

/// A request, and how it was answered.
#[derive(Clone, Debug, Serialize)]
pub struct Received {
    /// The path includes the query.
    pub path: String,
    /// The headers are listed by their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    pub outcome: Outcome,
    pub arrived: SystemTime,
    /// From the request's arrival to the start of its reply. It is zero until then.
    pub service_time: Duration,
}

/// How the mock answered a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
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
