//! Translates an error once it is to be shown.
//!
//! An error is written in English where it arises, gains words as it is passed on, and may be stored in a run or hold a
//! server's own text. So it is translated from that finished text, by the format strings that it was made from.

use std::sync::LazyLock;

use crate::catalogue::Language;

/// Parts that no format string covers whole are joined by one of these, here with its Japanese.
const JOINTS: [(&str, &str); 4] = [("; ", "。"), (". ", "。"), (": ", ": "), (", and ", "、また ")];
/// No error of ours is nested more deeply, and a server's text must not make the search long.
const MAX_DEPTH: usize = 8;

/// Those with words at their start come first, and then those with the most words, since they say the most.
static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let mut patterns: Vec<Pattern> = entries().map(Pattern::new).collect();
    patterns.sort_by_key(|pattern| (pattern.words[0].is_empty(), usize::MAX - pattern.words.concat().len()));
    patterns
});

/// An English format string, and its Japanese, in which `{1}` is the first value.
struct Pattern {
    /// The text before, between and after the values.
    words: Vec<&'static str>,
    japanese: &'static str,
}

/// Translates as much of an error as is known. The rest, such as a name or a server's own words, stays as it is.
pub fn translate_error(english: &str, language: Language) -> String {
    match language {
        Language::English => english.to_owned(),
        Language::Japanese => translate(english, MAX_DEPTH),
    }
}

/// Returns each English format string with its Japanese.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../languages/ja-errors.txt").lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" => "))
}

fn translate(text: &str, depth: usize) -> String {
    let Some(depth) = depth.checked_sub(1) else {
        return text.to_owned();
    };
    if let Some((pattern, values)) = first_match(text) {
        return pattern.fill(&values, |value| translate(value, depth));
    }
    let joints = JOINTS
        .iter()
        .flat_map(|joint| text.match_indices(joint.0).map(move |(at, _)| (at, joint)));
    let mut splits = joints.map(|(at, (english, japanese))| (&text[..at], japanese, &text[at + english.len()..]));
    match splits.find(|(before, _, after)| first_match(before).or_else(|| first_match(after)).is_some()) {
        Some((before, joint, after)) => format!("{}{joint}{}", translate(before, depth), translate(after, depth)),
        None => text.to_owned(),
    }
}

fn first_match(text: &str) -> Option<(&'static Pattern, Vec<&str>)> {
    PATTERNS
        .iter()
        .find_map(|pattern| Some((pattern, pattern.values_in(text)?)))
}

impl Pattern {
    fn new((english, japanese): (&'static str, &'static str)) -> Self {
        let mut pieces = english.split('{');
        let first = pieces.next();
        let others = pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, words)| words));
        Self {
            words: first.into_iter().chain(others).collect(),
            japanese,
        }
    }

    fn values_in<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let rest = text.strip_prefix(self.words[0])?;
        let [_, between @ .., last] = &self.words[..] else {
            return rest.is_empty().then(Vec::new);
        };
        let mut rest = rest.strip_suffix(last)?;
        let mut values = Vec::new();
        for words in between {
            let (value, after) = rest.split_once(words)?;
            values.push(value);
            rest = after;
        }
        values.push(rest);
        Some(values)
    }

    fn fill(&self, values: &[&str], translate: impl Fn(&str) -> String) -> String {
        let mut pieces = self.japanese.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (number, words) in pieces.filter_map(|piece| piece.split_once('}')) {
            let value = number.parse().ok().and_then(|number: usize| values.get(number - 1));
            let value = value.copied().unwrap_or_default();
            // What stands in backquotes is something that the user typed.
            text += &if text.ends_with('`') {
                value.to_owned()
            } else {
                translate(value)
            };
            text += words;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn sources(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(files) => files.map(|file| sources(&file.unwrap().path())).collect(),
            Err(_)
                if path
                    .extension()
                    .is_some_and(|extension| extension == "rs" || extension == "js") =>
            {
                fs::read_to_string(path).unwrap()
            }
            Err(_) => String::new(),
        }
    }

    #[test]
    fn every_format_string_is_still_in_the_source_and_keeps_its_values() {
        let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
        let code: String = crates.map(|part| sources(&part.unwrap().path().join("src"))).collect();
        let code = code
            .split("\\\n")
            .map(str::trim_start)
            .collect::<String>()
            .replace("\\\"", "\"");
        let is_stale = |&(english, japanese): &(&'static str, &'static str)| {
            let words = Pattern::new((english, japanese)).words;
            let keeps_values = (1..words.len()).all(|number| japanese.contains(&format!("{{{number}}}")));
            !keeps_values || !words.iter().all(|words| code.contains(words.trim()))
        };
        assert_eq!(entries().filter(is_stale).collect::<Vec<_>>(), []);
    }

    #[test]
    fn an_error_is_translated_part_by_part_and_a_servers_words_are_kept() {
        let error = "player `it changed while it was being read`: HTTP 401: No, sir; \
                     check the key in MY_KEY, and that it may use this model";
        assert_eq!(
            translate_error(error, Language::Japanese),
            "プレイヤー `it changed while it was being read`: HTTP 401: No, sir。\
             MY_KEY のキーと、そのキーでこのモデルを使えるかを確認してください"
        );
    }
}
