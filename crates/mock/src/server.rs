//! Takes a request through the key check, the API's own checks, injected faults and canned replies.

use std::collections::BTreeMap;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method};
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use shotclock_core::Rng;

use crate::api::interface::Api;
use crate::api::routes::api_at;
use crate::call::Call;
use crate::check::{Checked, Rejection};
use crate::config::{Canned, Config, Vendor};
use crate::log::{Outcome, Received};
use crate::render::render;
use crate::timer::Timer;

/// The wait that an injected 429 asks for.
const RETRY_MILLISECONDS: u32 = 5;

pub(crate) struct Server {
    config: Config,
    timer: Timer,
    records: Mutex<Records>,
}

#[derive(Default)]
pub(crate) struct Records {
    pub log: Vec<Received>,
    canned_used: usize,
    /// When each of the slots that have been used is free again, earliest first.
    slots_free_at: VecDeque<Instant>,
    in_flight: usize,
    pub peak_in_flight: usize,
}

/// What the log says about a reply, and the reply.
type Chosen = (Outcome, Canned);

/// Counts a request as in flight until it is answered or its client goes.
struct InFlight(Arc<Server>);

impl Drop for InFlight {
    fn drop(&mut self) {
        self.0.records().in_flight -= 1;
    }
}

impl Server {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            timer: Timer::start(),
            records: Mutex::default(),
        }
    }

    pub fn router(self: Arc<Self>) -> Router {
        let log = async |State(server): State<Arc<Self>>| Json(server.records().log.clone());
        Router::new().route("/log", get(log)).fallback(handle).with_state(self)
    }

    pub fn records(&self) -> MutexGuard<'_, Records> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Chooses the reply to the request that has this index in the log.
    fn choose(&self, method: &Method, mut call: Call, index: usize) -> Chosen {
        let Some(api) = api_at(call.path).filter(|_| method == Method::POST) else {
            return self.unknown_path(call.path);
        };
        let echoed_key = api.key(&call).filter(|_| self.config.echo_key);
        let echo = echoed_key.map(|key| format!(" (key {key})")).unwrap_or_default();
        let mut answer = match self.check_and_answer(api, &call) {
            Ok(answer) => answer,
            Err(Rejection { status, message }) => {
                let reply = Canned::raw(status, api.error(status, &format!("{message}{echo}")));
                return (Outcome::Rejected(status), reply);
            }
        };
        if let Some(fault) = self.injected_fault(api, index, &echo) {
            return fault;
        }
        let outcome = match self.next_canned() {
            None | Some(Canned::Answer) => Outcome::Answered,
            Some(Canned::Text(text)) => {
                call.forced_text = Some(text.clone());
                answer = api.answer(&call).unwrap_or_default();
                Outcome::Canned
            }
            Some(canned) => return (Outcome::Canned, canned.clone()),
        };
        if !echo.is_empty() {
            answer["debug"] = echo.into();
        }
        let reply = match self.config.rewrite {
            Some(rewrite) => rewrite(index + 1, answer),
            None if self.config.vendor == Vendor::StreamingGateway && call.body["stream"] != false => {
                Canned::raw(200, format!("data: {answer}\n\ndata: [DONE]\n\n"))
            }
            None => Canned::raw(200, answer),
        };
        (outcome, reply)
    }

    fn end_of_work(&self, arrived: Instant) -> Instant {
        let Some(slots) = self.config.slots else {
            return arrived + self.config.latency;
        };
        let free_at = &mut self.records().slots_free_at;
        let is_full = free_at.len() >= slots;
        let end = free_at.pop_front_if(|_| is_full).unwrap_or(arrived).max(arrived) + self.config.latency;
        free_at.push_back(end);
        end
    }

    fn unknown_path(&self, path: &str) -> Chosen {
        if self.config.vendor == Vendor::LmStudio {
            let reply = Canned::raw(200, json!({"error": format!("There is no endpoint at {path}")}));
            return (Outcome::Rejected(200), reply);
        }
        (Outcome::Rejected(404), Canned::raw(404, "Not Found"))
    }

    fn check_and_answer(&self, api: &dyn Api, call: &Call) -> Checked<Value> {
        let key = api.key(call);
        if self.config.key.as_deref().is_some_and(|wanted| key != Some(wanted)) {
            return Err(api.bad_key(key));
        }
        if !call.body.is_object() {
            return Err(Rejection::new(400, "the body is not a JSON object"));
        }
        if call.header("content-type") != Some("application/json") {
            return Err(Rejection::new(415, "the content type is not JSON"));
        }
        api.answer(call)
    }

    fn injected_fault(&self, api: &dyn Api, index: usize, echo: &str) -> Option<Chosen> {
        let mut rng = Rng::stream(self.config.seed, "faults").branch(index as u64);
        if rng.unit() >= self.config.faults {
            return None;
        }
        let status = match rng.below(3) {
            0 => 429,
            1 => [500, 502, 503, 529][rng.below(4)],
            _ => return Some((Outcome::Reset, Canned::Reset)),
        };
        let mut body = api.error(status, &format!("try again{echo}"));
        let headers = match status {
            429 => api.ask_to_wait(&mut body, RETRY_MILLISECONDS),
            _ => Vec::new(),
        };
        let body = body.to_string();
        Some((Outcome::Injected(status), Canned::Raw { status, headers, body }))
    }

    fn next_canned(&self) -> Option<&Canned> {
        let mut records = self.records();
        let next = self.config.canned.get(records.canned_used);
        records.canned_used += 1;
        next.or(self.config.always.as_ref())
    }

    fn record(self: &Arc<Self>, mut request: Received) -> InFlight {
        if self.config.lean_log {
            request.headers = BTreeMap::new();
            request.body = String::new();
        }
        let mut records = self.records();
        records.log.push(request);
        records.in_flight += 1;
        records.peak_in_flight = records.peak_in_flight.max(records.in_flight);
        InFlight(self.clone())
    }
}

/// Checks and logs a request. Returns its index in the log, and its reply.
fn examine(server: &Arc<Server>, request: &Parts, body: String, arrived: SystemTime) -> (usize, Chosen, InFlight) {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let headers = BTreeMap::from_iter(request.headers.iter().map(|(name, it)| (name.to_string(), text(it))));
    let index = server.records().log.len();
    let call = Call {
        path: request.uri.path(),
        headers: &headers,
        raw_body: &body,
        body: &serde_json::from_str(&body).unwrap_or(Value::Null),
        vendor: server.config.vendor,
        free_text: server.config.text.as_deref().unwrap_or("A mock wrote this."),
        forced_text: None,
    };
    let chosen = server.choose(&request.method, call, index);
    let received = Received {
        path: request.uri.to_string(),
        headers,
        body,
        outcome: chosen.0,
        arrived,
        service_time: Duration::ZERO,
    };
    (index, chosen, server.record(received))
}

async fn handle(State(server): State<Arc<Server>>, request: Parts, body: String) -> Response {
    let arrived = Instant::now();
    let shared = server.clone();
    let date = SystemTime::now();
    let examine = move || examine(&shared, &request, body, date);
    let (index, (outcome, reply), _in_flight) = if server.config.latency.is_zero() {
        examine()
    } else {
        // On this thread, checking a burst of requests would hold up the replies that are due, and add to their latency.
        let examined = tokio::task::spawn_blocking(examine).await;
        examined.expect("checking a request does not panic")
    };
    if matches!(outcome, Outcome::Answered | Outcome::Canned) {
        server.timer.wait_until(server.end_of_work(arrived)).await;
    }
    let response = render(reply).await;
    server.records().log[index].service_time = arrived.elapsed();
    response
}
