//! The endpoint spends money, so it answers only programs on this machine, or callers with its token.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use shotclock_core::{Error, Result};
use shotclock_wording::message;
use subtle::ConstantTimeEq;

use super::refusal::Refusal;

const TOKEN_VARIABLE: &str = "SHOTCLOCK_TOKEN";

pub struct Guard {
    token: Option<String>,
}

impl Guard {
    pub fn new(address: SocketAddr) -> Result<Self> {
        let token = std::env::var(TOKEN_VARIABLE)
            .ok()
            .map(|token| token.trim().to_owned())
            .filter(|token| !token.is_empty());
        if token.is_none() && !address.ip().is_loopback() {
            return Err(Error::Input(message!("answer-needs-token", variable = TOKEN_VARIABLE)));
        }
        Ok(Self { token })
    }

    pub fn admit(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
        if let Some(token) = &self.token {
            let given = text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
            let is_right = given.is_some_and(|given| given.as_bytes().ct_eq(token.as_bytes()).into());
            return is_right
                .then_some(())
                .ok_or_else(|| Refusal(StatusCode::UNAUTHORIZED, message!("answer-wrong-token")));
        }
        // A browser sends `Origin` with every POST. Any other host could be a stranger's domain that was pointed here.
        let is_local = !headers.contains_key(header::ORIGIN) && text(header::HOST).is_some_and(is_loopback);
        is_local.then_some(()).ok_or_else(|| {
            Refusal(
                StatusCode::FORBIDDEN,
                message!("answer-not-local", variable = TOKEN_VARIABLE),
            )
        })
    }
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}
