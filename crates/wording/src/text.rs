//! Text from users and models, made fit to show.

use std::borrow::Cow;

use crate::message::Message;

/// What a word processor or a chat puts in place of plain quotes.
pub const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
/// How many items of a long list are named.
const ITEMS_SHOWN: usize = 5;

/// Spells out a text's control characters, so that it cannot steer a terminal. Line breaks become spaces.
pub fn one_line(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => " ".to_owned(),
        c if steers(c) => c.escape_unicode().to_string(),
        c => c.to_string(),
    };
    text.chars().map(shown).collect::<String>().into()
}

/// Joins names as in "a, b and c". A long list is cut short.
pub fn list(items: &[impl AsRef<str>]) -> Message {
    shortlist(items.iter().map(|item| Message::verbatim(item.as_ref())).collect())
}

/// Does the same as [`list`] for phrases.
pub fn shortlist(mut phrases: Vec<Message>) -> Message {
    if phrases.len() <= ITEMS_SHOWN + 1 {
        return joined(phrases);
    }
    let others = phrases.split_off(ITEMS_SHOWN);
    Message::new("list-and-more")
        .with("first", with_commas(phrases))
        .with("count", others.len() as u64)
}

/// Joins phrases as in "a, b and c".
pub fn joined(mut phrases: Vec<Message>) -> Message {
    match phrases.pop() {
        Some(last) if phrases.is_empty() => last,
        Some(last) => Message::new("list-and-last")
            .with("first", with_commas(phrases))
            .with("last", last),
        None => Message::verbatim(""),
    }
}

/// Joins phrases as in "a, b, c".
pub fn with_commas(phrases: Vec<Message>) -> Message {
    let followed_by = |first, next| Message::new("list-next").with("first", first).with("next", next);
    phrases
        .into_iter()
        .reduce(followed_by)
        .unwrap_or_else(|| Message::verbatim(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_text_cannot_steer_a_terminal() {
        assert_eq!(one_line("a\x1b[2J\n\u{9b}b 日本"), "a\\u{1b}[2J \\u{9b}b 日本");
    }

    #[test]
    fn a_long_list_is_cut_short() {
        let letters = ["a", "b", "{ $c }", "d", "e", "f", "g"];
        assert_eq!(list(&letters[..1]).to_string(), "a");
        assert_eq!(list(&letters[..3]).to_string(), "a, b and { $c }");
        assert_eq!(list(&letters).to_string(), "a, b, { $c }, d, e and 2 more");
    }
}
