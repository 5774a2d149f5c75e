//! OpenAI's decisions endpoint.

use serde_json::{Value, json};
use shotclock_core::{Ask, Choice, Question, QuestionKind};
use shotclock_wording::message;

use super::interface::{Envelope, Limits, QuestionApi, Shape};
use crate::json::items;
use crate::reply::{Flaw, RawAnswer};

pub(crate) struct Decisions;

impl Envelope for Decisions {
    fn shape(&self, reply: &Value) -> Shape {
        if reply["answers"][0].is_object() {
            Shape::Complete
        } else {
            Shape::incomplete(reply, &["answers"])
        }
    }
}

impl QuestionApi for Decisions {
    fn limits(&self, _model: &str) -> Limits {
        Limits {
            max_questions: 400,
            min_options: 2,
            max_options: 255,
            max_bytes: 200_000,
        }
    }

    fn default_template(&self) -> &'static str {
        include_str!("../templates/decisions.jinja")
    }

    fn body(&self, model: &str, _ask: &Ask, input: &str, questions: &[Question]) -> Value {
        json!({"model": model, "input": input, "questions": questions.iter().map(encode).collect::<Value>()})
    }

    fn answer<'a>(&self, reply: &'a Value, index: usize, question: &Question) -> Result<RawAnswer<'a>, Flaw> {
        let mut answers = items(&reply["answers"]).iter();
        let named = answers.find(|answer| answer["name"] == *question.id);
        let in_place = Some(&reply["answers"][index]).filter(|answer| answer["name"].is_null());
        let answer = named.or(in_place).unwrap_or(&Value::Null);
        if answer["type"] == "refusal" {
            return Err(Flaw::refused(message!("reply-question", id = &question.id)));
        }
        let entries = items(&answer["probabilities"]);
        if question.kind != QuestionKind::Score {
            let chances = chances(question, entries, |entry, option| entry["value"] == *option.id);
            return Ok(RawAnswer::Choice {
                choice: &answer["choice"],
                chances,
            });
        }
        // An entry that has both a label and a number shows which number the server gives to the lowest level.
        let numbering = |entry: &Value| {
            let level = question.option(entry["label"].as_str()?)?.value;
            Some(entry["value"].as_f64()? - f64::from(level))
        };
        let lowest = entries.iter().find_map(numbering).unwrap_or(0.0);
        let is_level =
            |entry: &Value, option: &Choice| entry["value"].as_f64() == Some(lowest + f64::from(option.value));
        let mean = answer["score"].as_f64().map(|mean| mean - lowest);
        Ok(RawAnswer::Score {
            mean,
            chances: chances(question, entries, is_level),
        })
    }
}

fn chances(question: &Question, entries: &[Value], is_for: impl Fn(&Value, &Choice) -> bool) -> Option<Vec<f64>> {
    let chance = |option| entries.iter().find(|entry| is_for(entry, option))?["probability"].as_f64();
    let chances = question.options.iter().map(|option| chance(option).unwrap_or(0.0));
    (!entries.is_empty()).then(|| chances.collect())
}

/// A yes-or-no question goes as a choice, because a predicate has no place for the words of its two options.
fn encode(question: &Question) -> Value {
    if question.kind == QuestionKind::Score {
        let level = |option: &Choice| json!({"label": option.id, "description": option.text});
        let levels: Value = question.by_value().into_iter().map(level).collect();
        return json!({"type": "score", "name": question.id, "instructions": question.text, "levels": levels});
    }
    let choice = |option: &Choice| json!({"value": option.id, "description": option.text});
    let choices: Value = question.options.iter().map(choice).collect();
    json!({"type": "choice", "name": question.id, "instructions": question.text, "choices": choices})
}
