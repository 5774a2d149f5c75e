//! Cases that differ only in letter case, spacing, punctuation, or the digits inside a text.

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::call::plain_number;
use crate::digest::Digest;

/// Returns what a case's state has in common with its near copies.
pub fn near_copy_key(state: &Value) -> u64 {
    let mut digest = Digest::default();
    each_field(state, "", &mut |_, value| match value {
        Field::Number(number) => digest.floats(&[number]),
        Field::Text(text) => {
            let letters = text
                .nfkc()
                .flat_map(char::to_lowercase)
                .filter(|&c| c.is_alphabetic() || is_combining_mark(c));
            digest.bytes(letters.collect::<String>().as_bytes());
        }
    });
    digest.value()
}

/// One value of a case's state. A cell that holds only a number is that number.
pub enum Field<'a> {
    Text(&'a str),
    Number(f64),
}

/// Visits each value of a state that is not empty, with its path. The items of a list share one.
pub fn each_field(value: &Value, path: &str, visit: &mut impl FnMut(&str, Field)) {
    const LONGEST_NUMBER: usize = 40;
    match value {
        Value::Null => {}
        Value::Bool(is_true) => visit(path, Field::Text(if *is_true { "true" } else { "false" })),
        Value::Number(number) => visit(path, Field::Number(number.as_f64().unwrap_or_default())),
        Value::String(text) if text.trim().is_empty() => {}
        Value::String(text) => {
            let may_be_number = text.len() <= LONGEST_NUMBER && text.trim_end().ends_with(char::is_numeric);
            let number = may_be_number.then(|| plain_number(text).parse().ok()).flatten();
            visit(
                path,
                number
                    .filter(|number: &f64| number.is_finite())
                    .map_or(Field::Text(text), Field::Number),
            );
        }
        Value::Array(items) => items.iter().for_each(|item| each_field(item, path, visit)),
        Value::Object(members) => {
            let mut members = Vec::from_iter(members);
            members.sort_by_key(|&(name, _)| name);
            members
                .into_iter()
                .for_each(|(name, member)| each_field(member, &format!("{path}.{name}"), visit));
        }
    }
}
