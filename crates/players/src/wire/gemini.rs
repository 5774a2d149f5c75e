//! Gemini's `generateContent`.

use base64::prelude::{BASE64_URL_SAFE, Engine};
use serde_json::{Value, json};

use super::{ChatApi, Envelope, Prompt, Tokens, count, given_count, has_text, out_of_tokens, refused, stopped};
use crate::Usage;
use crate::reply::Flaw;
use crate::tuning::Tuning;

pub(crate) struct Gemini;

impl Envelope for Gemini {
    fn is_whole(&self, reply: &Value) -> bool {
        reply["candidates"][0]["finishReason"].is_string() || reply["promptFeedback"]["blockReason"].is_string()
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        let usage = &reply["usageMetadata"];
        let input_tokens = given_count(&usage["promptTokenCount"])?;
        let reasoning_tokens = count(&usage["thoughtsTokenCount"]);
        // Google leaves out any count that is zero.
        let counted = count(&usage["candidatesTokenCount"]).saturating_add(reasoning_tokens);
        let output_tokens = counted.max(count(&usage["totalTokenCount"]).saturating_sub(input_tokens));
        let tokens = Tokens {
            usage: Usage { input_tokens, output_tokens, reasoning_tokens },
            cache_read: count(&usage["cachedContentTokenCount"]),
            cache_write: 0,
        };
        tokens.if_plausible(has_text(&reply["candidates"][0]["content"]))
    }

    fn model<'a>(&self, reply: &'a Value) -> Option<&'a str> {
        reply["modelVersion"].as_str()
    }
}

impl ChatApi for Gemini {
    fn body(&self, tuning: &Tuning, prompt: Prompt) -> Value {
        let turn = |text: &str| json!({"role": "user", "parts": [{"text": text}]});
        let image = prompt
            .png
            .map(|png| json!({"inlineData": {"data": BASE64_URL_SAFE.encode(png), "mime_type": "image/png"}}));
        let parts: Vec<_> = image.into_iter().chain([json!({"text": prompt.user})]).collect();
        let mut config = json!({"maxOutputTokens": prompt.max_tokens});
        if let Some(temperature) = tuning.temperature {
            config["temperature"] = temperature.into();
        }
        // Gemini 2.5 takes a budget of tokens, and later models a level. Google's SDK spells both in snake case.
        match tuning.effort.as_deref().map(|effort| (effort, effort.parse::<i32>())) {
            Some(("none", _)) => config["thinkingConfig"]["thinking_budget"] = 0.into(),
            Some((_, Ok(budget))) => config["thinkingConfig"]["thinking_budget"] = budget.into(),
            Some((level, _)) => config["thinkingConfig"]["thinking_level"] = level.to_uppercase().into(),
            None => {}
        }
        if let Some(schema) = prompt.schema {
            config["responseMimeType"] = "application/json".into();
            config["responseJsonSchema"] = schema;
        }
        json!({"systemInstruction": prompt.system.map(turn), "contents": [{"role": "user", "parts": parts}], "generationConfig": config})
    }

    fn text(&self, reply: &Value) -> Result<String, Flaw> {
        if let Some(why) = reply["promptFeedback"]["blockReason"].as_str() {
            return Err(refused(why));
        }
        let candidate = &reply["candidates"][0];
        let parts = candidate["content"]["parts"].as_array().into_iter().flatten();
        match candidate["finishReason"].as_str().unwrap_or_default() {
            "STOP" => {
                Ok(parts.filter(|part| part["thought"] != true).filter_map(|part| part["text"].as_str()).collect())
            }
            "MAX_TOKENS" => Err(out_of_tokens()),
            why @ ("SAFETY" | "RECITATION" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII") => Err(refused(why)),
            other => Err(stopped(other)),
        }
    }
}
