//! OpenAI's decisions endpoint.

use serde_json::{Value, json};
use shotclock_core::{Ask, Choice, Question, QuestionKind};

use super::{Envelope, Limits, QuestionApi, Said, Tokens, openai_tokens, refused};
use crate::reply::Flaw;

pub(crate) struct Decisions;

impl Envelope for Decisions {
    fn is_whole(&self, reply: &Value) -> bool {
        reply["answers"][0].is_object()
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        openai_tokens(reply, "input_tokens", "output_tokens")
    }
}

impl QuestionApi for Decisions {
    fn limits(&self) -> Limits {
        Limits { max_questions: 400, min_options: 2, max_options: 255, max_bytes: 200_000 }
    }

    fn body(&self, model: &str, ask: &Ask, questions: &[Question]) -> Value {
        let input = format!("{}\n\nState:\n{}", ask.brief, ask.state);
        json!({"model": model, "input": input, "questions": questions.iter().map(encode).collect::<Value>()})
    }

    fn said<'a>(&self, reply: &'a Value, index: usize, question: &Question) -> Result<Said<'a>, Flaw> {
        let in_place = Some(&reply["answers"][index]).filter(|answer| answer["name"].is_null());
        let named = reply["answers"].as_array().into_iter().flatten().find(|answer| answer["name"] == *question.id);
        let answer = named.or(in_place).unwrap_or(&Value::Null);
        if answer["type"] == "refusal" {
            return Err(refused(&format!("question `{}`", question.id)));
        }
        let chances = |key: fn(&Choice) -> Value| {
            let given = answer["probabilities"].as_array().filter(|given| !given.is_empty())?;
            let chance = |key: Value| given.iter().find(|entry| entry["value"] == key)?["probability"].as_f64();
            Some(question.options.iter().map(|option| chance(key(option)).unwrap_or(0.0)).collect())
        };
        Ok(match question.kind {
            QuestionKind::Score => Said::Score { mean: &answer["score"], chances: chances(|o| json!(o.value)) },
            _ => Said::Choice { choice: &answer["choice"], chances: chances(|o| json!(o.id)) },
        })
    }
}

/// A yes or no goes as a choice, because a predicate has no place for the words of its two options.
fn encode(question: &Question) -> Value {
    let (kind, list, key, options) = match question.kind {
        QuestionKind::Score => ("score", "levels", "label", question.by_value()),
        _ => ("choice", "choices", "value", question.options.iter().collect()),
    };
    let options: Value = options.iter().map(|option| json!({key: option.id, "description": option.text})).collect();
    json!({"type": kind, "name": question.id, "instructions": question.text, list: options})
}
