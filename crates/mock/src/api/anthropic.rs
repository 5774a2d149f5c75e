//! Anthropic's Messages API.

use serde_json::{Value, json};

use crate::api::interface::Api;
use crate::call::{Call, Writing, count_tokens};
use crate::check::{
    Checked, Rejection, allow_only, check_messages, check_png, image_parts, items, require, require_one_of,
};
use crate::schema::SchemaRules;

const FIELDS: &[&str] = &[
    "model",
    "max_tokens",
    "system",
    "messages",
    "thinking",
    "output_config",
    "metadata",
    "service_tier",
    "speed",
    "inference_geo",
    "stream",
    "tools",
    "tool_choice",
    "stop_sequences",
];
const ALWAYS_THINKING: &[&str] = &["sonnet-5-5", "sonnet-5-6", "opus-5-5", "opus-5-6", "fable-5"];

pub(super) struct Anthropic;

impl Api for Anthropic {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let body = call.body;
        let model = call.model()?;
        let sampling_fields: &[&str] = match call.header("anthropic-version") {
            Some("2023-06-01") => &["temperature", "top_p", "top_k"],
            Some("2026-10-21") => &[],
            _ => return Err(Rejection::new(400, "anthropic-version: header is required")),
        };
        allow_only(body, &[FIELDS, sampling_fields].concat())?;
        require(body["max_tokens"].as_u64() > Some(0), "max_tokens: field required")?;
        check_messages(&body["messages"], &["user", "assistant"])?;
        for block in items(&body["system"]) {
            allow_only(block, &["type", "text", "cache_control"])?;
            require(
                block["type"] == "text" && block["text"] != "",
                "system: a block needs text",
            )?;
            require_one_of(&block["cache_control"]["type"], &["ephemeral"], "cache_control")?;
        }
        for source in image_parts(&body["messages"])
            .filter(|part| part["type"] != "tool_use" && part["type"] != "tool_result")
            .map(|part| &part["source"])
        {
            require(
                source["type"] == "base64" && source["media_type"] == "image/png",
                "bad image source",
            )?;
            check_png(source["data"].as_str())?;
        }
        let config = &body["output_config"];
        allow_only(config, &["effort", "format"])?;
        allow_only(&config["format"], &["type", "schema"])?;
        check_thinking(model, &body["thinking"]["type"], &config["effort"])?;
        let schema = config.get("format").map(|format| &format["schema"]);
        schema.map(|schema| SchemaRules::CLAUDE.check(schema)).transpose()?;
        let Writing { text, is_cut } = call.write(schema, &body["max_tokens"]);
        items(&body["tools"])
            .iter()
            .try_for_each(|tool| allow_only(tool, &["name", "description", "input_schema", "strict"]))?;
        require_one_of(
            &body["tool_choice"]["type"],
            &["auto", "any", "tool", "none"],
            "tool_choice",
        )?;
        let mut reply = json!({
            "id": "msg_mock","type": "message",
            "role": "assistant",
            "model": model,
            "content": [{"type": "thinking", "thinking": "", "signature": "mock"}, {"type": "text", "text": text}],
            "stop_reason": if is_cut { "max_tokens" } else { "end_turn" },
            "usage": {"input_tokens": call.input_tokens(), "output_tokens":count_tokens(&text)},
        });
        let tools = items(&body["tools"])
            .iter()
            .map(|tool| (&tool["name"], &tool["input_schema"]));
        if let Some((name, input)) = call.call_tool(tools, &body["tool_choice"]["name"]) {
            reply["content"] = json!([{"type": "tool_use", "id": "toolu_mock", "name": name, "input": input}]);
            reply["stop_reason"] = "tool_use".into();
        }
        Ok(reply)
    }

    fn error(&self, status: u16, message: &str) -> Value {
        let kind = match status {
            401 => "authentication_error",
            404 => "not_found_error",
            429 => "rate_limit_error",
            529 => "overloaded_error",
            500.. => "api_error",
            _ => "invalid_request_error",
        };
        json!({"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_mock"})
    }

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.bearer_token().or(call.header("x-api-key"))
    }
}

fn check_thinking(model: &str, thinking: &Value, effort: &Value) -> Checked {
    let is = |family: &str| model.starts_with(&format!("claude-{family}"));
    require_one_of(effort, &["low", "medium", "high", "xhigh", "max"], "effort")?;
    require_one_of(
        thinking,
        &["adaptive", "disabled", "between_tools", "enabled"],
        "thinking",
    )?;
    require(
        effort.is_null() || !is("haiku-4-5"),
        "This model does not support the effort parameter",
    )?;
    require(
        thinking != "between_tools" || is("sonnet-5-5"),
        "this model does not support that type of thinking",
    )?;
    let must_think = ALWAYS_THINKING.iter().any(|family| is(family));
    require(
        thinking != "disabled" || !must_think,
        "thinking cannot be disabled for this model",
    )
}
