//! The fields that a player adds to each request with `body={...}` and `body.PATH=VALUE`.

use serde_json::{Value, json};
use shotclock_core::call::Spec;
use shotclock_wording::{CURLY_QUOTES, Message, message};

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

pub(crate) struct ExtraFields(pub Value);

impl ExtraFields {
    pub fn new(spec: &Spec) -> Result<Self, Message> {
        let mut fields = read_value("body", spec.text("body").unwrap_or("{}"))?;
        if !fields.is_object() {
            return Err(message!("body-not-object"));
        }
        for (path, text) in spec.family("body.") {
            let value = read_value(&format!("body.{path}"), text)?;
            let nested = path.rsplit('.').fold(value, |inner, name| json!({ name: inner }));
            merge(&mut fields, &nested);
        }
        if let Some(pointer) = RESERVED_FIELDS.iter().find(|pointer| fields.pointer(pointer).is_some()) {
            return Err(message!("body-reserved", name = pointer[1..].replace('/', ".")));
        }
        if fields.get("stream").is_some_and(|stream| *stream != false) {
            return Err(message!("body-stream"));
        }
        Ok(Self(fields))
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
        merge(&mut body, &self.0);
        body.to_string()
    }
}

/// Reads an option's value as JSON. One that does not look like JSON is a string.
fn read_value(key: &str, text: &str) -> Result<Value, Message> {
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        Err(_) if !text.starts_with(['{', '[']) => Ok(json!(text)),
        Err(_) if text.contains(CURLY_QUOTES) => Err(message!("body-curly-quotes", key)),
        Err(why) => Err(message!("body-not-json", key, why = why.to_string())),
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
