//! Anthropic's Messages API.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{ChatApi, Envelope, Prompt, Tokens, count, given_count, has_text, out_of_tokens, refused, stopped};
use crate::reply::Flaw;
use crate::tuning::Tuning;
use crate::{Spec, Usage};

pub(crate) struct Anthropic;

impl Envelope for Anthropic {
    fn is_whole(&self, reply: &Value) -> bool {
        reply["content"].is_array() && reply["stop_reason"].is_string()
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        let usage = &reply["usage"];
        let cache_read = count(&usage["cache_read_input_tokens"]);
        let cache_write = count(&usage["cache_creation_input_tokens"]);
        let usage = Usage {
            input_tokens: given_count(&usage["input_tokens"])?.saturating_add(cache_read).saturating_add(cache_write),
            output_tokens: given_count(&usage["output_tokens"])?,
            reasoning_tokens: count(&usage["output_tokens_details"]["thinking_tokens"]),
        };
        Tokens { usage, cache_read, cache_write }.if_plausible(has_text(&reply["content"]))
    }
}

impl ChatApi for Anthropic {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let content = prompt.png.map_or(json!(prompt.user), |png| {
            let source = json!({"type": "base64", "media_type": "image/png", "data": BASE64_STANDARD.encode(png)});
            json!([{"type": "image", "source": source}, {"type": "text", "text": prompt.user}])
        });
        let mut body = json!({
            "model": tuning.model,
            "max_tokens": prompt.max_tokens,
            "system": prompt.system,
            "messages": [{"role": "user", "content": content}],
            "temperature": tuning.temperature,
        });
        match tuning.effort.as_deref() {
            Some("none") => body["thinking"] = json!({"type": "disabled"}),
            Some(effort) => body["output_config"]["effort"] = effort.into(),
            None => {}
        }
        if let Some(schema) = prompt.schema {
            body["output_config"]["format"] = json!({"type": "json_schema", "schema": schema});
        }
        body
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        let blocks = reply["content"].as_array().into_iter().flatten().filter(|block| block["type"] == "text");
        let text: String = blocks.filter_map(|block| block["text"].as_str()).collect();
        match reply["stop_reason"].as_str().unwrap_or_default() {
            "end_turn" => Ok(text),
            "max_tokens" | "model_context_window_exceeded" => Err(out_of_tokens()),
            "refusal" => Err(refused(&text)),
            other => Err(stopped(other)),
        }
    }

    fn objection(&self, spec: &Spec, tuning: &Tuning) -> Option<&'static str> {
        let picks_version = spec.family("header.").any(|(name, _)| name.eq_ignore_ascii_case("anthropic-version"));
        if tuning.model.starts_with("claude-haiku-4-5") && tuning.effort.as_ref().is_some_and(|e| e != "none") {
            Some("this model takes no `effort`, and does not think unless asked; remove it")
        } else if tuning.temperature.is_some() && !picks_version {
            Some(
                "Anthropic's current API takes no `temperature`; remove it, or add `header.anthropic-version=2023-06-01`",
            )
        } else {
            None
        }
    }
}
