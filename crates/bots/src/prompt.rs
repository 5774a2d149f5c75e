//! The prompt that asks a model to write a bot.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use shotclock_core::{BotSupport, Digest, Error, Result, unknown};
use shotclock_players::read_text;
use shotclock_wording::message;

/// A prompt for a bot. Displaying it gives its text.
#[derive(Clone, Debug, Serialize)]
pub struct Prompt {
    pub text: String,
    /// A short hash of that text, which the names of the bots carry.
    pub hash: String,
}

impl Prompt {
    /// Finds a built-in prompt by its name, or else reads a file. With no name, it gives the default prompt.
    pub fn find(name: Option<&str>, support: &BotSupport) -> Result<Self> {
        let built_in_names = || support.prompts.iter().map(|&(name, _)| name);
        let name = name.or(built_in_names().next()).unwrap_or_default();
        let text = match support.prompts.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, text)) => (*text).to_owned(),
            None if Path::new(name).exists() || name.contains(['.', '/', '\\']) => read_text(name.as_ref())?,
            None => return Err(Error::Input(unknown("prompt", name, built_in_names()))),
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n").trim().to_owned();
        if text.is_empty() || text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err(Error::Input(message!("write-bad-prompt", name)));
        }
        Ok(Self {
            hash: short_hash(&text),
            text,
        })
    }
}

pub(crate) fn short_hash(text: &str) -> String {
    let mut digest = Digest::default();
    digest.bytes(text.as_bytes());
    digest.hex()[..8].to_owned()
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.text)
    }
}
