//! Reads each request, and replies to it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};
use shotclock_arena::{Decided, Decider, HourlyCap};
use shotclock_core::Ask;
use shotclock_tasks::{Incoming, case_line};
use shotclock_wording::message;
use tokio::sync::Semaphore;

use super::chat;
use super::guard::Guard;
use super::log::RequestLog;
use super::metrics::Counts;
use super::refusal::Refusal;

const MOST_BYTES: usize = 1 << 20;
const MOST_IN_FLIGHT: usize = 1024;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);

pub struct Endpoint {
    pub(super) player: String,
    incoming: Incoming,
    pub(super) decider: Decider,
    cap: Arc<HourlyCap>,
    guard: Guard,
    pub(super) log: Option<RequestLog>,
    places: Semaphore,
    counts: Mutex<Counts>,
}

pub fn routes(endpoint: Arc<Endpoint>) -> Router {
    let reply = async |State(endpoint): State<Arc<Endpoint>>, request: Request| {
        let is_for_a_decision = request.method() == Method::POST;
        let response = endpoint.reply(request).await.into_response();
        if is_for_a_decision {
            endpoint.counts.lock().unwrap().add_reply(response.status());
        }
        response
    };
    Router::new().fallback(reply).with_state(endpoint)
}

impl Endpoint {
    pub fn new(
        player: String,
        incoming: Incoming,
        decider: Decider,
        cap: Arc<HourlyCap>,
        guard: Guard,
        log: Option<RequestLog>,
    ) -> Self {
        Self {
            player,
            incoming,
            decider,
            cap,
            guard,
            log,
            places: Semaphore::new(MOST_IN_FLIGHT),
            counts: Mutex::default(),
        }
    }

    /// Waits for the requests in flight.
    pub(super) async fn drain(&self) {
        let _ = self.places.acquire_many(MOST_IN_FLIGHT as u32).await;
    }

    async fn reply(&self, request: Request) -> Result<Response, Refusal> {
        let arrived = Instant::now();
        let (head, body) = request.into_parts();
        // A load balancer has no token.
        if head.uri.path() == "/health" {
            return Ok(Json(json!({"status": "ready", "capped": self.cap.is_reached()})).into_response());
        }
        self.guard.admit(&head.headers)?;
        let route = match (&head.method, head.uri.path()) {
            (&Method::GET, "/metrics") => return Ok(self.metrics().into_response()),
            (&Method::POST, route @ ("/decide" | "/v1/systemone" | "/v1/chat/completions")) => route,
            _ => return Err(Refusal(StatusCode::NOT_FOUND, message!("answer-no-route"))),
        };
        let busy = |_| {
            Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                message!("answer-busy", most = MOST_IN_FLIGHT),
            )
        };
        let _place = self.places.try_acquire().map_err(busy)?;
        let body = read_json(body).await?;
        match route {
            "/decide" => {
                let Decided {
                    answer, by, confidence, ..
                } = self.decide(&self.incoming.columns(&body)?.into(), arrived).await?;
                Ok(Json(json!({"answer": answer, "by": by, "confidence": confidence})).into_response())
            }
            "/v1/systemone" => {
                let request = self.incoming.system_one(&body)?;
                let decided = self.decide(&request.ask.clone().into(), arrived).await?;
                let usage =
                    json!({"input_tokens": decided.usage.input_tokens, "output_tokens": decided.usage.output_tokens});
                let answers = request.answers(&decided.answer, &decided.probabilities);
                Ok(Json(json!({"model": decided.by, "answers": answers, "usage": usage})).into_response())
            }
            _ => {
                let is_stream = body["stream"] == true;
                let ask = Arc::new(self.incoming.chat(body)?);
                Ok(chat::completion(&ask, &self.decide(&ask, arrived).await?, is_stream))
            }
        }
    }

    async fn decide(&self, ask: &Arc<Ask>, arrived: Instant) -> Result<Decided<'_>, Refusal> {
        let outcome = self.decider.decide(ask, arrived).await.map_err(Refusal::from);
        if outcome.as_ref().is_err_and(|refusal| refusal.0.is_client_error()) {
            return outcome;
        }
        let decided = outcome.as_ref().ok();
        self.counts
            .lock()
            .unwrap()
            .add_decision(decided.map(|it| it.by), arrived.elapsed(), self.decider.deadline);
        if let Some(log) = &self.log {
            log.add(case_line(
                ask,
                decided.map(|it| it.answer.clone()).unwrap_or_default(),
                false,
            ));
        }
        outcome
    }

    fn metrics(&self) -> String {
        let mut figures = self.counts.lock().unwrap().figures();
        figures.by_label(
            "player_up",
            "player",
            self.decider.players().map(|(name, is_up)| (name, u8::from(is_up))),
        );
        figures.single("in_flight", MOST_IN_FLIGHT - self.places.available_permits());
        figures.single("spend_usd_total", self.cap.total_usd());
        figures.single("last_hour_spend_usd", self.cap.last_hour_usd());
        figures.single("capped", u8::from(self.cap.is_reached()));
        figures.single(
            "log_lines_lost_total",
            self.log.as_ref().map_or(0, RequestLog::lost_lines),
        );
        figures.0
    }
}

async fn read_json(body: axum::body::Body) -> Result<Value, Refusal> {
    let read = tokio::time::timeout(LONGEST_UPLOAD, axum::body::to_bytes(body, MOST_BYTES)).await;
    let read = read.map_err(|_| Refusal(StatusCode::REQUEST_TIMEOUT, message!("answer-slow-request")))?;
    let bytes = read.map_err(|_| {
        Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            message!("answer-too-large", most = MOST_BYTES),
        )
    })?;
    Ok(serde_json::from_slice(&bytes).map_err(|why| message!("answer-not-json", why = why.to_string()))?)
}
