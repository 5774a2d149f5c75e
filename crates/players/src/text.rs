//! Handles text that comes from outside: the files that users give, and the words of servers and programs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use shotclock_process::CURLY_QUOTES;

use crate::error::SetupError;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_LINE_CHARS: usize = 400;

/// Reads a file of up to 1 MiB as UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, SetupError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > MAX_FILE_BYTES => {
            Err(SetupError(format!("{} is over the limit of 1 MiB", path.display())))
        }
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(why) => Err(SetupError(format!("cannot read {}: {why}", path.display()))),
    }
}

/// Makes somebody else's words safe and short enough for one line of a terminal.
pub(crate) fn one_line(text: &str) -> String {
    let changes_direction = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_gap = |character: char| character.is_whitespace() || character.is_control() || changes_direction(character);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let mut characters = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let line: String = characters.by_ref().take(MAX_LINE_CHARS).collect();
    if characters.next().is_some() {
        line + "…"
    } else {
        line
    }
}

/// Removes spaces from both ends, including the invisible ones that come with text copied from a web page.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character))
}

/// Whether two names differ only in letter case, in any script, and in the spaces around them.
pub(crate) fn is_same_name(first: &str, second: &str) -> bool {
    // Going both ways also matches ß with SS, and ς with σ.
    let folded = |name: &str| name.trim().to_lowercase().to_uppercase();
    folded(first) == folded(second)
}

/// Finds a character that looks like ASCII, or like nothing, and so was probably not meant.
pub(crate) fn find_lookalike(text: &str) -> Option<char> {
    text.chars().find(|&character| {
        let is_full_width = matches!(character, '\u{ff01}'..='\u{ff5e}' | '、');
        let is_dash = matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}');
        is_full_width || is_dash || is_invisible(character) || CURLY_QUOTES.contains(&character)
    })
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
