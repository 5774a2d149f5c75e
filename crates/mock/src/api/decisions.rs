//! OpenAI's decisions endpoint.

use std::collections::HashSet;

use serde_json::{Value, json};
use shotclock_core::Rng;

use crate::api::interface::Api;
use crate::api::openai::OpenAi;
use crate::call::{Call, Distribution};
use crate::check::{Checked, Rejection, allow_only, items, require};

const FIELDS: &[&str] = &[
    "model",
    "input",
    "questions",
    "prompt_cache_key",
    "prompt_cache_options",
    "safety_identifier",
];

pub(super) struct Decisions;

impl Api for Decisions {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let body = call.body;
        let model = call.model()?;
        allow_only(body, FIELDS)?;
        require(model == "gpt-6-luna", "this 'model' is not supported")?;
        require(
            body["input"].is_string() || body["input"].is_array(),
            "'input' is required",
        )?;
        let questions = items(&body["questions"]);
        require((1..=400).contains(&questions.len()), "'questions' takes 1 to 400 items")?;
        let mut rng = call.rng();
        Ok(json!({
            "model": model,
            "answers": questions.iter().map(|question| answer(question, &mut rng)).collect::<Checked<Value>>()?,
            "usage": {
                "input_tokens": call.input_tokens(),
                "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
                "output_tokens": 0,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": call.input_tokens(),
            },
        }))
    }

    fn error(&self, status: u16, message: &str) -> Value {
        OpenAi.error(status, message)
    }

    fn bad_key(&self, given: Option<&str>) -> Rejection {
        OpenAi.bad_key(given)
    }
}

fn answer(question: &Value, rng: &mut Rng) -> Checked<Value> {
    require(question["instructions"].is_string(), "'instructions' is required")?;
    let mut answer = json!({"type": question["type"], "name": question["name"]});
    match question["type"].as_str() {
        Some("predicate") => answer["probability"] = json!(Distribution::new(2, rng).chances[1]),
        Some("score") => {
            let labels = checked_options(question, "levels", "label")?;
            let opinion = Distribution::new(labels.len(), rng);
            let entry =
                |level: usize| json!({"value": level, "label": labels[level], "probability": opinion.chances[level]});
            answer["score"] = json!(opinion.mean());
            answer["confidence"] = json!(0.6);
            answer["probabilities"] = (0..labels.len()).map(entry).collect();
        }
        Some("choice") => {
            let values = checked_options(question, "choices", "value")?;
            let opinion = Distribution::new(values.len(), rng);
            let entry = |index: usize| json!({"value": values[index], "probability": opinion.chances[index]});
            answer["choice"] = json!(values[opinion.favourite]);
            answer["confidence"] = json!(0.6);
            answer["probabilities"] = (0..values.len()).map(entry).collect();
        }
        _ => return Err(Rejection::new(400, "unknown question 'type'")),
    }
    Ok(answer)
}

/// The ids of a question's options, which are in `id_field` of each item of `list_field`.
fn checked_options<'a>(question: &'a Value, list_field: &str, id_field: &str) -> Checked<Vec<&'a Value>> {
    allow_only(question, &["type", "name", "instructions", list_field])?;
    let options = items(&question[list_field]);
    options
        .iter()
        .try_for_each(|option| allow_only(option, &[id_field, "description"]))?;
    let ids: Vec<_> = options.iter().map(|option| &option[id_field]).collect();
    let distinct: HashSet<_> = ids.iter().filter(|id| id.is_string() || id.is_boolean()).collect();
    let is_valid = (2..=255).contains(&ids.len()) && distinct.len() == ids.len();
    require(is_valid, "a question takes 2 to 255 distinct options")?;
    Ok(ids)
}
