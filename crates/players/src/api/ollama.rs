//! Ollama's own API. Unlike its copy of OpenAI's, it can refuse a prompt that is too long in place of cutting it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shotclock_core::call::Usage;
use shotclock_core::open_answer;
use shotclock_wording::Message;

use super::interface::{ChatApi, Envelope, Prompt, RowLimits, Shape};
use super::logged::{LoggedChat, ToolChoice, Turn, cannot_say, without_nulls};
use super::openai::OpenAi;
use crate::provider::{Effort, ExtraFields, LeastThinking, Tuning};
use crate::reply::{Flaw, Logprob};

/// The fields that are at the top of a chat completions request, and that Ollama takes among its `options`.
const SAMPLING_FIELDS: &[&str] = &["seed", "temperature", "top_p", "frequency_penalty", "presence_penalty"];

pub(crate) struct Ollama;

impl Envelope for Ollama {
    fn shape(&self, reply: &Value) -> Shape {
        match reply["done"].as_bool() {
            Some(true) => OpenAi.shape(&as_completion(reply)),
            Some(false) => Shape::Hollow,
            None => OpenAi.shape(reply),
        }
    }

    fn usage(&self, reply: &Value) -> Option<Usage> {
        OpenAi.usage(&as_completion(reply))
    }
}

impl ChatApi for Ollama {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let system = prompt.system.map(|text| json!({"role": "system", "content": text}));
        let mut user = json!({"role": "user", "content": prompt.user});
        if let Some(png) = prompt.png {
            user["images"] = json!([BASE64_STANDARD.encode(png)]);
        }
        let think = tuning.effort.as_ref().map(|effort| match effort {
            Effort::Least(LeastThinking::Level(level)) => json!(level),
            Effort::Least(_) => json!(false),
            Effort::Named(level) => json!(level),
        });
        json!({
            "model": tuning.target.model,
            "messages": Vec::from_iter(system.into_iter().chain([user])),
            "format": prompt.schema,
            "think": think,
            "logprobs": tuning.wants_logprobs.then_some(true),
            // Chat completions sample like this, so a model scores the same through either API.
            "options": {"num_predict": prompt.max_tokens, "temperature": tuning.temperature.unwrap_or(1.0), "top_p": 1.0},
            "truncate": false,
            "shift": false,
            "stream": false,
        })
    }

    fn logged_body(&self, tuning: &Tuning, request: LoggedChat, max_tokens: u32) -> Result<Value, Message> {
        request.require_translatable(tuning, &["frequency_penalty", "presence_penalty", "min_p"])?;
        if request.tool_choice()? != ToolChoice::Auto {
            return Err(cannot_say("tool_choice"));
        }
        let schema = request
            .schema(tuning)
            .or(request.wants_any_json(tuning).then(|| json!("json")));
        let mut body = self.body(
            tuning,
            Prompt {
                schema,
                max_tokens,
                ..Prompt::default()
            },
        );
        body["messages"] = request.turns()?.iter().map(message).collect();
        body["tools"] = request.field("tools").clone();
        let mut options = body["options"].take();
        for name in SAMPLING_FIELDS
            .iter()
            .chain(&["top_k", "min_p"])
            .filter(|name| !request.field(name).is_null())
        {
            options[name] = request.field(name).clone();
        }
        options["temperature"] = request.temperature(tuning).unwrap_or(1.0).into();
        options["stop"] = request.stops();
        body["options"] = without_nulls(options);
        Ok(body)
    }

    fn tool_calls(&self, reply: &Value) -> Vec<Value> {
        open_answer::calls_in(&reply["message"])
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        OpenAi.text(&as_completion(reply))
    }

    fn logprobs(&self, reply: &Value) -> Vec<Logprob> {
        OpenAi.logprobs(&as_completion(reply))
    }

    fn row_limits(&self, _tuning: &Tuning) -> RowLimits {
        RowLimits::Both
    }

    /// `token_field` is accepted so that a player can move between the kinds of local server. The cap has one name here.
    fn options(&self) -> &'static [&'static str] {
        &["token_field", "logprobs"]
    }

    /// Ollama would silently ignore a field that is written as for chat completions.
    fn translate(&self, extra: &mut ExtraFields) {
        for name in SAMPLING_FIELDS {
            extra.replace(name, |value| json!({"options": {*name: value}}));
        }
        extra.replace(
            "stop",
            |stop| json!({"options": {"stop": if stop.is_string() { json!([stop]) } else { stop }}}),
        );
        let think = |level: &Value| json!({"think": if level == "none" { &Value::Bool(false) } else { level }});
        extra.replace("reasoning_effort", |level| think(&level));
        extra.replace("reasoning", |reasoning| think(&reasoning["effort"]));
        extra.replace("response_format", |format| match format["type"].as_str() {
            Some("json_object") => json!({"format": "json"}),
            _ => json!({"format": format["json_schema"]["schema"]}),
        });
    }
}

/// Lays a reply out as a chat completion. Those that older runs have stored are in that form already.
fn as_completion(reply: &Value) -> Value {
    if reply.get("choices").is_some() {
        return reply.clone();
    }
    json!({
        "choices": [{
            "finish_reason": reply["done_reason"],
            "message": {"content": reply["message"]["content"], "reasoning": reply["message"]["thinking"]},
            "logprobs": {"content": reply["logprobs"]},
        }],
        "usage": {
            "prompt_tokens": reply["prompt_eval_count"],
            "completion_tokens": reply["eval_count"],
            "cached_tokens": reply["prompt_eval_cached_count"],
        },
    })
}

fn message(turn: &Turn) -> Value {
    let calls = Vec::from_iter(turn.calls.iter().map(|(_, call)| json!({"function": call})));
    without_nulls(json!({
        "role": turn.role,
        "content": (!turn.texts.is_empty()).then(|| turn.texts.join("\n")),
        "tool_calls": (!calls.is_empty()).then_some(calls),
        "tool_name": turn.result_of.as_ref().map(|(_, name)| name),
    }))
}
