//! The language in which the page wants its replies, and its own names for the command line's flags.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::request::Parts;
use shotclock_wording::{Language, Message, message, translate_error};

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

/// Words an error or a piece of advice for the page: in its language, and with the form's fields in place of flags.
pub fn for_page(english: &str, language: Language) -> String {
    let mut text = translate_error(english, language);
    // The page refuses a key for an address of the user's own, so it must not advise one.
    if let Some(start) = text
        .find("`key_env=")
        .filter(|_| english.contains("no key goes to a `url` of your own"))
    {
        text.insert_str(start, &message!("field-command-line-only").in_language(language));
    }
    with_fields(&text, language)
}

/// Puts the names of the form's fields in place of flags.
pub fn with_fields(text: &str, language: Language) -> String {
    let mut text = text.to_owned();
    for (flag, field) in fields() {
        let field = field.in_language(language);
        text = text
            .replace(&format!("`--{flag}`"), &field)
            .replace(&format!("--{flag}"), &field);
        // A bad value is reported after its key. Elsewhere such a word may be the name of one of the user's columns.
        if let Some(rest) = text.strip_prefix(&format!("`{flag}`:")) {
            text = format!("{field}:{rest}");
        }
    }
    text
}

/// A flag comes before any other that is the start of it.
fn fields() -> [(&'static str, Message); 16] {
    [
        ("clock paused", message!("field-clock-paused")),
        ("clock charged", message!("field-clock-charged")),
        ("clock", message!("field-clock")),
        ("deadline", message!("field-deadline")),
        ("delays", message!("field-delays")),
        ("limit", message!("field-limit")),
        ("max-calls", message!("field-max-calls")),
        ("max-cost", message!("field-max-cost")),
        ("pace", message!("field-pace")),
        ("seeds", message!("field-seeds")),
        ("seed", message!("field-seed")),
        ("until-decided", message!("field-until-decided")),
        ("label", message!("field-label")),
        ("input", message!("field-input")),
        ("keep-copies", message!("field-keep-copies")),
        ("complete", message!("field-complete")),
    ]
}
