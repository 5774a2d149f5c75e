//! Turns a chosen reply into an HTTP response.

use std::future::pending;
use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::response::Response;
use futures_util::{StreamExt, stream};

use crate::config::Canned;

static SPACES: [u8; 1 << 16] = [b' '; 1 << 16];

pub(crate) async fn render(reply: Canned) -> Response {
    let mut response = Response::builder().header("content-type", "application/json");
    let body = match reply {
        Canned::Raw { status, headers, body } => {
            response = response.status(status);
            for (name, value) in headers {
                response = response.header(name, value);
            }
            Body::from(body)
        }
        Canned::Huge(size) => {
            let chunks = (0..size).step_by(SPACES.len()).map(move |sent| spaces(size - sent));
            Body::from_stream(stream::iter(chunks))
        }
        Canned::Endless => Body::from_stream(stream::repeat_with(|| spaces(usize::MAX))),
        Canned::Trickle => {
            let pauses = stream::repeat(Duration::from_millis(10)).then(tokio::time::sleep);
            Body::from_stream(pauses.map(|()| spaces(1)))
        }
        Canned::Reset => Body::from_stream(stream::iter([Err::<Bytes, _>(io::Error::other("dropped"))])),
        Canned::Hang => pending().await,
        Canned::Text(_) | Canned::Answer => unreachable!("these are made raw when they are chosen"),
    };
    response
        .body(body)
        .expect("a canned reply has a valid status and headers")
}

fn spaces(length: usize) -> io::Result<Bytes> {
    Ok(Bytes::from_static(&SPACES[..length.min(SPACES.len())]))
}
