//! Anthropic's Messages API.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shotclock_core::call::{Spec, Usage};
use shotclock_wording::{Message, message};

use super::finish::{shape_at_finish, text_if_complete};
use super::interface::{ChatApi, Envelope, Prompt, Shape};
use super::tokens::{count, given_count, if_plausible};
use crate::json::items;
use crate::provider::{Effort, LeastThinking, Tuning};
use crate::reply::Flaw;

pub(crate) struct Anthropic;

impl Envelope for Anthropic {
    fn shape(&self, reply: &Value) -> Shape {
        match reply["stop_reason"].as_str() {
            Some(reason) if reply["content"].is_array() => shape_at_finish(reason),
            _ => Shape::incomplete(reply, &["content", "stop_reason"]),
        }
    }

    fn usage(&self, reply: &Value) -> Option<Usage> {
        let usage = &reply["usage"];
        let cached_tokens = count(&usage["cache_read_input_tokens"]);
        let cache_write_tokens = count(&usage["cache_creation_input_tokens"]);
        let all_cached = cached_tokens.saturating_add(cache_write_tokens);
        let counts = Usage {
            input_tokens: given_count(&usage["input_tokens"])?.saturating_add(all_cached),
            output_tokens: given_count(&usage["output_tokens"])?,
            reasoning_tokens: count(&usage["output_tokens_details"]["thinking_tokens"]),
            cached_tokens,
            cache_write_tokens,
        };
        if_plausible(counts, &reply["content"])
    }
}

impl ChatApi for Anthropic {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let content = prompt.png.map_or(json!(prompt.user), |png| {
            let source = json!({"type": "base64", "media_type": "image/png", "data": BASE64_STANDARD.encode(png)});
            json!([{"type": "image", "source": source}, {"type": "text", "text": prompt.user}])
        });
        let marked_system = prompt.system.filter(|_| prompt.marks_system).map(marked_for_claude);
        let mut body = json!({
            "model": tuning.target.model,
            "max_tokens": prompt.max_tokens,
            "system": marked_system.unwrap_or(json!(prompt.system)),
            "messages": [{"role": "user", "content": content}],
            "temperature": tuning.temperature,
            // Some gateways stream unless they are told not to.
            "stream": false,
        });
        match &tuning.effort {
            Some(Effort::Least(LeastThinking::Off)) => body["thinking"] = json!({"type": "disabled"}),
            Some(Effort::Least(LeastThinking::BetweenTools)) => body["thinking"] = json!({"type": "between_tools"}),
            Some(Effort::Least(LeastThinking::Fixed)) | None => {}
            Some(Effort::Least(_)) => body["output_config"]["effort"] = json!("low"),
            Some(Effort::Named(level)) => body["output_config"]["effort"] = json!(level),
        }
        if let Some(schema) = prompt.schema {
            body["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
        }
        body
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        let text_blocks = items(&reply["content"]).iter().filter(|block| block["type"] == "text");
        let text = text_blocks.filter_map(|block| block["text"].as_str()).collect();
        text_if_complete(reply["stop_reason"].as_str().unwrap_or_default(), text)
    }

    fn check(&self, spec: &Spec, tuning: &Tuning) -> Result<(), Message> {
        let mut headers = spec.family("header.");
        let picks_version = headers.any(|(name, _)| name.eq_ignore_ascii_case("anthropic-version"));
        if tuning.target.model.starts_with("claude-haiku-4-5") && matches!(tuning.effort, Some(Effort::Named(_))) {
            Err(message!("effort-not-taken"))
        } else if tuning.temperature.is_some() && !picks_version {
            Err(message!("temperature-not-taken"))
        } else {
            Ok(())
        }
    }

    fn options(&self) -> &'static [&'static str] {
        &["cache"]
    }
}

/// A message's content, marked so that Claude caches the prompt up to its end.
pub(super) fn marked_for_claude(text: &str) -> Value {
    json!([{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}])
}
