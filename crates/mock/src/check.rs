//! The checks that the APIs make on a request.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

/// An API's refusal of a request.
pub(crate) struct Rejection {
    pub status: u16,
    pub message: String,
}

pub(crate) type Checked<T = ()> = Result<T, Rejection>;

impl Rejection {
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
        }
    }
}

/// Rejects a request with a 400 unless a condition holds.
pub(crate) fn require(holds: bool, message: &str) -> Checked {
    holds.then_some(()).ok_or_else(|| Rejection::new(400, message))
}

/// Rejects an object with any field but these. An absent object passes.
pub(crate) fn allow_only(object: &Value, fields: &[&str]) -> Checked {
    let mut given = object.as_object().into_iter().flatten();
    match given.find(|(name, _)| !fields.contains(&name.as_str())) {
        Some((name, _)) => Err(Rejection::new(400, format!("unknown field `{name}`"))),
        None => Ok(()),
    }
}

/// Rejects a value that is present and is none of these.
pub(crate) fn require_one_of(value: &Value, allowed: &[&str], what: &str) -> Checked {
    require(
        value.is_null() || allowed.iter().any(|name| value == name),
        &format!("unsupported {what}: {value}"),
    )
}

pub(crate) fn check_messages(messages: &Value, roles: &[&str]) -> Checked {
    require(!items(messages).is_empty(), "`messages` is required")?;
    for message in items(messages) {
        require(
            message["role"].is_string() && message["content"] != "",
            "a message needs a role and content",
        )?;
        require_one_of(&message["role"], roles, "role")?;
    }
    Ok(())
}

pub(crate) fn check_png(base64: Option<&str>) -> Checked {
    let bytes = base64.and_then(|text| BASE64_STANDARD.decode(text).ok());
    require(
        bytes.is_some_and(|bytes| bytes.starts_with(b"\x89PNG")),
        "the image could not be read",
    )
}

/// Every model exists, except for those whose id says `missing`.
pub(crate) fn known_model(model: &str) -> Checked<&str> {
    if model.contains("missing") {
        Err(Rejection::new(404, format!("no model `{model}`")))
    } else {
        Ok(model)
    }
}

/// The items of an array. Any other value has none.
pub(crate) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The parts of the messages that are not text.
pub(crate) fn image_parts(messages: &Value) -> impl Iterator<Item = &Value> {
    content_parts(messages).filter(|part| part["type"] != "text")
}

pub(crate) fn content_parts(messages: &Value) -> impl Iterator<Item = &Value> {
    items(messages).iter().flat_map(|message| items(&message["content"]))
}
