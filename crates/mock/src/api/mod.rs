//! The five APIs, one to a file.

mod anthropic;
mod decisions;
mod gemini;
mod openai;
mod system_one;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use shotclock_core::Rng;

use crate::schema::instance;

pub(crate) fn at(path: &str) -> Option<&'static dyn Api> {
    let is_deployment = path.starts_with("/openai/deployments/") && path.ends_with("/chat/completions");
    let is_model = path.starts_with("/v1/models/") || path.starts_with("/v1beta/models/");
    match path {
        "/v1/chat/completions" | "/api/v1/chat/completions" | "/openai/v1/chat/completions" => Some(&openai::OpenAi),
        _ if is_deployment => Some(&openai::OpenAi),
        "/v1/decisions" => Some(&decisions::Decisions),
        "/v1/messages" => Some(&anthropic::Anthropic),
        "/v1/systemone" | "/api/v1/systemone" | "/typesafe/v1/systemone" => Some(&system_one::SystemOne),
        _ if is_model && path.ends_with(":generateContent") => Some(&gemini::Gemini),
        _ => None,
    }
}

pub(crate) trait Api: Sync {
    fn answer(&self, call: &Call) -> Checked<Value>;

    fn error(&self, status: u16, message: &str) -> Value;

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.bearer()
    }

    fn bad_key(&self, _given: Option<&str>) -> Rejection {
        Rejection(401, "invalid API key".into())
    }

    /// Says how long to wait after a 429: in the error, or in the headers returned.
    fn hint(&self, _error: &mut Value, millis: u32) -> Vec<(String, String)> {
        vec![("retry-after-ms".into(), millis.to_string())]
    }
}

pub(crate) struct Call<'a> {
    pub path: &'a str,
    pub headers: &'a BTreeMap<String, String>,
    pub raw: &'a str,
    pub body: &'a Value,
    pub free_text: &'a str,
    /// What a chat model must write, whatever the schema.
    pub script: Option<String>,
}

impl<'a> Call<'a> {
    pub fn header(&self, name: &str) -> Option<&'a str> {
        self.headers.get(name).map(String::as_str)
    }

    fn bearer(&self) -> Option<&'a str> {
        self.header("authorization")?.strip_prefix("Bearer ")
    }

    fn model(&self) -> Checked<&'a str> {
        known_model(self.body["model"].as_str().ok_or_else(|| Rejection::invalid("`model` is required"))?)
    }

    fn rng(&self) -> Rng {
        Rng::stream(0, self.raw)
    }

    fn input_tokens(&self) -> usize {
        tokens(self.raw)
    }

    /// What a chat model writes, and whether the cap cut it short.
    fn write(&self, schema: Option<&Value>, cap: &Value) -> (String, bool) {
        let answer = || schema.map_or_else(|| self.free_text.to_owned(), |s| instance(s, &mut self.rng()).to_string());
        let mut text = self.script.clone().unwrap_or_else(answer);
        let room = cap.as_u64().map_or(usize::MAX, |cap| cap as usize * 4);
        let is_cut = text.len() > room;
        text.truncate(text.floor_char_boundary(room));
        (text, is_cut)
    }
}

pub(crate) struct Rejection(pub u16, pub String);

pub(crate) type Checked<T = ()> = Result<T, Rejection>;

impl Rejection {
    pub fn invalid(why: &str) -> Self {
        Self(400, why.to_owned())
    }
}

pub(crate) fn ensure(holds: bool, why: &str) -> Checked {
    if holds { Ok(()) } else { Err(Rejection::invalid(why)) }
}

/// Rejects an object with any field but these. An absent object passes.
pub(crate) fn only(object: &Value, fields: &[&str]) -> Checked {
    match object.as_object().into_iter().flatten().find(|(name, _)| !fields.contains(&name.as_str())) {
        Some((name, _)) => Err(Rejection(400, format!("unknown field `{name}`"))),
        None => Ok(()),
    }
}

/// Rejects a value that is present and none of these.
fn among(value: &Value, allowed: &[&str], what: &str) -> Checked {
    ensure(value.is_null() || allowed.iter().any(|name| value == name), &format!("unsupported {what}: {value}"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn check_messages(messages: &Value, roles: &[&str]) -> Checked {
    ensure(!items(messages).is_empty(), "`messages` is required")?;
    items(messages).iter().try_for_each(|message| {
        ensure(message["role"].is_string() && message["content"] != "", "a message needs a role and content")?;
        among(&message["role"], roles, "role")
    })
}

/// The parts of every message that is not plain text.
fn blocks(messages: &Value) -> impl Iterator<Item = &Value> {
    items(messages).iter().flat_map(|message| items(&message["content"]))
}

fn check_png(base64: Option<&str>) -> Checked {
    let bytes = base64.and_then(|text| BASE64_STANDARD.decode(text).ok());
    ensure(bytes.is_some_and(|bytes| bytes.starts_with(b"\x89PNG")), "the image could not be read")
}

/// Every model exists, but for those whose id says `missing`.
fn known_model(model: &str) -> Checked<&str> {
    if model.contains("missing") { Err(Rejection(404, format!("no model `{model}`"))) } else { Ok(model) }
}

fn tokens(text: &str) -> usize {
    text.len().div_ceil(4)
}

/// The index of a favourite option, and probabilities rounded to two decimals as the real ones are.
fn distribution(options: usize, rng: &mut Rng) -> (usize, Vec<f64>) {
    let favourite = rng.below(options);
    let chance = |at| 0.4 / options as f64 + if at == favourite { 0.6 } else { 0.0 };
    (favourite, (0..options).map(|at| (chance(at) * 100.0).round() / 100.0).collect())
}

fn mean_level(levels: usize, favourite: usize) -> f64 {
    0.6 * favourite as f64 + 0.2 * (levels - 1) as f64
}
