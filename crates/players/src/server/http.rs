//! Makes one timed attempt at an HTTP request.

use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use reqwest::header::HeaderMap;
use reqwest::{Body, Client, RequestBuilder, redirect, retry};
use shotclock_core::call::{Delivery, Response};
use shotclock_wording::{Message, message};
use tokio::time::Instant;

use super::notes::time_in_headers;
use crate::call::{Attempt, MAX_REPLY_BYTES, Request};
use crate::provider::Endpoint;
use crate::stopwatch::Stopwatch;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) struct Http {
    pub endpoint: Endpoint,
    client: Client,
}

impl Http {
    pub fn new(endpoint: Endpoint) -> Result<Self, Message> {
        // This fails only when a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds with a C compiler alone"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = Client::builder()
            .user_agent(concat!("shotclock/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .retry(retry::never());
        if endpoint.target.is_loopback() {
            builder = builder.no_proxy();
            if endpoint.target.url.scheme() == "http" {
                // A local server must work on a machine with no root certificates.
                builder = builder.tls_certs_only([]);
            }
        }
        let client = builder
            .build()
            .map_err(|error| message!("https-unavailable", why = root_cause(&error)))?;
        Ok(Self { endpoint, client })
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let Endpoint { target, headers, .. } = &self.endpoint;
        let sent = Arc::new(OnceLock::new());
        // The body is first read once a connection is ready to carry it.
        let first_read = sent.clone();
        let body = Full::new(Bytes::from(request.body.clone()));
        let body = body.inspect_frame(move |_| _ = first_read.set(Instant::now()));
        let post = self.client.post(target.url.clone()).headers(headers.clone());
        let mut exchange = Box::pin(exchange(post.body(Body::wrap(body))));
        let outcome = tokio::select! {
            biased;
            outcome = &mut exchange => Some(outcome),
            () = expiry(&sent, timeout, stopwatch) => None,
        };
        let (failure, latency) = match sent.get() {
            Some(&sent) => (Delivery::Dropped, stopwatch.elapsed_since(sent)),
            None => (Delivery::Unreachable, Duration::ZERO),
        };
        let cause = |error: reqwest::Error| self.endpoint.redactor.error(&root_cause(&error.without_url()));
        Attempt::from(match outcome {
            Some(Ok((head, bytes))) => self.response(&head, &bytes, latency),
            Some(Err(error)) => Response::new(failure, cause(error), latency),
            None if failure == Delivery::Unreachable => {
                Response::failed(failure, message!("connecting-too-slow"), latency)
            }
            // A connection can be lost without any error while the machine sleeps.
            None if stopwatch.has_seen_a_pause() => Response::failed(failure, message!("lost-in-pause"), latency),
            None => return Attempt::timed_out(timeout, exchange),
        })
    }

    pub async fn keep_connected(&self) {
        let _ = self
            .client
            .head(self.endpoint.target.url.clone())
            .timeout(CONNECT_TIMEOUT)
            .send()
            .await;
    }

    fn response(&self, head: &reqwest::Response, bytes: &[u8], latency: Duration) -> Response {
        let redactor = &self.endpoint.redactor;
        let status = Delivery::Http(head.status().as_u16());
        let (delivery, body) = match (head.status().is_success(), bytes.len() <= MAX_REPLY_BYTES) {
            (true, true) => (status, redactor.answer(&String::from_utf8_lossy(bytes))),
            (false, true) => (status, redactor.error(&String::from_utf8_lossy(bytes))),
            (true, false) => (Delivery::Oversized, redactor.opening(bytes)),
            (false, false) => (status, redactor.opening(bytes)),
        };
        Response {
            retry_after: retry_after(head.headers()),
            server_time: time_in_headers(head.headers()),
            ..Response::new(delivery, body, latency)
        }
    }
}

/// Reads the body until it ends or is over the limit.
async fn exchange(request: RequestBuilder) -> reqwest::Result<(reqwest::Response, Vec<u8>)> {
    let mut response = request.send().await?;
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_REPLY_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok((response, bytes))
}

/// Ends when connecting has taken too long, or the timeout has passed since the request went.
async fn expiry(sent: &OnceLock<Instant>, timeout: Duration, stopwatch: &Stopwatch) {
    let started = Instant::now();
    while sent.get().is_none() && stopwatch.elapsed_since(started) < CONNECT_TIMEOUT {
        stopwatch.sleep(Instant::now(), timeout.min(CONNECT_TIMEOUT)).await;
    }
    if let Some(&sent) = sent.get() {
        stopwatch.sleep(sent, timeout).await;
    }
}

/// The wait that a reply asks for, which is in milliseconds, in seconds or until a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let number = |name, unit: f64| Duration::try_from_secs_f64(text(name)?.parse::<f64>().ok()? * unit).ok();
    let date = text("retry-after").and_then(|date| httpdate::parse_http_date(date).ok());
    let until_date = date.and_then(|date| date.duration_since(SystemTime::now()).ok());
    let given = number("retry-after-ms", 1e-3).or(number("retry-after", 1.0));
    given.or(until_date)
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
