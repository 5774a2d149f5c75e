use serde_json::{Value, json};

use super::{Api, Call, Checked, among, blocks, check_messages, check_png, ensure, only, tokens};
use crate::schema::Dialect;

/// The real cap on a grammar is unpublished. This one passes an array of rows and fails a hundred flat questions.
const DIALECT: Dialect = Dialect {
    keywords: &["const", "pattern"],
    closed: true,
    all_required: false,
    max_min_items: 1,
    max_enum_values: (300, "The compiled grammar is too large"),
};

pub(super) struct Anthropic;

impl Api for Anthropic {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let (body, model) = (call.body, call.model()?);
        let sampling: &[&str] = match call.header("anthropic-version") {
            Some("2023-06-01") => &["temperature", "top_p", "top_k"],
            version => ensure(version == Some("2026-10-21"), "anthropic-version: header is required").map(|()| &[])?,
        };
        let fields =
            ["model", "max_tokens", "system", "messages", "thinking", "output_config", "metadata", "service_tier"];
        only(body, &[&fields, sampling].concat())?;
        ensure(body["max_tokens"].as_u64() > Some(0), "max_tokens: field required")?;
        check_messages(&body["messages"], &["user", "assistant"])?;
        for source in blocks(&body["messages"]).filter(|block| block["type"] != "text").map(|block| &block["source"]) {
            ensure(source["type"] == "base64" && source["media_type"] == "image/png", "bad image source")?;
            check_png(source["data"].as_str())?;
        }
        let (config, thinking) = (&body["output_config"], &body["thinking"]["type"]);
        only(config, &["effort", "format"])?;
        only(&config["format"], &["type", "schema"])?;
        among(&config["effort"], &["low", "medium", "high", "xhigh", "max"], "effort")?;
        among(thinking, &["adaptive", "disabled", "between_tools", "enabled"], "thinking")?;
        let is = |family: &str| model.starts_with(&format!("claude-{family}"));
        ensure(!is("haiku-4-5") || config["effort"].is_null(), "This model does not support the effort parameter")?;
        let must_think = ["sonnet-5-5", "sonnet-5-6", "opus-5-5", "fable-5-2"].into_iter().any(is);
        ensure(!must_think || thinking != "disabled", "thinking cannot be disabled for this model")?;
        let schema = config.get("format").map(|format| &format["schema"]);
        schema.map(|schema| DIALECT.check(schema)).transpose()?;
        let (text, is_cut) = call.write(schema, &body["max_tokens"]);
        Ok(json!({
            "id": "msg_mock", "type": "message", "role": "assistant", "model": model,
            "content": [{"type": "thinking", "thinking": "", "signature": "mock"}, {"type": "text", "text": text}],
            "stop_reason": if is_cut { "max_tokens" } else { "end_turn" },
            "usage": {"input_tokens": call.input_tokens(), "output_tokens": tokens(&text)},
        }))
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
        call.bearer().or(call.header("x-api-key"))
    }
}
