use std::collections::HashSet;

use serde_json::{Value, json};
use shotclock_core::Rng;

use super::openai::OpenAi;
use super::{Api, Call, Checked, Rejection, distribution, ensure, items, mean_level, only};

pub(super) struct Decisions;

impl Api for Decisions {
    fn answer(&self, call: &Call) -> Checked<Value> {
        let (body, model, input) = (call.body, call.model()?, call.input_tokens());
        only(body, &["model", "input", "questions", "prompt_cache_key", "prompt_cache_options", "safety_identifier"])?;
        ensure(model == "gpt-6-luna", "this 'model' is not supported")?;
        ensure(body["input"].is_string() || body["input"].is_array(), "'input' is required")?;
        let questions = items(&body["questions"]);
        ensure((1..=400).contains(&questions.len()), "'questions' takes 1 to 400 items")?;
        let mut rng = call.rng();
        Ok(json!({
            "model": model,
            "answers": questions.iter().map(|question| answer(question, &mut rng)).collect::<Checked<Value>>()?,
            "usage": {
                "input_tokens": input, "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
                "output_tokens": 0, "output_tokens_details": {"reasoning_tokens": 0}, "total_tokens": input,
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
    ensure(question["instructions"].is_string(), "'instructions' is required")?;
    let (kind, name) = (&question["type"], &question["name"]);
    let (list, key) = match kind.as_str() {
        Some("predicate") => return Ok(json!({"type": kind, "name": name, "probability": distribution(2, rng).1[1]})),
        Some("score") => ("levels", "label"),
        _ => ensure(kind == "choice", "unknown question 'type'").map(|()| ("choices", "value"))?,
    };
    only(question, &["type", "name", "instructions", list])?;
    items(&question[list]).iter().try_for_each(|option| only(option, &[key, "description"]))?;
    let ids: Vec<_> = items(&question[list]).iter().map(|option| &option[key]).collect();
    let distinct: HashSet<_> = ids.iter().filter(|id| id.is_string() || id.is_boolean()).collect();
    ensure(
        (2..=255).contains(&ids.len()) && distinct.len() == ids.len(),
        "a question takes 2 to 255 distinct options",
    )?;
    let (favourite, chances) = distribution(ids.len(), rng);
    let (field, given) = if kind == "score" {
        ("score", json!(mean_level(ids.len(), favourite)))
    } else {
        ("choice", json!(ids[favourite]))
    };
    let entry = |(at, chance): (usize, f64)| match field {
        "score" => json!({"value": at, "label": ids[at], "probability": chance}),
        _ => json!({"value": ids[at], "probability": chance}),
    };
    let chances: Value = chances.into_iter().enumerate().map(entry).collect();
    Ok(json!({"type": kind, "name": name, field: given, "confidence": 0.6, "probabilities": chances}))
}
