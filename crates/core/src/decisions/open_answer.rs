//! Answers that are written, and not chosen among options: tool calls, JSON and short text.

use serde_json::{Map, Value, json};

use crate::call::plain_number;
use crate::decisions::thinking::without_thinking;

/// The id of the one question of a logged chat request.
pub const ANSWER: &str = "answer";
/// Two writers would hardly give the same text of more words or bytes than these.
const MOST_WORDS: usize = 12;
const MOST_BYTES: usize = 150;

/// Reads the JSON object in a text, whatever is around it, or else the text itself.
pub fn of_text(text: &str) -> Value {
    let text = text.trim();
    let whole = serde_json::from_str(text)
        .ok()
        .filter(|it: &Value| it.is_object() || it.is_array());
    let inner = || serde_json::from_str(text.get(text.find('{')?..=text.rfind('}')?)?).ok();
    whole.or_else(inner).unwrap_or_else(|| text.into())
}

/// Writes a tool call. Its arguments may be JSON in a string.
pub fn tool_call(name: &Value, arguments: &Value) -> Value {
    let arguments = match arguments {
        Value::String(text) if !text.trim().is_empty() => serde_json::from_str(text).unwrap_or(arguments.clone()),
        Value::String(_) | Value::Null => json!({}),
        _ => arguments.clone(),
    };
    json!({"name": name, "arguments": arguments})
}

/// One call stands alone, and several make a list.
pub fn of_calls(mut calls: Vec<Value>) -> Option<Value> {
    if calls.len() > 1 {
        Some(calls.into())
    } else {
        calls.pop()
    }
}

/// The tool calls in an assistant's message, which is in OpenAI's form.
pub fn calls_in(message: &Value) -> Vec<Value> {
    let calls = message["tool_calls"].as_array().into_iter().flatten();
    calls.chain(message.get("function_call")).filter_map(as_call).collect()
}

/// Reads an answer as a file or a program gives it, which may be as a whole reply or message. It may be empty.
pub fn of_given(given: &Value) -> Option<Value> {
    if let Some(message) = ["/choices/0/message", "/body/choices/0/message"]
        .iter()
        .find_map(|at| given.pointer(at))
    {
        return of_message(message);
    }
    match given {
        Value::Null => None,
        Value::String(text) => match of_text(text) {
            Value::String(text) => (!text.is_empty()).then(|| text.into()),
            parsed => of_given(&parsed),
        },
        Value::Array(items) => {
            let calls: Option<Vec<Value>> = items.iter().map(as_call).collect();
            calls.and_then(of_calls).or(Some(given.clone()))
        }
        _ if given["role"] == "assistant" || given["tool_calls"].is_array() => of_message(given),
        _ => as_call(given).or(Some(given.clone())),
    }
}

fn of_message(message: &Value) -> Option<Value> {
    let parts = message["content"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|part| &part["text"]);
    let text: String = parts.chain([&message["content"]]).filter_map(Value::as_str).collect();
    of_calls(calls_in(message)).or_else(|| Some(of_text(&without_thinking(&text))).filter(|answer| answer != ""))
}

fn as_call(value: &Value) -> Option<Value> {
    let function = value.get("function").unwrap_or(value);
    Some(tool_call(
        function.get("name").filter(|name| name.is_string())?,
        function.get("arguments")?,
    ))
}

/// Returns what all the ways of writing an answer have in common. With `paths`, only those parts of it count.
pub fn compared(answer: &Value, paths: &[String]) -> Value {
    let answer = answer.as_str().map_or_else(|| answer.clone(), of_text);
    let of_one = |one: &Value| match (one, paths) {
        // Alone, a number or a truth value is always written as text.
        (Value::String(text), []) => {
            folded(&serde_json::from_str(&plain_number(&text.to_lowercase())).unwrap_or_else(|_| one.clone()))
        }
        (_, []) => folded(one),
        _ => paths
            .iter()
            .map(|path| (path.clone(), folded(part(one, path))))
            .collect(),
    };
    match &answer {
        // Calls that are made together have no order.
        Value::Array(calls) if calls.iter().all(|call| as_call(call).is_some()) => {
            let mut calls: Vec<Value> = calls.iter().map(of_one).collect();
            calls.sort_by_cached_key(Value::to_string);
            calls.into()
        }
        Value::String(digits) if digits.len() > 18 && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            folded(&answer)
        }
        one => of_one(one),
    }
}

/// The part of an answer at a path such as `arguments.amount`, or null.
fn part<'a>(answer: &'a Value, path: &str) -> &'a Value {
    let step = |value: &'a Value, name: &str| match value {
        Value::Array(items) => items.get(name.parse::<usize>().ok()?),
        value => value
            .as_object()?
            .iter()
            .find(|(key, _)| key.to_lowercase() == name.to_lowercase())
            .map(|(_, it)| it),
    };
    path.split('.')
        .filter(|name| !name.is_empty())
        .try_fold(answer, step)
        .unwrap_or(&Value::Null)
}

fn folded(value: &Value) -> Value {
    match value {
        Value::String(text) => text.trim().to_lowercase().into(),
        Value::Number(number) => match number.as_f64().filter(|float| number.is_f64() && float.fract() == 0.0) {
            Some(whole) if whole.abs() < i64::MAX as f64 => (whole as i64).into(),
            _ => value.clone(),
        },
        Value::Array(items) => items.iter().map(folded).collect(),
        Value::Object(members) => {
            let mut members: Map<_, _> = members
                .iter()
                .map(|(key, it)| (key.to_lowercase(), folded(it)))
                .collect();
            members.sort_keys();
            members.into()
        }
        _ => value.clone(),
    }
}

/// Returns the paths at which two [`compared`] answers differ. A call of another tool differs only in its name.
pub fn differences(right: &Value, given: &Value) -> Vec<String> {
    match (right, given) {
        _ if right == given => Vec::new(),
        _ if as_call(right).is_some() && right["name"] != given["name"] => vec!["name".into()],
        (Value::Object(own), Value::Object(other)) => {
            let keys = own.keys().chain(other.keys().filter(|key| !own.contains_key(*key)));
            let under = |key: &String| {
                let paths = differences(&right[key], &given[key]).into_iter();
                Vec::from_iter(paths.map(|path| format!("{key}.{path}").trim_end_matches('.').to_owned()))
            };
            keys.flat_map(under).collect()
        }
        _ => vec![String::new()],
    }
}

/// The names of the tools that an answer calls, if any.
pub fn tools_in(answer: &Value) -> Vec<String> {
    let calls = answer.as_array().map_or(std::slice::from_ref(answer), Vec::as_slice);
    calls
        .iter()
        .filter_map(|call| Some(as_call(call)?["name"].as_str()?.to_owned()))
        .collect()
}

/// Whether it has a text that is too long for exact grading.
pub fn has_prose(answer: &Value) -> bool {
    match answer {
        Value::String(text) => text.len() > MOST_BYTES || text.split_whitespace().count() > MOST_WORDS,
        Value::Array(items) => items.iter().any(has_prose),
        Value::Object(members) => members.values().any(has_prose),
        _ => false,
    }
}

/// Whether an answer has anything at this path.
pub fn has_part(answer: &Value, path: &str) -> bool {
    let calls = answer.as_array().into_iter().flatten();
    calls.chain([answer]).any(|one| !part(one, path).is_null())
}

/// Writes an answer as an assistant's message. The ids of its tool calls start with `call_id`.
pub fn as_message(answer: &Value, call_id: &str) -> Value {
    if tools_in(answer).is_empty() {
        return json!({"role": "assistant", "content": written(answer)});
    }
    let calls = answer
        .as_array()
        .map_or(std::slice::from_ref(answer), Vec::as_slice)
        .iter()
        .enumerate();
    let call = |(place, call): (usize, &Value)| {
        let function = json!({"name": call["name"], "arguments": call["arguments"].to_string()});
        json!({"id": format!("{call_id}_{place}"), "type": "function", "function": function})
    };
    json!({"role": "assistant", "content": null, "tool_calls": Value::from_iter(calls.map(call))})
}

/// A text as it is, and anything else as JSON.
pub fn written(answer: &Value) -> String {
    answer.as_str().map_or_else(|| answer.to_string(), str::to_owned)
}
