//! The options that shape a request's body.

use serde_json::{Value, json};

use crate::{SetupError, Spec};

pub(crate) const CHAT_OPTIONS: &[&str] = &["effort", "temperature", "max_tokens", "schema", "observe"];
pub(crate) const BODY_OPTIONS: &[&str] = &["body", "body."];

/// Fields that would change the question, the model, or the most that a call can cost.
const RESERVED: &[&str] = &[
    "/model",
    "/models",
    "/messages",
    "/system",
    "/contents",
    "/systemInstruction",
    "/state",
    "/input",
    "/questions",
    "/stream",
    "/n",
    "/max_tokens",
    "/max_completion_tokens",
    "/generation_config",
    "/generationConfig/candidateCount",
    "/generationConfig/maxOutputTokens",
];
/// Fields under which the listed price no longer holds.
const REPRICING: &[&str] = &["service_tier", "serviceTier", "speed", "inference_geo", "tools", "plugins"];

#[derive(Default)]
pub(crate) struct Tuning {
    pub kind: String,
    pub model: String,
    /// Whether the requests go to the provider's own server.
    pub is_own: bool,
    pub effort: Option<String>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub token_field: Option<String>,
    /// Whether the server is asked to enforce the answer's schema.
    pub schema: bool,
    /// Whether the model is sent an ask's picture in place of its state.
    pub looks: bool,
    extra: Value,
}

impl Tuning {
    pub fn new(spec: &Spec, model: &str, is_own: bool) -> Result<Self, SetupError> {
        let is_word = |text: &String| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        let is_switch = |text: &String| ["on", "off"].contains(&&*text.to_lowercase());
        let is_sense = |text: &String| ["state", "image"].contains(&&*text.to_lowercase());
        Ok(Self {
            kind: spec.kind.to_lowercase(),
            model: model.to_owned(),
            is_own,
            effort: spec.value("effort", "a level such as low", is_word)?.map(|effort| effort.to_lowercase()),
            temperature: spec.value("temperature", "a number from 0 to 2", |t| (0.0..=2.0).contains(t))?,
            max_tokens: spec.value("max_tokens", "a whole number from 1 to 200000", |n| (1..=200_000).contains(n))?,
            token_field: spec.value("token_field", "a field's name, such as max_tokens", is_word)?,
            schema: spec.value("schema", "on or off", is_switch)?.is_none_or(|text| text.eq_ignore_ascii_case("on")),
            looks: spec
                .value("observe", "state or image", is_sense)?
                .is_some_and(|text| text.eq_ignore_ascii_case("image")),
            extra: extra_fields(spec)?,
        })
    }

    /// The body as it is sent: without the fields left null, and with the user's own.
    pub fn finish(&self, mut body: Value) -> String {
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        if self.extra.is_object() {
            merge(&mut body, &self.extra);
        }
        body.to_string()
    }

    /// If the body asks for something that the listed price does not cover, the most that can multiply that price.
    pub fn surcharge(&self) -> Option<f64> {
        let factor = |value: &Value| match value.as_str().map(str::to_lowercase).as_deref() {
            Some("default" | "standard" | "standard_only" | "flex") => 1.0,
            Some("ultrafast") => 6.0,
            _ => 2.5,
        };
        REPRICING.iter().filter_map(|field| self.extra.get(field)).map(factor).reduce(f64::max)
    }
}

/// `body={...}`, then each `body.PATH=VALUE`, where a value that is not JSON is text.
fn extra_fields(spec: &Spec) -> Result<Value, SetupError> {
    let whole = spec.value("body", r#"a JSON object, such as {"seed":1}"#, Value::is_object)?;
    let mut extra = whole.unwrap_or_else(|| json!({}));
    for (path, text) in spec.family("body.") {
        let value = match serde_json::from_str(text) {
            Ok(value) => value,
            Err(_) if !text.starts_with(['{', '[']) => json!(text),
            Err(why) => {
                return Err(spec.error(format!("`body.{path}` is not JSON: {why}; did the shell eat its quotes?")));
            }
        };
        merge(&mut extra, &path.rsplit('.').fold(value, |value, name| json!({ name: value })));
    }
    match RESERVED.iter().find(|pointer| extra.pointer(pointer).is_some()) {
        Some(pointer) => Err(spec.error(format!(
            "`body` cannot set `{}`, which Shotclock decides; the token cap is `max_tokens`",
            pointer[1..].replace('/', ".")
        ))),
        None => Ok(extra),
    }
}

fn merge(into: &mut Value, from: &Value) {
    match (into, from) {
        (Value::Object(into), Value::Object(from)) => {
            from.iter().for_each(|(name, value)| merge(into.entry(name).or_insert(Value::Null), value));
        }
        (into, _) => *into = from.clone(),
    }
}
