//! The variables that keys come from.

mod dotenv;
mod secrets;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use secrecy::{ExposeSecret, SecretString};

use shotclock_core::call::{Spec, trim};
use shotclock_process::redact::Redactor;
use shotclock_wording::{Message, message};

use self::dotenv::read_variables;
use self::secrets::looks_random;
pub(crate) use self::secrets::{holds_a_key, is_variable_name, names_a_secret};
use crate::text::read_text;

/// A shorter value is a placeholder such as `none`, and blanking it out would damage answers.
const MIN_KEY_LENGTH: usize = 8;
/// The same limit, for a value that only its variable's name marks as a key.
const MIN_GUESSED_KEY_LENGTH: usize = 12;

/// The variables that may hold keys. Printing this shows no value.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    values: BTreeMap<String, SecretString>,
    /// The variables that some player sends as a key, whatever they are called.
    sent_as_keys: BTreeSet<String>,
    /// Why a variable's line in `.env` could not be read, by the variable's name.
    unreadable_lines: BTreeMap<String, Message>,
    /// Why `.env` could not be read at all.
    unreadable_file: Option<Message>,
}

impl Keys {
    /// Reads the process's environment, and a `.env` in the working directory for the variables that it lacks.
    ///
    /// A fault in `.env` is not an error here. It is reported if a player needs a variable that the fault hides.
    pub fn load() -> Self {
        let as_text = env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let environment: BTreeMap<String, String> = as_text.collect();
        let from_file = Self::from_file(Path::new(".env"), &environment);
        from_file.overlaid(&environment.into_iter().collect())
    }

    fn from_file(path: &Path, environment: &BTreeMap<String, String>) -> Self {
        let mut keys = Self::default();
        // A folder of that name is usually a Python environment.
        if !path.exists() || path.is_dir() {
            return keys;
        }
        let text = read_text(path).map_err(|why| keys.unreadable_file = Some(why.into()));
        for (name, entry) in read_variables(&text.unwrap_or_default(), environment) {
            match entry {
                Ok(value) => keys.set(name, &value),
                Err(why) => drop(keys.unreadable_lines.insert(name, why)),
            }
        }
        keys
    }

    pub fn overlaid(mut self, others: &Self) -> Self {
        self.values.extend(others.values.clone());
        self
    }

    /// Sets a variable. A blank value removes it.
    pub fn set(&mut self, name: String, value: &str) {
        match trim(value) {
            "" => self.values.remove(&name),
            value => self.values.insert(name, value.into()),
        };
    }

    /// Returns these keys, with each variable that one of the players sends as a key treated as secret for all of them.
    pub fn shared_by<'a>(&self, players: impl IntoIterator<Item = &'a Spec>) -> Self {
        let mut keys = self.clone();
        for player in players {
            let in_headers = player.family("header_env.").map(|(_, variable)| variable);
            keys.sent_as_keys
                .extend(in_headers.chain(player.text("key_env")).map(str::to_owned));
        }
        keys
    }

    /// Unsets a variable. Its value is kept under a name that no variable can have, so that it is still blanked out.
    pub fn withhold(&mut self, name: &str) {
        let value = self.values.remove(name);
        self.values.extend(value.map(|value| (format!("={name}"), value)));
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(ExposeSecret::expose_secret)
    }

    /// Explains why none of these variables is set, and how to fix that.
    pub(crate) fn explain_missing(&self, names: &[&str]) -> Message {
        let either = |first, next| message!("either", first, next);
        let listed = names.iter().map(|name| Message::verbatim(*name)).reduce(either);
        let unset = message!("key-unset", names = listed.unwrap_or(Message::verbatim("")));
        let is_near = |set: &&String| names.iter().any(|name| name.eq_ignore_ascii_case(set));
        if let Some(why) = names.iter().find_map(|name| self.unreadable_lines.get(*name).cloned()) {
            message!("key-line-unreadable", unset, why)
        } else if let Some(why) = self.unreadable_file.clone() {
            message!("key-file-unreadable", unset, why)
        } else if let Some(near) = self.values.keys().find(is_near) {
            message!("key-letter-case", unset, near)
        } else {
            message!("key-missing", unset)
        }
    }

    /// The values that are keys, because a player sends them as one or because their name or their form says so.
    pub(crate) fn secrets(&self) -> impl Iterator<Item = &str> {
        self.values_that(|name, value| self.is_secret(name, value))
    }

    /// Blanks keys out of the output of a program, which can read any of these variables. So it also takes any value
    /// that is random enough to be one.
    pub fn redactor(&self) -> Redactor {
        Redactor::new(self.values_that(|name, value| self.is_secret(name, value) || looks_random(value)))
    }

    fn values_that(&self, test: impl Fn(&str, &str) -> bool) -> impl Iterator<Item = &str> {
        let variables = self.values.iter().map(|(name, value)| (name, value.expose_secret()));
        variables.filter_map(move |(name, value)| test(name, value).then_some(value))
    }

    fn is_secret(&self, name: &str, value: &str) -> bool {
        if self.sent_as_keys.contains(name) {
            return value.len() >= MIN_KEY_LENGTH;
        }
        let could_be_a_key = value.len() >= MIN_GUESSED_KEY_LENGTH && !value.starts_with('/');
        could_be_a_key && (name.split(['_', '-', '.']).any(names_a_secret) || holds_a_key(value))
    }
}

/// A later value replaces an earlier one, unless it is blank.
impl FromIterator<(String, String)> for Keys {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(variables: I) -> Self {
        let mut keys = Self::default();
        for (name, value) in variables.into_iter().filter(|(_, value)| !trim(value).is_empty()) {
            keys.set(name, &value);
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(contents: impl AsRef<[u8]>) -> Keys {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, contents).unwrap();
        Keys::from_file(file.path(), &BTreeMap::new())
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_encoded() {
        let utf16: Vec<u8> = "\u{feff}A=one\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&b"\xef\xbb\xbfA=one"[..], b"# caf\xe9\nA=one", &utf16] {
            assert_eq!(read(bytes).get("A"), Some("one"), "{bytes:?}");
        }
    }

    #[test]
    fn a_missing_variable_is_explained_without_showing_a_value() {
        let keys = read("a=canary\nB canary\n");
        assert_eq!(
            keys.explain_missing(&["A"]).to_string(),
            "A is not set, although a is; the letter case must match"
        );
        assert_eq!(
            keys.explain_missing(&["B"]).to_string(),
            "B is not set, because line 2 of .env is not in the form B=VALUE"
        );
        assert_eq!(
            keys.explain_missing(&["C", "D"]).to_string(),
            "C or D is not set; export it, or put it in .env"
        );
        assert!(!format!("{keys:?}").contains("canary"));
        assert!(
            read(vec![b'#'; 2 << 20])
                .explain_missing(&["A"])
                .to_string()
                .contains("over the limit of 1 MiB")
        );
    }
}
