//! Reads JSON as servers and models write it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::{Map, Value};

use crate::text::is_same_name;

pub(crate) type Object = Map<String, Value>;

/// Parses a body, or returns `None` if it is not JSON.
pub(crate) fn parse_json(text: &str) -> Option<Value> {
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(&replace_lone_surrogates(text)))
        .ok()
}

/// Replaces each escape that is half of a surrogate pair with the escape for U+FFFD.
///
/// A model that stops in the middle of an emoji writes such a half. JSON allows it, but a Rust string cannot hold it.
pub(crate) fn replace_lone_surrogates(text: &str) -> Cow<'_, str> {
    // Whole pairs and other escapes are matched too, so that their second halves are not taken for the start of one.
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pair = r"\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}";
        let half = r"\\u[dD][89a-fA-F][[:xdigit:]]{2}";
        Regex::new(&format!(r"{pair}|(?<half>{half})|\\.")).expect("the pattern is valid")
    });
    if !text.contains("\\ud") && !text.contains("\\uD") {
        return Cow::Borrowed(text);
    }
    ESCAPE.replace_all(text, |escape: &Captures| match escape.name("half") {
        Some(_) => r"\ufffd".to_owned(),
        None => escape[0].to_owned(),
    })
}

/// The JSON value that a text starts with, and its length in bytes.
pub(crate) fn leading_value(text: &[u8]) -> Option<(Value, usize)> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

/// The items of an array. Any other value has none.
pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A field by its name in any letter case, or null if there is none.
pub(crate) fn field<'a>(object: Option<&'a Object>, name: &str) -> &'a Value {
    let Some(object) = object else { return &Value::Null };
    let in_any_case = || Some(object.iter().find(|(key, _)| is_same_name(key, name))?.1);
    object.get(name).or_else(in_any_case).unwrap_or(&Value::Null)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_of_a_surrogate_pair_is_replaced() {
        let parsed = parse_json(r#""\ud83d \ude00 \uD83D\uDE00 \ud83d\ud83d\ude00 \\ud83d""#);
        assert_eq!(parsed, Some("\u{fffd} \u{fffd} 😀 \u{fffd}😀 \\ud83d".into()));
    }
}
