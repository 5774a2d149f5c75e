//! Where keys come from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs, io};

use secrecy::{ExposeSecret, SecretString};

use crate::{SetupError, Spec};

/// How the providers' keys begin.
const KEY_PREFIXES: [&str; 8] = ["sk-", "sk_", "AIza", "gsk_", "hf_", "vck_", "xai-", "ghp_"];
/// A shorter value is a placeholder such as `none`, and blanking it out would damage answers.
const MIN_KEY_LENGTH: usize = 8;
/// The same, for a value that only its variable's name marks as a key.
const MIN_GUESSED_KEY_LENGTH: usize = 12;

/// Variables that may hold keys. Printing one shows no value.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    values: BTreeMap<String, SecretString>,
    /// The variables that some player sends as a key, whatever they are called.
    sent_as_keys: BTreeSet<String>,
}

impl Keys {
    /// The process's environment, over a `.env` in the working directory.
    pub fn load() -> Result<Self, SetupError> {
        let process = env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Ok(read_dotenv(Path::new(".env"))?.into_iter().chain(process).collect())
    }

    /// These keys, with `others` over them.
    pub fn overlaid(mut self, others: &Self) -> Self {
        self.values.extend(others.values.clone());
        self
    }

    /// A blank value removes the key.
    pub fn set(&mut self, name: String, value: &str) {
        self.values.remove(&name);
        self.values.extend(Self::from_iter([(name, value.to_owned())]).values);
    }

    /// These keys, with each variable that one of the players sends as a key treated as secret for all of them.
    pub fn shared_by<'a>(&self, players: impl IntoIterator<Item = &'a Spec>) -> Self {
        let mut keys = self.clone();
        for player in players {
            let in_headers = player.family("header_env.").map(|(_, variable)| variable);
            keys.sent_as_keys.extend(in_headers.chain(player.text("key_env")).map(str::to_owned));
        }
        keys
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(ExposeSecret::expose_secret)
    }

    /// The values that are keys: a player sends them as one, or their name or their form says so.
    pub(crate) fn secrets(&self) -> impl Iterator<Item = &str> {
        self.variables().filter(|(name, value)| self.is_secret(name, value)).map(|(_, value)| value)
    }

    /// The [secrets](Self::secrets), and any other value that is random enough to be one. They are blanked out of replies.
    pub(crate) fn possible_secrets(&self) -> impl Iterator<Item = &str> {
        let possible = self.variables().filter(|(name, value)| self.is_secret(name, value) || looks_random(value));
        possible.map(|(_, value)| value)
    }

    fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value.expose_secret()))
    }

    fn is_secret(&self, name: &str, value: &str) -> bool {
        if self.sent_as_keys.contains(name) {
            return value.len() >= MIN_KEY_LENGTH;
        }
        let could_be_a_key = value.len() >= MIN_GUESSED_KEY_LENGTH && !value.starts_with('/');
        could_be_a_key && (name.split(['_', '-', '.']).any(names_a_secret) || holds_a_key(value))
    }
}

/// Whether a variable, header or option with this name would hold a secret.
pub(crate) fn names_a_secret(name: &str) -> bool {
    const ENDINGS: [&str; 11] = [
        "key",
        "token",
        "secret",
        "password",
        "passwd",
        "auth",
        "authorization",
        "cookie",
        "signature",
        "credential",
        "credentials",
    ];
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending)) || ["bearer", "pass", "pat"].contains(&&*name)
}

/// Whether a text has a word in the form of a provider's key.
pub(crate) fn holds_a_key(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let has_long_run = |word: &str| word.split(['-', '_']).any(|run| run.len() >= 16);
    words.any(|word| KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix)) && has_long_run(word))
}

/// Whether a value is one word with a long run of letters and digits together.
fn looks_random(value: &str) -> bool {
    let is_mixed = |run: &str| run.contains(|c: char| c.is_ascii_digit()) && run.contains(char::is_alphabetic);
    let is_one_word =
        !value.starts_with('/') && value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.+/=".contains(c));
    is_one_word && value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() >= 16 && is_mixed(run))
}

/// A later value replaces an earlier one, unless it is blank.
impl FromIterator<(String, String)> for Keys {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(variables: I) -> Self {
        let set = variables.into_iter().filter(|(_, value)| !value.trim().is_empty());
        Self { values: set.map(|(name, value)| (name, value.trim().into())).collect(), ..Self::default() }
    }
}

fn read_dotenv(path: &Path) -> Result<Vec<(String, String)>, SetupError> {
    let text = match fs::read_to_string(path) {
        Ok(text) => text,
        // A folder of that name is usually a Python environment.
        Err(error) if error.kind() == io::ErrorKind::NotFound || path.is_dir() => return Ok(Vec::new()),
        Err(error) => return Err(SetupError(format!("cannot read .env: {error}; it must be readable UTF-8 text"))),
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // The parser's own error quotes the line, key and all.
    let complaint = |index: usize| {
        SetupError(format!(".env: entry {} is not NAME=VALUE; put quotes round a value with spaces", index + 1))
    };
    dotenvy::from_read_iter(text.as_bytes()).enumerate().map(|(at, entry)| entry.map_err(|_| complaint(at))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Keys, SetupError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        read_dotenv(file.path()).map(Keys::from_iter)
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        for text in ["A=one\nB=two", "\u{feff}A=one\r\n\r\n# note\r\nexport B = \"two\"  \r\n", "A=one \rB='two'\r"] {
            let keys = read(text).unwrap();
            assert_eq!((keys.get("A"), keys.get("B")), (Some("one"), Some("two")), "{text:?}");
        }
    }

    #[test]
    fn neither_an_error_nor_debug_output_shows_a_value() {
        let error = read("A=1\nB canary\n").unwrap_err().0;
        assert!(error.contains("entry 2") && !error.contains("canary"), "{error}");
        assert!(!format!("{:?}", read("A=canary")).contains("canary"));
    }
}
