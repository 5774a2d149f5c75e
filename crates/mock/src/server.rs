//! Takes a request through the key check, the API's own checks, injected faults and canned replies.

use std::collections::BTreeMap;
use std::future::pending;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::Value;
use shotclock_core::Rng;

use crate::api::{self, Api, Call, Rejection};
use crate::timer::Timer;
use crate::{Canned, Config, Outcome, Received};

const RETRY_HINT_MS: u32 = 5;
static FILLER: [u8; 1 << 16] = [b' '; 1 << 16];

pub(crate) struct Server {
    config: Config,
    timer: Timer,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    log: Vec<Received>,
    canned_used: usize,
    in_flight: usize,
    peak_in_flight: usize,
}

/// Counts a request as in flight until it is answered or its client goes.
struct InFlight<'a>(&'a Server);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.books().in_flight -= 1;
    }
}

impl Server {
    pub fn new(config: Config) -> Self {
        Self { config, timer: Timer::start(), books: Mutex::default() }
    }

    pub fn router(self: Arc<Self>) -> Router {
        let log = async |State(server): State<Arc<Self>>| Json(server.log());
        Router::new().route("/log", get(log)).fallback(handle).with_state(self)
    }

    pub fn log(&self) -> Vec<Received> {
        self.books().log.clone()
    }

    pub fn peak_in_flight(&self) -> usize {
        self.books().peak_in_flight
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reply(&self, api: &dyn Api, call: &mut Call, number: usize) -> (Outcome, Canned) {
        let key = api.key(call).map(str::to_owned);
        let echo = key.as_ref().filter(|_| self.config.echo_key).map(|key| format!(" (key {key})")).unwrap_or_default();
        let error = |status, message: &str| api.error(status, &format!("{message}{echo}"));
        let answer = match &self.config.key {
            Some(wanted) if key.as_ref() != Some(wanted) => Err(api.bad_key(key.as_deref())),
            _ if !call.body.is_object() => Err(Rejection::invalid("the body is not a JSON object")),
            _ if call.header("content-type") != Some("application/json") => Err(Rejection(415, "not JSON".into())),
            _ => api.answer(call),
        };
        let mut answer = match answer {
            Ok(answer) => answer,
            Err(Rejection(status, why)) => {
                return (Outcome::Rejected(status), Canned::raw(status, error(status, &why)));
            }
        };
        let mut rng = Rng::stream(self.config.seed, "faults").branch(number as u64);
        if rng.unit() < self.config.faults {
            let status = match rng.below(3) {
                0 => 429,
                1 => [500, 502, 503, 529][rng.below(4)],
                _ => return (Outcome::Reset, Canned::Reset),
            };
            let mut body = error(status, "try again");
            let headers = if status == 429 { api.hint(&mut body, RETRY_HINT_MS) } else { Vec::new() };
            return (Outcome::Injected(status), Canned::Raw { status, headers, body: body.to_string() });
        }
        let outcome = match self.next_canned() {
            None | Some(Canned::Answer) => Outcome::Answered,
            Some(Canned::Text(text)) => {
                call.script = Some(text.clone());
                answer = api.answer(call).unwrap_or_default();
                Outcome::Canned
            }
            Some(canned) => return (Outcome::Canned, canned.clone()),
        };
        if !echo.is_empty() {
            answer["debug"] = echo.into();
        }
        (outcome, Canned::raw(200, answer))
    }

    fn next_canned(&self) -> Option<&Canned> {
        let mut books = self.books();
        books.canned_used += 1;
        self.config.canned.get(books.canned_used - 1).or(self.config.always.as_ref())
    }
}

async fn handle(
    State(server): State<Arc<Server>>,
    method: Method,
    uri: Uri,
    head: HeaderMap,
    body: String,
) -> Response {
    let arrived = Instant::now();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let headers: BTreeMap<_, _> = head.iter().map(|(name, value)| (name.to_string(), text(value.as_bytes()))).collect();
    let json = serde_json::from_str(&body).unwrap_or(Value::Null);
    let free_text = server.config.text.as_deref().unwrap_or("A mock wrote this.");
    let mut call = Call { path: uri.path(), headers: &headers, raw: &body, body: &json, free_text, script: None };
    let number = server.books().log.len();
    let (outcome, reply) = match api::at(uri.path()).filter(|_| method == Method::POST) {
        Some(api) => server.reply(api, &mut call, number),
        None => (Outcome::Rejected(404), Canned::raw(404, "Not Found")),
    };
    drop(json);
    let (headers, body) = if server.config.lean_log { Default::default() } else { (headers, body) };
    let _in_flight = {
        let mut books = server.books();
        books.log.push(Received { path: uri.to_string(), headers, body, outcome, service_time: Duration::ZERO });
        books.in_flight += 1;
        books.peak_in_flight = books.peak_in_flight.max(books.in_flight);
        InFlight(&server)
    };
    if matches!(outcome, Outcome::Answered | Outcome::Canned) {
        server.timer.wait_until(arrived + server.config.latency).await;
    }
    let response = render(reply).await;
    server.books().log[number].service_time = arrived.elapsed();
    response
}

async fn render(reply: Canned) -> Response {
    let filler = |length: usize| io::Result::Ok(Bytes::from_static(&FILLER[..length.min(FILLER.len())]));
    let mut response = Response::builder().header("content-type", "application/json");
    let body = match reply {
        Canned::Raw { status, headers, body } => {
            response = headers.into_iter().fold(response.status(status), |r, (name, value)| r.header(name, value));
            Body::from(body)
        }
        Canned::Huge(size) => {
            Body::from_stream(stream::iter((0..size).step_by(FILLER.len()).map(move |sent| filler(size - sent))))
        }
        Canned::Endless => Body::from_stream(stream::repeat_with(move || filler(usize::MAX))),
        Canned::Trickle => {
            let pauses = stream::repeat(Duration::from_millis(10)).then(tokio::time::sleep);
            Body::from_stream(pauses.map(move |()| filler(1)))
        }
        Canned::Reset => Body::from_stream(stream::iter([Err::<Bytes, _>(io::Error::other("dropped"))])),
        Canned::Hang => pending().await,
        Canned::Text(_) | Canned::Answer => unreachable!("these are made raw when they are chosen"),
    };
    response.body(body).expect("a canned reply has a valid status and headers")
}
