//! System One, which is the API of TypeSafe's Jev, its gateways, and the local servers that copy it.

use serde_json::{Value, json};
use shotclock_core::{Ask, Choice, Question, QuestionKind};
use shotclock_wording::message;

use super::interface::{Envelope, Limits, QuestionApi, Shape};
use crate::json::{Object, field};
use crate::reply::{Flaw, RawAnswer};

const MAX_LEVELS: usize = 10;
/// Nimble reads a whole request as one prompt of at most 8,192 tokens. This allows a token to be as short as 2.5 bytes.
const NIMBLE_MAX_BYTES: usize = 20_000;

pub(crate) struct SystemOne;

impl Envelope for SystemOne {
    fn shape(&self, reply: &Value) -> Shape {
        if reply["answers"].is_object() {
            Shape::Complete
        } else {
            Shape::incomplete(reply, &["answers"])
        }
    }
}

impl QuestionApi for SystemOne {
    /// The usual sizes are those of the strictest server known, LocalAI.
    fn limits(&self, model: &str) -> Limits {
        let is_nimble = model.to_lowercase().contains("nimble");
        Limits {
            max_questions: 64,
            min_options: 1,
            max_options: 255,
            max_bytes: if is_nimble { NIMBLE_MAX_BYTES } else { 64 << 10 },
        }
    }

    fn default_template(&self) -> &'static str {
        include_str!("../templates/system_one.jinja")
    }

    fn body(&self, model: &str, _ask: &Ask, state: &str, questions: &[Question]) -> Value {
        let questions = Object::from_iter(questions.iter().map(|it| (it.id.clone(), encode(it))));
        let state = serde_json::from_str(state).map_or_else(|_| state.into(), Value::Object);
        json!({"model": model, "state": state, "questions": questions})
    }

    fn answer<'a>(&self, reply: &'a Value, _index: usize, question: &Question) -> Result<RawAnswer<'a>, Flaw> {
        let answer = field(reply["answers"].as_object(), &question.id);
        match sent_kind(question) {
            QuestionKind::Choice | QuestionKind::Open => Ok(RawAnswer::choice(answer, question)),
            QuestionKind::YesNo => Ok(RawAnswer::Yes(&answer["noul"])),
            QuestionKind::Score => read_score(answer, question),
        }
    }
}

/// A score with more levels than the API takes goes as a choice.
fn sent_kind(question: &Question) -> QuestionKind {
    if question.options.len() > MAX_LEVELS {
        QuestionKind::Choice
    } else {
        question.kind
    }
}

/// An option's id and text together, for wherever the API has no separate place for the id.
fn label(option: &Choice) -> String {
    match option.text.as_str() {
        "" => option.id.clone(),
        text => format!("{}: {text}", option.id),
    }
}

fn encode(question: &Question) -> Value {
    let labels = question.by_value().into_iter().map(label);
    let described = |it: &Choice| (it.id.clone(), Some(it.text.clone()).filter(|text| !text.is_empty()));
    let (kind, criteria): (&str, Value) = match sent_kind(question) {
        QuestionKind::Choice | QuestionKind::Open => ("choice", question.options.iter().map(described).collect()),
        QuestionKind::Score => ("score", labels.collect()),
        QuestionKind::YesNo => ("noul", ["false", "true"].into_iter().zip(labels).collect()),
    };
    json!({"type": kind, "instructions": question.text, "criteria": criteria})
}

fn read_score<'a>(answer: &Value, question: &Question) -> Result<RawAnswer<'a>, Flaw> {
    let Some(lowest) = lowest_level_number(answer, question) else {
        return Err(Flaw::unparsable(message!("reply-bad-legend", id = &question.id)));
    };
    let given = &answer["probabilities"];
    let chance = |option: &Choice| {
        let number = lowest + i64::from(option.value);
        let places = [
            &given[number.to_string()],
            &given[label(option)],
            &given[usize::from(option.value)],
        ];
        places.into_iter().find_map(Value::as_f64).unwrap_or(0.0)
    };
    let is_whole_list = given.as_array().map(Vec::len) == Some(question.options.len());
    let has_chances = is_whole_list || given.as_object().is_some_and(|map| !map.is_empty());
    Ok(RawAnswer::Score {
        mean: answer["score"].as_f64().map(|mean| mean - lowest as f64),
        chances: has_chances.then(|| question.options.iter().map(chance).collect()),
    })
}

/// The number that an answer gives to a score's lowest level. Jev gives it 0, and some local servers give it 1.
///
/// It is `None` if the answer's legend contradicts itself.
fn lowest_level_number(answer: &Value, question: &Question) -> Option<i64> {
    let numbered = |name: &str| {
        let entries = answer[name].as_object().into_iter().flatten();
        entries.filter_map(|(number, value)| Some((i64::from(number.parse::<i16>().ok()?), value)))
    };
    let mut by_legend = numbered("legend").filter_map(|(number, text)| {
        let option = question.options.iter().find(|option| *text == label(option))?;
        Some(number - i64::from(option.value))
    });
    if let Some(lowest) = by_legend.next() {
        return by_legend.all(|other| other == lowest).then_some(lowest);
    }
    // Without a legend in the words that were sent, the top level's number is the only sign.
    let entries = numbered("legend").chain(numbered("probabilities"));
    let numbers: Vec<i64> = entries.map(|(number, _)| number).collect();
    let counts_from_one = !numbers.contains(&0) && numbers.contains(&(question.options.len() as i64));
    Some(counts_from_one.into())
}
