//! A player as users write it: `[NAME=]KIND[:MODEL][,KEY=VALUE]...`.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_wording::{CURLY_QUOTES, Message, message};
use unicode_normalization::UnicodeNormalization;

use super::response::whole_microseconds;
use crate::{Digest, Error, Result, unknown};

/// The kind of a player that is a function of the program that hosts Shotclock.
pub const FUNCTION_KIND: &str = "python";
const MAX_DURATION: Duration = Duration::from_secs(24 * 60 * 60);

// Japanese and Chinese keyboards type the full-width forms.
const COMMAS: [char; 3] = [',', '，', '、'];
const EQUALS_SIGNS: [char; 2] = ['=', '＝'];
const COLONS: [char; 2] = [':', '：'];

/// A player as the user wrote it, split into its parts. Nothing in it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// Empty until one is given or made.
    pub name: String,
    /// Such as `openai` or `exec`.
    pub kind: String,
    /// What follows the colon, which is a model's id or a command.
    pub model: Option<String>,
    pub options: BTreeMap<String, String>,
    /// The text of the file that `prompt=` names, once it has been read. A run stores it, so it needs the file no more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut pieces = split_at_options(unquoted(text)).into_iter();
        let (name, player) = split_name(pieces.next().unwrap_or_default());
        let (kind, model) = split_kind(player);
        let model = Some(unquoted(model)).filter(|model| !model.is_empty());
        let mut spec = Self {
            name: unquoted(name).to_owned(),
            kind: trim(kind).to_owned(),
            model: model.map(str::to_owned),
            ..Self::default()
        };
        if spec.kind.is_empty() {
            return Err(Error::Input(message!("player-form")));
        }
        for (key, value) in pieces.filter_map(|piece| piece.split_once(EQUALS_SIGNS)) {
            spec.set(key, value)?;
        }
        Ok(spec)
    }
}

/// Trims a text, and removes a pair of curly quotes around it, which a shell would have removed had they been straight.
fn unquoted(text: &str) -> &str {
    let text = trim(text);
    let inside = text
        .strip_prefix(CURLY_QUOTES)
        .and_then(|rest| rest.strip_suffix(CURLY_QUOTES));
    inside.map_or(text, trim)
}

/// Splits `NAME=REST`. The name is empty if there is none.
fn split_name(text: &str) -> (&str, &str) {
    // A bot's file name may hold a full-width sign, so that sign counts only in front of a kind.
    let before_a_kind = |(_, rest): &(&str, &str)| is_word(split_kind(rest).0);
    let parts = text
        .split_once('=')
        .or_else(|| text.split_once('＝').filter(before_a_kind));
    parts.filter(|(name, _)| !name.contains(':')).unwrap_or(("", text))
}

/// Splits `KIND:MODEL`. The model is empty if there is none.
fn split_kind(text: &str) -> (&str, &str) {
    let after_a_kind = text.split_once(COLONS).filter(|(kind, _)| is_word(kind));
    after_a_kind.or_else(|| text.split_once(':')).unwrap_or((text, ""))
}

fn is_word(text: &str) -> bool {
    trim(text).chars().all(|character| character.is_ascii_alphanumeric())
}

/// Splits at each comma that starts a `KEY=`, outside quotes and brackets, so that commands and JSON stay whole.
fn split_at_options(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut piece_start = 0;
    let mut bracket_depth = 0_usize;
    let mut open_quote = None;
    for (position, character) in text.char_indices() {
        let next = position + character.len_utf8();
        if let Some(quote) = open_quote {
            open_quote = (character != quote).then_some(quote);
            continue;
        }
        match character {
            '"' | '\'' if text[next..].contains(character) => open_quote = Some(character),
            '{' | '[' | '(' => bracket_depth += 1,
            '}' | ']' | ')' => bracket_depth = bracket_depth.saturating_sub(1),
            _ if COMMAS.contains(&character) && bracket_depth == 0 && starts_with_option(&text[next..]) => {
                pieces.push(&text[piece_start..position]);
                piece_start = next;
            }
            _ => {}
        }
    }
    pieces.push(&text[piece_start..]);
    pieces
}

fn starts_with_option(text: &str) -> bool {
    let key = text.split_once(EQUALS_SIGNS).map_or("", |(key, _)| trim(key));
    !key.is_empty() && key.chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it))
}

impl Spec {
    /// Whether the player is shown an ask's picture in place of its state.
    pub fn sees_pictures(&self) -> bool {
        self.text("observe")
            .is_some_and(|view| view.eq_ignore_ascii_case("image"))
    }

    pub fn template_hash(&self) -> Option<String> {
        let mut digest = Digest::default();
        digest.bytes(self.template.as_ref()?.as_bytes());
        Some(digest.hex()[..8].to_owned())
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        let is_switch = |text: &String| ["on", "off"].contains(&&*text.to_lowercase());
        let text = self.value(key, message!("wanted-switch"), is_switch)?;
        Ok(text.map(|text| text.eq_ignore_ascii_case("on")))
    }

    /// Adds an option. Letter case in a key is ignored, except after a dot, where the provider chooses the name.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = trim(key);
        let (family, member) = key.split_at(key.find('.').unwrap_or(key.len()));
        let key = family.to_lowercase().replace('-', "_") + member;
        match self.options.insert(key.clone(), unquoted(value).to_owned()) {
            Some(_) => Err(self.error(message!("option-twice", key))),
            None => Ok(()),
        }
    }

    /// Refuses any option but these. A key that ends in a dot, such as `header.`, allows all that start with it.
    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        let allows = |allowed: &str, key: &str| key == allowed || allowed.ends_with('.') && key.starts_with(allowed);
        let is_unknown = |key: &&String| !keys.iter().any(|allowed| allows(allowed, key));
        match self.options.keys().find(is_unknown) {
            Some(key) => Err(self.error(unknown("key", key, keys))),
            None => Ok(()),
        }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    /// The options whose keys start with `prefix`, such as `header.`, with the prefix removed.
    pub fn family(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        self.options
            .iter()
            .filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?, value.as_str())))
    }

    /// Reads an option that must parse as `T` and be `valid`. `wanted` describes that, as in "a number from 0 to 1".
    pub fn value<T: FromStr>(&self, key: &str, wanted: impl Into<Message>, valid: fn(&T) -> bool) -> Result<Option<T>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let value = text.parse().ok().filter(valid).map(Some);
        let text = text.escape_debug().to_string();
        value.ok_or_else(|| self.error(message!("option-invalid", key, wanted = wanted.into(), text)))
    }

    /// Reads an option that is a time, such as `300ms`.
    pub fn duration(&self, key: &str) -> Result<Option<Duration>> {
        let time = self.text(key).map(parse_duration).transpose();
        time.map_err(|why| self.error(message!("option-error", key, why)))
    }

    pub fn error(&self, why: impl Into<Message>) -> Error {
        let name = if self.name.is_empty() { &self.kind } else { &self.name };
        let name = name.escape_debug().to_string();
        Error::Input(message!("player-error", name, why = why.into()))
    }
}

/// Reads a time such as `300ms` or `1.5s`, to the microsecond.
pub fn parse_duration(text: &str) -> Result<Duration, Message> {
    let plain = plain_number(text).replace("ミリ秒", "ms").replace('秒', "s");
    match humantime::parse_duration(&plain.to_lowercase()) {
        Ok(time) if time <= MAX_DURATION => Ok(whole_microseconds(time)),
        _ => Err(message!("time-invalid", text = text.escape_debug().to_string())),
    }
}

/// Returns a number as a program reads it, without full-width signs or the commas between its thousands.
pub fn plain_number(text: &str) -> String {
    let text: String = trim(text).nfkc().collect();
    let mut groups = text.split(',').skip(1);
    let has_thousands = groups.all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    if has_thousands && !text.starts_with("0,") {
        text.replace(',', "")
    } else {
        text
    }
}

/// Removes spaces from both ends, including the invisible ones that come with text copied from a web page.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character))
}

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Spec {
        text.parse().unwrap()
    }

    #[test]
    fn every_part_is_read() {
        let spec = parse("local=openai:llama3:8b, URL=http://127.0.0.1:8080/v1?a=b,header.X-Team=7");
        assert_eq!(spec.name, "local");
        assert_eq!(spec.kind, "openai");
        assert_eq!(spec.model.as_deref(), Some("llama3:8b"));
        assert_eq!(spec.text("url"), Some("http://127.0.0.1:8080/v1?a=b"));
        assert_eq!(spec.text("header.X-Team"), Some("7"));
    }

    #[test]
    fn commands_and_json_keep_their_commas_and_equals_signs() {
        let spec = parse(r#"exec:python3 -c 'a,b=1,2' --depth=2,timeout=1s,body={"a":[1,2],"b":"x,y=z"}"#);
        assert_eq!(spec.name, "");
        assert_eq!(spec.model.as_deref(), Some("python3 -c 'a,b=1,2' --depth=2"));
        assert_eq!(spec.text("body"), Some(r#"{"a":[1,2],"b":"x,y=z"}"#));
        assert_eq!(spec.duration("timeout").unwrap(), Some(Duration::from_secs(1)));
    }

    #[test]
    fn full_width_signs_and_curly_quotes_read_as_plain_ones() {
        let plain = parse("fast=ollama:llama3:8b,effort=low,timeout=2s");
        let typed = [
            "fast＝ollama：llama3:8b，effort＝low、\u{3000}timeout=2s",
            "“fast=ollama:llama3:8b,effort=low,timeout=2s”",
            "‘fast’=ollama:“llama3:8b”,effort=‘low’,timeout=2s\u{200b}",
        ];
        for text in typed {
            assert_eq!(parse(text), plain, "{text}");
        }
    }

    #[test]
    fn a_file_name_keeps_its_full_width_signs() {
        assert_eq!(parse("ボット：案＝１、改.js").kind, "ボット：案＝１、改.js");
    }

    #[test]
    fn mistakes_are_named() {
        assert!(
            "cpu,noise=1,noise=0"
                .parse::<Spec>()
                .unwrap_err()
                .to_string()
                .contains("twice")
        );
        assert!(
            parse("cpu,delay=300")
                .duration("delay")
                .unwrap_err()
                .to_string()
                .contains("with a unit")
        );
        assert!(
            parse("cpu,nosie=1")
                .allow_only(&["noise"])
                .unwrap_err()
                .to_string()
                .contains("did you mean `noise`")
        );
    }
}
