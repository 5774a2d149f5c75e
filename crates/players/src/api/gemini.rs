//! Gemini's `generateContent`.

use base64::prelude::{BASE64_URL_SAFE, Engine};
use serde_json::{Value, json};
use shotclock_core::call::Usage;
use shotclock_core::open_answer;
use shotclock_wording::{Message, message};

use super::finish::{shape_at_finish, text_if_complete};
use super::interface::{ChatApi, Envelope, Prompt, Shape};
use super::logged::{LoggedChat, ToolChoice, Turn, joined_turns, without_nulls};
use super::tokens::{count, given_count, if_plausible};
use crate::json::items;
use crate::provider::{Effort, LeastThinking, Tuning};
use crate::reply::Flaw;

const SAMPLING_FIELDS: [(&str, &str); 5] = [
    ("topP", "top_p"),
    ("topK", "top_k"),
    ("seed", "seed"),
    ("frequencyPenalty", "frequency_penalty"),
    ("presencePenalty", "presence_penalty"),
];
/// From Gemini 3 on, a call needs the signature of the thought behind it. Google gives this one for another model's.
const FOREIGN_SIGNATURE: &str = "skip_thought_signature_validator";

pub(crate) struct Gemini;

impl Envelope for Gemini {
    fn shape(&self, reply: &Value) -> Shape {
        match reply["candidates"][0]["finishReason"].as_str() {
            Some(reason) if reason != "FINISH_REASON_UNSPECIFIED" => shape_at_finish(reason),
            _ if reply["promptFeedback"]["blockReason"].is_string() => Shape::Complete,
            _ => Shape::incomplete(reply, &["candidates", "usageMetadata"]),
        }
    }

    fn usage(&self, reply: &Value) -> Option<Usage> {
        let usage = &reply["usageMetadata"];
        let input_tokens = given_count(&usage["promptTokenCount"])?;
        let reasoning_tokens = count(&usage["thoughtsTokenCount"]);
        // Google leaves out any count that is zero.
        let counted = count(&usage["candidatesTokenCount"]).saturating_add(reasoning_tokens);
        let counts = Usage {
            input_tokens,
            output_tokens: counted.max(count(&usage["totalTokenCount"]).saturating_sub(input_tokens)),
            reasoning_tokens,
            cached_tokens: count(&usage["cachedContentTokenCount"]),
            cache_write_tokens: 0,
        };
        if_plausible(counts, &reply["candidates"][0]["content"])
    }

    fn model<'a>(&self, reply: &'a Value) -> Option<&'a str> {
        reply["modelVersion"].as_str()
    }
}

impl ChatApi for Gemini {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let mut parts = Vec::new();
        if let Some(png) = prompt.png {
            parts.push(json!({"inlineData": {"data": BASE64_URL_SAFE.encode(png), "mime_type": "image/png"}}));
        }
        parts.push(json!({"text": prompt.user}));
        let mut config = json!({"maxOutputTokens": prompt.max_tokens});
        if let Some(temperature) = tuning.temperature {
            config["temperature"] = temperature.into();
        }
        if let Some(effort) = &tuning.effort {
            config["thinkingConfig"] = thinking_config(effort);
        }
        if let Some(schema) = prompt.schema {
            config["responseMimeType"] = "application/json".into();
            config["responseJsonSchema"] = schema;
        }
        json!({
            "systemInstruction": prompt.system.map(|text| json!({"role": "user", "parts": [{"text": text}]})),
            "contents": [{"role": "user", "parts": parts}],
            "generationConfig": config,
        })
    }

    fn logged_body(&self, tuning: &Tuning, request: LoggedChat, max_tokens: u32) -> Result<Value, Message> {
        request.require_translatable(tuning, &["frequency_penalty", "presence_penalty"])?;
        let (system, turns) = request.system_and_turns()?;
        let prompt = Prompt {
            system: system.as_deref(),
            schema: request.schema(tuning),
            max_tokens,
            ..Prompt::default()
        };
        let mut body = self.body(tuning, prompt);
        body["contents"] = joined_turns(turns.iter().map(|turn| parts(turn, &tuning.target.model)), "parts");
        let mut config = body["generationConfig"].take();
        config["temperature"] = request.temperature(tuning).into();
        config["stopSequences"] = request.stops();
        for (own, logged) in SAMPLING_FIELDS {
            config[own] = request.field(logged).clone();
        }
        if request.wants_any_json(tuning) {
            config["responseMimeType"] = "application/json".into();
        }
        body["generationConfig"] = without_nulls(config);
        if request.functions().next().is_some() {
            let declared = |it: &Value| {
                without_nulls(
                    json!({"name": it["name"], "description": it["description"], "parameters_json_schema": it["parameters"]}),
                )
            };
            body["tools"] = json!([{"functionDeclarations": Value::from_iter(request.functions().map(declared))}]);
            body["toolConfig"]["functionCallingConfig"] = match request.tool_choice()? {
                ToolChoice::Auto if request.functions().any(|it| it["strict"] == true) => json!({"mode": "VALIDATED"}),
                ToolChoice::Auto => json!({"mode": "AUTO"}),
                ToolChoice::Never => json!({"mode": "NONE"}),
                ToolChoice::Any => json!({"mode": "ANY"}),
                ToolChoice::Only(name) => json!({"mode": "ANY", "allowedFunctionNames": [name]}),
            };
        }
        Ok(body)
    }

    fn tool_calls(&self, reply: &Value) -> Vec<Value> {
        let calls = items(&reply["candidates"][0]["content"]["parts"])
            .iter()
            .filter_map(|part| part.get("functionCall"));
        calls
            .map(|call| open_answer::tool_call(&call["name"], &call["args"]))
            .collect()
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        if let Some(why) = reply["promptFeedback"]["blockReason"].as_str() {
            return Err(Flaw::refused(why));
        }
        let candidate = &reply["candidates"][0];
        let parts = items(&candidate["content"]["parts"]).iter();
        let answer_parts = parts.filter(|part| part["thought"] != true);
        let text = answer_parts.filter_map(|part| part["text"].as_str()).collect();
        text_if_complete(candidate["finishReason"].as_str().unwrap_or_default(), text)
    }

    fn check(&self, tuning: &Tuning) -> Result<(), Message> {
        let names_a_level = matches!(&tuning.effort, Some(Effort::Named(word)) if word.parse::<i32>().is_err());
        if names_a_level && tuning.target.model.starts_with("gemini-2.5") {
            return Err(message!("effort-needs-budget"));
        }
        Ok(())
    }
}

/// Gemini 2.5 takes a budget of tokens, and later models take a level. Google's SDK spells both in snake case.
fn thinking_config(effort: &Effort) -> Value {
    let budget = |tokens: i64| json!({"thinking_budget": tokens});
    let level = |name: &str| json!({"thinking_level": name.to_uppercase()});
    match effort {
        Effort::Least(LeastThinking::Fixed) => json!({}),
        Effort::Least(LeastThinking::Off | LeastThinking::BetweenTools) => budget(0),
        Effort::Least(LeastThinking::Budget(tokens)) => budget((*tokens).into()),
        Effort::Least(LeastThinking::Level(name)) => level(name),
        Effort::Named(word) => word.parse().map_or_else(|_| level(word), budget),
    }
}

fn parts(turn: &Turn, model: &str) -> (&'static str, Vec<Value>) {
    if let Some((_, name)) = &turn.result_of {
        return (
            "user",
            vec![json!({"functionResponse": {"name": name, "response": {"output": turn.texts.concat()}}})],
        );
    }
    let mut calls = Vec::from_iter(
        turn.calls
            .iter()
            .map(|(_, call)| json!({"functionCall": {"name": call["name"], "args": call["arguments"]}})),
    );
    if let Some(first) = calls.first_mut().filter(|_| !model.starts_with("gemini-2")) {
        first["thoughtSignature"] = FOREIGN_SIGNATURE.into();
    }
    let texts = turn.texts.iter().map(|text| json!({"text": text}));
    (
        if turn.role == "user" { "user" } else { "model" },
        texts.chain(calls).collect(),
    )
}
