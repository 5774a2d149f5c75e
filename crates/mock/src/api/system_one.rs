use serde_json::{Value, json};
use shotclock_core::Rng;

use super::{Api, Call, Checked, Rejection, distribution, ensure, items, mean_level, only};

pub(super) struct SystemOne;

impl Api for SystemOne {
    /// It keeps to the sizes of the strictest server known: 64 questions and 64 KiB.
    fn answer(&self, call: &Call) -> Checked<Value> {
        let (body, model) = (call.body, call.model()?);
        only(body, &["model", "state", "questions"])?;
        let has_state = matches!(body["state"], Value::String(_) | Value::Object(_) | Value::Array(_));
        let questions = body["questions"].as_object().filter(|questions| has_state && !questions.is_empty());
        let questions = questions.ok_or_else(|| Rejection(422, "`state` and `questions` are required".into()))?;
        ensure(questions.len() <= 64 && call.raw.len() <= 64 << 10, "max_tokens_exceeded")?;
        let mut rng = call.rng();
        let answers = questions.iter().map(|(id, question)| Ok((id, answer(question, &mut rng)?)));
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
        Rejection(if given.is_some() { 401 } else { 403 }, "Not authenticated".into())
    }
}

fn answer(question: &Value, rng: &mut Rng) -> Checked<Value> {
    only(question, &["type", "instructions", "criteria"])?;
    let criteria = &question["criteria"];
    match question["type"].as_str() {
        Some("choice") => {
            let ids: Vec<_> = criteria.as_object().into_iter().flat_map(|criteria| criteria.keys()).collect();
            ensure((1..=255).contains(&ids.len()), "a choice takes 1 to 255 options")?;
            let (favourite, chances) = distribution(ids.len(), rng);
            // The real API keeps no order either.
            let chances: Value = ids.iter().copied().zip(chances).rev().collect();
            Ok(json!({"type": "choice", "choice": ids[favourite], "confidence": 0.6, "probabilities": chances}))
        }
        Some("score") => {
            let levels = items(criteria);
            ensure((1..=10).contains(&levels.len()), "a score takes 1 to 10 levels")?;
            let (favourite, chances) = distribution(levels.len(), rng);
            let numbers = || (0..levels.len()).map(|level| level.to_string());
            Ok(json!({
                "type": "score", "score": mean_level(levels.len(), favourite), "confidence": 0.6,
                "legend": numbers().zip(levels.iter().cloned()).collect::<Value>(),
                "probabilities": numbers().zip(chances).collect::<Value>(),
            }))
        }
        Some("noul") => {
            only(criteria, &["true", "false"])?;
            Ok(json!({"type": "noul", "noul": distribution(2, rng).1[1]}))
        }
        _ => Err(Rejection(422, "unknown question type".into())),
    }
}
