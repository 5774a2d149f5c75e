//! Reads a `.env` file.
//!
//! The file is shared with other tools, each of which has its own syntax. So every line is read by itself, and a line
//! that cannot be read affects only its own variable.

use std::collections::BTreeMap;

use shotclock_core::call::trim;
use shotclock_wording::{Message, message};

/// Lines that each repeat the one before would otherwise grow without limit.
const MAX_VALUE_BYTES: usize = 1 << 16;

/// A variable's value, or why its line could not be read. The reason never quotes the line, which may hold a key.
pub(super) type Entry = Result<String, Message>;

/// Reads every variable. A later line replaces an earlier one, unless its value is blank.
pub(super) fn read_variables(text: &str, environment: &BTreeMap<String, String>) -> BTreeMap<String, Entry> {
    let mut entries = BTreeMap::<String, Entry>::new();
    for (index, text) in text.lines().map(trim).enumerate() {
        let text = trim(text.strip_prefix("export ").unwrap_or(text));
        // A comment has no name, and a name by itself only marks a variable for export.
        let Some(end @ 1..) = text.find(|it| !is_name_character(it)) else {
            continue;
        };
        let (name, line) = (&text[..end], (index + 1).to_string());
        let lookup = |name: &str| {
            environment
                .get(name)
                .or(entries.get(name).and_then(|it| it.as_ref().ok()))
        };
        // The library would take any `$` for a variable, and an unset one for nothing.
        let is_literal = text[end..].trim_start_matches([' ', '=']).starts_with('\'');
        let escaped = if is_literal {
            text.to_owned()
        } else {
            text.replace(r"\$", "$").replace('$', r"\$")
        };
        let entry = match dotenvy::from_read_iter(escaped.as_bytes()).next() {
            Some(Ok((_, value))) if is_literal => Ok(value),
            Some(Ok((_, value))) => expand(&value, lookup).ok_or(message!("dotenv-unset", line)),
            _ if text.contains('=') => Err(message!("dotenv-value", line)),
            _ => Err(message!("dotenv-form", line, name)),
        };
        if entry != Ok(String::new()) {
            entries.insert(name.to_owned(), entry);
        }
    }
    entries
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Replaces each `${NAME}`, or a whole value of `$NAME`. Any other dollar sign is part of the value, as keys hold them.
fn expand<'a>(mut value: &str, lookup: impl Fn(&str) -> Option<&'a String>) -> Option<String> {
    let is_name = |name: &&str| name.starts_with(char::is_uppercase) && name.chars().all(is_name_character);
    if let Some(name) = value.strip_prefix('$').filter(is_name) {
        return lookup(name).cloned();
    }
    let mut expanded = String::new();
    while let Some((before, reference)) = value.split_once("${") {
        let (name, after) = reference.split_once('}').filter(|_| expanded.len() < MAX_VALUE_BYTES)?;
        expanded = expanded + before + lookup(name)?;
        value = after;
    }
    Some(expanded + value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_in(text: &str) -> Option<Entry> {
        let environment = BTreeMap::from([("OUTER".to_owned(), "abc".to_owned())]);
        read_variables(text, &environment).remove("KEY")
    }

    #[test]
    fn a_value_reads_the_same_however_it_is_written() {
        let files = [
            "KEY=abc",
            "\r\n# note\r\nexport KEY = \"abc\"  \r\n",
            "A=1\nKEY='abc' # note",
            "KEY=abc # note",
            "KEY=abc\u{a0}",
            "KEY=old\nKEY=abc\nKEY=\nexport KEY",
            "KEY=$OUTER",
            "PART=b\nKEY=\"a${PART}c\"",
        ];
        for file in files {
            assert_eq!(key_in(file), Some(Ok("abc".into())), "{file:?}");
        }
    }

    #[test]
    fn another_tools_line_does_not_affect_a_key() {
        let lines = [
            r"HF_HOME=D:\models\cache",
            r#"FOLDER="C:\Users\me\""#,
            "APP_NAME=My App",
            "TITLE=It's here",
            "OPEN=\"never closed",
            "[section]",
            "just some words",
            "NOW=$(date)",
            "URL=${MISSING}/x",
            "PEM=\"-----BEGIN\nAbC9==\n-----END\"",
        ];
        for line in lines {
            for file in [
                format!("{line}\nKEY=\"abc\""),
                format!("{line}\nKEY=abc"),
                format!("KEY=abc\n{line}"),
            ] {
                assert_eq!(key_in(&file), Some(Ok("abc".into())), "{file:?}");
            }
        }
    }

    #[test]
    fn a_key_keeps_its_special_characters() {
        for key in ["abc$123", "abc$OUTER", "$2b$10", "a#b", "a=b=="] {
            for file in [format!("KEY={key}"), format!("KEY=\"{key}\""), format!("KEY='{key}'")] {
                assert_eq!(key_in(&file), Some(Ok(key.into())), "{file}");
            }
        }
        for key in ["${OUTER}", r"a\b", "Bearer abc"] {
            assert_eq!(key_in(&format!("KEY='{key}'")), Some(Ok(key.into())));
        }
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named_and_not_quoted() {
        for line in [
            "KEY canary",
            "KEY: canary",
            "KEY=\"canary",
            "KEY=${canary}",
            "KEY=$CANARY",
            "KEY=$(cat canary)",
        ] {
            let why = key_in(&format!("KEY=old\n{line}")).unwrap().unwrap_err().to_string();
            assert!(
                why.starts_with("line 2 of .env") && !why.to_lowercase().contains("canary"),
                "{why}"
            );
        }
    }
}
