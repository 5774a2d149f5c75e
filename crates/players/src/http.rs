//! Makes one timed attempt at an HTTP request.

use std::convert::Infallible;
use std::error::Error;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use futures_util::FutureExt;
use http_body::{Frame, SizeHint};
use reqwest::header::HeaderMap;
use reqwest::{Body, Client, RequestBuilder, redirect, retry};
use tokio::time::Instant;

use crate::address::is_loopback;
use crate::call::{Attempt, Delivery, MAX_REPLY_BYTES, Request, Response};
use crate::endpoint::Endpoint;
use crate::server_notes;
use crate::stopwatch::Stopwatch;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) struct Http {
    pub endpoint: Endpoint,
    client: Client,
}

impl Http {
    pub fn new(endpoint: Endpoint) -> Result<Self, String> {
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
        if is_loopback(&endpoint.url) {
            builder = builder.no_proxy();
            if endpoint.url.scheme() == "http" {
                // A local server must work on a machine with no root certificates.
                builder = builder.tls_certs_only([]);
            }
        }
        let client = builder
            .build()
            .map_err(|error| format!("cannot set up HTTPS: {}", root_cause(&error)))?;
        Ok(Self { endpoint, client })
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let sent = Arc::new(OnceLock::new());
        let body = TimedBody {
            bytes: Some(request.body.clone().into()),
            sent: Arc::clone(&sent),
        };
        let post = self
            .client
            .post(self.endpoint.url.clone())
            .headers(self.endpoint.headers.clone());
        let mut exchange = Box::pin(exchange(post.body(Body::wrap(body))));
        let outcome = tokio::select! {
            biased;
            outcome = &mut exchange => Some(outcome),
            () = expiry(&sent, timeout, stopwatch) => None,
        };
        let latency = sent.get().map(|&sent| stopwatch.elapsed_since(sent));
        let cause = |error: reqwest::Error| self.endpoint.redactor.error(&root_cause(&error.without_url()));
        let response = match (outcome, latency) {
            (Some(Ok(reply)), latency) => self.response(reply, latency.unwrap_or_default()),
            (Some(Err(error)), None) => Response::new(Delivery::Unreachable, cause(error), Duration::ZERO),
            (Some(Err(error)), Some(latency)) => Response::new(Delivery::Dropped, cause(error), latency),
            (None, None) => Response::new(Delivery::Unreachable, "connecting took too long".into(), Duration::ZERO),
            // A connection can be lost without any error while the machine sleeps.
            (None, Some(latency)) if stopwatch.paused().is_some() => Response::new(
                Delivery::Dropped,
                "no reply came after Shotclock was paused".into(),
                latency,
            ),
            (None, Some(_)) => {
                let response = Response::new(Delivery::TimedOut, String::new(), timeout);
                return Attempt {
                    response,
                    abandoned: Some(exchange.map(drop).boxed()),
                    ended_by_signal: false,
                };
            }
        };
        response.into()
    }

    fn response(&self, reply: Reply, latency: Duration) -> Response {
        let redactor = &self.endpoint.redactor;
        let is_success = (200..300).contains(&reply.status);
        let is_oversized = reply.bytes.len() > MAX_REPLY_BYTES;
        let body = if is_oversized {
            redactor.opening(&reply.bytes)
        } else if is_success {
            redactor.answer(&String::from_utf8_lossy(&reply.bytes))
        } else {
            redactor.error(&String::from_utf8_lossy(&reply.bytes))
        };
        let delivery = if is_success && is_oversized {
            Delivery::Oversized
        } else {
            Delivery::Http(reply.status)
        };
        Response {
            retry_after: retry_after(&reply.headers),
            server_time: server_notes::time_in_headers(&reply.headers),
            ..Response::new(delivery, body, latency)
        }
    }
}

async fn exchange(request: RequestBuilder) -> reqwest::Result<Reply> {
    let mut response = request.send().await?;
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_REPLY_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(Reply {
        status: response.status().as_u16(),
        headers: std::mem::take(response.headers_mut()),
        bytes,
    })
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

struct Reply {
    status: u16,
    headers: HeaderMap,
    bytes: Vec<u8>,
}

/// A body that notes when it is first read, which is once a connection is ready to carry it.
struct TimedBody {
    bytes: Option<Bytes>,
    sent: Arc<OnceLock<Instant>>,
}

impl http_body::Body for TimedBody {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.sent.get_or_init(Instant::now);
        Poll::Ready(self.bytes.take().map(|bytes| Ok(Frame::data(bytes))))
    }

    fn is_end_stream(&self) -> bool {
        self.bytes.is_none()
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.bytes.as_ref().map_or(0, |bytes| bytes.len() as u64))
    }
}

/// The wait that a reply asks for, which is in milliseconds, in seconds or until a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    let number = |name, unit: f64| Duration::try_from_secs_f64(text(name)?.parse::<f64>().ok()? * unit).ok();
    let date = || {
        httpdate::parse_http_date(text("retry-after")?)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()
    };
    number("retry-after-ms", 1e-3)
        .or_else(|| number("retry-after", 1.0))
        .or_else(date)
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
