//! Writes an ask and its answer as a line of a file of cases.

use serde_json::{Map, Value, json};
use shotclock_core::open_answer::ANSWER;
use shotclock_core::{Ask, NamedAnswer, Question, QuestionKind};

use crate::label_columns::RESPONSE;
use crate::survey::DEFAULT_BRIEF;

/// An answer that is no label is written as a logged response. It is empty if there was none.
pub fn case_line(ask: &Ask, mut answer: NamedAnswer, is_label: bool) -> String {
    let mut line = Map::new();
    let field = |of_label: &str| if is_label { of_label } else { RESPONSE }.to_owned();
    if ask.is_request {
        line.insert("request".into(), ask.state.clone());
        line.extend(answer.remove(ANSWER).map(|answer| (field("expected"), answer)));
    } else if ask.is_open() {
        line.extend(ask.state.as_object().cloned().unwrap_or_default());
        match is_label {
            true => line.extend(answer),
            false => line.extend((!answer.is_empty()).then(|| (RESPONSE.into(), answer.into()))),
        }
    } else {
        line.insert("state".into(), ask.state.clone());
        line.insert("questions".into(), ask.questions.iter().map(as_choice).collect());
        line.extend((ask.brief != DEFAULT_BRIEF).then(|| ("brief".into(), ask.brief.as_str().into())));
        line.extend((!answer.is_empty()).then(|| (field("labels"), answer.into())));
    }
    Value::from(line).to_string()
}

/// A choice is the only type of question that keeps its options' ids.
fn as_choice(question: &Question) -> (String, Value) {
    let criteria: Value = question
        .options
        .iter()
        .map(|option| (&option.id, &*option.text))
        .collect();
    let mut written = json!({"type": "choice", "instructions": question.text, "criteria": criteria});
    if question.kind != QuestionKind::Choice {
        written["kind"] = json!(question.kind);
    }
    (question.id.clone(), written)
}
