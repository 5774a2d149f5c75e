//! A player as users write it: `[NAME=]KIND[:MODEL][,KEY=VALUE]...`.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::unknown;

const MAX_DURATION: Duration = Duration::from_secs(24 * 60 * 60);

/// A player that cannot be set up. One line, with the cause and the mend.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// Empty until one is given or made.
    pub name: String,
    pub kind: String,
    /// What follows the colon: a model id, or a command.
    pub model: Option<String>,
    pub options: BTreeMap<String, String>,
}

impl FromStr for Spec {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut pieces = split_at_options(text.trim()).into_iter();
        let head = pieces.next().unwrap_or_default();
        let named = head.split_once('=').filter(|(name, _)| !name.contains(':'));
        let (name, player) = named.unwrap_or(("", head));
        let (kind, model) = player.split_once(':').map_or((player, None), |(kind, model)| (kind, Some(model.trim())));
        let model = model.filter(|model| !model.is_empty()).map(str::to_owned);
        let mut spec = Self { name: name.trim().to_owned(), kind: kind.trim().to_owned(), model, ..Self::default() };
        if spec.kind.is_empty() {
            return Err(SetupError("a player is written [NAME=]KIND[:MODEL][,KEY=VALUE]..., such as `cpu`".into()));
        }
        for (key, value) in pieces.filter_map(|piece| piece.split_once('=')) {
            spec.set(key, value)?;
        }
        Ok(spec)
    }
}

/// Splits at each comma that starts a `KEY=`, outside quotes and brackets, so that commands and JSON stay whole.
fn split_at_options(text: &str) -> Vec<&str> {
    let starts_option = |rest: &str| {
        let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
        rest.split_once('=').is_some_and(|(key, _)| is_key(key.trim()))
    };
    let (mut pieces, mut start, mut depth, mut quote) = (Vec::new(), 0, 0usize, None);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') if text[at + 1..].contains(c) => quote = Some(c),
            (None, '{' | '[' | '(') => depth += 1,
            (None, '}' | ']' | ')') => depth = depth.saturating_sub(1),
            (None, ',') if depth == 0 && starts_option(&text[at + 1..]) => {
                pieces.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

impl Spec {
    /// Adds an option. Keys ignore case, except after a dot, where they name something of a provider's.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SetupError> {
        let key = key.trim();
        let (family, member) = key.split_at(key.find('.').unwrap_or(key.len()));
        let key = family.to_lowercase().replace('-', "_") + member;
        match self.options.insert(key.clone(), value.trim().to_owned()) {
            Some(_) => Err(self.error(format!("`{key}` is given twice; keep one"))),
            None => Ok(()),
        }
    }

    /// Refuses any option but these. One that ends in a dot, such as `header.`, allows all that start with it.
    pub fn allow_only(&self, keys: &[&str]) -> Result<(), SetupError> {
        let allowed = |key: &str| keys.iter().any(|k| if k.ends_with('.') { key.starts_with(k) } else { key == *k });
        match self.options.keys().find(|key| !allowed(key)) {
            Some(key) => Err(self.error(unknown("key", key, keys))),
            None => Ok(()),
        }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.options.get(key).map(String::as_str)
    }

    /// The options whose keys start with `prefix`, such as `header.`, without it.
    pub(crate) fn family(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?, value.as_str())))
    }

    /// An option that parses as `T` and is `valid`; `wanted` says what that means, as in "a number from 0 to 1".
    pub fn value<T: FromStr>(&self, key: &str, wanted: &str, valid: fn(&T) -> bool) -> Result<Option<T>, SetupError> {
        let parse = |text: &str| {
            let complaint = || self.error(format!("`{key}` takes {wanted}, not `{}`", text.escape_debug()));
            text.parse().ok().filter(valid).ok_or_else(complaint)
        };
        self.text(key).map(parse).transpose()
    }

    pub fn duration(&self, key: &str) -> Result<Option<Duration>, SetupError> {
        self.text(key).map(|text| parse_duration(text).map_err(|why| self.error(format!("`{key}`: {why}")))).transpose()
    }

    /// An error that names this player.
    pub fn error(&self, message: impl std::fmt::Display) -> SetupError {
        let name = if self.name.is_empty() { &self.kind } else { &self.name };
        SetupError(format!("player `{}`: {message}", name.escape_debug()))
    }
}

/// Reads a time such as `300ms` or `1.5s`, to the microsecond.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(&text.trim().to_lowercase()) {
        Ok(time) if time <= MAX_DURATION => Ok(Duration::from_micros(time.as_micros() as u64)),
        _ => Err(format!("`{}` is not a time of up to 24h with a unit, such as 300ms or 1.5s", text.escape_debug())),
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
        assert_eq!((&*spec.name, &*spec.kind, spec.model.as_deref()), ("local", "openai", Some("llama3:8b")));
        assert_eq!(spec.text("url"), Some("http://127.0.0.1:8080/v1?a=b"));
        assert_eq!(spec.text("header.X-Team"), Some("7"));
    }

    #[test]
    fn commands_and_json_keep_their_commas_and_equals_signs() {
        let spec = parse(r#"exec:python3 -c 'a,b=1,2' --depth=2,timeout=1s,body={"a":[1,2],"b":"x,y=z"}"#);
        assert_eq!((&*spec.name, spec.model.as_deref()), ("", Some("python3 -c 'a,b=1,2' --depth=2")));
        assert_eq!(spec.text("body"), Some(r#"{"a":[1,2],"b":"x,y=z"}"#));
        assert_eq!(spec.duration("timeout"), Ok(Some(Duration::from_secs(1))));
    }

    #[test]
    fn mistakes_are_named() {
        assert!("cpu,noise=1,noise=0".parse::<Spec>().unwrap_err().0.contains("twice"));
        assert!(parse("cpu,delay=300").duration("delay").unwrap_err().0.contains("with a unit"));
        assert!(parse("cpu,nosie=1").allow_only(&["noise"]).unwrap_err().0.contains("did you mean `noise`"));
    }
}
