//! OpenAI's chat completions, and the many servers that copy them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shotclock_core::Failure;

use super::{ChatApi, Envelope, Prompt, Tokens, openai_tokens, out_of_tokens, refused};
use crate::reply::Flaw;
use crate::tuning::Tuning;

pub(crate) struct OpenAi;

impl Envelope for OpenAi {
    fn is_whole(&self, reply: &Value) -> bool {
        let choice = &reply["choices"][0];
        (choice["message"].is_object() || choice["finish_reason"] == "content_filter")
            && choice["finish_reason"] != "error"
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        openai_tokens(reply, "prompt_tokens", "completion_tokens")
    }
}

impl ChatApi for OpenAi {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let system = prompt.system.map(|text| json!({"role": "system", "content": text}));
        let content = prompt.png.map_or(json!(prompt.user), |png| {
            let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
            json!([{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": prompt.user}])
        });
        let messages: Vec<_> = system.into_iter().chain([json!({"role": "user", "content": content})]).collect();
        let format = prompt.schema.map(
            |schema| json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": schema}}),
        );
        json!({
            "model": tuning.model,
            "messages": messages,
            token_field(tuning): prompt.max_tokens,
            "reasoning_effort": tuning.effort,
            "temperature": tuning.temperature,
            "response_format": format,
            // Otherwise OpenRouter may route to an upstream that ignores the schema or the effort.
            "provider": (tuning.kind == "openrouter").then(|| json!({"require_parameters": true})),
        })
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        let choice = &reply["choices"][0];
        let field = |name: &str| choice["message"][name].as_str().filter(|text| !text.trim().is_empty());
        match (choice["finish_reason"].as_str(), field("refusal")) {
            (_, Some(why)) | (Some(why @ "content_filter"), _) => return Err(refused(why)),
            (Some("length"), _) => return Err(out_of_tokens()),
            _ => {}
        }
        let parts = choice["message"]["content"].as_array().into_iter().flatten();
        let text: String = parts.filter_map(|part| part["text"].as_str()).chain(field("content")).collect();
        match ["reasoning_content", "reasoning"].into_iter().find(|name| field(name).is_some()) {
            Some(name) if text.is_empty() => Err(Flaw::new(
                Failure::Empty,
                format!(
                    "the whole reply is in `{name}` and `content` is empty; turn thinking off, as with `effort=none`"
                ),
            )),
            _ => Ok(text),
        }
    }

    fn bounds_arrays(&self) -> bool {
        true
    }

    fn options(&self) -> &'static [&'static str] {
        &["token_field"]
    }
}

/// OpenAI's models reject the old name, wherever they are served from, and some other servers ignore the new one.
fn token_field(tuning: &Tuning) -> &str {
    let version = tuning.model.strip_prefix("gpt-").or(tuning.model.strip_prefix('o'));
    let is_new = match tuning.kind.as_str() {
        "azure" => true,
        "openai" => tuning.is_own || version.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit())),
        _ => false,
    };
    tuning.token_field.as_deref().unwrap_or(if is_new { "max_completion_tokens" } else { "max_tokens" })
}
