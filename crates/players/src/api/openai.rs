//! OpenAI's chat completions, and the many servers that copy them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shotclock_core::Failure;
use shotclock_core::call::Usage;
use shotclock_core::open_answer;
use shotclock_wording::Message;
use shotclock_wording::message;

use super::anthropic::marked_for_claude;
use super::finish::{flaw_at_finish, shape_at_finish};
use super::interface::{ChatApi, Envelope, Prompt, RowLimits, Shape};
use super::logged::{CAP_FIELDS, LoggedChat};
use super::tokens::{has_text, usage_in_openai_layout};
use crate::json::items;
use crate::provider::{Effort, LeastThinking, Provider, Schemas, Target, ThinkingSwitch, Tuning};
use crate::reply::{Flaw, Logprob};

pub(crate) struct OpenAi;

impl Envelope for OpenAi {
    fn shape(&self, reply: &Value) -> Shape {
        let choice = &reply["choices"][0];
        let reason = choice["finish_reason"].as_str();
        // OpenRouter may say `stop` and keep its host's reason in a field of its own.
        let reasons = reason.into_iter().chain(choice["native_finish_reason"].as_str());
        if let Some(interrupted) = reasons.map(shape_at_finish).find(|shape| *shape != Shape::Complete) {
            return interrupted;
        }
        let is_refusal = |reason| flaw_at_finish(reason, "").is_some_and(|flaw| flaw.failure == Failure::Refused);
        let is_complete = match reason {
            Some(reason) => choice["message"].is_object() || is_refusal(reason),
            // With neither a reason nor any text, the model never ran.
            None => has_text(&choice["message"]),
        };
        if is_complete {
            Shape::Complete
        } else {
            Shape::incomplete(reply, &["choices"])
        }
    }

    fn usage(&self, reply: &Value) -> Option<Usage> {
        usage_in_openai_layout(reply, "prompt_tokens", "completion_tokens")
    }
}

impl ChatApi for OpenAi {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let provider = tuning.target.provider;
        let token_field = tuning.token_field.as_deref();
        let mut body = json!({
            "model": tuning.target.model,
            "messages": messages(&prompt),
            token_field.unwrap_or(usual_token_field(&tuning.target)): prompt.max_tokens,
            "temperature": tuning.temperature,
            // Some gateways stream unless they are told not to.
            "stream": false,
        });
        if let Some(text) = prompt.system.filter(|_| prompt.marks_system) {
            mark_system(&mut body, text, &tuning.target);
        }
        if let Some(schema) = prompt.schema {
            body["response_format"] = response_format(schema, provider);
        }
        tuned(body, tuning)
    }

    fn logged_body(&self, tuning: &Tuning, request: LoggedChat, max_tokens: u32) -> Result<Value, Message> {
        let target = &tuning.target;
        let usual_field = usual_token_field(target);
        let rejects_old_field =
            usual_field == CAP_FIELDS[0] && is_openai_model(target) && !target.model.starts_with("gpt-4");
        let logged_field = CAP_FIELDS
            .into_iter()
            .find(|name| !rejects_old_field && !request.field(name).is_null());
        let mut body = request.0.clone();
        for name in CAP_FIELDS {
            body[name] = Value::Null;
        }
        body[tuning.token_field.as_deref().or(logged_field).unwrap_or(usual_field)] = max_tokens.into();
        body["model"] = json!(target.model);
        if let Some(temperature) = tuning.temperature {
            body["temperature"] = temperature.into();
        }
        if tuning.effort.is_some() {
            body["reasoning_effort"] = Value::Null;
        }
        if !tuning.sends_schema {
            body["response_format"] = Value::Null;
        }
        Ok(tuned(body, tuning))
    }

    fn tool_calls(&self, reply: &Value) -> Vec<Value> {
        open_answer::calls_in(&reply["choices"][0]["message"])
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        let choice = &reply["choices"][0];
        let message = &choice["message"];
        let field = |name: &str| message[name].as_str().filter(|text| !text.trim().is_empty());
        if let Some(why) = field("refusal") {
            return Err(Flaw::refused(why));
        }
        // Content that is a list of parts may have the thinking among them.
        let is_answer = |part: &&Value| !matches!(part["type"].as_str(), Some("thinking" | "reasoning"));
        let parts = items(&message["content"]).iter().filter(is_answer);
        let texts = parts.filter_map(|part| part["text"].as_str());
        let text: String = texts.chain(field("content")).collect();
        // Compatible servers have many words for a normal end, so only the known failures count as one.
        if let Some(flaw) = flaw_at_finish(choice["finish_reason"].as_str().unwrap_or_default(), &text) {
            return Err(flaw);
        }
        let mut places_for_thinking = ["reasoning_content", "reasoning"].into_iter();
        match places_for_thinking.find(|name| text.is_empty() && field(name).is_some()) {
            Some(name) => Err(Flaw::new(Failure::Empty, message!("reply-all-in-thinking", name))),
            None => Ok(text),
        }
    }

    fn logprobs(&self, reply: &Value) -> Vec<Logprob> {
        let given = &reply["choices"][0]["logprobs"];
        if let Some(tokens) = given["content"].as_array().filter(|tokens| !tokens.is_empty()) {
            // A token may be part of a character, and then only its `bytes` say which.
            let read = |token: &Value| Logprob {
                bytes: serde_json::from_value(token["bytes"].clone()).unwrap_or_else(|_| bytes_of(&token["token"])),
                logprob: token["logprob"].as_f64(),
            };
            return tokens.iter().map(read).collect();
        }
        // Together gives two lists.
        let pairs = items(&given["tokens"]).iter().zip(items(&given["token_logprobs"]));
        let read = |(token, logprob): (_, &Value)| Logprob {
            bytes: bytes_of(token),
            logprob: logprob.as_f64(),
        };
        pairs.map(read).collect()
    }

    /// A small local model may write rows for ever without `maxItems`. But Claude, Groq and Cerebras reject such
    /// limits, and any hosted server or gateway may have one of them behind it.
    fn row_limits(&self, tuning: &Tuning) -> RowLimits {
        let target = &tuning.target;
        let provider = target.provider;
        let may_limit = provider.is_self_hosted || !target.is_public() && !target.is_claude();
        if may_limit && provider.schemas == Schemas::WithArrayLimits {
            RowLimits::Both
        } else {
            RowLimits::None
        }
    }

    fn options(&self) -> &'static [&'static str] {
        &["token_field", "logprobs", "cache"]
    }
}

fn tuned(mut body: Value, tuning: &Tuning) -> Value {
    let provider = tuning.target.provider;
    if tuning.wants_logprobs && provider.kind == "together" {
        body["logprobs"] = 1.into();
    } else if tuning.wants_logprobs {
        body["logprobs"] = true.into();
        // Some servers list 20 alternatives by default, and give nothing at all for 0.
        body["top_logprobs"] = 1.into();
    }
    if let Some(effort) = &tuning.effort {
        set_effort(&mut body, effort, provider.thinking_switch);
    }
    if provider.kind == "openrouter" {
        // Otherwise it may choose a host that ignores the schema or the effort.
        body["provider"] = json!({"require_parameters": true});
    }
    body
}

fn messages(prompt: &Prompt) -> Vec<Value> {
    let system = prompt.system.map(|text| json!({"role": "system", "content": text}));
    let content = prompt.png.map_or(json!(prompt.user), |png| {
        let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        json!([{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": prompt.user}])
    });
    Vec::from_iter(system.into_iter().chain([json!({"role": "user", "content": content})]))
}

fn mark_system(body: &mut Value, text: &str, target: &Target) {
    body["messages"][0]["content"] = if target.is_claude() {
        marked_for_claude(text)
    } else {
        // Otherwise the rest of each prompt is written to the cache too, at a higher price, and is never read.
        body["prompt_cache_options"] = json!({"mode": "explicit"});
        json!([{"type": "text", "text": text, "prompt_cache_breakpoint": {"mode": "explicit"}}])
    };
}

fn response_format(schema: Value, provider: &Provider) -> Value {
    if provider.schemas == Schemas::JsonObjectOnly {
        return json!({"type": "json_object"});
    }
    // A schema that cannot be made to fit is sent whole, and is not enforced.
    let fitted = provider.schema_limits.map(|limits| limits.fit(&schema));
    let is_strict = fitted != Some(None);
    let schema = fitted.flatten().unwrap_or(schema);
    json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": is_strict, "schema": schema}})
}

fn bytes_of(text: &Value) -> Vec<u8> {
    text.as_str().unwrap_or_default().into()
}

fn set_effort(body: &mut Value, effort: &Effort, switch: ThinkingSwitch) {
    match effort {
        Effort::Least(LeastThinking::Off) => match switch {
            ThinkingSwitch::ReasoningEffort => body["reasoning_effort"] = json!("none"),
            ThinkingSwitch::ThinkingType => body["thinking"] = json!({"type": "disabled"}),
            ThinkingSwitch::ReasoningEnabled => body["reasoning"] = json!({"enabled": false}),
        },
        Effort::Least(LeastThinking::Fixed) => {}
        Effort::Least(LeastThinking::Level(level)) => body["reasoning_effort"] = json!(level),
        Effort::Least(LeastThinking::BetweenTools | LeastThinking::Budget(_)) => {
            body["reasoning_effort"] = json!("low")
        }
        Effort::Named(level) => body["reasoning_effort"] = json!(level),
    }
}

/// OpenAI's models reject the old name, wherever they are served from, and some other servers ignore the new one.
fn usual_token_field(target: &Target) -> &'static str {
    let is_openai = target.provider.kind == "openai" && (target.is_own() || is_openai_model(target));
    if is_openai || target.provider.rate_limits_the_cap {
        "max_completion_tokens"
    } else {
        "max_tokens"
    }
}

fn is_openai_model(target: &Target) -> bool {
    let version = target.model.strip_prefix("gpt-").or(target.model.strip_prefix('o'));
    version.is_some_and(|version| version.starts_with(|first: char| first.is_ascii_digit()))
}
