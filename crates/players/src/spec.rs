//! A player as users write it: `[NAME=]KIND[:MODEL][,KEY=VALUE]...`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::{Digest, unknown};

use crate::error::SetupError;
use crate::text::{CURLY_QUOTES, read_text, trim};

const MAX_DURATION: Duration = Duration::from_secs(24 * 60 * 60);

// Japanese and Chinese keyboards type the full-width forms.
const COMMAS: [char; 3] = [',', '，', '、'];
const EQUALS_SIGNS: [char; 2] = ['=', '＝'];
const COLONS: [char; 2] = [':', '：'];

/// A player as the user wrote it, split into its parts. Nothing in it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// The player's name, which is empty until one is given or made.
    pub name: String,
    /// The kind of player, such as `openai` or `exec`.
    pub kind: String,
    /// What follows the colon, which is a model's id or a command.
    pub model: Option<String>,
    /// The player's options, by key.
    pub options: BTreeMap<String, String>,
    /// The text of the file that `prompt=` names, once it has been read. A run stores it, so it needs the file no more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
}

impl FromStr for Spec {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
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
            return Err(SetupError(
                "a player is written [NAME=]KIND[:MODEL][,KEY=VALUE]..., such as `cpu`".into(),
            ));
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
    let Some((key, _)) = text.split_once(EQUALS_SIGNS) else {
        return false;
    };
    let key = trim(key);
    !key.is_empty()
        && key
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "_-.".contains(character))
}

impl Spec {
    /// Returns whether the player is shown an ask's picture in place of its state.
    pub fn sees_pictures(&self) -> bool {
        self.text("observe")
            .is_some_and(|view| view.eq_ignore_ascii_case("image"))
    }

    /// Reads the file that `prompt=` names, if there is one.
    pub fn read_template(&mut self) -> Result<(), SetupError> {
        let Some(path) = self.text("prompt") else { return Ok(()) };
        let text = read_text(Path::new(path)).map_err(|why| self.error(why))?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.error(format!("{path} is not UTF-8; save it again in that encoding")));
        }
        // The same words must give the same request and the same hash, whatever editor saved them.
        self.template = Some(text.replace("\r\n", "\n").replace('\r', "\n").trim_end().to_owned());
        Ok(())
    }

    /// Returns a short hash of its own template, if it has one.
    pub fn template_hash(&self) -> Option<String> {
        let mut digest = Digest::default();
        digest.bytes(self.template.as_ref()?.as_bytes());
        Some(digest.hex()[..8].to_owned())
    }

    /// Reads an option that is `on` or `off`.
    pub fn switch(&self, key: &str) -> Result<Option<bool>, SetupError> {
        let is_switch = |text: &String| ["on", "off"].contains(&&*text.to_lowercase());
        Ok(self
            .value(key, "on or off", is_switch)?
            .map(|text| text.eq_ignore_ascii_case("on")))
    }

    /// Adds an option. Letter case in a key is ignored, except after a dot, where the provider chooses the name.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SetupError> {
        let key = trim(key);
        let (family, member) = key.split_at(key.find('.').unwrap_or(key.len()));
        let key = family.to_lowercase().replace('-', "_") + member;
        match self.options.insert(key.clone(), unquoted(value).to_owned()) {
            Some(_) => Err(self.error(format!("`{key}` is given twice; keep one"))),
            None => Ok(()),
        }
    }

    /// Refuses any option but these. A key that ends in a dot, such as `header.`, allows all that start with it.
    pub fn allow_only(&self, keys: &[&str]) -> Result<(), SetupError> {
        let allows = |allowed: &str, key: &str| key == allowed || allowed.ends_with('.') && key.starts_with(allowed);
        match self
            .options
            .keys()
            .find(|key| !keys.iter().any(|allowed| allows(allowed, key)))
        {
            Some(key) => Err(self.error(unknown("key", key, keys))),
            None => Ok(()),
        }
    }

    /// Returns an option's value as it was written.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    /// Returns the options whose keys start with `prefix`, such as `header.`, with the prefix removed.
    pub(crate) fn family(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        self.options
            .iter()
            .filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?, value.as_str())))
    }

    /// Reads an option that must parse as `T` and be `valid`. `wanted` describes that, as in "a number from 0 to 1".
    pub fn value<T: FromStr>(&self, key: &str, wanted: &str, valid: fn(&T) -> bool) -> Result<Option<T>, SetupError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        match text.parse().ok().filter(valid) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error(format!("`{key}` takes {wanted}, not `{}`", text.escape_debug()))),
        }
    }

    /// Reads an option that is a time, such as `300ms`.
    pub fn duration(&self, key: &str) -> Result<Option<Duration>, SetupError> {
        let time = self.text(key).map(parse_duration).transpose();
        time.map_err(|why| self.error(format!("`{key}`: {why}")))
    }

    /// Makes an error that names this player.
    pub fn error(&self, message: impl Display) -> SetupError {
        let name = if self.name.is_empty() { &self.kind } else { &self.name };
        SetupError(format!("player `{}`: {message}", name.escape_debug()))
    }
}

/// Reads a time such as `300ms` or `1.5s`, to the microsecond.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(&text.trim().to_lowercase()) {
        Ok(time) if time <= MAX_DURATION => Ok(Duration::from_micros(time.as_micros() as u64)),
        _ => Err(format!(
            "`{}` is not a time of up to 24h with a unit, such as 300ms or 1.5s",
            text.escape_debug()
        )),
    }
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
        assert_eq!(spec.duration("timeout"), Ok(Some(Duration::from_secs(1))));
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
        assert!("cpu,noise=1,noise=0".parse::<Spec>().unwrap_err().0.contains("twice"));
        assert!(
            parse("cpu,delay=300")
                .duration("delay")
                .unwrap_err()
                .0
                .contains("with a unit")
        );
        assert!(
            parse("cpu,nosie=1")
                .allow_only(&["noise"])
                .unwrap_err()
                .0
                .contains("did you mean `noise`")
        );
    }
}
