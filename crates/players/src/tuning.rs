//! The options of a player that shape the body of its requests.

use regex_lite::Regex;
use reqwest::Url;
use serde_json::{Value, json};

use crate::address::{is_loopback, is_own, is_public};
use crate::effort::{LeastThinking, least_thinking};
use crate::error::SetupError;
use crate::provider::Provider;
use crate::spec::Spec;
use crate::text::CURLY_QUOTES;

pub(crate) const CHAT_OPTIONS: &[&str] = &["effort", "temperature", "max_tokens", "schema", "observe", "reason"];
pub(crate) const BODY_OPTIONS: &[&str] = &["body", "body."];

/// The fields that would change the question, the model, or the most that a call can cost.
const RESERVED_FIELDS: &[&str] = &[
    "/model",
    "/models",
    "/messages",
    "/system",
    "/contents",
    "/systemInstruction",
    "/state",
    "/input",
    "/questions",
    "/n",
    "/max_tokens",
    "/max_completion_tokens",
    "/options/num_predict",
    "/generation_config",
    "/generationConfig/candidateCount",
    "/generationConfig/maxOutputTokens",
];

/// The model that a request is for, and where it is served.
pub(crate) struct Target {
    pub provider: &'static Provider,
    pub model: String,
    /// Whether the server is the provider's own.
    pub is_own: bool,
    /// Whether the server is on this machine.
    pub is_local: bool,
    /// Whether the server is on neither this machine nor a private network.
    pub is_public: bool,
}

impl Target {
    pub fn new(provider: &'static Provider, model: &str, url: &Url) -> Self {
        Self {
            provider,
            model: model.to_owned(),
            is_own: is_own(provider, url),
            is_local: is_loopback(url),
            is_public: is_public(url),
        }
    }

    pub fn is_claude(&self) -> bool {
        let model = self.model.to_lowercase();
        let words = ["claude", "haiku", "sonnet", "opus", "anthropic"];
        !self.provider.is_self_hosted && words.iter().any(|word| model.contains(word))
    }

    /// Whether it is Claude, or GPT-5.6 or later, which are told what to cache and charge for writing it. Other models
    /// cache by themselves, and may reject a mark.
    pub fn caches_by_mark(&self) -> bool {
        let later_gpt = Regex::new(r"(?i)\bgpt-(5\.([6-9]|\d\d)|[6-9])\b").expect("the pattern is valid");
        self.is_claude() || !self.provider.is_self_hosted && later_gpt.is_match(&self.model)
    }
}

/// What a player's `effort` asks for.
pub(crate) enum Effort {
    /// `none` asks for as little thinking as the model allows.
    Least(LeastThinking),
    /// Any other word or number goes to the provider as it is.
    Named(String),
}

/// The options of a chat model.
pub(crate) struct Tuning {
    pub target: Target,
    pub effort: Option<Effort>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub token_field: Option<String>,
    /// Whether the server is asked to enforce the answer's schema.
    pub sends_schema: bool,
    /// Whether the server is asked for its tokens' probabilities, from which a confidence is derived.
    pub wants_logprobs: bool,
    /// Whether the part of a prompt that every ask shares is marked for caching.
    pub marks_prefix: bool,
    /// Whether the model is sent an ask's picture in place of its state.
    pub sends_picture: bool,
}

impl Tuning {
    pub fn new(spec: &Spec, target: Target) -> Result<Self, SetupError> {
        let is_word = |text: &String| {
            !text.is_empty()
                && text
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
        };
        let is_view = |text: &String| ["state", "image"].contains(&&*text.to_lowercase());
        let effort = spec
            .value("effort", "a level such as low", is_word)?
            .map(|word| match word.to_lowercase() {
                word if word == "none" => Effort::Least(least_thinking(&target.model)),
                word => Effort::Named(word),
            });
        spec.value("observe", "state or image", is_view)?;
        Ok(Self {
            marks_prefix: spec.switch("cache")?.unwrap_or(target.caches_by_mark()),
            target,
            effort,
            temperature: spec.value("temperature", "a number from 0 to 2", |number| {
                (0.0..=2.0).contains(number)
            })?,
            max_tokens: spec.value("max_tokens", "a whole number from 1 to 200000", |cap| {
                (1..=200_000).contains(cap)
            })?,
            token_field: spec.value("token_field", "a field's name, such as max_tokens", is_word)?,
            sends_schema: spec.switch("schema")?.unwrap_or(true),
            wants_logprobs: spec.switch("logprobs")?.unwrap_or(false),
            sends_picture: spec.sees_pictures(),
        })
    }
}

/// The fields that a player adds to each request with `body={...}` and `body.PATH=VALUE`.
#[derive(Default)]
pub(crate) struct ExtraFields(Value);

impl ExtraFields {
    pub fn new(spec: &Spec) -> Result<Self, SetupError> {
        let mut fields = json!({});
        if let Some(text) = spec.text("body") {
            fields = read_value(spec, "body", text)?;
            if !fields.is_object() {
                return Err(spec.error(r#"`body` takes a JSON object, such as {"seed":1}"#));
            }
        }
        for (path, text) in spec.family("body.") {
            let value = read_value(spec, &format!("body.{path}"), text)?;
            let nested = path.rsplit('.').fold(value, |inner, name| json!({ name: inner }));
            merge(&mut fields, &nested);
        }
        if let Some(pointer) = RESERVED_FIELDS.iter().find(|pointer| fields.pointer(pointer).is_some()) {
            let name = pointer[1..].replace('/', ".");
            let why = format!("`body` cannot set `{name}`, which Shotclock decides; the token cap is `max_tokens`");
            return Err(spec.error(why));
        }
        if fields.get("stream").is_some_and(|stream| *stream != false) {
            return Err(spec.error("`body` cannot set `stream`, because only whole replies are read; remove it"));
        }
        Ok(Self(fields))
    }

    /// The fields, as a JSON object.
    pub fn as_json(&self) -> &Value {
        &self.0
    }

    /// Puts other fields in the place of this one, if it is there.
    pub fn replace(&mut self, name: &str, replacement: impl FnOnce(Value) -> Value) {
        if let Some(value) = self.0.as_object_mut().and_then(|fields| fields.shift_remove(name)) {
            merge(&mut self.0, &replacement(value));
        }
    }

    /// Returns a body as it is sent: without its null fields, and with these.
    pub fn added_to(&self, mut body: Value) -> String {
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        if self.0.is_object() {
            merge(&mut body, &self.0);
        }
        body.to_string()
    }
}

/// Reads an option's value as JSON. One that does not look like JSON is a string.
fn read_value(spec: &Spec, key: &str, text: &str) -> Result<Value, SetupError> {
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        Err(_) if !text.starts_with(['{', '[']) => Ok(json!(text)),
        Err(_) if text.contains(CURLY_QUOTES) => Err(spec.error(format!(
            "`{key}` is not JSON, because it has curly quotes; type straight ones"
        ))),
        Err(why) => Err(spec.error(format!(
            "`{key}` is not JSON: {why}; put the player in single quotes, so that the shell keeps its double quotes"
        ))),
    }
}

fn merge(into: &mut Value, from: &Value) {
    match (into, from) {
        (Value::Object(into), Value::Object(from)) => {
            for (name, value) in from {
                merge(into.entry(name).or_insert(Value::Null), value);
            }
        }
        (into, _) => *into = from.clone(),
    }
}
