//! Gemini's `generateContent`.

use base64::prelude::{BASE64_URL_SAFE, Engine};
use serde_json::{Value, json};

use crate::call::Usage;
use crate::effort::LeastThinking;
use crate::json::items;
use crate::reply::Flaw;
use crate::spec::Spec;
use crate::tokens::{Tokens, count, given_count};
use crate::tuning::{Effort, Tuning};
use crate::wire::api::{ChatApi, Envelope, Prompt, Shape};
use crate::wire::finish;

pub(crate) struct Gemini;

impl Envelope for Gemini {
    fn shape(&self, reply: &Value) -> Shape {
        match reply["candidates"][0]["finishReason"].as_str() {
            Some(reason) if reason != "FINISH_REASON_UNSPECIFIED" => finish::shape(reason),
            _ if reply["promptFeedback"]["blockReason"].is_string() => Shape::Complete,
            _ => Shape::incomplete(reply, &["candidates", "usageMetadata"]),
        }
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        let usage = &reply["usageMetadata"];
        let input_tokens = given_count(&usage["promptTokenCount"])?;
        let reasoning_tokens = count(&usage["thoughtsTokenCount"]);
        // Google leaves out any count that is zero.
        let counted = count(&usage["candidatesTokenCount"]).saturating_add(reasoning_tokens);
        let output_tokens = counted.max(count(&usage["totalTokenCount"]).saturating_sub(input_tokens));
        let tokens = Tokens {
            usage: Usage {
                input_tokens,
                output_tokens,
                reasoning_tokens,
                cached_tokens: count(&usage["cachedContentTokenCount"]),
            },
            cache_write: 0,
        };
        tokens.if_plausible(&reply["candidates"][0]["content"])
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

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        if let Some(why) = reply["promptFeedback"]["blockReason"].as_str() {
            return Err(Flaw::refused(why));
        }
        let candidate = &reply["candidates"][0];
        let answer_parts = items(&candidate["content"]["parts"])
            .iter()
            .filter(|part| part["thought"] != true);
        let text = answer_parts.filter_map(|part| part["text"].as_str()).collect();
        finish::text_if_complete(candidate["finishReason"].as_str().unwrap_or_default(), text)
    }

    fn objection(&self, _spec: &Spec, tuning: &Tuning) -> Option<&'static str> {
        let names_a_level = matches!(&tuning.effort, Some(Effort::Named(word)) if word.parse::<i32>().is_err());
        (names_a_level && tuning.target.model.starts_with("gemini-2.5"))
            .then_some("Gemini 2.5 takes no level as its `effort`; give a budget of tokens, such as `effort=1024`")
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
