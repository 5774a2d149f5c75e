//! OpenAI's chat completions, and the servers that copy them.

use serde_json::{Value, json};

use crate::api::interface::Api;
use crate::call::{Call, Writing, count_tokens};
use crate::check::{
    Checked, Rejection, allow_only, check_messages, check_png, content_parts, image_parts, items, require,
    require_one_of,
};
use crate::config::Vendor;
use crate::schema::SchemaRules;

const STRICT: SchemaRules = SchemaRules {
    keywords: &["minItems", "maxItems", "pattern", "minimum", "maximum"],
    needs_closed_objects: true,
    needs_all_required: true,
    highest_min_items: u64::MAX,
    max_enum_values: 1000,
    too_large_message: "schema: more than 1000 enum values",
};
const WITHOUT_ARRAY_LIMITS: SchemaRules = SchemaRules {
    keywords: &[],
    ..STRICT
};
const OPENAI_FIELDS: &[&str] = &[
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
    "stream",
    "user",
    "logprobs",
    "top_logprobs",
    "prompt_cache_options",
    "tools",
    "tool_choice",
    "parallel_tool_calls",
    "stop",
    "frequency_penalty",
    "presence_penalty",
];
const ALWAYS_THINKING: &[&str] = &[
    "gpt-oss",
    "-astra",
    "gpt-5-mini",
    "o4-mini",
    "glm-5.3",
    "glm-5p3",
    "grok-4.5",
    "kimi-k3",
    "mistral-large-4",
];
const TAKING_NO_EFFORT: &[&str] = &["gpt-4", "grok-4.20", "ministral"];
/// The tokens that Groq's free plan allows in a minute, which it checks against the prompt and the cap together.
const GROQ_TOKENS_PER_MINUTE: u64 = 8000;

pub(super) struct OpenAi;

impl Api for OpenAi {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let model = call.model()?;
        check_messages(
            &call.body["messages"],
            &["system", "developer", "user", "assistant", "tool"],
        )?;
        for part in image_parts(&call.body["messages"]) {
            check_png(
                part["image_url"]["url"]
                    .as_str()
                    .and_then(|url| url.strip_prefix("data:image/png;base64,")),
            )?;
        }
        check_effort(call, model)?;
        check_openai_fields(call.body, model)?;
        check_cache_marks(call.body, model)?;
        require(
            call.vendor != Vendor::Groq || call.body["logprobs"] != true,
            "`logprobs` is not supported with this model",
        )?;
        let schema = checked_schema(call, model)?;
        let Writing { text, is_cut } = call.write(schema, checked_token_cap(call, model)?);
        let mut reply = json!({
            "id": "chatcmpl-mock",
            "object": "chat.completion",
            "created": 0,
            "model": model,
            "choices": [{
                "index": 0,
                "finish_reason": if is_cut { "length" } else { "stop" },
                "message": {"role": "assistant", "content": text, "refusal": null},
            }],
            "usage": {
                "prompt_tokens": call.input_tokens(),
                "completion_tokens": count_tokens(&text),
                "total_tokens": call.input_tokens() + count_tokens(&text),
                "completion_tokens_details": {"reasoning_tokens": 0},
            },
        });
        let tools = items(&call.body["tools"])
            .iter()
            .map(|tool| (&tool["function"]["name"], &tool["function"]["parameters"]));
        if let Some((name, arguments)) = call.call_tool(tools, &call.body["tool_choice"]["function"]["name"]) {
            let calls = json!([{"id": "call_mock", "type": "function", "function": {"name": name, "arguments": arguments.to_string()}}]);
            reply["choices"][0]["message"] = json!({"role": "assistant", "content": null, "tool_calls": calls});
            reply["choices"][0]["finish_reason"] = "tool_calls".into();
        }
        add_vendor_fields(&mut reply, call.vendor);
        Ok(reply)
    }

    fn error(&self, status: u16, message: &str) -> Value {
        let kind = match status {
            429 => "requests",
            500.. => "server_error",
            _ => "invalid_request_error",
        };
        let code = match status {
            401 => Some("invalid_api_key"),
            404 => Some("model_not_found"),
            413 | 429 => Some("rate_limit_exceeded"),
            _ => None,
        };
        let quoted_parameter = message.split('\'').nth(1);
        json!({"error": {"message": message, "type": kind, "param": quoted_parameter, "code": code}})
    }

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.header("api-key")
            .filter(|_| call.path.starts_with("/openai/"))
            .or(call.bearer_token())
    }

    /// OpenAI shows both ends of a wrong key.
    fn bad_key(&self, given: Option<&str>) -> Rejection {
        let ends = given.and_then(|key| key.get(..8).zip(key.get(key.len().saturating_sub(4)..)));
        let (head, tail) = ends.unwrap_or_default();
        Rejection::new(401, format!("Incorrect API key provided: {head}************{tail}."))
    }
}

fn check_effort(call: &Call, model: &str) -> Checked {
    const UNSUPPORTED: &str = "Unsupported value: 'reasoning_effort'";
    let effort = &call.body["reasoning_effort"];
    require_one_of(
        effort,
        &["none", "minimal", "low", "medium", "high", "xhigh", "max"],
        "reasoning_effort",
    )?;
    require(effort != "minimal" || !model.starts_with("gpt-6"), UNSUPPORTED)?;
    let is_one_of = |parts: &[&str]| parts.iter().any(|part| model.to_lowercase().contains(part));
    require(
        effort.is_null() || !is_one_of(TAKING_NO_EFFORT),
        "Unsupported parameter: 'reasoning_effort'",
    )?;
    let must_think = is_one_of(ALWAYS_THINKING);
    require(
        effort != "none" || !must_think && call.vendor != Vendor::DeepSeek,
        UNSUPPORTED,
    )
}

/// OpenAI's own models reject unknown fields, which most compatible servers ignore.
fn check_openai_fields(body: &Value, model: &str) -> Checked {
    if model.starts_with("gpt-") {
        allow_only(body, OPENAI_FIELDS)?;
    }
    if model.starts_with("gpt-5") || model.starts_with("gpt-6") {
        require(body.get("max_tokens").is_none(), "Unsupported parameter: 'max_tokens'")?;
        let may_sample = body["reasoning_effort"] == "none";
        require(
            body.get("temperature").is_none() || may_sample,
            "Unsupported parameter: 'temperature'",
        )?;
    }
    Ok(())
}

/// A server passes on only the mark that the model's own API takes.
fn check_cache_marks(body: &Value, model: &str) -> Checked {
    let takes_breakpoints = model.contains("gpt-5.6") || model.contains("gpt-6");
    require(
        takes_breakpoints || body.get("prompt_cache_options").is_none(),
        "Unsupported parameter: 'prompt_cache_options'",
    )?;
    let mark = if takes_breakpoints {
        Some("prompt_cache_breakpoint")
    } else {
        model.contains("claude").then_some("cache_control")
    };
    let fields = Vec::from_iter(["type", "text", "image_url"].into_iter().chain(mark));
    content_parts(&body["messages"]).try_for_each(|part| allow_only(part, &fields))
}

/// A lenient server knows only the old name of the token cap.
fn checked_token_cap<'a>(call: &Call<'a>, model: &str) -> Checked<&'a Value> {
    let knows_new_name = model.starts_with("gpt-") || matches!(call.vendor, Vendor::Groq | Vendor::Cerebras);
    let cap = call
        .body
        .get("max_completion_tokens")
        .filter(|_| knows_new_name)
        .unwrap_or(&call.body["max_tokens"]);
    let reserved = call.input_tokens() as u64 + cap.as_u64().unwrap_or(0);
    if call.vendor == Vendor::Groq && reserved > GROQ_TOKENS_PER_MINUTE {
        return Err(Rejection::new(
            413,
            format!("Request too large for {model}: it needs {reserved} tokens a minute"),
        ));
    }
    Ok(cap)
}

fn checked_schema<'a>(call: &Call<'a>, model: &str) -> Checked<Option<&'a Value>> {
    let Some(format) = call
        .body
        .get("response_format")
        .filter(|format| format["type"] != "json_object")
    else {
        return Ok(None);
    };
    require(
        call.vendor != Vendor::DeepSeek,
        "that response_format type is not available",
    )?;
    let wrapper = &format["json_schema"];
    allow_only(wrapper, &["name", "description", "strict", "schema"])?;
    let is_name_character = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    let is_name = |name: &str| name.len() <= 64 && name.chars().all(is_name_character);
    require(
        format["type"] == "json_schema" && wrapper["name"].as_str().is_some_and(is_name),
        "bad 'response_format'",
    )?;
    if wrapper["strict"] != true {
        return Ok(Some(&wrapper["schema"]));
    }
    let rules = match call.vendor {
        Vendor::Groq | Vendor::Cerebras => WITHOUT_ARRAY_LIMITS,
        // A gateway passes the schema on to Anthropic as it is.
        _ if model.contains("claude") => SchemaRules::CLAUDE,
        _ => STRICT,
    };
    rules.check(&wrapper["schema"])?;
    check_literals(&wrapper["schema"], call.vendor, model)?;
    Ok(Some(&wrapper["schema"]))
}

/// Checks the names and the options of a schema's own fields.
fn check_literals(schema: &Value, vendor: Vendor, model: &str) -> Checked {
    let mut values = 0;
    let mut characters = 0;
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let options: Vec<_> = items(&field["enum"]).iter().filter_map(Value::as_str).collect();
        let text = options.concat();
        values += options.len();
        characters += name.chars().count() + text.chars().count();
        if model.starts_with("gpt-") {
            require(
                !format!("{name}{text}").contains(['"', '\n']),
                "schema: a string literal has a quote or a line break",
            )?;
            require(
                options.len() <= 250 || text.chars().count() <= 15_000,
                "schema: an enum is too long",
            )?;
        }
    }
    require(
        vendor != Vendor::Cerebras || values <= 500 && characters <= 5000,
        "schema: it is too large",
    )
}

fn add_vendor_fields(reply: &mut Value, vendor: Vendor) {
    match vendor {
        Vendor::Groq => {
            reply["usage"]["queue_time"] = json!(0.01);
            reply["usage"]["total_time"] = json!(0.03);
        }
        Vendor::Cerebras => reply["time_info"] = json!({"queue_time": 0.001, "total_time": 0.02}),
        Vendor::OpenRouter => {
            reply["provider"] = json!("Mock Host");
            reply["usage"]["cost"] = json!(0.001);
            reply["usage"]["is_byok"] = json!(false);
            reply["usage"]["cost_details"] = json!({"upstream_inference_cost": 0.001});
        }
        _ => {}
    }
}
