//! A user's own chat request, which is in OpenAI's form, in the parts that other APIs are given it in.

use serde_json::{Map, Value};
use shotclock_core::open_answer;
use shotclock_wording::{Message, message};

use crate::json::items;
use crate::provider::Tuning;

/// Every API takes these in some form, or loses nothing that an answer is graded by if it does not.
const USUAL_FIELDS: &str = "messages tools tool_choice response_format temperature top_p top_k stop seed logprobs \
    top_logprobs max_tokens max_completion_tokens";
pub(crate) const CAP_FIELDS: [&str; 2] = ["max_completion_tokens", "max_tokens"];

#[derive(Clone, Copy)]
pub(crate) struct LoggedChat<'a>(pub &'a Value);

pub(crate) struct Turn<'a> {
    pub role: &'a str,
    pub texts: Vec<&'a str>,
    /// Each tool call's id, and the call.
    pub calls: Vec<(&'a Value, Value)>,
    /// For a tool's result, the id of its call and the tool's name.
    pub result_of: Option<(&'a Value, Value)>,
}

#[derive(PartialEq)]
pub(crate) enum ToolChoice<'a> {
    Auto,
    Never,
    Any,
    Only(&'a str),
}

pub(crate) fn cannot_say(what: impl ToString) -> Message {
    message!("chat-cannot-translate", what = what.to_string())
}

impl<'a> LoggedChat<'a> {
    pub fn field(self, name: &str) -> &'a Value {
        &self.0[name]
    }

    pub fn token_cap(self) -> Option<u32> {
        CAP_FIELDS
            .iter()
            .find_map(|name| self.0[name].as_u64()?.try_into().ok())
    }

    /// The URL of each image, which may hold the image itself. It fails if no cap could cover the request's cost.
    pub fn images(self) -> Result<Vec<&'a str>, Message> {
        let hosted_tool = items(&self.0["tools"])
            .iter()
            .map(|tool| &tool["type"])
            .find(|kind| *kind != "function");
        let parts = || {
            items(&self.0["messages"])
                .iter()
                .flat_map(|message| items(&message["content"]))
        };
        let is_priced = |kind: &&Value| ["text", "image_url", "refusal"].iter().any(|known| *kind == known);
        let other_part = parts().map(|part| &part["type"]).find(|kind| !is_priced(kind));
        let extra = ["web_search_options", "plugins", "audio"]
            .into_iter()
            .find(|name| !self.0[name].is_null());
        match hosted_tool
            .or(other_part)
            .map(open_answer::written)
            .or(extra.map(str::to_owned))
        {
            Some(what) => Err(message!("chat-unknown-cost", what)),
            None => Ok(parts()
                .filter_map(|part| part["image_url"]["url"].as_str().or(part["image_url"].as_str()))
                .collect()),
        }
    }

    /// Refuses a field that would make a difference, unless it is a usual one or one of `others`.
    pub fn require_translatable(self, tuning: &Tuning, others: &[&str]) -> Result<(), Message> {
        let is_idle = |name: &str, value: &Value| match name {
            "parallel_tool_calls" => *value == true,
            "reasoning_effort" => tuning.effort.is_some(),
            _ => value.as_f64() == Some(0.0) || value.as_object().is_some_and(Map::is_empty),
        };
        let mut fields = self
            .0
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, value)| !value.is_null() && !is_idle(name, value));
        match fields.find(|(name, _)| {
            USUAL_FIELDS
                .split(' ')
                .chain(others.iter().copied())
                .all(|known| known != *name)
        }) {
            Some((name, _)) if name == "reasoning_effort" => Err(message!("chat-needs-effort")),
            Some((name, _)) => Err(cannot_say(name)),
            None => Ok(()),
        }
    }

    pub fn turns(self) -> Result<Vec<Turn<'a>>, Message> {
        let mut turns = Vec::<Turn>::new();
        for message in items(&self.0["messages"]) {
            let role = match message["role"].as_str().unwrap_or_default() {
                "developer" => "system",
                role @ ("system" | "user" | "assistant") if message["name"].is_null() => role,
                "system" | "user" | "assistant" => return Err(cannot_say("messages.name")),
                "tool" => "tool",
                role => return Err(cannot_say(role)),
            };
            let parts = items(&message["content"])
                .iter()
                .map(|part| part["text"].as_str().ok_or(message!("chat-image")));
            let mut texts: Vec<&str> = parts
                .chain(message["content"].as_str().map(Ok))
                .collect::<Result<_, _>>()?;
            texts.retain(|text| !text.is_empty());
            let ids = items(&message["tool_calls"]).iter().map(|call| &call["id"]);
            let calls: Vec<_> = ids.zip(open_answer::calls_in(message)).collect();
            if calls.iter().any(|(_, call)| !call["arguments"].is_object()) {
                return Err(cannot_say("tool_calls.arguments"));
            }
            let id = &message["tool_call_id"];
            let called = turns
                .iter()
                .rev()
                .flat_map(|turn| &turn.calls)
                .find(|(own, _)| *own == id);
            let called = called
                .map(|(_, call)| (id, call["name"].clone()))
                .ok_or_else(|| cannot_say("tool_call_id"));
            turns.push(Turn {
                role,
                texts,
                calls,
                result_of: (role == "tool").then_some(called).transpose()?,
            });
        }
        Ok(turns)
    }

    /// The system messages as one text, and the other turns, for an API that takes instructions only at the start.
    pub fn system_and_turns(self) -> Result<(Option<String>, Vec<Turn<'a>>), Message> {
        let mut turns = self.turns()?;
        let count = turns.iter().take_while(|turn| turn.role == "system").count();
        let system: Vec<&str> = turns.drain(..count).flat_map(|turn| turn.texts).collect();
        if turns.is_empty() || turns.iter().any(|turn| turn.role == "system") {
            return Err(message!("chat-late-system"));
        }
        Ok(((!system.is_empty()).then(|| system.join("\n\n")), turns))
    }

    pub fn functions(self) -> impl Iterator<Item = &'a Value> {
        items(&self.0["tools"]).iter().map(|tool| &tool["function"])
    }

    pub fn tool_choice(self) -> Result<ToolChoice<'a>, Message> {
        let choice = &self.0["tool_choice"];
        Ok(match (choice.as_str(), choice["function"]["name"].as_str()) {
            (Some("none"), _) => ToolChoice::Never,
            (Some("required"), _) => ToolChoice::Any,
            (_, Some(name)) => ToolChoice::Only(name),
            _ if choice.is_null() || choice == "auto" => ToolChoice::Auto,
            _ => return Err(cannot_say("tool_choice")),
        })
    }

    pub fn schema(self, tuning: &Tuning) -> Option<Value> {
        self.0
            .pointer("/response_format/json_schema/schema")
            .filter(|_| tuning.sends_schema)
            .cloned()
    }

    /// Whether it asks for JSON, and gives no schema.
    pub fn wants_any_json(self, tuning: &Tuning) -> bool {
        tuning.sends_schema && self.0["response_format"]["type"] == "json_object"
    }

    pub fn temperature(self, tuning: &Tuning) -> Option<f64> {
        tuning.temperature.or(self.0["temperature"].as_f64())
    }

    pub fn stops(self) -> Value {
        let stop = &self.0["stop"];
        if stop.is_string() {
            Value::from([stop.clone()])
        } else {
            stop.clone()
        }
    }
}

pub(crate) fn without_nulls(mut object: Value) -> Value {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

/// Joins neighbours of one role, each given with its parts, since the results of parallel calls must come together.
pub(crate) fn joined_turns(turns: impl Iterator<Item = (&'static str, Vec<Value>)>, parts_field: &str) -> Value {
    let turns: Vec<_> = turns.filter(|(_, parts)| !parts.is_empty()).collect();
    let joined = |same: &[(&str, Vec<Value>)]| serde_json::json!({"role": same[0].0, parts_field: Vec::from_iter(same.iter().flat_map(|(_, parts)| parts))});
    turns.chunk_by(|a, b| a.0 == b.0).map(joined).collect()
}
