//! How a request is answered or refused.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde_json::json;
use shotclock_core::Error;
use shotclock_wording::Message;

use super::language::PageLanguage;

/// A request that cannot be met, and why in one line.
#[derive(Clone)]
pub struct Refusal(pub StatusCode, pub Message);

pub type Reply<T> = Result<T, Refusal>;

/// Does disk or CPU work away from the threads that keep the sockets moving.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work)
        .await
        .map_err(|why| Error::Failed(Message::verbatim(why.to_string())))?
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if matches!(error, Error::Input(_)) {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::CONFLICT
        };
        Self(status, error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (
            self.0,
            Extension(self.clone()),
            Json(json!({ "error": self.1.to_string() })),
        )
            .into_response()
    }
}

/// Puts any refusal in the page's own words, wherever it arose.
pub async fn reword_refusals(PageLanguage(language): PageLanguage, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    match response.extensions_mut().remove() {
        Some(Refusal(status, why)) => Refusal(status, Message::verbatim(why.for_page(language))).into_response(),
        None => response,
    }
}
