//! Ollama's own API.

use serde_json::{Value, json};

use crate::api::interface::Api;
use crate::call::{Call, Writing, count_tokens};
use crate::check::{Checked, check_messages, check_png, items, require, require_one_of};

const DEFAULT_CONTEXT: usize = 4096;

pub(super) struct Ollama;

impl Api for Ollama {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let body = call.body;
        let model = call.model()?;
        check_messages(&body["messages"], &["system", "user", "assistant", "tool"])?;
        let mut prompt_tokens = 0;
        for message in items(&body["messages"]) {
            require(
                message["content"].is_string() || message["tool_calls"].is_array(),
                "`content` must be a string",
            )?;
            prompt_tokens += count_tokens(message["content"].as_str().unwrap_or_default());
            items(&message["images"])
                .iter()
                .try_for_each(|image| check_png(image.as_str()))?;
        }
        require(body["stream"] == false, "this mock cannot stream, which is the default")?;
        if !body["think"].is_boolean() {
            require_one_of(&body["think"], &["low", "medium", "high", "max"], "think value")?;
        }
        let context = body["options"]["num_ctx"]
            .as_u64()
            .map_or(DEFAULT_CONTEXT, |tokens| tokens as usize);
        if prompt_tokens > context {
            require(body["truncate"] != false, "the input length exceeds the context length")?;
            prompt_tokens = context / 2 + 2;
        }
        let schema = body.get("format").filter(|format| format.is_object());
        let Writing { text, is_cut } = call.write(schema, &body["options"]["num_predict"]);
        let mut reply = json!({
            "model": model,
            "message": {"role": "assistant", "content": text},
            "done": true,
            "done_reason": if is_cut { "length" } else { "stop" },
            "total_duration": 30_000_000,
            "prompt_eval_count": prompt_tokens,
            "eval_count": count_tokens(&text),
        });
        let tools = items(&body["tools"])
            .iter()
            .map(|tool| (&tool["function"]["name"], &tool["function"]["parameters"]));
        if let Some((name, arguments)) = call.call_tool(tools, &Value::Null) {
            reply["message"] = json!({"role": "assistant", "content": "", "tool_calls": [{"function": {"name": name, "arguments": arguments}}]});
        }
        if body["logprobs"] == true {
            reply["logprobs"] = json!([{"token": text, "logprob": -0.5, "bytes": text.as_bytes()}]);
        }
        Ok(reply)
    }

    fn error(&self, _status: u16, message: &str) -> Value {
        json!({"error": message})
    }
}
