use serde_json::{Value, json};

use super::{Api, Call, Checked, Rejection, among, check_png, ensure, items, known_model, only, tokens};
use crate::schema::Dialect;

/// The real cap on a schema's states is unpublished.
const DIALECT: Dialect = Dialect {
    keywords: &["maxItems", "minimum", "maximum", "propertyOrdering"],
    closed: false,
    all_required: false,
    max_min_items: u64::MAX,
    max_enum_values: (300, "Request contains an invalid argument."),
};
const BAD_KEY: &str = "API key not valid.";
const THOUGHT_TOKENS: usize = 7;

pub(super) struct Gemini;

impl Api for Gemini {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let model = known_model(call.path.rsplit('/').next().unwrap_or_default().trim_end_matches(":generateContent"))?;
        let (body, config) = (call.body, &call.body["generationConfig"]);
        only(body, &["contents", "systemInstruction", "generationConfig", "safetySettings"])?;
        ensure(!items(&body["contents"]).is_empty(), "contents is not specified")?;
        for turn in items(&body["contents"]).iter().chain(body.get("systemInstruction")) {
            among(&turn["role"], &["user", "model"], "role")?;
            let (last, images) = items(&turn["parts"]).split_last().unwrap_or((&Value::Null, &[]));
            ensure(last["text"].as_str().is_some_and(|text| !text.is_empty()), "a turn has no text")?;
            for image in images.iter().map(|part| &part["inlineData"]) {
                ensure(image["mime_type"] == "image/png" || image["mimeType"] == "image/png", "bad MIME type")?;
                // Either base64 alphabet will do.
                check_png(image["data"].as_str().map(|data| data.replace('-', "+").replace('_', "/")).as_deref())?;
            }
        }
        let output = ["maxOutputTokens", "responseMimeType", "responseJsonSchema"];
        only(config, &[&output[..], &["thinkingConfig", "temperature", "topP", "seed"]].concat())?;
        // The API reads field names in either spelling, and Google's own SDK sends these in snake case.
        let thinking = &config["thinkingConfig"];
        only(thinking, &["thinkingLevel", "thinking_level", "thinkingBudget", "thinking_budget", "includeThoughts"])?;
        let level = thinking.get("thinking_level").unwrap_or(&thinking["thinkingLevel"]);
        among(level, &["MINIMAL", "LOW", "MEDIUM", "HIGH", "XHIGH"], "thinking level")?;
        let takes_minimal = ["gemini-3.5-flash", "gemini-3.6-flash"].iter().any(|family| model.starts_with(family));
        ensure(takes_minimal || level != "MINIMAL", "Thinking level MINIMAL is not supported for this model.")?;
        let schema = config.get("responseJsonSchema");
        ensure(
            schema.is_none() || config["responseMimeType"] == "application/json",
            "a schema needs a JSON MIME type",
        )?;
        schema.map(|schema| DIALECT.check(schema)).transpose()?;
        let (text, is_cut) = call.write(schema, &config["maxOutputTokens"]);
        let (input, output) = (call.input_tokens(), tokens(&text));
        let thoughts = if is_cut { 0 } else { THOUGHT_TOKENS };
        Ok(json!({
            "candidates": [{
                "content": {"role": "model", "parts": [{"text": "Thinking {\"aloud\"}.", "thought": true}, {"text": text}]},
                "finishReason": if is_cut { "MAX_TOKENS" } else { "STOP" },
            }],
            "modelVersion": model,
            "usageMetadata": {
                "promptTokenCount": input, "candidatesTokenCount": output, "thoughtsTokenCount": thoughts,
                "totalTokenCount": input + output + thoughts,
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
        let info = json!({"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"});
        let details = Vec::from_iter(message.starts_with(BAD_KEY).then_some(info));
        json!({"error": {"code": status, "message": message, "status": name, "details": details}})
    }

    fn key<'a>(&self, call: &Call<'a>) -> Option<&'a str> {
        call.header("x-goog-api-key")
    }

    fn bad_key(&self, given: Option<&str>) -> Rejection {
        given.map_or_else(|| Rejection(403, "The caller has no identity.".into()), |_| Rejection::invalid(BAD_KEY))
    }

    fn hint(&self, error: &mut Value, millis: u32) -> Vec<(String, String)> {
        let delay = format!("{}s", f64::from(millis) / 1000.0);
        error["error"]["details"] = json!([{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}]);
        Vec::new()
    }
}
