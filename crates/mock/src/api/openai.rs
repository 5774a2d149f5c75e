use serde_json::{Value, json};

use super::{Api, Call, Checked, Rejection, among, blocks, check_messages, check_png, ensure, only, tokens};
use crate::schema::Dialect;

const STRICT: Dialect = Dialect {
    keywords: &["maxItems", "pattern", "minimum", "maximum"],
    closed: true,
    all_required: true,
    max_min_items: u64::MAX,
    max_enum_values: (1000, "schema: more than 1000 enum values"),
};
const FIELDS: &[&str] = &[
    "model",
    "messages",
    "max_tokens",
    "max_completion_tokens",
    "reasoning_effort",
    "response_format",
    "temperature",
    "top_p",
    "seed",
    "service_tier",
    "user",
];

pub(super) struct OpenAi;

impl Api for OpenAi {
    /// A model whose id starts with `gpt-` is held to OpenAI's rules. Any other is on a compatible server, which
    /// takes unknown fields and, like Ollama, knows only the old name of the token cap.
    fn answer(&self, call: &Call) -> Checked<Value> {
        let (body, model) = (call.body, call.model()?);
        check_messages(&body["messages"], &["system", "developer", "user", "assistant"])?;
        for block in blocks(&body["messages"]).filter(|block| block["type"] != "text") {
            check_png(block["image_url"]["url"].as_str().and_then(|url| url.strip_prefix("data:image/png;base64,")))?;
        }
        let effort = &body["reasoning_effort"];
        among(effort, &["none", "minimal", "low", "medium", "high", "xhigh", "max"], "reasoning_effort")?;
        let mut cap = &body["max_tokens"];
        if model.starts_with("gpt-") {
            only(body, FIELDS)?;
            cap = body.get("max_completion_tokens").unwrap_or(cap);
        }
        if model.starts_with("gpt-5") || model.starts_with("gpt-6") {
            ensure(body.get("max_tokens").is_none(), "Unsupported parameter: 'max_tokens'")?;
            ensure(body.get("temperature").is_none() || effort == "none", "Unsupported parameter: 'temperature'")?;
            ensure(!model.starts_with("gpt-6") || effort != "minimal", "Unsupported value: 'reasoning_effort'")?;
        }
        let schema = body.get("response_format").map(check_format).transpose()?;
        let (text, is_cut) = call.write(schema, cap);
        let (input, output) = (call.input_tokens(), tokens(&text));
        Ok(json!({
            "id": "chatcmpl-mock", "object": "chat.completion", "created": 0, "model": model,
            "choices": [{
                "index": 0,
                "finish_reason": if is_cut { "length" } else { "stop" },
                "message": {"role": "assistant", "content": text, "refusal": null},
            }],
            "usage": {
                "prompt_tokens": input, "completion_tokens": output, "total_tokens": input + output,
                "completion_tokens_details": {"reasoning_tokens": 0},
            },
        }))
    }

    fn error(&self, status: u16, message: &str) -> Value {
        let (kind, code) = match status {
            401 => ("invalid_request_error", Some("invalid_api_key")),
            404 => ("invalid_request_error", Some("model_not_found")),
            429 => ("requests", Some("rate_limit_exceeded")),
            500.. => ("server_error", None),
            _ => ("invalid_request_error", None),
        };
        json!({"error": {"message": message, "type": kind, "param": message.split('\'').nth(1), "code": code}})
    }

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.header("api-key").filter(|_| call.path.starts_with("/openai/")).or(call.bearer())
    }

    /// OpenAI shows both ends of a wrong key.
    fn bad_key(&self, given: Option<&str>) -> Rejection {
        let ends = given.and_then(|key| key.get(..8).zip(key.get(key.len().saturating_sub(4)..)));
        let (head, tail) = ends.unwrap_or_default();
        Rejection(401, format!("Incorrect API key provided: {head}************{tail}."))
    }
}

fn check_format(format: &Value) -> Checked<&Value> {
    let wrapper = &format["json_schema"];
    only(wrapper, &["name", "description", "strict", "schema"])?;
    let is_name = |name: &str| name.len() <= 64 && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    ensure(format["type"] == "json_schema" && wrapper["name"].as_str().is_some_and(is_name), "bad 'response_format'")?;
    STRICT.check(&wrapper["schema"]).map(|()| &wrapper["schema"])
}
