//! Reads an answer out of a reply. Wrapping is forgiven; a choice is never guessed.

use std::time::Duration;

use serde_json::{Map, Value};
use shotclock_core::{BLANK, Failure, Input, Picks, Question};

use crate::call::MAX_REPLY_BYTES;
use crate::{Decision, Delivery, Response};

const MAX_NOTE_CHARS: usize = 400;

pub(crate) type Object = Map<String, Value>;

/// A failure of the model's own, with what to tell the user.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flaw {
    pub failure: Failure,
    pub note: String,
}

impl Flaw {
    pub fn new(failure: Failure, note: impl AsRef<str>) -> Self {
        Self { failure, note: one_line(note.as_ref()) }
    }
}

impl Decision {
    /// A plan stands if any of it is filled in, and any other answer only if all of it is.
    pub(crate) fn settle(picks: Picks, is_plan: bool, flaw: Option<Flaw>, latency: Duration) -> Self {
        let stands = is_plan && picks.iter().any(|&pick| pick != BLANK);
        let input = match &flaw {
            Some(flaw) if !stands => Input::Failed(flaw.failure),
            _ => Input::Answer(picks),
        };
        Self { input, latency, probabilities: Vec::new(), note: flaw.map(|flaw| flaw.note) }
    }
}

/// Somebody else's words, made fit for one line of a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || reorders(c)).filter(|w| !w.is_empty());
    let mut chars = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let line: String = chars.by_ref().take(MAX_NOTE_CHARS).collect();
    if chars.next().is_some() { line + "…" } else { line }
}

/// The JSON that a server or a program sent.
pub(crate) fn delivered(response: &Response) -> Result<Value, Flaw> {
    let body = &response.body;
    match response.delivery {
        Delivery::TimedOut => {
            let limit = humantime::format_duration(response.latency);
            Err(Flaw::new(Failure::Timeout, format!("no reply within {limit}; `timeout` sets the limit. {body}")))
        }
        Delivery::Oversized => {
            Err(Flaw::new(Failure::Truncated, format!("the reply was over {} MiB", MAX_REPLY_BYTES >> 20)))
        }
        Delivery::Exited => Err(Flaw::new(Failure::Crashed, body)),
        _ => serde_json::from_str(body).map_err(|_| Flaw::new(Failure::Unparsable, format!("not JSON: {body}"))),
    }
}

/// What follows a leading think block. A server's template may have written the opening tag itself.
pub(crate) fn after_thinking(text: &str) -> &str {
    let text = text.trim();
    for (open, close) in [("<think>", "</think>"), ("<thinking>", "</thinking>")] {
        match text.split_once(close) {
            Some((thought, rest)) if thought.starts_with(open) || !thought.contains(open) => return rest.trim(),
            None if text.starts_with(open) => return "",
            _ => {}
        }
    }
    text
}

/// The one JSON object in a text, whatever fence or prose is round it.
pub(crate) fn sole_object(text: &str) -> Result<Object, Flaw> {
    let unparsable = |why: &str| Flaw::new(Failure::Unparsable, format!("{why}: {text}"));
    let (mut found, mut rest) = (None, text);
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        // A brace that opens no field is prose. One that does must parse, or its parts would pass for answers.
        if !rest[1..].trim_start().starts_with('"') {
            rest = &rest[1..];
            continue;
        }
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<Object>();
        let object = stream.next().and_then(Result::ok).ok_or_else(|| unparsable("broken JSON"))?;
        if found.as_ref().is_some_and(|first| *first != object) {
            return Err(unparsable("more than one answer"));
        }
        (found, rest) = (Some(object), &rest[stream.byte_offset()..]);
    }
    found.ok_or_else(|| unparsable("no JSON answer"))
}

/// A field by its name in any letter case, or null.
pub(crate) fn field<'a>(object: Option<&'a Object>, name: &str) -> &'a Value {
    let any_case = || object?.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value);
    object.and_then(|object| object.get(name)).or_else(any_case).unwrap_or(&Value::Null)
}

/// The value of the option that `given` names.
pub(crate) fn pick(question: &Question, given: &Value) -> Result<u8, Flaw> {
    let id = match given {
        Value::String(id) => id.clone(),
        Value::Number(_) | Value::Bool(_) => given.to_string(),
        _ => return Err(Flaw::new(Failure::Unparsable, format!("no option was given for `{}`", question.id))),
    };
    let off_menu = || Flaw::new(Failure::OffMenu, format!("`{}` has no option `{id:.40}`", question.id));
    question.option(&id).map(|option| option.value).ok_or_else(off_menu)
}
