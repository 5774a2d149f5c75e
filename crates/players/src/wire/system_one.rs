//! System One: TypeSafe's Jev, its gateways, and the local servers that copy it.

use serde_json::{Value, json};
use shotclock_core::{Ask, Question, QuestionKind};

use super::{Envelope, Limits, QuestionApi, Said, Tokens, choice, openai_tokens};
use crate::prompt::label;
use crate::reply::{Flaw, Object, field};

const MAX_LEVELS: usize = 10;

pub(crate) struct SystemOne;

impl Envelope for SystemOne {
    fn is_whole(&self, reply: &Value) -> bool {
        reply["answers"].is_object()
    }

    fn tokens(&self, reply: &Value) -> Option<Tokens> {
        openai_tokens(reply, "input_tokens", "output_tokens")
    }
}

impl QuestionApi for SystemOne {
    /// The sizes are those of the strictest server known, LocalAI.
    fn limits(&self) -> Limits {
        Limits { max_questions: 64, min_options: 1, max_options: 255, max_bytes: 64 << 10 }
    }

    fn body(&self, model: &str, ask: &Ask, questions: &[Question]) -> Value {
        let questions: Object = questions.iter().map(|question| (question.id.clone(), encode(question))).collect();
        json!({"model": model, "state": {"brief": ask.brief, "state": ask.state}, "questions": questions})
    }

    fn said<'a>(&self, reply: &'a Value, _: usize, question: &Question) -> Result<Said<'a>, Flaw> {
        let answer = field(reply["answers"].as_object(), &question.id);
        Ok(match kind(question) {
            QuestionKind::Choice => choice(answer, question),
            QuestionKind::YesNo => Said::Yes(&answer["noul"]),
            QuestionKind::Score => {
                let given = answer["probabilities"].as_object().filter(|given| !given.is_empty());
                let chances =
                    question.options.iter().map(|o| field(given, &o.value.to_string()).as_f64().unwrap_or(0.0));
                Said::Score { mean: &answer["score"], chances: given.map(|_| chances.collect()) }
            }
        })
    }
}

/// A score with more levels than the API takes goes as a choice.
fn kind(question: &Question) -> QuestionKind {
    if question.options.len() > MAX_LEVELS { QuestionKind::Choice } else { question.kind }
}

fn encode(question: &Question) -> Value {
    let labels = || question.by_value().into_iter().map(label);
    let (kind, criteria): (_, Value) = match kind(question) {
        QuestionKind::Choice => {
            let described = question.options.iter().map(|o| (&o.id, Some(&*o.text).filter(|text| !text.is_empty())));
            ("choice", described.collect())
        }
        QuestionKind::Score => ("score", labels().collect()),
        QuestionKind::YesNo => ("noul", ["false", "true"].into_iter().zip(labels()).collect()),
    };
    json!({"type": kind, "instructions": question.text, "criteria": criteria})
}
