//! System One, which is the API of TypeSafe's Jev and of the local servers that copy it.

use serde_json::{Value, json};
use shotclock_core::Rng;

use crate::api::interface::Api;
use crate::call::{Call, Distribution};
use crate::check::{Checked, Rejection, allow_only, items, require};

// The limits of the strictest server known.
const MAX_QUESTIONS: usize = 64;
const MAX_BYTES: usize = 64 << 10;
const NIMBLE_MAX_TOKENS: usize = 8192;

pub(super) struct SystemOne;

impl Api for SystemOne {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let body = call.body;
        let model = call.model()?;
        allow_only(body, &["model", "state", "questions"])?;
        let has_state = matches!(body["state"], Value::String(_) | Value::Object(_) | Value::Array(_));
        let questions = body["questions"]
            .as_object()
            .filter(|questions| has_state && !questions.is_empty());
        let questions = questions.ok_or_else(|| Rejection::new(422, "`state` and `questions` are required"))?;
        require(
            questions.len() <= MAX_QUESTIONS && call.raw_body.len() <= MAX_BYTES,
            "max_tokens_exceeded",
        )?;
        require(
            model != "nimble" || call.input_tokens() <= NIMBLE_MAX_TOKENS,
            "the prompt exceeds the context",
        )?;
        let mut rng = call.rng();
        let answers = questions
            .iter()
            .map(|(id, question)| Ok((id, answer(question, &mut rng)?)));
        Ok(json!({
            "model": model.replace("latest", "1.14.0"),
            "usage": {"input_tokens": call.input_tokens(), "output_tokens": 14 * questions.len()},
            "answers": answers.collect::<Checked<Value>>()?,
        }))
    }

    fn error(&self, status: u16, message: &str) -> Value {
        match status {
            422 => json!({"detail": [{"loc": ["body"], "msg": message, "type": "missing"}]}),
            400 => json!({"detail": {"error_type": "api_usage_error", "message": message}}),
            _ => json!({"detail": message}),
        }
    }

    fn bad_key(&self, given: Option<&str>) -> Rejection {
        Rejection::new(if given.is_some() { 401 } else { 403 }, "Not authenticated")
    }
}

fn answer(question: &Value, rng: &mut Rng) -> Checked<Value> {
    allow_only(question, &["type", "instructions", "criteria"])?;
    let criteria = &question["criteria"];
    match question["type"].as_str() {
        Some("choice") => {
            let ids: Vec<_> = criteria
                .as_object()
                .into_iter()
                .flat_map(|criteria| criteria.keys())
                .collect();
            require((1..=255).contains(&ids.len()), "a choice takes 1 to 255 options")?;
            let Distribution { favourite, chances } = Distribution::new(ids.len(), rng);
            // The order is reversed because the real API keeps none.
            let chances: Value = ids.iter().copied().zip(chances).rev().collect();
            Ok(json!({"type": "choice", "choice": ids[favourite], "confidence": 0.6, "probabilities": chances}))
        }
        Some("score") => {
            let levels = items(criteria);
            require((1..=10).contains(&levels.len()), "a score takes 1 to 10 levels")?;
            let opinion = Distribution::new(levels.len(), rng);
            let numbers = || (0..levels.len()).map(|level| level.to_string());
            Ok(json!({
                "type": "score",
                "score": opinion.mean(),
                "confidence": 0.6,
                "legend": numbers().zip(levels.iter().cloned()).collect::<Value>(),
                "probabilities": numbers().zip(opinion.chances).collect::<Value>(),
            }))
        }
        Some("noul") => {
            allow_only(criteria, &["true", "false"])?;
            Ok(json!({"type": "noul", "noul": Distribution::new(2, rng).chances[1]}))
        }
        _ => Err(Rejection::new(422, "unknown question type")),
    }
}
