//! Handles text that comes from outside: the files that users give, and the words of servers and programs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use shotclock_core::call::{Spec, is_invisible};
use shotclock_core::{Error, Result};
use shotclock_wording::{Argument, CURLY_QUOTES, Message, message};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_LINE_CHARS: usize = 400;

/// Reads a file of up to 1 MiB as UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > MAX_FILE_BYTES => Err(Error::Input(message!("text-file-too-large", path))),
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(why) => Err(Error::Input(message!("text-file-unreadable", path, why))),
    }
}

/// Reads the file that a player's `prompt=` names, if there is one.
pub fn read_template(spec: &mut Spec) -> Result<()> {
    let Some(path) = spec.text("prompt") else { return Ok(()) };
    let text = read_text(Path::new(path)).map_err(|why| spec.error(why))?;
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(spec.error(message!("template-not-utf-8", path)));
    }
    // The same words must give the same request and the same hash, whatever editor saved them.
    spec.template = Some(text.replace("\r\n", "\n").replace('\r', "\n").trim_end().to_owned());
    Ok(())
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

/// Does the same to each text that a message quotes.
pub(crate) fn in_one_line(mut message: Message) -> Message {
    for argument in message.arguments.values_mut() {
        match argument {
            Argument::Text(text) => *text = one_line(text),
            Argument::Phrase(phrase) => *phrase = in_one_line(phrase.clone()),
            Argument::Count(_) => {}
        }
    }
    message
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

pub(crate) fn explain_lookalike(what: Message, character: char) -> Message {
    let code = format!("{:04X}", u32::from(character));
    let character = character.escape_debug().to_string();
    message!("lookalike", what, character, code)
}
