//! The language in which the page wants its replies.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::request::Parts;
use shotclock_wording::{Language, Message, Worded};

/// The page sends its own language as `Accept-Language`, in place of the browser's list.
#[derive(Clone, Copy)]
pub struct PageLanguage(pub Language);

impl<S: Sync> FromRequestParts<S> for PageLanguage {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let is_japanese = request
            .headers
            .get(ACCEPT_LANGUAGE)
            .is_some_and(|language| language == "ja");
        Ok(Self(if is_japanese {
            Language::Japanese
        } else {
            Language::English
        }))
    }
}

pub fn reword(Worded(message): &mut Worded, language: Language) {
    *message = Message::verbatim(message.for_page(language));
}
