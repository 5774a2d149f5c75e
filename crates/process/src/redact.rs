//! Blanks keys out of what servers and programs write, whether a key is whole, partial, escaped or half masked.

use std::ops::Range;

use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;

const BLANKED: &str = "[redacted]";
/// Keys are matched by runs of this many bytes, which fill a `u64`.
const WINDOW: usize = 8;
/// A shorter piece of a longer key is left in an answer, where it could be an honest word.
const ANSWER_RUN: usize = 12;
const MASKS: [&str; 3] = ["**", "...", "…"];
const MASK_CHARACTERS: [char; 3] = ['*', '.', '…'];

/// Knows some keys, and blanks them out of text.
#[derive(Default)]
pub struct Redactor {
    secrets: Vec<SecretString>,
    /// Every window of every secret, sorted.
    windows: Vec<u64>,
    /// The shortest piece of a secret that is blanked out of an answer.
    answer_run: usize,
}

impl Redactor {
    pub fn new<'a>(secrets: impl IntoIterator<Item = &'a str>) -> Self {
        let secrets: Vec<&str> = secrets.into_iter().collect();
        let mut windows: Vec<u64> = secrets
            .iter()
            .flat_map(|secret| windows(&Unescaped::new(secret).bytes))
            .collect();
        windows.sort_unstable();
        let lengths = secrets.iter().map(|secret| secret.len());
        let answer_run = lengths.filter(|&length| length >= WINDOW).fold(ANSWER_RUN, usize::min);
        Self {
            secrets: secrets.into_iter().map(Into::into).collect(),
            windows,
            answer_run,
        }
    }

    /// Cleans text that will be parsed. A placeholder key such as `none` must not change an answer.
    pub fn answer(&self, text: &str) -> String {
        self.blank_masked(self.blank_runs(text, self.answer_run))
    }

    /// Cleans the strings of a JSON text, and leaves its numbers whole even if a key has the same digits.
    pub fn json(&self, text: &str) -> String {
        let clean = self.answer(text);
        if clean == text {
            return clean;
        }
        serde_json::from_str(text).map_or(clean, |value| self.clean_strings(value).to_string())
    }

    /// Cleans text that is only shown, where blanking too much does no harm.
    pub fn error(&self, text: &str) -> String {
        let short = self.secrets().filter(|secret| (4..WINDOW).contains(&secret.len()));
        let text = self.blank_runs(&self.blank_masked(text.to_owned()), WINDOW);
        short.fold(text, |text, secret| text.replace(secret, BLANKED))
    }

    /// Cleans the start of a reply that was too long. More is cleaned than is kept, so the cut exposes no half key.
    pub fn opening(&self, bytes: &[u8]) -> String {
        self.error(&String::from_utf8_lossy(&bytes[..bytes.len().min(8192)]))
            .chars()
            .take(1000)
            .collect()
    }

    fn clean_strings(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.answer(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.clean_strings(item)).collect(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(name, field)| (self.answer(&name), self.clean_strings(field)))
                .collect(),
            other => other,
        }
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(ExposeSecret::expose_secret)
    }

    /// Blanks each run of at least `shortest` bytes that comes from a secret.
    fn blank_runs(&self, text: &str, shortest: usize) -> String {
        if self.windows.is_empty() {
            return text.to_owned();
        }
        let Unescaped { bytes, offsets } = Unescaped::new(text);
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (position, window) in windows(&bytes).iter().enumerate() {
            if self.windows.binary_search(window).is_err() {
                continue;
            }
            match runs.last_mut() {
                Some(run) if position <= run.end => run.end = position + WINDOW,
                _ => runs.push(position..position + WINDOW),
            }
        }
        let mut clean = Vec::with_capacity(text.len());
        let mut copied_to = 0;
        for run in runs.into_iter().filter(|run| run.len() >= shortest) {
            clean.extend(&text.as_bytes()[copied_to..offsets[run.start]]);
            clean.extend(BLANKED.as_bytes());
            copied_to = offsets[run.end];
        }
        clean.extend(&text.as_bytes()[copied_to..]);
        String::from_utf8_lossy(&clean).into_owned()
    }

    /// Blanks words such as `sk-ab****wxyz`, which show a key's two ends.
    fn blank_masked(&self, text: String) -> String {
        let is_masked = |text: &str| MASKS.iter().any(|mask| text.contains(mask));
        if self.secrets.is_empty() || !is_masked(&text) {
            return text;
        }
        let ends_word = |character: char| {
            !character.is_ascii_alphanumeric() && !"-_".contains(character) && !MASK_CHARACTERS.contains(&character)
        };
        let mut clean = String::with_capacity(text.len());
        for piece in text.split_inclusive(ends_word) {
            let word = piece.trim_end_matches(ends_word);
            clean += if is_masked(word) && self.shows_an_end(word) {
                BLANKED
            } else {
                word
            };
            clean += &piece[word.len()..];
        }
        clean
    }

    /// Whether a masked word starts or ends as a secret does.
    fn shows_an_end(&self, word: &str) -> bool {
        let mut pieces = word.strip_suffix('.').unwrap_or(word).split(MASK_CHARACTERS);
        let head = pieces.next().unwrap_or_default();
        let tail = pieces.next_back().unwrap_or_default();
        let mut keys = self.secrets().filter(|key| key.len() >= WINDOW);
        keys.any(|key| (head.len() >= 4 && key.starts_with(head)) || (tail.len() >= 3 && key.ends_with(tail)))
    }
}

fn windows(bytes: &[u8]) -> Vec<u64> {
    bytes
        .array_windows::<WINDOW>()
        .map(|window| u64::from_le_bytes(*window))
        .collect()
}

/// The bytes that a text spells under any depth of JSON escaping, or one level of URL escaping.
struct Unescaped {
    bytes: Vec<u8>,
    /// Where each byte starts in the text, and then where the text ends.
    offsets: Vec<usize>,
}

impl Unescaped {
    fn new(text: &str) -> Self {
        let hex_at = |position: usize| u8::from_str_radix(text.get(position..position + 2)?, 16).ok();
        let mut bytes = Vec::with_capacity(text.len());
        let mut offsets = Vec::with_capacity(text.len() + 1);
        let mut position = 0;
        loop {
            offsets.push(position);
            let backslashes = text.as_bytes()[position..]
                .iter()
                .take_while(|&&byte| byte == b'\\')
                .count();
            position += backslashes;
            let (byte, length) = match &text.as_bytes()[position..] {
                [] => return Self { bytes, offsets },
                [b'u', b'0', b'0', ..] if backslashes > 0 => hex_at(position + 3).map_or((b'u', 1), |byte| (byte, 5)),
                [b'%', ..] => hex_at(position + 1).map_or((b'%', 1), |byte| (byte, 3)),
                [byte, ..] => (*byte, 1),
            };
            bytes.push(byte);
            position += length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "sk-Zq81/Lm4x+T7vRw2Kp9wxyz";

    #[test]
    fn every_echo_of_a_key_is_blanked() {
        let escaped: String = KEY.bytes().map(|byte| format!("\\u{byte:04X}")).collect();
        let respelt = [
            KEY.replace('/', "\\/"),
            KEY.replace('/', "\\\\\\/"),
            KEY.replace('+', "%2B"),
            escaped,
        ];
        let partial = [KEY, &KEY[..14], &KEY[9..], "sk-Zq*********wxyz", "...wxyz", "sk-Zq…"].map(str::to_owned);
        let redactor = Redactor::new([KEY]);
        for echo in respelt.iter().chain(&partial) {
            let text = format!(r#"{{"é":"bad key {echo} given"}}"#);
            assert_eq!(redactor.answer(&text), r#"{"é":"bad key [redacted] given"}"#, "{echo}");
            assert_eq!(redactor.error(&text), redactor.answer(&text), "{echo}");
        }
    }

    #[test]
    fn only_the_strings_of_json_are_changed() {
        let redactor = Redactor::new([KEY, "1000000000000000"]);
        let text = format!(r#"{{"{KEY}":["{KEY}",0.30000000000000004]}}"#);
        assert_eq!(
            redactor.json(&text),
            r#"{"[redacted]":["[redacted]",0.30000000000000004]}"#
        );
    }

    #[test]
    fn an_answer_survives_a_placeholder_key() {
        let answer = r#"{"move":"none","path":"straight","why":"**100%** sure... \u00e9"}\"#;
        assert_eq!(Redactor::new(["none", "my-straight-key"]).answer(answer), answer);
        assert_eq!(Redactor::new(["none"]).error("bad key none"), "bad key [redacted]");
    }
}
