//! Finds the answer in a model's text. Anything around the answer is ignored, but a choice is never guessed.

use std::time::Duration;

use serde_json::Value;
use shotclock_core::{Ask, QuestionKind, open_answer};
use shotclock_core::{BLANK, Failure, Input, Picks, Question, without_thinking};
use shotclock_wording::message;

use super::flaw::Flaw;
use crate::call::Decision;
use crate::json::field;
use crate::json::{Object, replace_lone_surrogates};
use crate::text::{in_one_line, is_same_name};

/// Makes a decision. A plan counts if any of it is filled in, and any other answer only if all of it is.
pub(crate) fn decide(picks: Picks, is_plan: bool, flaw: Option<Flaw>, latency: Duration) -> Decision {
    let is_usable_plan = is_plan && picks.iter().any(|&pick| pick != BLANK);
    let input = match &flaw {
        Some(flaw) if !is_usable_plan => Input::Failed(flaw.failure),
        _ => Input::Answer(picks),
    };
    Decision {
        input,
        latency,
        probabilities: Vec::new(),
        confidence: None,
        reason: None,
        note: flaw.map(|flaw| in_one_line(flaw.note)),
    }
}

/// A model's text without its thinking.
pub(crate) fn answer_text(text: &str) -> Result<String, Flaw> {
    let answer = match serde_json::from_str::<Object>(text) {
        // A text that is all one JSON object has no thinking in it, whatever marks its strings mention.
        Ok(_) => text.to_owned(),
        Err(_) => without_thinking(text),
    };
    match answer.trim() {
        "" if text.trim().is_empty() => Err(Flaw::new(Failure::Empty, message!("reply-empty"))),
        "" => Err(Flaw::new(Failure::Empty, message!("reply-only-thinking"))),
        answer => Ok(answer.to_owned()),
    }
}

/// The one JSON object in a text, whatever fence or prose is around it.
pub(crate) fn sole_object(text: &str) -> Result<Object, Flaw> {
    let repaired = replace_lone_surrogates(text);
    let mut rest = &*repaired;
    let mut found = None;
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        // A brace that opens no field is prose. One that does must parse, or its parts would pass for answers.
        if !rest[1..].trim_start().starts_with('"') {
            rest = &rest[1..];
            continue;
        }
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter::<Object>();
        let Some(Ok(object)) = objects.next() else {
            return Err(Flaw::unparsable(message!("reply-broken-json", text)));
        };
        if found.as_ref().is_some_and(|first| *first != object) {
            return Err(Flaw::unparsable(message!("reply-several-answers", text)));
        }
        found = Some(object);
        rest = &rest[objects.byte_offset()..];
    }
    found.ok_or_else(|| Flaw::unparsable(message!("reply-no-json", text)))
}

/// Reads the answer to an open ask from an object that has a field for each question.
pub(crate) fn open_picks(ask: &Ask, reply: &Value) -> Result<Picks, Flaw> {
    let read = |question: &Question| {
        let given = field(reply.as_object(), &question.id);
        let part = match question.kind {
            QuestionKind::Open => open_answer::of_given(given)
                .ok_or_else(|| Flaw::new(Failure::Empty, message!("reply-no-value", question = &question.id)))?,
            _ => {
                let picked = pick(question, given.get("choice").unwrap_or(given))?;
                question
                    .by_value()
                    .iter()
                    .find(|option| option.value == picked)
                    .map(|option| &*option.id)
                    .into()
            }
        };
        Ok((question.id.clone(), part))
    };
    Ok(ask
        .questions
        .iter()
        .map(read)
        .collect::<Result<Value, Flaw>>()?
        .to_string()
        .into_bytes())
}

pub(crate) fn decide_open(picks: Result<Picks, Flaw>, latency: Duration) -> Decision {
    decide(picks.clone().unwrap_or_default(), false, picks.err(), latency)
}

pub(crate) fn pick(question: &Question, given: &Value) -> Result<u8, Flaw> {
    let id = match given {
        Value::String(id) => id.clone(),
        Value::Number(_) | Value::Bool(_) => given.to_string(),
        _ => return Err(Flaw::unparsable(message!("reply-no-option", question = &question.id))),
    };
    // A simulator may have both `Ä` and `ä`, and then only the exact one will do.
    let mut alike = question.options.iter().filter(|option| is_same_name(&option.id, &id));
    let sole_alike = || alike.next().filter(|_| alike.next().is_none());
    let option = question.option(&id).or_else(sole_alike).ok_or_else(|| {
        let note = message!("reply-off-menu", question = &question.id, id = format!("{id:.40}"));
        Flaw::new(Failure::OffMenu, note)
    })?;
    Ok(option.value)
}
