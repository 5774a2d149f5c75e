//! A reply with no answer, in the form that the providers' SDKs read.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use shotclock_arena::NoAnswer;
use shotclock_wording::Message;

pub struct Refusal(pub StatusCode, pub Message);

impl From<Message> for Refusal {
    fn from(why: Message) -> Self {
        Self(StatusCode::BAD_REQUEST, why)
    }
}

impl From<NoAnswer> for Refusal {
    fn from(none: NoAnswer) -> Self {
        match none {
            NoAnswer::Failed(why) => Self(StatusCode::GATEWAY_TIMEOUT, why),
            NoAnswer::Capped(why) => Self(StatusCode::SERVICE_UNAVAILABLE, why),
            NoAnswer::Unfit(why) => why.into(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self(status, why) = self;
        let kind = if status.is_client_error() {
            "invalid_request_error"
        } else {
            "server_error"
        };
        (
            status,
            Json(json!({"error": {"message": why.to_string(), "type": kind}})),
        )
            .into_response()
    }
}
