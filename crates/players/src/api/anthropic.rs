//! Anthropic's Messages API.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shotclock_core::call::Usage;
use shotclock_core::open_answer;
use shotclock_wording::{Message, message};

use super::finish::{shape_at_finish, text_if_complete};
use super::interface::{ChatApi, Envelope, Prompt, Shape};
use super::logged::{LoggedChat, ToolChoice, Turn, cannot_say, joined_turns, without_nulls};
use super::tokens::{count, given_count, if_plausible};
use crate::json::items;
use crate::provider::{Effort, LeastThinking, Tuning};
use crate::reply::Flaw;

/// These cannot be made to call a tool.
const UNFORCEABLE: [&str; 3] = ["claude-sonnet-5-5", "claude-opus-5-5", "claude-fable-5"];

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

    fn logged_body(&self, tuning: &Tuning, request: LoggedChat, max_tokens: u32) -> Result<Value, Message> {
        request.require_translatable(tuning, &["parallel_tool_calls"])?;
        if request.wants_any_json(tuning) {
            return Err(message!("chat-needs-schema"));
        }
        let (system, turns) = request.system_and_turns()?;
        let prompt = Prompt {
            system: system.as_deref(),
            marks_system: tuning.marks_prefix,
            schema: request.schema(tuning),
            max_tokens,
            ..Prompt::default()
        };
        let mut body = self.body(tuning, prompt);
        body["messages"] = joined_turns(turns.iter().map(blocks), "content");
        body["stop_sequences"] = request.stops();
        body["temperature"] = request.temperature(tuning).into();
        for name in ["top_p", "top_k"] {
            body[name] = request.field(name).clone();
        }
        if request.temperature(tuning) > Some(1.0) {
            return Err(cannot_say(format_args!("temperature: {}", body["temperature"])));
        }
        if let Some(name) = ["temperature", "top_p", "top_k"]
            .into_iter()
            .find(|name| !tuning.picks_version && !body[name].is_null())
        {
            return Err(message!("chat-needs-old-version", name));
        }
        if request.functions().next().is_some() {
            body["tools"] = request.functions().map(tool).collect::<Result<_, _>>()?;
            body["tool_choice"] = tool_choice(request, &tuning.target.model)?;
        }
        Ok(body)
    }

    fn tool_calls(&self, reply: &Value) -> Vec<Value> {
        let calls = items(&reply["content"])
            .iter()
            .filter(|block| block["type"] == "tool_use");
        calls
            .map(|call| open_answer::tool_call(&call["name"], &call["input"]))
            .collect()
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        let text_blocks = items(&reply["content"]).iter().filter(|block| block["type"] == "text");
        let text = text_blocks.filter_map(|block| block["text"].as_str()).collect();
        text_if_complete(reply["stop_reason"].as_str().unwrap_or_default(), text)
    }

    fn check(&self, tuning: &Tuning) -> Result<(), Message> {
        if tuning.target.model.starts_with("claude-haiku-4-5") && matches!(tuning.effort, Some(Effort::Named(_))) {
            Err(message!("effort-not-taken"))
        } else if tuning.temperature.is_some() && !tuning.picks_version {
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

fn blocks(turn: &Turn) -> (&'static str, Vec<Value>) {
    if let Some((id, _)) = turn.result_of {
        return (
            "user",
            vec![json!({"type": "tool_result", "tool_use_id": id, "content": turn.texts.concat()})],
        );
    }
    let texts = turn.texts.iter().map(|text| json!({"type": "text", "text": text}));
    let calls = turn
        .calls
        .iter()
        .map(|(id, call)| json!({"type": "tool_use", "id": id, "name": call["name"], "input": call["arguments"]}));
    (
        if turn.role == "user" { "user" } else { "assistant" },
        texts.chain(calls).collect(),
    )
}

fn tool(function: &Value) -> Result<Value, Message> {
    let schema = function
        .get("parameters")
        .cloned()
        .unwrap_or(json!({"type": "object", "properties": {}}));
    let is_allowed = |name: &str| {
        (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
    };
    if let Some((name, _)) = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .find(|(name, _)| !is_allowed(name))
    {
        return Err(cannot_say(format_args!("parameters.{name}")));
    }
    Ok(without_nulls(
        json!({"name": function["name"], "description": function["description"], "input_schema": schema, "strict": function["strict"]}),
    ))
}

fn tool_choice(request: LoggedChat, model: &str) -> Result<Value, Message> {
    let mut choice = match request.tool_choice()? {
        ToolChoice::Never => return Ok(json!({"type": "none"})),
        ToolChoice::Auto => json!({"type": "auto"}),
        _ if UNFORCEABLE.iter().any(|family| model.starts_with(family)) => return Err(cannot_say("tool_choice")),
        ToolChoice::Any => json!({"type": "any"}),
        ToolChoice::Only(name) => json!({"type": "tool", "name": name}),
    };
    if *request.field("parallel_tool_calls") == false {
        choice["disable_parallel_tool_use"] = true.into();
    }
    Ok(choice)
}
