//! Reads a `.env` file.
//!
//! The file is shared with other tools, each of which has its own syntax. So every line is read by itself, and a line
//! that cannot be read affects only its own variable.

use std::collections::BTreeMap;

use crate::text::trim;

/// A variable's value, or why its line could not be read. The reason never quotes the line, which may hold a key.
pub(crate) type Entry = Result<String, String>;

/// Finds the value of a variable that a line refers to.
type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Reads every variable. A later line replaces an earlier one, unless its value is blank.
pub(crate) fn parse(text: &str, environment: &BTreeMap<String, String>) -> BTreeMap<String, Entry> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r']).map(trim).collect();
    let mut entries: BTreeMap<String, Entry> = BTreeMap::new();
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        index += 1;
        let line_number = index;
        let (name, rest) = split_name(line);
        if name.is_empty() {
            continue;
        }
        let lookup = |name: &str| {
            environment
                .get(name)
                .or_else(|| entries.get(name)?.as_ref().ok())
                .cloned()
        };
        let entry = match trim(rest).strip_prefix(['=', '＝']) {
            Some(written) => {
                index += continuation_lines(trim(written), &lines[index..]);
                read_value(written, &lookup)
            }
            // A name by itself marks a variable for export, and does not change it.
            None if rest.is_empty() => continue,
            None => Err(format!("is not in the form {name}=VALUE")),
        };
        if !entry.as_ref().is_ok_and(|value| value.is_empty()) {
            entries.insert(
                name.to_owned(),
                entry.map_err(|why| format!("line {line_number} of .env {why}")),
            );
        }
    }
    entries
}

/// Splits a line after its variable's name. A comment or a blank line has an empty name.
fn split_name(line: &str) -> (&str, &str) {
    // These are how sh, cmd and PowerShell set a variable.
    let assignment = ["export ", "export\t", "set ", "$env:"]
        .iter()
        .find_map(|word| line.strip_prefix(word));
    let line = trim(assignment.unwrap_or(line));
    line.split_at(
        line.find(|character| !is_name_character(character))
            .unwrap_or(line.len()),
    )
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The quote that closes a value which starts with `opening`, if that is a quote.
fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' | '`' | '”' | '’' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

/// The text before the quote that ends a value. Only a comment may follow that quote.
fn before_closing_quote(text: &str, quote: char) -> Option<&str> {
    let mut positions = text.match_indices(quote).map(|(position, _)| position);
    let end = positions.find(|position| {
        let after = trim(&text[position + quote.len_utf8()..]);
        after.is_empty() || after.starts_with('#')
    })?;
    Some(&text[..end])
}

/// How many of the following lines belong to a quoted value, such as a certificate, that does not end on its own line.
fn continuation_lines(written: &str, following: &[&str]) -> usize {
    let Some(quote) = written.chars().next().and_then(closing_quote) else {
        return 0;
    };
    if written.chars().skip(1).any(|character| character == quote) {
        return 0;
    }
    let Some(last) = following.iter().position(|line| line.contains(quote)) else {
        return 0;
    };
    // If that line opens a quote of its own, this value was simply never closed.
    let closes = before_closing_quote(following[last], quote).is_some_and(|before| !before.contains(quote));
    if closes { last + 1 } else { 0 }
}

/// Reads what follows the equals sign.
fn read_value(written: &str, lookup: Lookup) -> Entry {
    let mut characters = trim(written).chars();
    let Some(quote) = characters.next().and_then(closing_quote) else {
        let comment = written
            .find(" #")
            .or_else(|| written.find("\t#"))
            .unwrap_or(written.len());
        return expand(trim(&written[..comment]), lookup);
    };
    let inside = before_closing_quote(characters.as_str(), quote).ok_or("has a quote that does not end its value")?;
    if quote == '\'' {
        Ok(trim(inside).to_owned())
    } else {
        expand(trim(inside), lookup)
    }
}

/// Replaces each `${NAME}`, or a whole value of `$NAME`. Any other dollar sign is part of the value, as keys hold them.
fn expand(value: &str, lookup: Lookup) -> Entry {
    const UNSET: &str =
        "refers to a variable that is not set; if the $ is part of the value, put the value in single quotes";
    if value.starts_with("$(") {
        return Err("holds a command, which Shotclock does not run; export the variable from your shell".into());
    }
    let is_name =
        |name: &&str| name.starts_with(|first: char| first.is_ascii_uppercase()) && name.chars().all(is_name_character);
    if let Some(name) = value.strip_prefix('$').filter(is_name) {
        return lookup(name).ok_or_else(|| UNSET.to_owned());
    }
    let mut expanded = String::new();
    let mut rest = value;
    while let Some((before, reference)) = rest.split_once("${") {
        let (name, after) = reference.split_once('}').ok_or(UNSET)?;
        expanded += before;
        expanded += &lookup(name).ok_or(UNSET)?;
        // Lines that each repeat the one before would otherwise grow without limit.
        if expanded.len() > 1 << 16 {
            return Err("has a value that is too long".into());
        }
        rest = after;
    }
    Ok((expanded + rest).replace("\\$", "$"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_in(text: &str) -> Option<Entry> {
        let environment = BTreeMap::from([("OUTER".to_owned(), "abc".to_owned())]);
        parse(text, &environment).remove("KEY")
    }

    #[test]
    fn a_value_reads_the_same_however_it_is_written() {
        let files = [
            "KEY=abc",
            "\r\n# note\r\nexport KEY = \"abc\"  \r\n",
            "A=1\rKEY='abc' # note\r",
            "KEY=abc # note",
            "KEY=“abc”",
            "KEY＝abc\u{a0}",
            "set KEY=abc",
            "$env:KEY = \"abc\"",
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
            "PEM=\"-----BEGIN\nKEY=inside\n-----END\"",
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
        for key in ["abc$123", "abc$OUTER", "$2b$10", "a#b", r"a\b", "a=b==", "Bearer abc"] {
            for file in [format!("KEY={key}"), format!("KEY=\"{key}\""), format!("KEY='{key}'")] {
                assert_eq!(key_in(&file), Some(Ok(key.into())), "{file}");
            }
        }
        assert_eq!(key_in("KEY='${OUTER}'"), Some(Ok("${OUTER}".into())));
    }

    #[test]
    fn a_line_that_cannot_be_read_is_named_and_not_quoted() {
        for line in [
            "KEY canary",
            "KEY: canary",
            "KEY=\"canary",
            "KEY=${canary}",
            "KEY=$CANARY",
            "KEY=$(canary)",
        ] {
            let why = key_in(&format!("KEY=old\n{line}")).unwrap().unwrap_err();
            assert!(
                why.starts_with("line 2 of .env") && !why.to_lowercase().contains("canary"),
                "{why}"
            );
        }
    }
}
