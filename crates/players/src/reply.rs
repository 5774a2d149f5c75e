//! Finds the answer in a model's text. Anything around the answer is ignored, but a choice is never guessed.

use std::time::Duration;

use serde_json::Value;
use shotclock_core::{BLANK, Failure, Input, Picks, Question, without_thinking};

use crate::call::Decision;
use crate::json::{Object, replace_lone_surrogates};
use crate::text::{is_same_name, one_line};

/// A failure of the model's own, with what to tell the user.
///
/// The note of an unparsable or off-menu reply is quoted to the model when a plan is asked for again. Rewording such a
/// note changes that request, and so a resumed run would pay for it a second time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flaw {
    pub failure: Failure,
    pub note: String,
}

impl Flaw {
    pub fn new(failure: Failure, note: impl AsRef<str>) -> Self {
        Self {
            failure,
            note: one_line(note.as_ref()),
        }
    }

    pub fn out_of_tokens() -> Self {
        Self::new(
            Failure::Truncated,
            "the reply ran out of tokens; raise `max_tokens` or lower `effort`",
        )
    }

    pub fn refused(why: &str) -> Self {
        Self::new(Failure::Refused, format!("the model or its filter refused: {why}"))
    }
}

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
        note: flaw.map(|flaw| flaw.note),
    }
}

/// A model's text without its thinking.
pub(crate) fn answer_text(text: &str) -> Result<String, Flaw> {
    // A text that is all one JSON object has no thinking in it, whatever marks its strings mention.
    let is_bare_object = serde_json::from_str::<Object>(text).is_ok();
    let answer = if is_bare_object {
        text.to_owned()
    } else {
        without_thinking(text)
    };
    match answer.trim() {
        "" if text.trim().is_empty() => Err(Flaw::new(Failure::Empty, "the reply has no answer in it")),
        "" => Err(Flaw::new(Failure::Empty, "the reply has thinking in it, but no answer")),
        answer => Ok(answer.to_owned()),
    }
}

/// The one JSON object in a text, whatever fence or prose is around it.
pub(crate) fn sole_object(text: &str) -> Result<Object, Flaw> {
    let unparsable = |why: &str| Flaw::new(Failure::Unparsable, format!("{why}: {text}"));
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
        let object = objects
            .next()
            .and_then(Result::ok)
            .ok_or_else(|| unparsable("broken JSON"))?;
        if found.as_ref().is_some_and(|first| *first != object) {
            return Err(unparsable("more than one answer"));
        }
        found = Some(object);
        rest = &rest[objects.byte_offset()..];
    }
    found.ok_or_else(|| unparsable("no JSON answer"))
}

/// The value of the option that `given` names.
pub(crate) fn pick(question: &Question, given: &Value) -> Result<u8, Flaw> {
    let id = match given {
        Value::String(id) => id.clone(),
        Value::Number(_) | Value::Bool(_) => given.to_string(),
        _ => {
            return Err(Flaw::new(
                Failure::Unparsable,
                format!("no option was given for `{}`", question.id),
            ));
        }
    };
    // A simulator may have both `Ä` and `ä`, and then only the exact one will do.
    let mut alike = question.options.iter().filter(|option| is_same_name(&option.id, &id));
    match question
        .option(&id)
        .or_else(|| alike.next().filter(|_| alike.next().is_none()))
    {
        Some(option) => Ok(option.value),
        None => Err(Flaw::new(
            Failure::OffMenu,
            format!("`{}` has no option `{id:.40}`", question.id),
        )),
    }
}
