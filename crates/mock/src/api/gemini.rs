//! Gemini's `generateContent`.

use serde_json::{Value, json};

use crate::api::interface::Api;
use crate::call::{Call, Writing, count_tokens};
use crate::check::{Checked, Rejection, allow_only, check_png, items, known_model, require, require_one_of};
use crate::schema::SchemaRules;

/// The real limit on a schema's size is unpublished.
const SCHEMA_RULES: SchemaRules = SchemaRules {
    keywords: &["minItems", "maxItems", "minimum", "maximum", "propertyOrdering"],
    needs_closed_objects: false,
    needs_all_required: false,
    highest_min_items: u64::MAX,
    max_enum_values: 300,
    too_large_message: "Request contains an invalid argument.",
};
const CONFIG_FIELDS: &[&str] = &[
    "maxOutputTokens",
    "responseMimeType",
    "responseJsonSchema",
    "thinkingConfig",
    "temperature",
    "topP",
    "topK",
    "stopSequences",
    "frequencyPenalty",
    "presencePenalty",
    "seed",
];
const BAD_KEY: &str = "API key not valid.";
const THOUGHT_TOKENS: usize = 7;

pub(super) struct Gemini;

impl Api for Gemini {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let model = model_in(call.path)?;
        let body = call.body;
        allow_only(
            body,
            &[
                "contents",
                "systemInstruction",
                "generationConfig",
                "safetySettings",
                "serviceTier",
                "tools",
                "toolConfig",
            ],
        )?;
        require(!items(&body["contents"]).is_empty(), "contents is not specified")?;
        items(&body["contents"])
            .iter()
            .chain(body.get("systemInstruction"))
            .try_for_each(check_turn)?;
        let config = &body["generationConfig"];
        allow_only(config, CONFIG_FIELDS)?;
        check_thinking(model, &config["thinkingConfig"])?;
        let schema = config.get("responseJsonSchema");
        if let Some(schema) = schema {
            require(
                config["responseMimeType"] == "application/json",
                "a schema needs a JSON MIME type",
            )?;
            SCHEMA_RULES.check(schema)?;
        }
        let Writing { text, is_cut } = call.write(schema, &config["maxOutputTokens"]);
        let thought_tokens = if is_cut { 0 } else { THOUGHT_TOKENS };
        let tools = items(&body["tools"][0]["functionDeclarations"])
            .iter()
            .map(|tool| (&tool["name"], &tool["parameters_json_schema"]));
        let called = call.call_tool(
            tools,
            &body["toolConfig"]["functionCallingConfig"]["allowedFunctionNames"][0],
        );
        let part = called.map_or(
            json!({"text": text}),
            |(name, args)| json!({"functionCall": {"name": name, "args": args}}),
        );
        let thought = json!({"text": "Thinking {\"aloud\"}.", "thought": true});
        Ok(json!({
            "candidates": [{
                "content": {"role": "model", "parts": [thought, part]},
                "finishReason": if is_cut { "MAX_TOKENS" } else { "STOP" },
            }],
            "modelVersion": model,
            "usageMetadata": {
                "promptTokenCount": call.input_tokens(),
                "candidatesTokenCount": count_tokens(&text),
                "thoughtsTokenCount": thought_tokens,
                "totalTokenCount": call.input_tokens() + count_tokens(&text) + thought_tokens,
            },
        }))
    }

    fn error(&self, status: u16, message: &str) -> Value {
        let name = match status {
            403 => "PERMISSION_DENIED",
            404 => "NOT_FOUND",
            429 => "RESOURCE_EXHAUSTED",
            500.. => "UNAVAILABLE",
            _ => "INVALID_ARGUMENT",
        };
        let bad_key = json!({"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"});
        let details = Vec::from_iter(message.starts_with(BAD_KEY).then_some(bad_key));
        json!({"error": {"code": status, "message": message, "status": name, "details": details}})
    }

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.header("x-goog-api-key")
    }

    fn bad_key(&self, given: Option<&str>) -> Rejection {
        match given {
            Some(_) => Rejection::new(400, BAD_KEY),
            None => Rejection::new(403, "The caller has no identity."),
        }
    }

    fn ask_to_wait(&self, error: &mut Value, milliseconds: u32) -> Vec<(String, String)> {
        let delay = format!("{}s", f64::from(milliseconds) / 1000.0);
        error["error"]["details"] = json!([{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}]);
        Vec::new()
    }
}

fn model_in(path: &str) -> Checked<&str> {
    let model = path
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .trim_end_matches(":generateContent");
    if model.ends_with("-latest") && !path.starts_with("/v1beta/") {
        return Err(Rejection::new(404, format!("`{model}` is not served under v1")));
    }
    known_model(model)
}

fn check_turn(turn: &Value) -> Checked {
    require_one_of(&turn["role"], &["user", "model"], "role")?;
    let last = items(&turn["parts"]).last().unwrap_or_default();
    let is_tools = last["functionCall"]["args"].is_object() || last["functionResponse"]["response"].is_object();
    require(
        is_tools || last["text"].as_str().is_some_and(|text| !text.is_empty()),
        "a turn has no text",
    )?;
    for image in items(&turn["parts"]).iter().filter_map(|part| part.get("inlineData")) {
        require(
            image["mime_type"] == "image/png" || image["mimeType"] == "image/png",
            "bad MIME type",
        )?;
        // The API accepts either base64 alphabet.
        let data = image["data"]
            .as_str()
            .map(|data| data.replace('-', "+").replace('_', "/"));
        check_png(data.as_deref())?;
    }
    Ok(())
}

/// The API reads field names in either spelling, and Google's own SDK sends these in snake case.
fn check_thinking(model: &str, thinking: &Value) -> Checked {
    allow_only(
        thinking,
        &[
            "thinkingLevel",
            "thinking_level",
            "thinkingBudget",
            "thinking_budget",
            "includeThoughts",
        ],
    )?;
    let level = thinking.get("thinking_level").unwrap_or(&thinking["thinkingLevel"]);
    let budget = thinking.get("thinking_budget").unwrap_or(&thinking["thinkingBudget"]);
    require_one_of(level, &["MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"], "thinking level")?;
    let takes_minimal = ["gemini-3.5-flash", "gemini-3.6-flash"]
        .iter()
        .any(|family| model.starts_with(family));
    require(
        level != "MINIMAL" || takes_minimal,
        "Thinking level MINIMAL is not supported for this model.",
    )?;
    require(
        level.is_null() || !model.starts_with("gemini-2"),
        "this model takes no thinking level",
    )?;
    let must_think = model.starts_with("gemini-") && !model.starts_with("gemini-2.5-flash");
    require(
        *budget != 0 || !must_think,
        "a thinking budget of 0 is not valid for this model",
    )
}
