//! How a request is answered or refused.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use shotclock_core::Error;

/// A request that cannot be met, and why in one line.
pub struct Refusal(pub StatusCode, pub String);

pub type Reply<T> = Result<T, Refusal>;

/// Does disk or CPU work away from the threads that keep the sockets moving.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|why| Error::Failed(why.to_string()))?
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if matches!(error, Error::Input(_)) {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::CONFLICT
        };
        Self(status, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
