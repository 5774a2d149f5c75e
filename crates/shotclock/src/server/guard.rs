//! The server spends money, so it answers only the page at the address that it printed.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use shotclock_core::{Error, Result};
use shotclock_wording::message;
use subtle::ConstantTimeEq;

use super::reply::Refusal;

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    // The address holds the token.
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub struct Guard {
    token: String,
    /// Any other name for this machine could be a stranger's domain that has been pointed at it.
    hosts: [String; 2],
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|why| Error::Failed(message!("server-no-token", why = why.to_string())))?;
        let hosts = ["127.0.0.1", "localhost"].map(|host| {
            if port == 80 {
                host.into()
            } else {
                format!("{host}:{port}")
            }
        });
        Ok(Self {
            token: format!("{:032x}", u128::from_be_bytes(bytes)),
            hosts,
        })
    }

    pub fn url(&self, run: Option<&str>) -> String {
        let view = run
            .map(|name| format!("#/runs/{}", utf8_percent_encode(name, NON_ALPHANUMERIC)))
            .unwrap_or_default();
        format!("http://{}/?token={}{view}", self.hosts[0], self.token)
    }

    fn inspect(&self, request: &Request) -> Result<(), Refusal> {
        let text = |name| {
            request
                .headers()
                .get(name)
                .map(|value: &HeaderValue| value.to_str().unwrap_or_default())
        };
        let host = text(header::HOST).filter(|host| self.hosts.iter().any(|own| own == host));
        let host = host.ok_or_else(|| Refusal(StatusCode::FORBIDDEN, message!("server-other-address")))?;
        if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(Refusal(StatusCode::FORBIDDEN, message!("server-other-page")));
        }
        let in_query = request
            .uri()
            .query()
            .into_iter()
            .flat_map(|query| query.split('&'))
            .filter_map(|pair| pair.strip_prefix("token="));
        let mut given = text(header::AUTHORIZATION)
            .and_then(|value| value.strip_prefix("Bearer "))
            .into_iter()
            .chain(in_query);
        match given.any(|token| token.as_bytes().ct_eq(self.token.as_bytes()).into()) {
            true => Ok(()),
            false => Err(Refusal(StatusCode::UNAUTHORIZED, message!("server-needs-token"))),
        }
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.inspect(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
