//! Where keys come from.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use secrecy::{ExposeSecret, SecretString};

use crate::SetupError;

/// Variables that may hold keys. Printing one shows no value.
#[derive(Clone, Debug, Default)]
pub struct Keys(BTreeMap<String, SecretString>);

impl Keys {
    /// The process's environment, over a `.env` in the working directory.
    pub fn load() -> Result<Self, SetupError> {
        let process = env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Ok(read_dotenv(Path::new(".env"))?.into_iter().chain(process).collect())
    }

    /// These keys, with `others` over them.
    pub fn overlaid(mut self, others: &Self) -> Self {
        self.0.extend(others.0.clone());
        self
    }

    /// A blank value removes the key.
    pub fn set(&mut self, name: String, value: &str) {
        self.0.remove(&name);
        self.0.extend(Self::from_iter([(name, value.to_owned())]).0);
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(ExposeSecret::expose_secret)
    }

    /// The values that are keys, going by their length and their variable's name.
    pub(crate) fn secrets(&self) -> impl Iterator<Item = &str> {
        let names_a_key = |name: &str| ["_KEY", "_TOKEN", "_SECRET"].iter().any(|ending| name.ends_with(ending));
        let named = self.0.iter().filter(move |(name, _)| names_a_key(name));
        named.map(|(_, value)| value.expose_secret()).filter(|value| value.len() >= 12 && !value.starts_with('/'))
    }
}

/// A later value replaces an earlier one, unless it is blank.
impl FromIterator<(String, String)> for Keys {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(variables: I) -> Self {
        let set = variables.into_iter().filter(|(_, value)| !value.trim().is_empty());
        Self(set.map(|(name, value)| (name, value.trim().into())).collect())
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
