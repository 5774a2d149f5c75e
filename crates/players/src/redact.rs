//! Blanks keys out of what servers and programs say: whole, in part, escaped or half masked.

use std::ops::Range;

use secrecy::{ExposeSecret, SecretString};

const BLANKED: &str = "[redacted]";
/// Keys are matched by runs of this many bytes, which fill a `u64`.
const WINDOW: usize = 8;
/// A shorter piece of a longer key is left in an answer, where it could be an honest word.
const ANSWER_RUN: usize = 12;
const MASKS: [&str; 3] = ["**", "...", "…"];

pub(crate) struct Redactor {
    secrets: Vec<SecretString>,
    /// Every window of every secret, sorted.
    windows: Vec<u64>,
    answer_run: usize,
}

impl Redactor {
    pub fn new<'a>(secrets: impl IntoIterator<Item = &'a str>) -> Self {
        let secrets: Vec<&str> = secrets.into_iter().collect();
        let mut windows: Vec<u64> = secrets.iter().flat_map(|secret| windows(&unescape(secret).0)).collect();
        windows.sort_unstable();
        let answer_run =
            secrets.iter().map(|secret| secret.len()).filter(|&n| n >= WINDOW).fold(ANSWER_RUN, usize::min);
        Self { secrets: secrets.into_iter().map(Into::into).collect(), windows, answer_run }
    }

    /// For text that will be parsed. A placeholder key such as `none` must not change an answer.
    pub fn answer(&self, text: &str) -> String {
        self.blank_masked(self.blank_runs(text, self.answer_run))
    }

    /// For text that is only shown, where blanking too much does no harm.
    pub fn error(&self, text: &str) -> String {
        let short = self.secrets().filter(|secret| (4..WINDOW).contains(&secret.len()));
        let text = self.blank_runs(&self.blank_masked(text.to_owned()), WINDOW);
        short.fold(text, |text, secret| text.replace(secret, BLANKED))
    }

    /// The start of a reply that was too long. More is blanked than is kept, so that the cut exposes no half key.
    pub fn opening(&self, bytes: &[u8]) -> String {
        self.error(&String::from_utf8_lossy(&bytes[..bytes.len().min(8192)])).chars().take(1000).collect()
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(ExposeSecret::expose_secret)
    }

    fn blank_runs(&self, text: &str, shortest: usize) -> String {
        if self.windows.is_empty() {
            return text.to_owned();
        }
        let (bytes, offsets) = unescape(text);
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (at, _) in windows(&bytes).iter().enumerate().filter(|(_, w)| self.windows.binary_search(w).is_ok()) {
            match runs.last_mut() {
                Some(run) if at <= run.end => run.end = at + WINDOW,
                _ => runs.push(at..at + WINDOW),
            }
        }
        let (mut clean, mut done) = (Vec::with_capacity(text.len()), 0);
        for run in runs.into_iter().filter(|run| run.len() >= shortest) {
            clean.extend(&text.as_bytes()[done..offsets[run.start]]);
            clean.extend(BLANKED.as_bytes());
            done = offsets[run.end];
        }
        clean.extend(&text.as_bytes()[done..]);
        String::from_utf8_lossy(&clean).into_owned()
    }

    /// Blanks words such as `sk-ab****wxyz`, which show a key's two ends.
    fn blank_masked(&self, text: String) -> String {
        let is_masked = |text: &str| MASKS.iter().any(|mask| text.contains(mask));
        if self.secrets.is_empty() || !is_masked(&text) {
            return text;
        }
        let is_mask = |c: char| "*.…".contains(c);
        let ends_word = |c: char| !(c.is_ascii_alphanumeric() || "-_".contains(c) || is_mask(c));
        let shows_an_end = |word: &str| {
            let mut ends = word.strip_suffix('.').unwrap_or(word).split(is_mask);
            let (head, tail) = (ends.next().unwrap_or_default(), ends.next_back().unwrap_or_default());
            let mut keys = self.secrets().filter(|key| key.len() >= WINDOW);
            keys.any(|key| (head.len() >= 4 && key.starts_with(head)) || (tail.len() >= 3 && key.ends_with(tail)))
        };
        let mut clean = String::with_capacity(text.len());
        for piece in text.split_inclusive(ends_word) {
            let word = piece.trim_end_matches(ends_word);
            clean += if is_masked(word) && shows_an_end(word) { BLANKED } else { word };
            clean += &piece[word.len()..];
        }
        clean
    }
}

fn windows(bytes: &[u8]) -> Vec<u64> {
    bytes.array_windows::<WINDOW>().map(|window| u64::from_le_bytes(*window)).collect()
}

/// The bytes that `text` spells under any depth of JSON escaping or one of URL escaping, and where each starts.
fn unescape(text: &str) -> (Vec<u8>, Vec<usize>) {
    let (mut bytes, mut offsets, mut at) = (Vec::with_capacity(text.len()), Vec::with_capacity(text.len() + 1), 0);
    let hex = |at: usize| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
    loop {
        offsets.push(at);
        let slashes = text.as_bytes()[at..].iter().take_while(|&&byte| byte == b'\\').count();
        at += slashes;
        let (byte, length) = match &text.as_bytes()[at..] {
            [] => return (bytes, offsets),
            [b'u', b'0', b'0', ..] if slashes > 0 => hex(at + 3).map_or((b'u', 1), |byte| (byte, 5)),
            [b'%', ..] => hex(at + 1).map_or((b'%', 1), |byte| (byte, 3)),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        at += length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "sk-Zq81/Lm4x+T7vRw2Kp9wxyz";

    #[test]
    fn every_echo_of_a_key_is_blanked() {
        let escaped: String = KEY.bytes().map(|byte| format!("\\u{byte:04X}")).collect();
        let respelt = [KEY.replace('/', "\\/"), KEY.replace('/', "\\\\\\/"), KEY.replace('+', "%2B"), escaped];
        let partial = [KEY, &KEY[..14], &KEY[9..], "sk-Zq*********wxyz", "...wxyz", "sk-Zq…"].map(str::to_owned);
        let redactor = Redactor::new([KEY]);
        for echo in respelt.iter().chain(&partial) {
            let text = format!(r#"{{"é":"bad key {echo} given"}}"#);
            assert_eq!(redactor.answer(&text), r#"{"é":"bad key [redacted] given"}"#, "{echo}");
            assert_eq!(redactor.error(&text), redactor.answer(&text), "{echo}");
        }
    }

    #[test]
    fn an_answer_survives_a_placeholder_key() {
        let answer = r#"{"move":"none","path":"straight","why":"**100%** sure... \u00e9"}\"#;
        assert_eq!(Redactor::new(["none", "my-straight-key"]).answer(answer), answer);
        assert_eq!(Redactor::new(["none"]).error("bad key none"), "bad key [redacted]");
    }
}
